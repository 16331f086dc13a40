#include "console/launcher/controls.h"

#include "tests/support/suite.h"

static void feed(launcher_controls *controls, kvga_input input)
{
    controls_read(controls, &input, &launcher_defaults.service_code);
}

static bool press(launcher_controls *controls, uint8_t button, uint8_t extra_held)
{
    feed(controls, (kvga_input){ .pads[1] = { button, button, .extra.held = extra_held } });
    return controls->code_entered;
}

START_TEST(the_code_needs_select_held_throughout)
{
    const service_code *code = &launcher_defaults.service_code;
    launcher_controls controls = { 0 };
    press(&controls, KVGA_PAD_UP, KVGA_EXTRA_SELECT); /* A false start does no harm. */
    for (int i = 0; i < code->length; i++) {
        ck_assert(press(&controls, code->presses[i], KVGA_EXTRA_SELECT) == (i == code->length - 1));
        ck_assert(!controls.accept && !controls.dx && !controls.dy);
    }
    for (int i = 0; i < code->length; i++) {
        ck_assert(!press(&controls, code->presses[i], KVGA_EXTRA_SELECT));
        press(&controls, 0, i == 2 ? 0 : KVGA_EXTRA_SELECT);
    }
}

START_TEST(leaving_takes_both_buttons_of_one_player)
{
    launcher_controls controls = { 0 };
    feed(&controls, (kvga_input){ .pads[0].extra.held = KVGA_EXTRA_START,
                                  .pads[1].extra.held = KVGA_EXTRA_SELECT });
    ck_assert(!controls.leave_held);
    press(&controls, 0, KVGA_EXTRA_START | KVGA_EXTRA_SELECT);
    ck_assert(controls.leave_held);
}

START_TEST(a_jammed_button_or_a_trembling_mouse_is_not_a_player)
{
    launcher_controls controls = { 0 };
    feed(&controls, (kvga_input){ .pads[0].held = KVGA_PAD_B1,
                                  .mouse.dx = 1,
                                  .key_events = { { KVGA_KEYCODE_LEFTCTRL, KVGA_KEY_REPEAT } },
                                  .key_event_count = 1 });
    ck_assert(!controls.touched);
    feed(&controls, (kvga_input){ .mouse.dy = -9 });
    ck_assert(controls.touched);
    feed(&controls, (kvga_input){ .pads[3].released = KVGA_PAD_B4 });
    ck_assert(controls.touched);
}

START_TEST(a_held_stick_repeats_after_a_pause)
{
    launcher_controls controls = { 0 };
    press(&controls, KVGA_PAD_LEFT, 0);
    int moved = controls.dx;
    for (int tick = 1; tick <= 60; tick++) {
        feed(&controls, (kvga_input){ .pads[0].held = KVGA_PAD_LEFT });
        moved += controls.dx;
        ck_assert(tick > 20 || moved == -1);
    }
    ck_assert_int_eq(moved, -7);
}

static bool set_code(launcher_settings *settings, const char *text, kvga_error *error)
{
    return kv_setting_apply(launcher_setting_table, settings, "service_code", text, error);
}

START_TEST(a_code_can_be_set)
{
    static const uint8_t expected[] = { KVGA_PAD_B4, KVGA_PAD_RIGHT, KVGA_PAD_UP, KVGA_PAD_B1 };
    launcher_settings settings = { 0 };
    kvga_error error;
    ck_assert(set_code(&settings, "B4, Right up,b1,", &error));
    ck_assert_int_eq(settings.service_code.length, sizeof expected);
    ck_assert_mem_eq(settings.service_code.presses, expected, sizeof expected);
    ck_assert(!set_code(&settings, "up down", &error));
    assert_error(&error, KVGA_ERROR_ARGUMENT, "4 to 16");
    ck_assert(!set_code(&settings, "b1 b1 b1 b1 b1 b1 b1 b1 b1 b1 b1 b1 b1 b1 b1 b1 b1", &error));
    assert_error(&error, KVGA_ERROR_ARGUMENT, "4 to 16");
    ck_assert(!set_code(&settings, "up up up fire", &error));
    assert_error(&error, KVGA_ERROR_ARGUMENT, "\"fire\"");
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_code_needs_select_held_throughout);
    tcase_add_test(tests, leaving_takes_both_buttons_of_one_player);
    tcase_add_test(tests, a_jammed_button_or_a_trembling_mouse_is_not_a_player);
    tcase_add_test(tests, a_held_stick_repeats_after_a_pause);
    tcase_add_test(tests, a_code_can_be_set);
}
