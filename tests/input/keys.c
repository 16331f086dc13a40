/* Key events, hotkeys and the mouse, from devices and from a window. */
#include "input/evdev/hub.h"
#include "tests/input/cabinet.h"
#include "tests/support/suite.h"

static void assert_event(const kvga_input *input, int index, kvga_key_event expected)
{
    ck_assert_int_lt(index, input->key_event_count);
    ck_assert_uint_eq(input->key_events[index].key, expected.key);
    ck_assert_int_eq(input->key_events[index].action, expected.action);
    ck_assert_uint_eq(input->key_events[index].character, expected.character);
}

static uint32_t typed_by(kv_device *keyboard, const char *key)
{
    tick();
    tap(keyboard, key);
    return tick().key_events[0].character;
}

START_TEST(a_tap_is_held_for_a_tick_with_all_its_events)
{
    kv_device *keyboard = plug("keyboard", NULL);
    report(keyboard, "KEY_H", 1);
    report(keyboard, "KEY_H", 2);
    report(keyboard, "KEY_H", 0);
    kvga_input input = tick();
    ck_assert(kvga_key_held(&input, KEY_H));
    assert_event(&input, 0, (kvga_key_event){ KEY_H, KVGA_KEY_DOWN, 'h' });
    assert_event(&input, 1, (kvga_key_event){ KEY_H, KVGA_KEY_REPEAT, 'h' });
    assert_event(&input, 2, (kvga_key_event){ KEY_H, KVGA_KEY_UP });
    input = tick();
    ck_assert(!kvga_key_held(&input, KEY_H));
}
END_TEST

START_TEST(modifiers_change_the_character)
{
    kv_device *keyboard = plug("keyboard", NULL);
    tap(keyboard, "KEY_CAPSLOCK");
    ck_assert_uint_eq(typed_by(keyboard, "KEY_M"), 'M');
    ck_assert_uint_eq(typed_by(keyboard, "KEY_2"), '2');
    report(keyboard, "KEY_RIGHTSHIFT", 1);
    ck_assert_uint_eq(typed_by(keyboard, "KEY_M"), 'm');
    ck_assert_uint_eq(typed_by(keyboard, "KEY_2"), '@');
    ck_assert_uint_eq(typed_by(keyboard, "KEY_ENTER"), 0);
    report(keyboard, "KEY_LEFTCTRL", 1);
    ck_assert_uint_eq(typed_by(keyboard, "KEY_M"), 0);
}
END_TEST

START_TEST(a_burst_arrives_over_several_ticks)
{
    kv_device *keyboard = plug("keyboard", NULL);
    for (int i = 0; i < KVGA_KEY_EVENTS / 2; i++)
        tap(keyboard, "KEY_B");
    report(keyboard, "KEY_N", 1);
    kvga_input input = tick();
    ck_assert_int_eq(input.key_event_count, KVGA_KEY_EVENTS);
    ck_assert(!kvga_key_held(&input, KEY_N));
    input = tick();
    assert_event(&input, 0, (kvga_key_event){ KEY_N, KVGA_KEY_DOWN, 'n' });
    ck_assert(kvga_key_held(&input, KEY_N));
}
END_TEST

START_TEST(a_key_that_was_down_beforehand_is_not_seen)
{
    kv_device *keyboard = plug("keyboard", NULL);
    report(keyboard, "KEY_ENTER", 2);
    report(keyboard, "KEY_ENTER", 0);
    kvga_input input = tick();
    ck_assert_int_eq(input.key_event_count, 0);
    ck_assert_uint_eq(input.pads[0].extra.held, 0);
}
END_TEST

START_TEST(hotkeys_are_told_from_play)
{
    kv_device *keyboard = plug("keyboard", NULL), *encoder = plug("ipac-keys", NULL);
    const kv_hotkeys *hotkeys = &cabinet.panel.hotkeys;
    report(keyboard, "KEY_LEFTCTRL", 1);
    tap(keyboard, "KEY_F2");
    tap(encoder, "KEY_C");
    ck_assert(!hotkeys->interrupt && !hotkeys->vt);
    tap(keyboard, "KEY_C");
    ck_assert(hotkeys->interrupt);
    report(keyboard, "KEY_LEFTALT", 1);
    tap(keyboard, "KEY_LEFT");
    ck_assert_int_eq(hotkeys->vt, 0);
    tap(keyboard, "KEY_F12");
    ck_assert_int_eq(hotkeys->vt, 12);
}
END_TEST

START_TEST(a_mouse_moves_the_pointer_within_its_range)
{
    kv_device *mouse = plug("mouse", NULL);
    kv_state_set_pointer_range(&cabinet.panel.state, (kvga_rect){ 0, 0, 320, 200 });
    for (int i = 0; i < 6; i++)
        report(mouse, "REL_X", 1);
    report(mouse, "REL_Y", 5000);
    report(mouse, "REL_WHEEL", -1);
    tap(mouse, "BTN_RIGHT");
    kvga_mouse seen = tick().mouse;
    ck_assert(seen.x == 163 && seen.y == 199);
    ck_assert(seen.dx == 6 && seen.dy == 5000 && seen.wheel == -1);
    ck_assert_uint_eq(seen.buttons.pressed, KVGA_MOUSE_RIGHT);
    seen = tick().mouse;
    ck_assert(seen.x == 163 && seen.dx == 0 && seen.buttons.released == KVGA_MOUSE_RIGHT);
}
END_TEST

START_TEST(a_window_feeds_the_hub_while_it_has_the_focus)
{
    kv_hub *hub = kv_hub_create(&cabinet.settings, NULL, NULL);
    ck_assert(kv_hub_watch(hub, KV_DEVICES_NONE, NULL));
    kv_hub_set_pointer_range(hub, (kvga_rect){ 0, 0, 320, 200 });
    kv_hub_window_event(hub, EV_KEY, KEY_A, 1);
    kv_hub_window_character(hub, 0xe4);
    kv_hub_window_event(hub, EV_ABS, ABS_X, 12);
    kv_hub_window_event(hub, EV_REL, REL_X, 40);
    kvga_input input;
    kv_hub_snapshot(hub, &input);
    assert_event(&input, 0, (kvga_key_event){ KEY_A, KVGA_KEY_DOWN, 0xe4 });
    ck_assert_uint_eq(input.pads[1].held, KVGA_PAD_B1);
    ck_assert(input.mouse.x == 12 && input.mouse.y == 100 && input.mouse.dx == 40);

    kv_hub_set_focus(hub, false);
    kv_hub_window_event(hub, EV_KEY, KEY_S, 1);
    kv_hub_snapshot(hub, &input);
    ck_assert_uint_eq(input.pads[1].held, 0);
    assert_event(&input, 0, (kvga_key_event){ KEY_A, KVGA_KEY_UP });
    kv_hub_destroy(hub);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, cabinet_setup, cabinet_teardown);
    tcase_add_test(tests, a_tap_is_held_for_a_tick_with_all_its_events);
    tcase_add_test(tests, modifiers_change_the_character);
    tcase_add_test(tests, a_burst_arrives_over_several_ticks);
    tcase_add_test(tests, a_key_that_was_down_beforehand_is_not_seen);
    tcase_add_test(tests, hotkeys_are_told_from_play);
    tcase_add_test(tests, a_mouse_moves_the_pointer_within_its_range);
    tcase_add_test(tests, a_window_feeds_the_hub_while_it_has_the_focus);
}
