#include "console/retro/environment.h"

#include "console/retro/messages.h"
#include "console/retro/perf.h"
#include "console/retro/vfs.h"

/* Each function below has the requests of one subject, and passes on the rest. */
typedef enum reply { NO, YES, PASS } reply;

enum { MESSAGE_INTERFACE_VERSION = 1, VIDEO_ON = 1, AUDIO_ON = 2 };
enum {
    DEVICES = 1 << RETRO_DEVICE_JOYPAD | 1 << RETRO_DEVICE_MOUSE | 1 << RETRO_DEVICE_KEYBOARD |
              1 << RETRO_DEVICE_LIGHTGUN | 1 << RETRO_DEVICE_ANALOG | 1 << RETRO_DEVICE_POINTER
};

static reply yes_if(bool condition)
{
    return condition ? YES : NO;
}

/* Some cores pass NULL, to learn only whether the question is understood. */
static reply answer(void *data, const void *value, size_t size)
{
    if (data)
        memcpy(data, value, size);
    return YES;
}
#define ANSWER(data, type, ...) answer(data, &(type){ __VA_ARGS__ }, sizeof(type))

/* NULL takes back what was said before. */
static reply store(void *field, const void *data, size_t size)
{
    if (data)
        memcpy(field, data, size);
    else
        memset(field, 0, size);
    return YES;
}
#define STORE(field, data) store(&(field), data, sizeof(field))

static bool on_rumble(unsigned port, enum retro_rumble_effect effect, uint16_t strength)
{
    if (port >= KVGA_PLAYERS)
        return false;
    rumble_motors *motors = &the_host->rumble[port];
    if (effect == RETRO_RUMBLE_STRONG)
        motors->heavy = strength;
    else
        motors->light = strength;
    return true;
}

static reply tell_facts(const retro_host *host, unsigned command, void *data)
{
    switch (command) {
    case RETRO_ENVIRONMENT_GET_CAN_DUPE:
    case RETRO_ENVIRONMENT_GET_INPUT_BITMASKS:
        return ANSWER(data, bool, true);
    case RETRO_ENVIRONMENT_GET_OVERSCAN:
        return ANSWER(data, bool, false);
    case RETRO_ENVIRONMENT_GET_LANGUAGE:
        return ANSWER(data, unsigned, RETRO_LANGUAGE_ENGLISH);
    case RETRO_ENVIRONMENT_GET_CORE_OPTIONS_VERSION:
        return ANSWER(data, unsigned, OPTIONS_INTERFACE_VERSION);
    case RETRO_ENVIRONMENT_GET_DISK_CONTROL_INTERFACE_VERSION:
        return ANSWER(data, unsigned, DISC_INTERFACE_VERSION);
    case RETRO_ENVIRONMENT_GET_MESSAGE_INTERFACE_VERSION:
        return ANSWER(data, unsigned, MESSAGE_INTERFACE_VERSION);
    case RETRO_ENVIRONMENT_GET_INPUT_MAX_USERS:
        return ANSWER(data, unsigned, KVGA_PLAYERS);
    case RETRO_ENVIRONMENT_GET_INPUT_DEVICE_CAPABILITIES:
        return ANSWER(data, uint64_t, DEVICES);
    case RETRO_ENVIRONMENT_GET_PREFERRED_HW_RENDER:
        return ANSWER(data, unsigned, RETRO_HW_CONTEXT_NONE);
    case RETRO_ENVIRONMENT_GET_SAVESTATE_CONTEXT:
        return ANSWER(data, int, RETRO_SAVESTATE_CONTEXT_NORMAL);
    case RETRO_ENVIRONMENT_GET_LOG_INTERFACE:
        return ANSWER(data, struct retro_log_callback, on_log);
    case RETRO_ENVIRONMENT_GET_RUMBLE_INTERFACE:
        return ANSWER(data, struct retro_rumble_interface, on_rumble);
    case RETRO_ENVIRONMENT_GET_PERF_INTERFACE:
        return answer(data, &perf_interface, sizeof perf_interface);
    case RETRO_ENVIRONMENT_GET_LIBRETRO_PATH:
        return ANSWER(data, const char *, host->core.path);
    case RETRO_ENVIRONMENT_GET_SYSTEM_DIRECTORY:
    case RETRO_ENVIRONMENT_GET_CORE_ASSETS_DIRECTORY:
        return ANSWER(data, const char *, host->bios_folder);
    case RETRO_ENVIRONMENT_GET_SAVE_DIRECTORY:
        return ANSWER(data, const char *, host->save_folder);
    default:
        return PASS;
    }
}

/* We run at the core's own rate. The display's would make a replay depend on the display. */
static reply handle_pace(retro_host *host, unsigned command, void *data)
{
    float rate = (float)host_tick_rate_mhz(host) / 1000;
    int frames = host->tick_frames;
    unsigned mode = frames == 0   ? RETRO_THROTTLE_REWINDING
                    : frames == 1 ? RETRO_THROTTLE_NONE
                                  : RETRO_THROTTLE_FAST_FORWARD;
    switch (command) {
    case RETRO_ENVIRONMENT_GET_TARGET_REFRESH_RATE:
        return ANSWER(data, float, rate);
    case RETRO_ENVIRONMENT_GET_FASTFORWARDING:
        return ANSWER(data, bool, frames > 1);
    case RETRO_ENVIRONMENT_GET_THROTTLE_STATE:
        return ANSWER(data, struct retro_throttle_state, mode, rate * (float)kv_max(frames, 1));
    case RETRO_ENVIRONMENT_GET_AUDIO_VIDEO_ENABLE:
        return ANSWER(data, int, host->sound.dropped ? VIDEO_ON : VIDEO_ON | AUDIO_ON);
    case RETRO_ENVIRONMENT_SET_FASTFORWARDING_OVERRIDE:
        return data ? STORE(host->hurry, data) : YES;
    case RETRO_ENVIRONMENT_SHUTDOWN:
        host->wants_to_quit = true;
        return YES;
    default:
        return PASS;
    }
}

static reply take_callbacks(retro_host *host, unsigned command, const void *data)
{
    switch (command) {
    case RETRO_ENVIRONMENT_SET_FRAME_TIME_CALLBACK:
        return STORE(host->frame_time, data);
    case RETRO_ENVIRONMENT_SET_AUDIO_CALLBACK:
        if (!data)
            return YES;
        host->sound.source_on = false;
        return STORE(host->sound.source, data);
    case RETRO_ENVIRONMENT_SET_CORE_OPTIONS_UPDATE_DISPLAY_CALLBACK:
        return STORE(host->update_hidden_options, data);
    case RETRO_ENVIRONMENT_SET_KEYBOARD_CALLBACK:
        STORE(host->keyboard.callback, data);
        host->keyboard.wanted = host->keyboard.callback;
        return YES;
    case RETRO_ENVIRONMENT_SET_DISK_CONTROL_INTERFACE:
        discs_connect(&host->discs, data);
        return YES;
    case RETRO_ENVIRONMENT_SET_DISK_CONTROL_EXT_INTERFACE:
        discs_connect_ext(&host->discs, data);
        return YES;
    default:
        return PASS;
    }
}

static reply get_option(option_set *options, struct retro_variable *variable)
{
    const core_option *option = options_find(options, variable->key);
    variable->value = option ? option->values[option->choice] : NULL;
    return yes_if(option);
}

static reply set_option(option_set *options, const struct retro_variable *variable)
{
    const core_option *option = options_find(options, variable->key);
    return yes_if(option && variable->value && option_index_of(option, variable->value) >= 0 &&
                  options_wish(options, WISH_LIVE, variable->key, variable->value, "", NULL));
}

static reply show_option(option_set *options, const struct retro_core_option_display *display)
{
    core_option *option = options_find(options, display->key);
    if (option)
        option->hidden = !display->visible;
    return YES;
}

static reply handle_options(option_set *options, unsigned command, void *data)
{
    switch (command) {
    case RETRO_ENVIRONMENT_SET_VARIABLES:
        return yes_if(options_declare_v0(options, data));
    case RETRO_ENVIRONMENT_SET_CORE_OPTIONS:
        return yes_if(options_declare_v1(options, data));
    case RETRO_ENVIRONMENT_SET_CORE_OPTIONS_INTL:
        return yes_if(data &&
                      options_declare_v1(options, ((struct retro_core_options_intl *)data)->us));
    /* For these two the answer is whether we show options by category. */
    case RETRO_ENVIRONMENT_SET_CORE_OPTIONS_V2:
        options_declare_v2(options, data);
        return NO;
    case RETRO_ENVIRONMENT_SET_CORE_OPTIONS_V2_INTL:
        options_declare_v2(options, data ? ((struct retro_core_options_v2_intl *)data)->us : NULL);
        return NO;
    case RETRO_ENVIRONMENT_GET_VARIABLE:
        return data ? get_option(options, data) : YES;
    case RETRO_ENVIRONMENT_SET_VARIABLE:
        return data ? set_option(options, data) : YES;
    case RETRO_ENVIRONMENT_SET_CORE_OPTIONS_DISPLAY:
        return data ? show_option(options, data) : YES;
    case RETRO_ENVIRONMENT_GET_VARIABLE_UPDATE:
        ANSWER(data, bool, options->changed[OPTIONS_CORE]);
        options->changed[OPTIONS_CORE] = false;
        return YES;
    default:
        return PASS;
    }
}

/* The flags that we leave are those that we heed. */
static reply take_quirks(retro_host *host, uint64_t *quirks)
{
    host->has_incomplete_states = *quirks & RETRO_SERIALIZATION_QUIRK_INCOMPLETE;
    *quirks &=
        RETRO_SERIALIZATION_QUIRK_MUST_INITIALIZE | RETRO_SERIALIZATION_QUIRK_CORE_VARIABLE_SIZE;
    if (*quirks & RETRO_SERIALIZATION_QUIRK_CORE_VARIABLE_SIZE)
        *quirks |= RETRO_SERIALIZATION_QUIRK_FRONT_VARIABLE_SIZE;
    return YES;
}

/* `data` is not NULL. */
static reply take_statement(retro_host *host, unsigned command, void *data)
{
    switch (command) {
    case RETRO_ENVIRONMENT_SET_PIXEL_FORMAT:
        if (*(const unsigned *)data > RETRO_PIXEL_FORMAT_RGB565)
            return NO;
        return STORE(host->video.format, data);
    case RETRO_ENVIRONMENT_SET_ROTATION:
        return STORE(host->video.quarter_turns, data);
    case RETRO_ENVIRONMENT_SET_GEOMETRY:
        return STORE(host->video.geometry, data);
    case RETRO_ENVIRONMENT_SET_SYSTEM_AV_INFO:
        host->video.geometry = ((const struct retro_system_av_info *)data)->geometry;
        host->timing = ((const struct retro_system_av_info *)data)->timing;
        return YES;
    case RETRO_ENVIRONMENT_SET_CONTROLLER_INFO:
        return yes_if(ports_declare(&host->ports, &host->options, data));
    case RETRO_ENVIRONMENT_SET_INPUT_DESCRIPTORS:
        return yes_if(controls_declare(&host->options, data));
    case RETRO_ENVIRONMENT_SET_SUPPORT_NO_GAME:
        return STORE(host->needs_no_content, data);
    case RETRO_ENVIRONMENT_SET_MESSAGE:
        message_take(host, data);
        return YES;
    case RETRO_ENVIRONMENT_SET_MESSAGE_EXT:
        message_take_ext(host, data);
        return YES;
    case RETRO_ENVIRONMENT_SET_SERIALIZATION_QUIRKS:
        return take_quirks(host, data);
    case RETRO_ENVIRONMENT_GET_VFS_INTERFACE:
        return vfs_offer(data) ? YES : PASS;
    case RETRO_ENVIRONMENT_SET_HW_RENDER:
        host->asked_for_gpu = true;
        return PASS;
    default:
        return PASS;
    }
}

static const char *name_of(unsigned command)
{
#define NAMED(name) { RETRO_ENVIRONMENT_##name, #name }
    static const struct {
        unsigned command;
        const char *name;
    } names[] = {
        NAMED(SET_PERFORMANCE_LEVEL),
        NAMED(SET_HW_RENDER),
        NAMED(GET_SENSOR_INTERFACE),
        NAMED(GET_CAMERA_INTERFACE),
        NAMED(GET_LOCATION_INTERFACE),
        NAMED(SET_PROC_ADDRESS_CALLBACK),
        NAMED(SET_SUBSYSTEM_INFO),
        NAMED(SET_MEMORY_MAPS),
        NAMED(GET_USERNAME),
        NAMED(GET_CURRENT_SOFTWARE_FRAMEBUFFER),
        NAMED(GET_HW_RENDER_INTERFACE),
        NAMED(SET_SUPPORT_ACHIEVEMENTS),
        NAMED(SET_HW_RENDER_CONTEXT_NEGOTIATION_INTERFACE),
        NAMED(SET_HW_SHARED_CONTEXT),
        NAMED(GET_VFS_INTERFACE),
        NAMED(GET_LED_INTERFACE),
        NAMED(GET_MIDI_INTERFACE),
        NAMED(SET_AUDIO_BUFFER_STATUS_CALLBACK),
        NAMED(SET_MINIMUM_AUDIO_LATENCY),
        NAMED(SET_CONTENT_INFO_OVERRIDE),
        NAMED(GET_GAME_INFO_EXT),
    };
    for (size_t i = 0; i < KV_COUNT(names); i++)
        if (names[i].command == command)
            return names[i].name;
    return "unknown";
}

static void log_unanswered(retro_host *host, unsigned command)
{
    for (size_t i = 0; i < host->unanswered.count; i++)
        if (host->unanswered.items[i] == command)
            return;
    if (kv_array_add(&host->unanswered, command))
        kv_log(&host->logger, KVGA_LOG_INFO, "%s: request %u (%s) is not answered", host->core.name,
               command & ~RETRO_ENVIRONMENT_EXPERIMENTAL, name_of(command));
}

bool on_environment(unsigned command, void *data)
{
    retro_host *host = the_host;
    reply result = tell_facts(host, command, data);
    if (result == PASS)
        result = handle_options(&host->options, command, data);
    if (result == PASS)
        result = handle_pace(host, command, data);
    if (result == PASS)
        result = take_callbacks(host, command, data);
    if (result == PASS && data)
        result = take_statement(host, command, data);
    if (result == PASS)
        log_unanswered(host, command);
    return result == YES;
}
