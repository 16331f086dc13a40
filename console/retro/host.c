#include "console/retro/host.h"

#include <stdarg.h>
#include <string.h>

/* Some cores warn of the same thing in every frame. */
enum { MAX_COMPLAINTS = 20 };

static retro_host *the_host;

static void log_text(enum retro_log_level level, const char *text)
{
    retro_host *host = the_host;
    int length = (int)strlen(text);
    while (length > 0 && strchr(" \r\n", text[length - 1]))
        length--;
    if (length == 0)
        return;
    bool warns = false;
    if (level >= RETRO_LOG_WARN) {
        snprintf(host->complaint, sizeof host->complaint, "%.*s", length, text);
        warns = host->complaints < MAX_COMPLAINTS;
        host->complaints += warns;
    }
    kv_log(&host->logger, warns ? KVGA_LOG_WARNING : KVGA_LOG_INFO, "%s: %.*s", host->core.name,
           length, text);
}

KV_PRINTF(2, 3) static void on_log(enum retro_log_level level, const char *format, ...)
{
    if (level < RETRO_LOG_WARN && !the_host->verbose)
        return;
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    log_text(level, text);
}

static void on_video(const void *pixels, unsigned w, unsigned h, size_t pitch)
{
    bool same_again = !pixels || pixels == RETRO_HW_FRAME_BUFFER_VALID || w == 0 || h == 0;
    if (!same_again)
        video_take(&the_host->video, pixels, w, h, pitch, &the_host->failure);
}

static void flush_sound(retro_host *host)
{
    kvga_stream_write(host->stream, host->sound, host->sound_frames);
    host->sound_frames = 0;
}

/* Cores send anything from one frame at a time up. The resampler is quickest with many. */
static size_t on_sound(const int16_t *samples, size_t frames)
{
    retro_host *host = the_host;
    if (frames > HOST_SOUND_FRAMES - host->sound_frames)
        flush_sound(host);
    if (frames > HOST_SOUND_FRAMES) {
        kvga_stream_write(host->stream, samples, frames);
    } else if (frames > 0) {
        memcpy(host->sound + host->sound_frames * HOST_CHANNELS, samples,
               frames * HOST_CHANNELS * sizeof *samples);
        host->sound_frames += frames;
    }
    return frames;
}

static void on_sound_frame(int16_t left, int16_t right)
{
    on_sound((const int16_t[]){ left, right }, 1);
}

/* The input is one snapshot for the whole tick. */
static void on_input_poll(void)
{
}

static int16_t on_input_state(unsigned port, unsigned device, unsigned index, unsigned id)
{
    (void)index;
    return controls_state(&the_host->controls, port, device, id);
}

/* Some cores pass NULL, to learn only whether the question is understood. */
static bool answer(void *data, const void *value, size_t size)
{
    if (data)
        memcpy(data, value, size);
    return true;
}
#define ANSWER(data, type, value) answer(data, &(type){ value }, sizeof(type))

static bool answer_question(retro_host *host, unsigned command, void *data)
{
    enum { VIDEO_AND_AUDIO = 1 | 2 };
    switch (command) {
    case RETRO_ENVIRONMENT_GET_CAN_DUPE:
    case RETRO_ENVIRONMENT_GET_INPUT_BITMASKS:
        return ANSWER(data, bool, true);
    case RETRO_ENVIRONMENT_GET_OVERSCAN:
    case RETRO_ENVIRONMENT_GET_VARIABLE_UPDATE:
    case RETRO_ENVIRONMENT_GET_FASTFORWARDING:
        return ANSWER(data, bool, false);
    case RETRO_ENVIRONMENT_GET_AUDIO_VIDEO_ENABLE:
        return ANSWER(data, int, VIDEO_AND_AUDIO);
    case RETRO_ENVIRONMENT_GET_CORE_OPTIONS_VERSION:
        return ANSWER(data, unsigned, OPTIONS_INTERFACE_VERSION);
    case RETRO_ENVIRONMENT_GET_INPUT_MAX_USERS:
        return ANSWER(data, unsigned, KVGA_PLAYERS);
    case RETRO_ENVIRONMENT_GET_INPUT_DEVICE_CAPABILITIES:
        return ANSWER(data, uint64_t, 1 << RETRO_DEVICE_JOYPAD);
    case RETRO_ENVIRONMENT_GET_PREFERRED_HW_RENDER:
        return ANSWER(data, unsigned, RETRO_HW_CONTEXT_NONE);
    case RETRO_ENVIRONMENT_GET_LOG_INTERFACE:
        return ANSWER(data, struct retro_log_callback, on_log);
    case RETRO_ENVIRONMENT_GET_LIBRETRO_PATH:
        return ANSWER(data, const char *, host->core.path);
    case RETRO_ENVIRONMENT_GET_SYSTEM_DIRECTORY:
    case RETRO_ENVIRONMENT_GET_CORE_ASSETS_DIRECTORY:
        return ANSWER(data, const char *, host->bios_folder);
    case RETRO_ENVIRONMENT_GET_SAVE_DIRECTORY:
        return ANSWER(data, const char *, host->save_folder);
    default:
        return false;
    }
}

static bool handle_options(option_set *options, unsigned command, void *data)
{
    switch (command) {
    case RETRO_ENVIRONMENT_SET_VARIABLES:
        return options_declare_v0(options, data);
    case RETRO_ENVIRONMENT_SET_CORE_OPTIONS:
        return options_declare_v1(options, data);
    case RETRO_ENVIRONMENT_SET_CORE_OPTIONS_INTL:
        return options_declare_v1(options, ((struct retro_core_options_intl *)data)->us);
    case RETRO_ENVIRONMENT_SET_CORE_OPTIONS_V2:
        return options_declare_v2(options, data);
    case RETRO_ENVIRONMENT_SET_CORE_OPTIONS_V2_INTL:
        return options_declare_v2(options, ((struct retro_core_options_v2_intl *)data)->us);
    case RETRO_ENVIRONMENT_GET_VARIABLE: {
        struct retro_variable *variable = data;
        variable->value = options_value(options, variable->key);
        return variable->value;
    }
    default:
        return false;
    }
}

static unsigned count_ports(const struct retro_controller_info *ports)
{
    unsigned count = 0;
    while (count < KVGA_PLAYERS && ports[count].types)
        count++;
    return count;
}

static bool take_statement(retro_host *host, unsigned command, const void *data)
{
    switch (command) {
    case RETRO_ENVIRONMENT_SET_PIXEL_FORMAT:
        if (*(const unsigned *)data > RETRO_PIXEL_FORMAT_RGB565)
            return false;
        host->video.format = *(const enum retro_pixel_format *)data;
        return true;
    case RETRO_ENVIRONMENT_SET_ROTATION:
        host->video.quarter_turns = *(const unsigned *)data;
        return true;
    case RETRO_ENVIRONMENT_SET_GEOMETRY:
        host->video.geometry = *(const struct retro_game_geometry *)data;
        return true;
    case RETRO_ENVIRONMENT_SET_SYSTEM_AV_INFO:
        host->video.geometry = ((const struct retro_system_av_info *)data)->geometry;
        host->timing = ((const struct retro_system_av_info *)data)->timing;
        return true;
    case RETRO_ENVIRONMENT_SET_FRAME_TIME_CALLBACK:
        host->frame_time = *(const struct retro_frame_time_callback *)data;
        return true;
    case RETRO_ENVIRONMENT_SET_CONTROLLER_INFO:
        host->ports = count_ports(data);
        return true;
    case RETRO_ENVIRONMENT_SET_SUPPORT_NO_GAME:
        host->needs_no_content = *(const bool *)data;
        return true;
    case RETRO_ENVIRONMENT_SET_MESSAGE:
        video_notify(&host->video, ((const struct retro_message *)data)->msg);
        log_text(RETRO_LOG_INFO, host->video.notice);
        return true;
    case RETRO_ENVIRONMENT_SET_HW_RENDER:
        host->asked_for_gpu = true;
        return false;
    default:
        return false;
    }
}

static bool on_environment(unsigned command, void *data)
{
    retro_host *host = the_host;
    if (command == RETRO_ENVIRONMENT_SHUTDOWN) {
        host->wants_to_quit = true;
        return true;
    }
    if (answer_question(host, command, data))
        return true;
    return data &&
           (handle_options(&host->options, command, data) || take_statement(host, command, data));
}

void host_start(retro_host *host)
{
    the_host = host;
    const plugin *core = &host->core;
    core->set_environment(on_environment);
    core->init();
    core->set_video_refresh(on_video);
    core->set_audio_sample(on_sound_frame);
    core->set_audio_sample_batch(on_sound);
    core->set_input_poll(on_input_poll);
    core->set_input_state(on_input_state);
}

void host_stop(retro_host *host)
{
    host->core.deinit();
    video_finish(&host->video);
}

bool host_run(retro_host *host, kvga_error *error)
{
    /* The nominal time, not the clock's, so that a replay is exact. */
    if (host->frame_time.callback)
        host->frame_time.callback(host->frame_time.reference);
    host->core.run();
    flush_sound(host);
    return host->failure.code == KVGA_OK ||
           kv_fail(error, host->failure.code, "%s", host->failure.message);
}
