/* Sticks, triggers, names and absolute pointers, and the switches that a game has. */
#include "tests/input/cabinet.h"
#include "tests/support/suite.h"

START_TEST(sticks_are_analogue_and_still_at_rest)
{
    kv_device *pad = plug("xbox360", NULL);
    report(pad, "ABS_X", 2000);
    report(pad, "ABS_RY", -32768);
    kvga_pad shown = tick().pads[0];
    ck_assert(shown.left_stick.x == 0 && shown.right_stick.y == -KVGA_AXIS_MAX);
    report(pad, "ABS_Y", 8000);
    shown = tick().pads[0];
    ck_assert(shown.left_stick.x == 2000 && shown.left_stick.y == 8000 && !shown.held);
    kv_panel_release(&cabinet.panel, pad);
    ck_assert_int_eq(tick().pads[0].right_stick.y, 0);
}
END_TEST

START_TEST(a_trigger_runs_from_its_rest_and_a_button_gives_the_ends)
{
    kv_device *pad = plug("ds4", "1"), *plain = plug("switch-pro", "2");
    report(pad, "BTN_TR2", 1);
    report(pad, "ABS_RZ", 51);
    report(plain, "BTN_TL2", 1);
    kvga_input input = tick();
    ck_assert_int_eq(input.pads[0].left_trigger, 0);
    ck_assert_int_eq(input.pads[0].right_trigger, KVGA_AXIS_MAX / 5);
    ck_assert_int_eq(input.pads[1].left_trigger, KVGA_AXIS_MAX);
    ck_assert_int_eq(input.pads[1].extra.pressed, KVGA_EXTRA_L2);
}
END_TEST

START_TEST(a_users_mapping_keeps_its_meaning)
{
    cabinet.has_database = _i;
    configure("pad Microsoft X-Box 360 pad", "up", "-abs_y");
    configure("pad Microsoft X-Box 360 pad", "l", "+abs_z");
    configure("pad Microsoft X-Box 360 pad", "b1", "btn_mode, +abs_rx");
    kv_device *pad = plug("xbox360", NULL);
    ck_assert_str_eq(effect_of(pad, "ABS_Z", 255, 1), "l");
    ck_assert_str_eq(effect_of(pad, "BTN_MODE", 1, 1), "b1");
    report(pad, "ABS_Y", -32768);
    report(pad, "ABS_RX", 32767);
    kvga_pad shown = tick().pads[0];
    ck_assert_uint_eq(shown.held, KVGA_PAD_UP | KVGA_PAD_B1);
    ck_assert(shown.left_stick.y == -KVGA_AXIS_MAX && shown.right_stick.x == 0);
}
END_TEST

START_TEST(a_section_maps_sticks_and_triggers)
{
    configure("pad Android pad", "r2", "abs_rz");
    configure("pad Android pad", "right_stick_up", "btn_c");
    kv_device *pad = plug("android", NULL);
    report(pad, "ABS_RZ", 102);
    report(pad, "BTN_C", 1);
    kvga_pad shown = tick().pads[0];
    ck_assert_int_eq(shown.right_trigger, KVGA_AXIS_MAX * 2 / 5 + 1);
    ck_assert_int_eq(shown.right_stick.y, -KVGA_AXIS_MAX);
    ck_assert_uint_eq(shown.extra.held, KVGA_EXTRA_R2);
}
END_TEST

START_TEST(players_with_pads_or_encoders_are_connected)
{
    plug("keyboard", "1");
    plug("other-lights", "1");
    ck_assert(!tick().pads[0].connected);
    plug("ipac-keys", "2");
    kv_device *pad = plug("ds4", "3");
    kv_pad_names names;
    kv_panel_name_pads(&cabinet.panel, &names);
    ck_assert_str_eq(names.of[0], "Wireless Controller");
    ck_assert_str_eq(names.of[1], "Ultimarc IPAC 2 Ultimarc IPAC 2");
    ck_assert_str_eq(names.of[2], "");
    kvga_input input = tick();
    ck_assert(input.pads[1].connected && !input.pads[2].connected);
    unplug(pad);
    kv_panel_name_pads(&cabinet.panel, &names);
    ck_assert_str_eq(names.of[0], names.of[1]);
}
END_TEST

START_TEST(keys_apart_press_no_pad_and_stick_neither_way)
{
    kv_device *keyboard = plug("keyboard", NULL), *pad = plug("xbox360", NULL);
    report(keyboard, "KEY_DOWN", 1);
    tick();
    kv_panel_set_mode(&cabinet.panel, (kv_panel_mode){ .keys_apart = true });
    report(keyboard, "KEY_1", 1);
    report(pad, "BTN_SOUTH", 1);
    kvga_input input = tick();
    ck_assert(input.pads[0].held == KVGA_PAD_B1 && !input.pads[0].extra.held);
    ck_assert_uint_eq(input.key_events[0].character, '1');

    kv_panel_set_mode(&cabinet.panel, (kv_panel_mode){ 0 });
    report(keyboard, "KEY_1", 2);
    ck_assert_str_eq(controls_of(1), "b1");
    report(keyboard, "KEY_1", 0);
    report(keyboard, "KEY_1", 1);
    ck_assert_str_eq(controls_of(1), "b1+start");
}
END_TEST

static const char *const encoders[] = { "ipac-keys", "picade", "keyboard-with-stick" };

START_TEST(an_encoder_can_stay_a_pad_and_then_types_only_its_spare_keys)
{
    configure("pad Test Media Keyboard", "encoder", "yes");
    kv_device *encoder = plug(encoders[_i], NULL), *keyboard = plug("keyboard", NULL);
    kv_panel_set_mode(&cabinet.panel, (kv_panel_mode){ true, .encoders_stay_pads = true });
    report(encoder, "KEY_SPACE", 1);
    report(encoder, "KEY_ESC", 1);
    report(keyboard, "KEY_UP", 1);
    kvga_input input = tick();
    ck_assert_uint_eq(input.pads[0].held, KVGA_PAD_B3);
    ck_assert(!kvga_key_held(&input, KEY_SPACE));
    ck_assert(kvga_key_held(&input, KEY_ESC) && kvga_key_held(&input, KEY_UP));
}
END_TEST

START_TEST(a_stick_apart_still_steers_a_pad_that_has_nothing_else)
{
    kv_panel_set_mode(&cabinet.panel, (kv_panel_mode){ .stick_apart = true });
    kv_device *pad = plug("xbox360", "1");
    ck_assert_str_eq(effect_of(pad, "ABS_X", 32767, 1), "");
    ck_assert_str_eq(effect_of(pad, "ABS_HAT0X", 1, 1), "right");
    ck_assert_str_eq(effect_of(plug("ibuffalo", "2"), "ABS_X", 255, 2), "right");
    ck_assert_str_eq(effect_of(plug("dragonrise", "3"), "ABS_X", 255, 3), "right");
}
END_TEST

/* A picture of 320x200 in the middle half of the screen. */
static void show(kvga_rotation rotation)
{
    cabinet.panel.view = (kv_view){ 1600, 800, 320, 200, { 400, 0, 800, 800 }, rotation };
}

START_TEST(a_touch_lands_on_its_pixel)
{
    kv_device *screen = plug("touch-screen", NULL);
    show(KVGA_ROTATE_0);
    report(screen, "ABS_X", 1503);
    report(screen, "BTN_TOUCH", 1);
    kvga_mouse mouse = tick().mouse;
    ck_assert_int_eq(mouse.x, 80);
    ck_assert_int_eq(mouse.y, 99);
    ck_assert(mouse.flags == KVGA_POINTER_ABSOLUTE && mouse.buttons.pressed == KVGA_MOUSE_LEFT);

    show(KVGA_ROTATE_90);
    report(screen, "ABS_Y", 0);
    mouse = tick().mouse;
    ck_assert(mouse.x == 0 && mouse.y == 149 && mouse.flags == KVGA_POINTER_ABSOLUTE);
    report(plug("mouse", NULL), "REL_X", 2);
    mouse = tick().mouse;
    ck_assert(mouse.x == 1 && mouse.flags == 0);
}
END_TEST

START_TEST(a_gun_can_point_off_the_picture)
{
    kv_device *gun = plug("light-gun", NULL);
    show(KVGA_ROTATE_0);
    report(gun, _i ? "ABS_X" : "ABS_Y", _i ? 900 : 4000);
    kvga_input input = tick();
    ck_assert_uint_eq(input.mouse.flags, KVGA_POINTER_ABSOLUTE | KVGA_POINTER_OUTSIDE);
    ck_assert_uint_eq(input.pads[0].held, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, cabinet_setup, cabinet_teardown);
    tcase_add_test(tests, sticks_are_analogue_and_still_at_rest);
    tcase_add_test(tests, a_trigger_runs_from_its_rest_and_a_button_gives_the_ends);
    tcase_add_loop_test(tests, a_users_mapping_keeps_its_meaning, 0, 2);
    tcase_add_test(tests, a_section_maps_sticks_and_triggers);
    tcase_add_test(tests, players_with_pads_or_encoders_are_connected);
    tcase_add_test(tests, keys_apart_press_no_pad_and_stick_neither_way);
    tcase_add_loop_test(tests, an_encoder_can_stay_a_pad_and_then_types_only_its_spare_keys, 0,
                        KV_COUNT(encoders));
    tcase_add_test(tests, a_stick_apart_still_steers_a_pad_that_has_nothing_else);
    tcase_add_test(tests, a_touch_lands_on_its_pixel);
    tcase_add_loop_test(tests, a_gun_can_point_off_the_picture, 0, 2);
}
