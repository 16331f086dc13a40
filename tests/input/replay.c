#include "input/replay/replay.h"

#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "input/state.h"
#include "os/file.h"
#include "tests/support/random.h"
#include "tests/support/suite.h"

static char *read_text(const char *path)
{
    size_t size;
    char *text = (char *)kv_file_read(path, KV_REPLAY_SIZE_LIMIT, &size, NULL);
    ck_assert_ptr_nonnull(text);
    return text;
}

static void assert_text(const char *path, const char *expected)
{
    char *text = read_text(path);
    ck_assert_str_eq(text, expected);
    free(text);
}

static kv_replay *parse(const char *text)
{
    kvga_error error;
    kv_replay *replay = kv_replay_parse(text, strlen(text), &error);
    ck_assert_msg(replay, "%s", error.message);
    return replay;
}

static kv_replay *open_replay(const char *path)
{
    char *text = read_text(path);
    kv_replay *replay = parse(text);
    free(text);
    return replay;
}

static kvga_input after(kv_replay *replay, int ticks)
{
    kvga_input input = { 0 };
    for (int i = 0; i < ticks; i++)
        ck_assert(kv_replay_next(replay, &input));
    return input;
}

static void assert_ended(kv_replay *replay)
{
    kvga_input input;
    ck_assert(!kv_replay_next(replay, &input));
    ck_assert(!kv_replay_next(replay, &input));
    kv_replay_close(replay);
}

START_TEST(version_1_still_plays)
{
    kv_replay *replay = open_replay(SOURCE_ROOT "/tests/input/version1.replay");
    ck_assert_uint_eq(kv_replay_seed(replay), 4000000000U);
    kvga_input input = after(replay, 3);
    ck_assert_uint_eq(input.pads[0].pressed, KVGA_PAD_RIGHT | KVGA_PAD_B1);
    ck_assert_uint_eq(input.pads[3].extra.held, KVGA_EXTRA_START | KVGA_EXTRA_R);
    input = after(replay, 2);
    ck_assert(input.pads[0].held && !input.pads[0].pressed);
    input = after(replay, 1);
    ck_assert_uint_eq(input.pads[0].released, KVGA_PAD_RIGHT | KVGA_PAD_B1);
    ck_assert(kvga_key_held(&input, KEY_A) && kvga_key_held(&input, 0x2f1));
    ck_assert_int_eq(input.key_event_count, 3);
    ck_assert(input.key_events[2].action == KVGA_KEY_REPEAT &&
              input.key_events[2].character == 'A');
    kvga_mouse mouse = after(replay, 1).mouse;
    ck_assert_uint_eq(mouse.buttons.pressed, KVGA_MOUSE_LEFT | KVGA_MOUSE_MIDDLE);
    ck_assert(mouse.dx == -3 && mouse.dy == 4 && mouse.wheel == 1);
    mouse = after(replay, 1).mouse;
    ck_assert(mouse.x == 10 && mouse.y == 20 && mouse.dx == 0);
    assert_ended(replay);
}
END_TEST

static void change_at_random(uint64_t *seed, kvga_input *input)
{
    const kvga_input before = *input;
    if (random_between(seed, 0, 2) == 0) {
        kv_pad_set_controls(&input->pads[random_between(seed, 0, KVGA_PLAYERS - 1)],
                            kv_cancel_opposites(random_between(seed, 0, (1 << KV_CONTROLS) - 1)));
        kvga_pad *pad = &input->pads[random_between(seed, 0, KVGA_PLAYERS - 1)];
        pad->left_stick.x = (int16_t)random_between(seed, -KVGA_AXIS_MAX, KVGA_AXIS_MAX);
        pad->right_stick.y = (int16_t)(random_between(seed, -1, 1) * KVGA_AXIS_MAX);
        pad->left_trigger = (int16_t)random_between(seed, 0, 1);
        pad->right_trigger = (int16_t)random_between(seed, 0, KVGA_AXIS_MAX);
        input->mouse.flags = random_between(seed, 0, 3);
        random_bytes(seed, input->keys, sizeof input->keys);
        input->key_event_count = random_between(seed, 0, KVGA_KEY_EVENTS);
        for (int i = 0; i < input->key_event_count; i++)
            input->key_events[i] = (kvga_key_event){ random_between(seed, 0, KEY_MAX),
                                                     random_between(seed, 0, KVGA_KEY_REPEAT),
                                                     random_between(seed, 0, 1) * 0x10ffff };
        input->mouse.x = random_between(seed, -1, 1);
        input->mouse.dy = random_between(seed, INT_MIN, INT_MAX);
        input->mouse.wheel = random_between(seed, -1, 1);
        input->mouse.buttons.held = random_between(seed, 0, 7);
    }
    kv_input_find_edges(input, &before);
}

static void assert_same(const kvga_input *a, const kvga_input *b)
{
    ck_assert_mem_eq(a->pads, b->pads, sizeof a->pads);
    ck_assert_mem_eq(a->keys, b->keys, sizeof a->keys);
    ck_assert_mem_eq(&a->mouse, &b->mouse, offsetof(kvga_mouse, buttons) + sizeof(kvga_buttons));
    ck_assert_uint_eq(a->mouse.flags, b->mouse.flags);
    bool same = a->key_event_count == b->key_event_count;
    for (int i = 0; i < a->key_event_count; i++) {
        kvga_key_event x = a->key_events[i], y = b->key_events[i];
        same &= x.key == y.key && x.action == y.action && x.character == y.character;
    }
    ck_assert(same);
}

START_TEST(pads_come_and_go_in_a_recording)
{
    static const kv_pad_names ticks[] = {
        { { "", "Pad \"2\" = p1" } },
        { { "", "Pad \"2\" = p1" } },
        { { "Stick" } },
        { { "" } },
    };
    const char *path = scratch_path("pads.replay");
    kv_recorder *recorder = kv_recorder_create(path, 0, NULL);
    for (size_t i = 0; i < KV_COUNT(ticks); i++) {
        ck_assert(kv_recorder_name_pads(recorder, &ticks[i], NULL));
        ck_assert(kv_recorder_add(recorder, &(kvga_input){ 0 }, NULL));
    }
    ck_assert(kv_recorder_close(recorder, NULL));

    kv_replay *replay = open_replay(path);
    for (size_t i = 0; i < KV_COUNT(ticks); i++) {
        kvga_input input = after(replay, 1);
        for (int player = 0; player < KVGA_PLAYERS; player++) {
            ck_assert_str_eq(kv_replay_pad_names(replay)->of[player], ticks[i].of[player]);
            ck_assert(input.pads[player].connected == (ticks[i].of[player][0] != '\0'));
        }
    }
    assert_ended(replay);
}
END_TEST

START_TEST(a_recording_plays_back_exactly)
{
    enum { TICKS = 100 };
    static kvga_input ticks[TICKS];
    const char *path = scratch_path("random.replay");
    kv_recorder *recorder = kv_recorder_create(path, UINT32_MAX, NULL);
    kvga_input input = { 0 };
    uint64_t seed = 1;
    for (int i = 0; i < TICKS; i++) {
        change_at_random(&seed, &input);
        ticks[i] = input;
        ck_assert(kv_recorder_add(recorder, &input, NULL));
    }
    ck_assert(kv_recorder_close(recorder, NULL));

    kv_replay *replay = open_replay(path);
    ck_assert_uint_eq(kv_replay_seed(replay), UINT32_MAX);
    for (int i = 0; i < TICKS; i++) {
        input = after(replay, 1);
        assert_same(&input, &ticks[i]);
    }
    assert_ended(replay);
}
END_TEST

START_TEST(the_file_is_whole_after_every_tick)
{
    const char *old = "an older and much longer file, none of which may be left at the end\n";
    const char *path = scratch_file("crash.replay", old, strlen(old));
    kv_recorder *recorder = kv_recorder_create(path, 7, NULL);
    kvga_input input = { .pads[1].held = KVGA_PAD_UP | KVGA_PAD_B2 };
    for (int i = 0; i < 10; i++)
        ck_assert(kv_recorder_add(recorder, &input, NULL));
    assert_text(path, "kmsvga replay 2\nseed 7\n10 p2=up+b2\n");
    ck_assert(kv_recorder_add(recorder, &(kvga_input){ 0 }, NULL));
    assert_text(path, "kmsvga replay 2\nseed 7\n10 p2=up+b2\n1\n");
    ck_assert(kv_recorder_close(recorder, NULL));
    assert_text(path, "kmsvga replay 2\nseed 7\n10 p2=up+b2\n1\n");
}
END_TEST

START_TEST(a_run_that_never_starts_changes_nothing)
{
    const char *old = scratch_file("old.replay", "precious", 8), *new = scratch_path("new.replay");
    ck_assert(kv_recorder_close(kv_recorder_create(old, 0, NULL), NULL));
    ck_assert(kv_recorder_close(kv_recorder_create(new, 0, NULL), NULL));
    assert_text(old, "precious");
    ck_assert_int_lt(access(new, F_OK), 0);
}
END_TEST

START_TEST(failures_to_write_name_the_file)
{
    kvga_error error;
    ck_assert_ptr_null(kv_recorder_create(scratch_path("no/such.replay"), 0, &error));
    assert_error(&error, KVGA_ERROR_NOT_FOUND, "no/such.replay");
    kv_recorder *recorder = kv_recorder_create("/dev/full", 0, NULL);
    ck_assert(!kv_recorder_add(recorder, &(kvga_input){ 0 }, &error));
    assert_error(&error, KVGA_ERROR_IO, "/dev/full");
    kv_recorder_close(recorder, NULL);
}
END_TEST

START_TEST(a_failed_write_leaves_only_whole_lines)
{
    const char *path = scratch_path("full.replay");
    kv_recorder *recorder = kv_recorder_create(path, 7, NULL);
    ck_assert(kv_recorder_add(recorder, &(kvga_input){ 0 }, NULL));
    char *whole = read_text(path);

    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){ strlen(whole) + strlen("1 p1=up"), usual.rlim_max });
    kvga_input input = { .pads[0].held = KVGA_PAD_UP | KVGA_PAD_B2 };
    bool added = kv_recorder_add(recorder, &input, NULL);
    setrlimit(RLIMIT_FSIZE, &usual);
    ck_assert(!added);
    kv_recorder_close(recorder, NULL);
    assert_text(path, whole);
    free(whole);
}
END_TEST

START_TEST(two_recorders_cannot_share_a_file)
{
    kvga_error error;
    kv_recorder *first = kv_recorder_create(scratch_path("shared.replay"), 0, NULL);
    ck_assert_ptr_null(kv_recorder_create(scratch_path("shared.replay"), 0, &error));
    ck_assert_ptr_nonnull(strstr(error.message, "busy"));
    ck_assert(kv_recorder_close(first, NULL));
}
END_TEST

START_TEST(text_may_be_typed_loosely)
{
    kv_replay *replay = parse(
        "\xef\xbb\xbf\r\n KMSVGA\tReplay 1 \r\n\r\n  2  P1=Up+Down+B1 # both ways\r1 keys=KEY_A");
    ck_assert_uint_eq(kv_replay_seed(replay), 0);
    ck_assert_uint_eq(after(replay, 2).pads[0].held, KVGA_PAD_B1);
    kvga_input input = after(replay, 1);
    ck_assert(kvga_key_held(&input, KEY_A));
    assert_ended(replay);
}
END_TEST

#define START "kmsvga replay 1\r\n"

static const struct {
    const char *text;
    kvga_error_code code;
    const char *message;
} mistakes[] = {
    { "", KVGA_ERROR_FORMAT, "line 1: not a replay" },
    { "kmsvga replay 3\n", KVGA_ERROR_UNSUPPORTED, "version 3" },
    { START "1 left1=0,32768\n", KVGA_ERROR_FORMAT, "32767" },
    { START "1 triggers4=-1,0\n", KVGA_ERROR_FORMAT, "32767" },
    { START "pad 5 Stick\n", KVGA_ERROR_FORMAT, "pad PLAYER NAME" },
    { "kmsvga replay 1 30\n", KVGA_ERROR_FORMAT, "new line" },
    { START "seed -1\n", KVGA_ERROR_FORMAT, "line 2: \"-1\"" },
    { START "1\n\n0\n", KVGA_ERROR_FORMAT, "line 4: a line starts with its count" },
    { START "1 right\n", KVGA_ERROR_FORMAT, "p1=right" },
    { START "1 p5=up\n", KVGA_ERROR_FORMAT, "p1, p2, p3, p4, left1" },
    { START "1 p1=fire\n", KVGA_ERROR_FORMAT, "\"fire\" is not one of" },
    { START "1 down=a:A\n", KVGA_ERROR_FORMAT, "U+0041" },
    { START "1 motion=1\n", KVGA_ERROR_FORMAT, "pair" },
    { START "1 wheel=2147483648\n", KVGA_ERROR_FORMAT, "2147483647" },
};

START_TEST(a_mistake_is_found_at_once)
{
    kvga_error error;
    ck_assert_ptr_null(kv_replay_parse(mistakes[_i].text, strlen(mistakes[_i].text), &error));
    assert_error(&error, mistakes[_i].code, mistakes[_i].message);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, version_1_still_plays);
    tcase_add_test(tests, pads_come_and_go_in_a_recording);
    tcase_add_test(tests, a_recording_plays_back_exactly);
    tcase_add_test(tests, the_file_is_whole_after_every_tick);
    tcase_add_test(tests, a_run_that_never_starts_changes_nothing);
    tcase_add_test(tests, failures_to_write_name_the_file);
    tcase_add_test(tests, a_failed_write_leaves_only_whole_lines);
    tcase_add_test(tests, two_recorders_cannot_share_a_file);
    tcase_add_test(tests, text_may_be_typed_loosely);
    tcase_add_loop_test(tests, a_mistake_is_found_at_once, 0, KV_COUNT(mistakes));
}
