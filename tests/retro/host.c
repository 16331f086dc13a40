/* What a menu does to a running core, with a toy core that lives in this file. */
#include "console/retro/host.h"

#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "console/retro/environment.h"
#include "os/file.h"
#include "tests/support/suite.h"

enum { SECOND = 60, DISCS = 3, STICKS = RETRO_DEVICE_SUBCLASS(RETRO_DEVICE_ANALOG, 1) };

#define ASK(request, data) on_environment(RETRO_ENVIRONMENT_##request, data)

static struct {
    unsigned device, disc, keys_down;
    bool tray_open, sounding;
    int age;
    uint8_t battery;
} toy;

static void nothing(void)
{
}

static void run(void)
{
    toy.age++;
}

static void reset(void)
{
    toy.age = 0;
}

static void plug(unsigned port, unsigned device)
{
    if (port == 0)
        toy.device = device;
}

static void *memory_data(unsigned id)
{
    return id == RETRO_MEMORY_SAVE_RAM ? &toy.battery : NULL;
}

static size_t memory_size(unsigned id)
{
    return id == RETRO_MEMORY_SAVE_RAM;
}

static size_t state_size(void)
{
    return sizeof toy;
}

static bool serialize(void *data, size_t size)
{
    return memcpy(data, &toy, size);
}

static bool unserialize(const void *data, size_t size)
{
    return memcpy(&toy, data, size);
}

static retro_host host = {
    .core = { .name = "toy",
              .run = run,
              .reset = reset,
              .deinit = nothing,
              .set_controller_port_device = plug,
              .get_memory_data = memory_data,
              .get_memory_size = memory_size,
              .serialize_size = state_size,
              .serialize = serialize,
              .unserialize = unserialize },
};
static game_saves saves;

static void start(void)
{
    setenv("KMSVGA_BACKEND", "headless", true);
    unlink(scratch_path("toy.ini"));
    unlink(scratch_path("battery.srm"));
    memset(&toy, 0, sizeof toy);
    host = (retro_host){ host.core };
    the_host = &host;
    ck_assert(preferences_declare(&host.options) && controls_declare(&host.options, NULL));
    choices_read(&host.choices, &host.options, scratch_path("."), "toy", NULL);
    saves = (game_saves){ &host.core, &host.video };
    kvga_app *app = kvga_app_open(NULL, NULL);
    ck_assert(app && saves_open(&saves, app, scratch_path("."), NULL));
    host_attach(&host, app, &saves);
}

static void stop(void)
{
    kvga_app *app = host.app;
    host_detach(&host);
    ck_assert(saves_close(&saves, NULL) && kvga_app_close(app, NULL));
    host_stop(&host);
    options_finish(&host.options);
    choices_finish(&host.choices);
}

static void play(int ticks, hotkey held)
{
    for (int i = 0; i < ticks; i++) {
        host_read_input(&host);
        host.hotkeys.held = held;
        ck_assert(host_tick(&host, NULL));
        saves_tick(&saves);
    }
}

static void choose(const char *key, const char *value)
{
    const core_option *option = options_find(&host.options, key);
    ck_assert(host_choose(&host, option, option_index_of(option, value), true, NULL));
}

static bool file_has(const char *name, const char *text)
{
    char *content = kv_file_text("%s", scratch_path(name));
    bool found = content && strstr(content, text);
    free(content);
    return found;
}

static bool options_changed(void)
{
    bool changed;
    return ASK(GET_VARIABLE_UPDATE, &changed) && changed;
}

static const char *value_of(const char *key)
{
    struct retro_variable variable = { key };
    ck_assert(ASK(GET_VARIABLE, &variable));
    return variable.value;
}

static bool hide_colour(void)
{
    bool visible = strcmp(value_of("toy_screen"), "colour") == 0;
    return ASK(SET_CORE_OPTIONS_DISPLAY,
               (&(struct retro_core_option_display){ "toy_hue", visible }));
}

START_TEST(an_option_changes_while_the_core_runs_and_is_kept)
{
    static struct retro_core_option_v2_definition definitions[] = {
        { "toy_screen", "Screen", .info = "Help", .values = { { "colour" }, { "mono", "Grey" } } },
        { "toy_hue", "Hue", .values = { { "warm" }, { "cold" } } },
        { 0 },
    };
    start();
    ASK(SET_CORE_OPTIONS_V2, &(struct retro_core_options_v2){ .definitions = definitions });
    ASK(SET_CORE_OPTIONS_UPDATE_DISPLAY_CALLBACK,
        &(struct retro_core_options_update_display_callback){ hide_colour });
    const core_option *screen = options_at(&host.options, OPTIONS_CORE, 0);
    ck_assert_str_eq(screen->labels[1], "Grey");
    ck_assert_str_eq(screen->help, "Help");
    ck_assert(!options_changed());

    choose("toy_screen", "mono");
    ck_assert(options_changed());
    ck_assert(!options_changed());
    ck_assert_str_eq(value_of("toy_screen"), "mono");
    ck_assert_uint_eq(options_count(&host.options, OPTIONS_CORE), 1);
    ck_assert(file_has("toy.ini", "toy_screen = mono"));
    choose("toy_screen", "colour");
    ck_assert(!file_has("toy.ini", "toy_screen"));

    ck_assert(!ASK(SET_VARIABLE, (&(struct retro_variable){ "toy_hue", "tepid" })));
    ck_assert(ASK(SET_VARIABLE, (&(struct retro_variable){ "toy_hue", "cold" })));
    ck_assert_str_eq(value_of("toy_hue"), "cold");
    stop();
}
END_TEST

START_TEST(buttons_have_the_games_names_and_a_pad_with_sticks_keeps_them_apart)
{
    static const struct retro_controller_description sticks = { "Sticks", STICKS };
    start();
    ASK(SET_INPUT_DESCRIPTORS,
        ((struct retro_input_descriptor[]){
            { 0, RETRO_DEVICE_JOYPAD, 0, RETRO_DEVICE_ID_JOYPAD_A, "Jump" }, { 0 } }));
    const core_option *b2 = options_at(&host.options, OPTIONS_BUTTONS, 1);
    ck_assert_str_eq(b2->labels[b2->choice], "Jump");

    ASK(SET_CONTROLLER_INFO, ((struct retro_controller_info[]){ { &sticks, 1 }, { 0 } }));
    play(1, HOTKEY_NONE);
    ck_assert_uint_eq(toy.device, RETRO_DEVICE_JOYPAD);
    ck_assert_uint_eq(kvga_app_input_flags(host.app), 0);
    choose("kmsvga_port1", "Sticks");
    play(1, HOTKEY_NONE);
    ck_assert_uint_eq(toy.device, STICKS);
    ck_assert_uint_eq(kvga_app_input_flags(host.app), KVGA_INPUT_STICK_APART);
    host_reset(&host);
    ck_assert_int_eq(toy.age, 0);
    stop();
}
END_TEST

static bool set_tray(bool open)
{
    toy.tray_open = open;
    return true;
}

static bool get_tray(void)
{
    return toy.tray_open;
}

static unsigned get_disc(void)
{
    return toy.disc;
}

static bool set_disc(unsigned index)
{
    toy.disc = index;
    return toy.tray_open;
}

static unsigned count_discs(void)
{
    return DISCS;
}

static bool label_disc(unsigned index, char *label, size_t size)
{
    return index == 1 && snprintf(label, size, "Side B") > 0;
}

START_TEST(the_tray_stays_open_for_a_second)
{
    start();
    ck_assert(discs_current(&host.discs) == -1 && !host_insert_disc(&host, 0));
    ASK(SET_DISK_CONTROL_EXT_INTERFACE,
        (&(struct retro_disk_control_ext_callback){ set_tray, get_tray, get_disc, set_disc,
                                                    count_discs, .get_image_label = label_disc }));
    char label[DISC_LABEL_SIZE];
    discs_label(&host.discs, 1, label);
    ck_assert_str_eq(label, "Side B");
    discs_label(&host.discs, 2, label);
    ck_assert_str_eq(label, "Disc 3");

    ck_assert(!host_insert_disc(&host, DISCS) && host_insert_disc(&host, 2));
    play(SECOND - 1, HOTKEY_NONE);
    ck_assert(toy.tray_open);
    play(1, HOTKEY_NONE);
    ck_assert(!toy.tray_open);
    ck_assert_int_eq(discs_current(&host.discs), 2);
    stop();
}
END_TEST

static void on_key(bool down, unsigned code, uint32_t character, uint16_t modifiers)
{
    (void)code, (void)character, (void)modifiers;
    toy.keys_down += down ? 1 : -1;
}

static void switch_sound(bool on)
{
    toy.sounding = on;
}

START_TEST(a_menu_takes_back_the_keys_the_motors_and_the_sound)
{
    enum { TYPING = KVGA_INPUT_KEYS_APART | KVGA_INPUT_CTRL_C };
    start();
    struct retro_rumble_interface rumble;
    ASK(GET_RUMBLE_INTERFACE, &rumble);
    ck_assert(rumble.set_rumble_state(1, RETRO_RUMBLE_STRONG, 900));
    ck_assert(rumble.set_rumble_state(1, RETRO_RUMBLE_WEAK, 80));
    ck_assert(!rumble.set_rumble_state(KVGA_PLAYERS, RETRO_RUMBLE_WEAK, 80));
    ASK(SET_KEYBOARD_CALLBACK, &(struct retro_keyboard_callback){ on_key });
    ASK(SET_AUDIO_CALLBACK, (&(struct retro_audio_callback){ nothing, switch_sound }));
    keyboard_send(&host.keyboard, (kvga_key_event){ KVGA_KEYCODE_A, KVGA_KEY_DOWN });
    play(1, HOTKEY_NONE);
    ck_assert(toy.keys_down == 1 && toy.sounding);
    ck_assert(host.rumbling[1].heavy == 900 && host.rumbling[1].light == 80);
    ck_assert_uint_eq(kvga_app_input_flags(host.app), TYPING);

    host_suspend(&host, true);
    ck_assert(toy.keys_down == 0 && !toy.sounding && host.rumbling[1].heavy == 0);
    ck_assert_uint_eq(kvga_app_input_flags(host.app), 0);
    host_suspend(&host, false);
    play(1, HOTKEY_NONE);
    ck_assert(toy.sounding && host.rumbling[1].heavy == 900);
    ck_assert_uint_eq(kvga_app_input_flags(host.app), TYPING);
    stop();
}
END_TEST

START_TEST(rewind_leaves_the_save_on_the_disk_or_keeps_a_copy)
{
    bool insists = _i;
    start();
    choose("kmsvga_rewind", "always");
    play(SECOND, HOTKEY_NONE);
    toy.battery = 'S';
    play(SECOND, HOTKEY_NONE);
    play(20 * SECOND, HOTKEY_REWIND);
    play(1, HOTKEY_NONE);
    play(insists ? SECOND : 0, HOTKEY_REWIND);
    stop();
    ck_assert(file_has("battery.srm", "S") != insists);
    ck_assert(!insists || file_has("before-state.srm", "S"));
}
END_TEST

static uint32_t next_random(uint32_t *seed)
{
    *seed = *seed * 1664525 + 1013904223;
    return *seed >> 8;
}

START_TEST(history_gives_back_each_state_that_it_still_has)
{
    enum { SIZE = 203, STEPS = 2000 };
    static uint8_t states[STEPS][SIZE];
    static size_t sizes[STEPS];
    size_t budget = 700 + 300 * (size_t)_i;
    uint32_t seed = _i;
    int depth = 0, checked = 0;
    state_history history = { 0 };
    ck_assert(!history_draft(&history, SIZE, 3 * (size_t)SIZE, NULL));
    ck_assert(history_draft(&history, SIZE, budget, NULL));
    for (int step = 0; step < STEPS; step++) {
        kv_bytes newest = history_newest(&history);
        if (newest.size > 0 && next_random(&seed) % 5 < 2) {
            depth--;
            ck_assert_uint_eq(newest.size, sizes[depth]);
            ck_assert_mem_eq(newest.data, states[depth], newest.size);
            history_pop(&history);
            checked++;
            continue;
        }
        if (depth > 0)
            memcpy(states[depth], states[depth - 1], SIZE);
        for (uint32_t changes = (1U << next_random(&seed) % 9) - 1; changes > 0; changes--)
            states[depth][next_random(&seed) % SIZE]++;
        size_t size = sizes[depth] = SIZE - next_random(&seed) % 8;
        memcpy(history_draft(&history, size, budget, NULL), states[depth++], size);
        history_push(&history, size);
    }
    ck_assert_int_gt(checked, STEPS / 5);
    history_finish(&history);
}
END_TEST

static void run_and_rumble(void)
{
    struct retro_rumble_interface rumble;
    ASK(GET_RUMBLE_INTERFACE, &rumble);
    rumble.set_rumble_state(0, RETRO_RUMBLE_STRONG, (uint16_t)++toy.age);
}

START_TEST(running_ahead_leaves_the_motors_in_the_present)
{
    setenv("KMSVGA_RUN_AHEAD", "2", true);
    start();
    unsetenv("KMSVGA_RUN_AHEAD");
    host.core.run = run_and_rumble;
    play(5, HOTKEY_NONE);
    ck_assert_int_gt(host.ahead.twin.pid, 0);
    ck_assert_int_eq(host.rumbling[0].heavy, 5);
    host.core.run = run;
    stop();
    ck_assert_int_eq(host.ahead.twin.pid, 0);
}
END_TEST

START_TEST(auto_runs_ahead_by_what_half_a_tick_affords)
{
    enum { MS = 1000000, TICK_NS = 20 * MS };
    ck_assert_int_eq(run_ahead_affordable(MS, MS, TICK_NS, 0), 3);
    ck_assert_int_eq(run_ahead_affordable(2 * MS, 0, TICK_NS, 0), 2);
    ck_assert_int_eq(run_ahead_affordable(2 * MS, 0, TICK_NS, 3), 3);
    ck_assert_int_eq(run_ahead_affordable(2 * MS, 3 * MS, TICK_NS, 0), 0);
    ck_assert_int_eq(run_ahead_affordable(2 * MS, 3 * MS, TICK_NS, 3), 1);
    ck_assert_int_eq(run_ahead_affordable(4 * MS, 0, TICK_NS, 3), 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, an_option_changes_while_the_core_runs_and_is_kept);
    tcase_add_test(tests, buttons_have_the_games_names_and_a_pad_with_sticks_keeps_them_apart);
    tcase_add_test(tests, the_tray_stays_open_for_a_second);
    tcase_add_test(tests, a_menu_takes_back_the_keys_the_motors_and_the_sound);
    if (prctl(PR_GET_SECCOMP) >= 0) /* qemu-user has none. */
        tcase_add_test(tests, running_ahead_leaves_the_motors_in_the_present);
    tcase_add_test(tests, auto_runs_ahead_by_what_half_a_tick_affords);
    tcase_add_loop_test(tests, rewind_leaves_the_save_on_the_disk_or_keeps_a_copy, 0, 2);
    tcase_add_loop_test(tests, history_gives_back_each_state_that_it_still_has, 0, 8);
}
