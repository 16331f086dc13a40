/* Devices as they come, with no configuration. */
#include <limits.h>
#include <string.h>

#include "input/evdev/advice.h"
#include "tests/input/cabinet.h"
#include "tests/support/random.h"
#include "tests/support/suite.h"

static const struct {
    const char *model, *code;
    int value, player;
    const char *controls;
} effects[] = {
    { "xbox360", "ABS_X", -32768, 1, "left" },
    { "xbox360", "ABS_Y", 32767, 1, "down" },
    { "xbox360", "ABS_Y", -4000, 1, "" },
    { "xbox360", "ABS_HAT0Y", -1, 1, "up" },
    { "xbox360", "ABS_RX", 32767, 1, "" },
    { "xbox360", "ABS_Z", 0, 1, "" },
    { "xbox360", "BTN_SOUTH", 1, 1, "b1" },
    { "xbox360", "BTN_EAST", 1, 1, "b2" },
    { "xbox360", "BTN_X", 1, 1, "b3" },
    { "xbox360", "BTN_Y", 1, 1, "b4" },
    { "xbox360", "BTN_TL", 1, 1, "l" },
    { "xbox360", "BTN_START", 1, 1, "start" },
    { "xbox360-wireless", "BTN_TRIGGER_HAPPY3", 1, 1, "up" },
    { "ds4", "ABS_X", 255, 1, "right" },
    { "ds4", "ABS_X", 128, 1, "" },
    { "ds4", "ABS_RZ", 0, 1, "" },
    { "ds4", "ABS_RZ", 255, 1, "r2" },
    { "ds4", "BTN_WEST", 1, 1, "b3" },
    { "ds4", "BTN_THUMBL", 1, 1, "l3" },
    { "xbox360", "ABS_Z", 100, 1, "l2" },
    { "xbox360", "BTN_MODE", 1, 1, "home" },
    { "thrustmaster", "BTN_TR2", 1, 1, "start" },
    { "thrustmaster", "BTN_TL2", 1, 1, "select" },
    { "thrustmaster", "BTN_WEST", 1, 1, "l" },
    { "thrustmaster", "BTN_Z", 1, 1, "r" },
    { "thrustmaster", "BTN_SOUTH", 1, 1, "b3" },
    { "ps3-stick", "BTN_TR2", 1, 1, "start" },
    { "ps3-stick", "BTN_MODE", 1, 1, "home" },
    { "android", "BTN_START", 1, 1, "start" },
    { "android", "BTN_TL", 1, 1, "l" },
    { "xbox-one-s", "KEY_BACK", 1, 1, "select" },
    { "xbox-one-s", "KEY_HOMEPAGE", 1, 1, "home" },
    { "xbox-one-s", "ABS_GAS", 1023, 1, "r2" },
    { "switch-pro", "BTN_SOUTH", 1, 1, "b1" },
    { "switch-pro", "BTN_WEST", 1, 1, "b3" },
    { "switch-pro", "BTN_NORTH", 1, 1, "b4" },
    { "wii-classic", "KEY_UP", 1, 1, "up" },
    { "wii-classic", "KEY_NEXT", 1, 1, "start" },
    { "wii-classic", "KEY_PREVIOUS", 1, 1, "select" },
    { "wii-classic", "BTN_WEST", 1, 1, "b3" },
    { "handheld", "BTN_TRIGGER_HAPPY1", 1, 1, "select" },
    { "handheld", "BTN_TRIGGER_HAPPY2", 1, 1, "start" },
    { "handheld", "BTN_WEST", 1, 1, "b3" },
    { "dragonrise", "ABS_Y", 0, 1, "up" },
    { "dragonrise", "BTN_TRIGGER", 1, 1, "b1" },
    { "dragonrise", "BTN_TOP", 1, 1, "b4" },
    { "dragonrise", "BTN_BASE4", 1, 1, "start" },
    { "ibuffalo", "BTN_BASE", 1, 1, "select" },
    { "ibuffalo", "BTN_BASE2", 1, 1, "start" },
    { "xin-mo", "ABS_X", -2, 1, "left" },
    { "xin-mo", "ABS_X", INT_MAX, 1, "right" },
    { "sn30", "BTN_X", 1, 1, "b3" },
    { "button-box", "ABS_X", 0, 1, "left" },
    { "gpio-pad", "BTN_DPAD_LEFT", 1, 1, "left" },
    { "ipac-buttons", "BTN_SOUTH", 1, 1, "b1" },
    { "ipac-buttons", "BTN_TRIGGER_HAPPY1", 1, 1, "" },
    { "keyboard", "KEY_RIGHT", 1, 1, "right" },
    { "keyboard", "KEY_LEFTCTRL", 1, 1, "b1" },
    { "keyboard", "KEY_LEFTALT", 1, 1, "b2" },
    { "keyboard", "KEY_SPACE", 1, 1, "b3" },
    { "keyboard", "KEY_LEFTSHIFT", 1, 1, "b4" },
    { "keyboard", "KEY_ENTER", 1, 1, "start" },
    { "keyboard", "KEY_5", 1, 1, "select" },
    { "ipac-keys", "KEY_R", 1, 2, "up" },
    { "ipac-keys", "KEY_W", 1, 2, "b4" },
    { "ipac-keys", "KEY_2", 1, 2, "start" },
    { "ipac-keys", "KEY_I", 1, 2, "l" },
    { "ipac-keys", "KEY_K", 1, 2, "r" },
    { "ipac-keys", "KEY_I", 1, 3, "" },
    { "ipac4-keys", "KEY_I", 1, 3, "up" },
    { "ipac4-keys", "KEY_ENTER", 1, 3, "b3" },
    { "ipac4-keys", "KEY_ENTER", 1, 1, "" },
    { "ipac4-keys", "KEY_Y", 1, 4, "up" },
    { "ipac4-keys", "KEY_E", 1, 4, "b2" },
    { "ipac4-keys", "KEY_E", 1, 2, "" },
    { "keyboard", "KEY_I", 1, 3, "up" },
    { "keyboard", "KEY_KP0", 1, 4, "b1" },
    { "picade", "KEY_I", 1, 1, "select" },
    { "picade", "KEY_I", 1, 3, "" },
    { "picade", "KEY_O", 1, 1, "start" },
    { "keyboard-with-stick", "ABS_X", 0, 1, "" },
};

/* By the rules alone, and with the built-in database. */
START_TEST(a_device_works_at_once)
{
    size_t i = _i / 2;
    cabinet.has_database = _i % 2;
    kv_device *device = plug(effects[i].model, NULL);
    ck_assert_str_eq(effect_of(device, effects[i].code, effects[i].value, effects[i].player),
                     effects[i].controls);
}
END_TEST

START_TEST(the_built_in_database_knows_what_no_rule_could)
{
    cabinet.has_database = true;
    ck_assert_str_eq(effect_of(plug("ibuffalo", NULL), "BTN_THUMB", 1, 1), "b1");
    kv_device *classic = plug("wii-classic", NULL);
    report(classic, "ABS_HAT1Y", 30);
    ck_assert_int_eq(tick().pads[1].left_stick.y, -KVGA_AXIS_MAX);
}
END_TEST

START_TEST(a_pad_with_no_start_is_noticed_unless_that_was_asked_for)
{
    ck_assert(plug("two-buttons", NULL)->incomplete);
    ck_assert(!plug("handheld", NULL)->incomplete && !plug("keyboard", NULL)->incomplete);
    configure("pad Test Joystick", "start", "btn_thumb");
    configure("pad Test Joystick", "select", "none");
    ck_assert(!plug("two-buttons", NULL)->incomplete);
}
END_TEST

START_TEST(only_pads_take_players)
{
    ck_assert_str_eq(plug("ds4-motion", "a")->profile.ignored, "a motion sensor");
    ck_assert_ptr_nonnull(strstr(plug("ds4-touchpad", "a")->profile.ignored, "touchpad"));
    ck_assert_ptr_nonnull(plug("power-button", "a")->profile.ignored);
    const kv_profile *remote = &plug("hdmi-cec", "a")->profile;
    ck_assert(remote->ignored && !remote->keyboard && !remote->mouse);
    plug("keyboard-with-stick", "a");
    plug("mouse", "a");
    plug("asrock-lights", "a");
    plug("other-lights", "a");
    plug("light-gun", "a");
    plug("ipac-buttons", "a");
    ck_assert_str_eq(effect_of(plug("ds4", "z"), "BTN_SOUTH", 1, 1), "b1");
}
END_TEST

START_TEST(a_stick_on_the_edge_does_not_chatter)
{
    static const struct {
        int value;
        const char *controls;
    } steps[] = { { 12000, "" }, { 14000, "right" }, { 12000, "right" }, { 9000, "" },
                  { 12000, "" }, { 14000, "right" }, { -12000, "" } };
    kv_device *pad = plug("xbox360", NULL);
    for (size_t i = 0; i < KV_COUNT(steps); i++) {
        report(pad, "ABS_X", steps[i].value);
        ck_assert_str_eq(controls_of(1), steps[i].controls);
    }
    cabinet.settings.dead_zone = 10;
    ck_assert_str_eq(effect_of(pad, "ABS_X", 4000, 1), "right");
}
END_TEST

START_TEST(opposites_cancel_across_devices)
{
    kv_device *pad = plug("xbox360", NULL), *keyboard = plug("keyboard", NULL);
    report(pad, "ABS_HAT0X", -1);
    report(pad, "ABS_X", -32768);
    report(keyboard, "KEY_UP", 1);
    ck_assert_str_eq(controls_of(1), "up+left");
    report(keyboard, "KEY_RIGHT", 1);
    ck_assert_str_eq(controls_of(1), "up");
    report(pad, "ABS_HAT0X", 0);
    ck_assert_str_eq(controls_of(1), "up");
    report(pad, "ABS_X", 0);
    ck_assert_str_eq(controls_of(1), "up+right");
}
END_TEST

START_TEST(a_double_tap_in_one_tick_shows_twice_and_delays_nothing_else)
{
    kv_device *pad = plug("xbox360", NULL);
    tap(pad, "BTN_SOUTH");
    tap(pad, "BTN_SOUTH");
    report(pad, "BTN_EAST", 1);
    kvga_pad first = tick().pads[0];
    ck_assert_uint_eq(first.pressed, KVGA_PAD_B1 | KVGA_PAD_B2);
    ck_assert_uint_eq(tick().pads[0].released, KVGA_PAD_B1);
    ck_assert_uint_eq(tick().pads[0].pressed, KVGA_PAD_B1);
    ck_assert_str_eq(controls_of(1), "b2");
}
END_TEST

START_TEST(taps_both_ways_show_in_order)
{
    kv_device *keyboard = plug("keyboard", NULL);
    tap(keyboard, "KEY_RIGHT");
    tap(keyboard, "KEY_LEFT");
    ck_assert_str_eq(controls_of(1), "right");
    ck_assert_str_eq(controls_of(1), "left");
    ck_assert_str_eq(controls_of(1), "");
}
END_TEST

START_TEST(a_flood_of_taps_soon_gives_way_to_the_present)
{
    kv_device *pad = plug("xbox360", NULL);
    for (int i = 0; i < 100; i++)
        tap(pad, "BTN_SOUTH");
    report(pad, "BTN_SOUTH", _i);
    for (int i = 0; i < KV_LANE_DEPTH; i++)
        tick();
    for (int i = 0; i < 2; i++)
        ck_assert_str_eq(controls_of(1), _i ? "b1" : "");
}
END_TEST

START_TEST(unplugging_releases)
{
    kv_device *pad = plug("xbox360", NULL), *keyboard = plug("keyboard", NULL);
    report(pad, "ABS_Y", -32768);
    report(keyboard, "KEY_SPACE", 1);
    tick();
    unplug(pad);
    unplug(keyboard);
    kvga_input input = tick();
    ck_assert_uint_eq(input.pads[0].released, KVGA_PAD_UP | KVGA_PAD_B3);
    ck_assert(!kvga_key_held(&input, KEY_SPACE));
}
END_TEST

START_TEST(pads_are_ordered_by_port_however_they_arrive)
{
    kv_device *third = plug("dragonrise", "usb-1.10/input0");
    kv_device *fourth = plug("xbox360", NULL);
    kv_device *first = plug("dragonrise", "usb-1.2/input0");
    kv_device *second = plug("dragonrise", "usb-1.3/input0");
    ck_assert_str_eq(effect_of(first, "BTN_TRIGGER", 1, 1), "b1");
    ck_assert_str_eq(effect_of(second, "BTN_TRIGGER", 1, 2), "b1");
    ck_assert_str_eq(effect_of(third, "BTN_TRIGGER", 1, 3), "b1");
    ck_assert_str_eq(effect_of(fourth, "BTN_SOUTH", 1, 4), "b1");

    kv_device *fifth = plug("ds4", "usb-1.1/input0");
    ck_assert_int_eq(fifth->players[0], KV_NO_PLAYER);
    report(fifth, "BTN_SOUTH", 1);
    unplug(third);
    ck_assert_int_eq(fifth->players[0], 2);
}
END_TEST

START_TEST(a_pad_in_use_is_not_moved)
{
    kv_device *playing = plug("xbox360", "usb-2");
    tap(playing, "BTN_SOUTH");
    ck_assert_int_eq(plug("xbox360", "usb-1")->players[0], 1);
    ck_assert_int_eq(playing->players[0], 0);
}
END_TEST

START_TEST(twins_keep_their_players_over_replugs)
{
    kv_device *left = plug("dragonrise", "usb-1"), *right = plug("dragonrise", "usb-2");
    unplug(left);
    ck_assert_int_eq(right->players[0], 1);
    unplug(right);
    ck_assert_int_eq(plug("dragonrise", "usb-2")->players[0], 1);
    ck_assert_int_eq(plug("dragonrise", "usb-1")->players[0], 0);
}
END_TEST

START_TEST(a_replacement_takes_the_empty_place)
{
    kv_device *first = plug("xbox360", "usb-1");
    plug("xbox360", "usb-2");
    unplug(first);
    ck_assert_int_eq(plug("ds4", "usb-3")->players[0], 0);
}
END_TEST

START_TEST(a_merged_twin_encoder_gets_the_quirk)
{
    kv_device *encoder = plug("xin-mo", "usb-1/input0");
    ck_assert_ptr_nonnull(strstr(kv_advice_twin(encoder, cabinet.panel.devices).text,
                                 "usbhid.quirks=0x16c0:0x05e1:0x40"));
    ck_assert_int_eq(plug("xin-mo", "usb-1/input0")->players[0], 1);
    ck_assert_str_eq(kv_advice_twin(encoder, cabinet.panel.devices).text, "");
}
END_TEST

START_TEST(nothing_sticks_after_random_events)
{
    uint64_t seed = _i;
    cabinet.settings.pad_keys = true;
    kv_device *devices[] = { plug("xbox360", "3"), plug("keyboard", "2"), plug("dragonrise", "1") };
    for (int i = 0; i < 5000; i++) {
        int type = random_between(&seed, EV_SYN, EV_ABS);
        int code =
            type == EV_SYN ? SYN_REPORT : random_between(&seed, 0, type == EV_KEY ? 320 : 20);
        int value = type == EV_KEY ? random_between(&seed, 0, 2) : (int)random_next(&seed);
        kv_panel_event(&cabinet.panel, devices[i % KV_COUNT(devices)], type, code, value);
        if (i % 50 == 0) {
            uint8_t held = tick().pads[0].held;
            ck_assert_uint_eq(held, kv_cancel_opposites(held));
        }
    }
    for (size_t i = 0; i < KV_COUNT(devices); i++)
        unplug(devices[i]);
    for (int i = 0; i <= KV_KEY_QUEUE / KVGA_KEY_EVENTS; i++)
        tick();
    kvga_input input = tick(), idle = { 0 };
    ck_assert_mem_eq(input.pads, idle.pads, sizeof idle.pads);
    ck_assert_mem_eq(input.keys, idle.keys, sizeof idle.keys);
    ck_assert_uint_eq(input.mouse.buttons.held, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, cabinet_setup, cabinet_teardown);
    tcase_add_loop_test(tests, a_device_works_at_once, 0, 2 * KV_COUNT(effects));
    if (kv_built_in_pad_count > 0)
        tcase_add_test(tests, the_built_in_database_knows_what_no_rule_could);
    tcase_add_test(tests, a_pad_with_no_start_is_noticed_unless_that_was_asked_for);
    tcase_add_test(tests, only_pads_take_players);
    tcase_add_test(tests, a_stick_on_the_edge_does_not_chatter);
    tcase_add_test(tests, opposites_cancel_across_devices);
    tcase_add_test(tests, a_double_tap_in_one_tick_shows_twice_and_delays_nothing_else);
    tcase_add_test(tests, taps_both_ways_show_in_order);
    tcase_add_loop_test(tests, a_flood_of_taps_soon_gives_way_to_the_present, 0, 2);
    tcase_add_test(tests, unplugging_releases);
    tcase_add_test(tests, pads_are_ordered_by_port_however_they_arrive);
    tcase_add_test(tests, a_pad_in_use_is_not_moved);
    tcase_add_test(tests, twins_keep_their_players_over_replugs);
    tcase_add_test(tests, a_replacement_takes_the_empty_place);
    tcase_add_test(tests, a_merged_twin_encoder_gets_the_quirk);
    tcase_add_loop_test(tests, nothing_sticks_after_random_events, 0, 4);
}
