/* Mappings from the configuration and from a controller database. */
#include <string.h>

#include "input/map/controller_db.h"
#include "tests/input/cabinet.h"
#include "tests/support/suite.h"

START_TEST(a_rule_moves_a_button_and_leaves_the_rest)
{
    configure("Pad  dragonrise inc. generic usb joystick", "B1", "BTN_THUMB, btn_base6 +abs_z");
    kv_device *pad = plug("dragonrise", NULL);
    ck_assert_str_eq(effect_of(pad, "BTN_THUMB", 1, 1), "b1");
    ck_assert_str_eq(effect_of(pad, "ABS_Z", 255, 1), "b1");
    ck_assert_str_eq(effect_of(pad, "BTN_TRIGGER", 1, 1), "");
    ck_assert_str_eq(effect_of(pad, "BTN_TOP", 1, 1), "b4");
}
END_TEST

/* In 0.1.0 this pad's B3 was btn_north and its B4 btn_west. */
START_TEST(a_swap_that_was_written_for_another_order_loses_no_button)
{
    configure("pad Wireless Controller", "b1", "btn_north");
    configure("pad Wireless Controller", "b3", "btn_south");
    if (_i)
        configure("pad Wireless Controller", "b4", "none");
    kv_device *pad = plug("ds4", NULL);
    ck_assert_str_eq(effect_of(pad, "BTN_NORTH", 1, 1), "b1");
    ck_assert_str_eq(effect_of(pad, "BTN_EAST", 1, 1), "b2");
    ck_assert_str_eq(effect_of(pad, "BTN_SOUTH", 1, 1), "b3");
    ck_assert_str_eq(effect_of(pad, "BTN_WEST", 1, 1), _i ? "" : "b4");
}
END_TEST

START_TEST(a_rule_for_a_port_beats_one_for_the_model)
{
    configure("pad right", "port", "usb-1.2");
    configure("pad right", "b2", "btn_trigger");
    configure("pad both", "id", "0079:0006");
    configure("pad both", "b3", "btn_trigger");
    kv_device *right = plug("dragonrise", "usb-1.2/input0");
    kv_device *other = plug("dragonrise", "usb-1.2.1/input0");
    ck_assert_str_eq(effect_of(right, "BTN_TRIGGER", 1, right->players[0] + 1), "b2");
    ck_assert_str_eq(effect_of(other, "BTN_TRIGGER", 1, other->players[0] + 1), "b3");
}
END_TEST

START_TEST(a_pinned_player_is_kept_free)
{
    configure("pad stick", "id", "054C:09cc");
    configure("pad stick", "player", "1");
    ck_assert_str_eq(effect_of(plug("xbox360", "a"), "BTN_SOUTH", 1, 2), "b1");
    ck_assert_ptr_nonnull(plug("ds4-motion", "b")->profile.ignored);
    ck_assert_str_eq(effect_of(plug("ds4", "b"), "BTN_SOUTH", 1, 1), "b1");
}
END_TEST

START_TEST(an_ignored_pad_takes_no_player)
{
    configure("pad Wireless Controller", "ignore", "yes");
    ck_assert_ptr_nonnull(plug("ds4", "a")->profile.ignored);
    ck_assert_int_eq(plug("xbox360", "b")->players[0], 0);
}
END_TEST

START_TEST(one_device_feeds_two_players)
{
    configure("pad twin", "id", "16c0:05e1");
    configure("pad twin", "p2.left", "-abs_z");
    configure("pad twin", "p2.b1", "btn_base6");
    kv_device *encoder = plug("xin-mo", "a");
    ck_assert_str_eq(effect_of(encoder, "ABS_X", -1, 1), "left");
    ck_assert_str_eq(effect_of(encoder, "ABS_Z", -1, 2), "left");
    ck_assert_str_eq(effect_of(encoder, "BTN_BASE6", 1, 2), "b1");
    ck_assert_int_eq(plug("xbox360", "b")->players[0], 2);
}
END_TEST

START_TEST(the_keyboard_can_be_laid_out_anew)
{
    configure("keyboard", "up", "w");
    configure("keyboard", "b1", "KEY_C");
    configure("keyboard", "b2", "None");
    kv_device *keyboard = plug("keyboard", NULL);
    ck_assert_str_eq(effect_of(keyboard, "KEY_W", 1, 1), "up");
    ck_assert_str_eq(effect_of(keyboard, "KEY_W", 1, 2), "");
    ck_assert_str_eq(effect_of(keyboard, "KEY_LEFTALT", 1, 1), "");
    report(keyboard, "KEY_LEFTCTRL", 1);
    tap(keyboard, "KEY_C");
    ck_assert(!cabinet.panel.hotkeys.interrupt);
}
END_TEST

START_TEST(pads_press_keys)
{
    cabinet.settings.pad_keys = _i;
    configure("pad keys", "start", "enter");
    kv_device *pad = plug("xbox360", NULL);
    report(pad, "BTN_START", 1);
    report(pad, "ABS_HAT0X", 1);
    kvga_input input = tick();
    ck_assert(kvga_key_held(&input, KEY_ENTER));
    ck_assert_int_eq(kvga_key_held(&input, KEY_RIGHT), _i);
    unplug(pad);
    ck_assert_int_eq(tick().key_event_count, 1 + _i);
}
END_TEST

static const struct {
    const char *section, *name, *value;
    kvga_error_code code;
    const char *message;
} mistakes[] = {
    { "pad x", "players", "1", KV_ERROR_UNKNOWN_NAME, "the nearest is player" },
    { "pad x", "p5.b1", "a", KV_ERROR_UNKNOWN_NAME, "the nearest is b1" },
    { "pad x", "b1", "btn_fire", KVGA_ERROR_ARGUMENT, "\"btn_fire\"" },
    { "pad x", "b1", "key_0x300", KVGA_ERROR_ARGUMENT, "\"key_0x300\"" },
    { "pad x", "up", "abs_y", KVGA_ERROR_ARGUMENT, "-abs_y or +abs_y" },
    { "pad x", "b1", "a b c d e f g", KVGA_ERROR_LIMIT, "more than 6" },
    { "pad x", "id", "79:6", KVGA_ERROR_ARGUMENT, "045e:028e" },
    { "pad x", "id", "0079", KVGA_ERROR_ARGUMENT, "045e:028e" },
    { "pad x", "player", "0", KVGA_ERROR_ARGUMENT, "1 to 4" },
    { "pad keys", "b1", "", KVGA_ERROR_ARGUMENT, "leftctrl" },
};

START_TEST(a_mistake_is_explained)
{
    kvga_error error;
    ck_assert(!kv_rules_add(&cabinet.settings.rules, mistakes[_i].section, mistakes[_i].name,
                            mistakes[_i].value, &error));
    assert_error(&error, mistakes[_i].code, mistakes[_i].message);
    kv_rules_finish(&cabinet.settings.rules);
}
END_TEST

static bool map_by_database(kv_device *pad, const char *text)
{
    FILE *file = fmemopen((void *)text, strlen(text), "r");
    bool found = kv_controller_db_find(file, pad->evdev, &pad->guess);
    fclose(file);
    kv_panel_remap(&cabinet.panel);
    return found;
}

START_TEST(the_database_counts_buttons_axes_and_hats_as_sdl_does)
{
    kv_device *pad = plug("dragonrise", NULL);
    ck_assert(map_by_database(
        pad, "\xef\xbb\xbf"
             "03000000790000000600000010010000,Encoder,a:b2, dpup:h0.1,dpright:+a4,leftx:a3~,"
             "b:b99,x:,start:b9\r\n"
             "# A comment\n"
             "03000000790000000600000011010000,Another version,a:b5,platform:Linux,\n"
             "03000000790000000600000010010000,Another system,a:b6,platform:Windows,\n"));
    ck_assert_str_eq(effect_of(pad, "BTN_THUMB2", 1, 1), "b1");
    ck_assert_str_eq(effect_of(pad, "BTN_TRIGGER", 1, 1), "");
    ck_assert_str_eq(effect_of(pad, "ABS_HAT0Y", -1, 1), "up");
    ck_assert_str_eq(effect_of(pad, "ABS_RZ", 255, 1), "right");
    ck_assert_str_eq(effect_of(pad, "ABS_RX", 255, 1), "left");
    ck_assert_str_eq(effect_of(pad, "BTN_BASE4", 1, 1), "start");
}
END_TEST

START_TEST(another_version_is_trusted_only_over_a_guess)
{
    const char *text = "03000000790000000600000099990000,Numbered,a:b1\n"
                       "030000005e0400008e02000099990000,Named,a:b1\n";
    ck_assert(map_by_database(plug("dragonrise", NULL), text));
    ck_assert(!map_by_database(plug("xbox360", NULL), text));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, cabinet_setup, cabinet_teardown);
    tcase_add_test(tests, a_rule_moves_a_button_and_leaves_the_rest);
    tcase_add_loop_test(tests, a_swap_that_was_written_for_another_order_loses_no_button, 0, 2);
    tcase_add_test(tests, a_rule_for_a_port_beats_one_for_the_model);
    tcase_add_test(tests, a_pinned_player_is_kept_free);
    tcase_add_test(tests, an_ignored_pad_takes_no_player);
    tcase_add_test(tests, one_device_feeds_two_players);
    tcase_add_test(tests, the_keyboard_can_be_laid_out_anew);
    tcase_add_loop_test(tests, pads_press_keys, 0, 2);
    tcase_add_loop_test(tests, a_mistake_is_explained, 0, KV_COUNT(mistakes));
    tcase_add_test(tests, the_database_counts_buttons_axes_and_hats_as_sdl_does);
    tcase_add_test(tests, another_version_is_trusted_only_over_a_guess);
}
