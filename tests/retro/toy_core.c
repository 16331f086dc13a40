/* A libretro core for the tests. Its content is a list of words, each of which turns on one
 * behaviour. The picture is blue, with a red top left pixel, a green top right one, and a row of
 * white pixels for each pad's buttons. B scores a point, which goes into the battery's memory. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core_stub.h"

enum { W = 160, H = 120, PITCH = W * 4 + 24, PADS = 4, BUTTONS = 16, FIRST_PAD_ROW = 2 };
enum { CHANGE_FRAME = 30, TONE_HZ = 440, TONE_PEAK = 8000 };
enum { RED, GREEN, BLUE, WHITE };
enum { STARTS, SCORE, CHURN, BATTERY_SIZE = 32 };

static struct retro_log_callback logger;

static enum retro_pixel_format format;
static struct retro_system_av_info av = { { W, H, W, H, 0 }, { 60.0988, 32040.5 } };
static uint8_t pixels[H][PITCH], rtc[4];
static bool plugged[PADS];
static int frames;
static double phase, owed;
static struct {
    uint8_t battery[BATTERY_SIZE];
    bool b_was_down;
} state;

static void declare_options(void)
{
    static const struct retro_variable v0[] = { { "toy_speed", "Speed; normal|slow|very fast" },
                                                { 0 } };
    static struct retro_core_option_definition v1[] = {
        { "toy_speed", "Speed", NULL, { { "slow" }, { "normal" }, { "very fast" } }, "normal" },
        { 0 },
    };
    static struct retro_core_option_v2_definition definitions[] = {
        { "toy_speed", "Speed", .values = { { "slow" }, { "normal" }, { "very fast" } }, "normal" },
        { 0 },
    };
    static struct retro_core_options_v2 v2 = { .definitions = definitions };
    if (has("options-v0"))
        environment(RETRO_ENVIRONMENT_SET_VARIABLES, (void *)v0);
    else if (has("options-v1-intl"))
        environment(RETRO_ENVIRONMENT_SET_CORE_OPTIONS_INTL,
                    &(struct retro_core_options_intl){ .us = v1 });
    else if (has("options-v1"))
        environment(RETRO_ENVIRONMENT_SET_CORE_OPTIONS, v1);
    else if (has("options-v2-intl"))
        environment(RETRO_ENVIRONMENT_SET_CORE_OPTIONS_V2_INTL,
                    &(struct retro_core_options_v2_intl){ .us = &v2 });
    else if (has("options-v2"))
        environment(RETRO_ENVIRONMENT_SET_CORE_OPTIONS_V2, &v2);
}

/* It has more of them than there are pads. */
static void declare_ports(void)
{
    static const struct retro_controller_description pad = { "Pad", RETRO_DEVICE_JOYPAD };
    struct retro_controller_info ports[PADS + 2] = { 0 };
    for (int i = 0; i <= PADS; i++)
        ports[i] = (struct retro_controller_info){ &pad, 1 };
    environment(RETRO_ENVIRONMENT_SET_CONTROLLER_INFO, ports);
}

bool retro_load_game(const struct retro_game_info *game)
{
    snprintf(words, sizeof words, "%.*s", (int)game->size, (const char *)game->data);
    if (has("abort"))
        abort();
    if (has("opengl"))
        return environment(RETRO_ENVIRONMENT_SET_HW_RENDER,
                           &(struct retro_hw_render_callback){ RETRO_HW_CONTEXT_OPENGL });
    if (has("bios")) {
        logger.log(RETRO_LOG_ERROR, "%s is missing\n", "toy.rom");
        return false;
    }
    declare_options();
    struct retro_variable speed = { "toy_speed" };
    if (has("hasty") && environment(RETRO_ENVIRONMENT_GET_VARIABLE, &speed) &&
        strcmp(speed.value, "slow") == 0)
        return false;
    declare_ports();
    format = has("xrgb8888") ? RETRO_PIXEL_FORMAT_XRGB8888
             : has("rgb565") ? RETRO_PIXEL_FORMAT_RGB565
                             : RETRO_PIXEL_FORMAT_0RGB1555;
    if (format != RETRO_PIXEL_FORMAT_0RGB1555)
        environment(RETRO_ENVIRONMENT_SET_PIXEL_FORMAT, &format);
    const char *turn = strstr(words, "turn");
    if (turn)
        environment(RETRO_ENVIRONMENT_SET_ROTATION, &(unsigned){ turn[strlen("turn")] - '0' });
    FILE *content = has("scribble") ? fopen(game->path, "a") : NULL;
    if (content) {
        fputs(" again", content);
        fclose(content);
    }
    if (has("own-file"))
        write_own_file("own");
    logger.log(RETRO_LOG_INFO, "loaded %zu bytes\n", game->size);
    return true;
}

void retro_unload_game(void)
{
    struct retro_variable speed = { "toy_speed" };
    environment(RETRO_ENVIRONMENT_GET_VARIABLE, &speed);
    printf("frames=%d,starts=%d,score=%d,speed=%s\n", frames, state.battery[STARTS],
           state.battery[SCORE], speed.value ? speed.value : "none");
}

static void plot(int x, int y, int color)
{
    static const uint32_t wide[] = { 0xFF0000, 0x00FF00, 0x0000FF, 0xFFFFFF };
    static const uint16_t narrow[][4] = {
        [RETRO_PIXEL_FORMAT_0RGB1555] = { 0x7C00, 0x03E0, 0x001F, 0x7FFF },
        [RETRO_PIXEL_FORMAT_RGB565] = { 0xF800, 0x07E0, 0x001F, 0xFFFF },
    };
    if (format == RETRO_PIXEL_FORMAT_XRGB8888)
        memcpy(&pixels[y][x * 4], &wide[color], 4);
    else
        memcpy(&pixels[y][x * 2], &narrow[format][color], 2);
}

/* Two pads are read button by button, and two as masks. */
static bool is_down(unsigned pad, unsigned button)
{
    if (!plugged[pad])
        return false;
    if (pad % 2)
        return input(pad, RETRO_DEVICE_JOYPAD, 0, RETRO_DEVICE_ID_JOYPAD_MASK) >> button & 1;
    return input(pad, RETRO_DEVICE_JOYPAD, 0, button);
}

static void draw(void)
{
    int w = av.geometry.base_width, h = av.geometry.base_height;
    if (has("dupe") && frames > 1) {
        show(NULL, w, h, PITCH);
        return;
    }
    for (int y = 0; y < h; y++)
        for (int x = 0; x < w; x++)
            plot(x, y, BLUE);
    plot(0, 0, RED);
    plot(w - 1, 0, GREEN);
    for (int pad = 0; pad < PADS; pad++)
        for (int button = 0; button < BUTTONS; button++)
            plot(button, FIRST_PAD_ROW + pad, is_down(pad, button) ? WHITE : BLUE);
    show(pixels, has("huge") ? 5000 : w, h, PITCH);
    memset(pixels, 0, sizeof pixels); /* They were lent only for the call. */
}

/* A tone on the left. */
static void sound(void)
{
    int16_t samples[1024][2] = { 0 };
    owed += av.timing.sample_rate / av.timing.fps;
    int count = (int)owed;
    owed -= count;
    bool singly = has("singly");
    for (int i = 0; i < count; i++) {
        phase += 2 * M_PI * TONE_HZ / av.timing.sample_rate;
        samples[i][0] = (int16_t)(TONE_PEAK * sin(phase));
        if (singly)
            play_frame(samples[i][0], 0);
    }
    if (!singly)
        play_frames(samples[0], count);
}

static void use_battery(void)
{
    bool b_is_down = is_down(0, RETRO_DEVICE_ID_JOYPAD_B);
    state.battery[SCORE] += b_is_down && !state.b_was_down;
    state.b_was_down = b_is_down;
    state.battery[STARTS] += has("count") && frames == 1;
    state.battery[CHURN] += has("churn");
    rtc[0] += has("count") && frames == 1;
}

void retro_run(void)
{
    if (++frames == CHANGE_FRAME && has("change")) {
        av = (struct retro_system_av_info){ { W / 2, H / 4, W, H, 2 }, { 50, 22050 } };
        environment(RETRO_ENVIRONMENT_SET_SYSTEM_AV_INFO, &av);
    }
    if (frames == CHANGE_FRAME && has("shutdown"))
        environment(RETRO_ENVIRONMENT_SHUTDOWN, NULL);
    if (has("nag"))
        logger.log(RETRO_LOG_WARN, "nag\n");
    use_battery();
    draw();
    sound();
    if (frames == 1 && has("announce")) {
        puts("running");
        fflush(stdout);
    }
}

size_t retro_serialize_size(void)
{
    return sizeof state;
}

bool retro_serialize(void *data, size_t size)
{
    memcpy(data, &state, size);
    return true;
}

/* Like many cores, it finds out too late that a state is short. */
bool retro_unserialize(const void *data, size_t size)
{
    if (size == 1 && has("brittle"))
        _Exit(9);
    memcpy(&state, data, size < sizeof state ? size : sizeof state);
    return size == sizeof state;
}

void *retro_get_memory_data(unsigned id)
{
    return id == RETRO_MEMORY_SAVE_RAM ? state.battery : has("clock") ? rtc : NULL;
}

size_t retro_get_memory_size(unsigned id)
{
    return id == RETRO_MEMORY_SAVE_RAM ? sizeof state.battery : sizeof rtc;
}

void retro_get_system_info(struct retro_system_info *info)
{
    *info = (struct retro_system_info){ "Toy", "1", "toy" };
}

void retro_get_system_av_info(struct retro_system_av_info *info)
{
    *info = av;
}

void retro_init(void)
{
    environment(RETRO_ENVIRONMENT_GET_LOG_INTERFACE, &logger);
}

void retro_reset(void)
{
}

void retro_set_environment(retro_environment_t callback)
{
    environment = callback;
}

void retro_set_controller_port_device(unsigned port, unsigned device)
{
    plugged[port] = device == RETRO_DEVICE_JOYPAD;
}
