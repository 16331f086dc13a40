#include "input/replay/replay.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/names.h"
#include "base/number.h"
#include "base/text.h"
#include "input/state.h"

enum { LINE_LIMIT = 65535, LAST_CODE_POINT = 0x10ffff };

/* Lines are parsed once to check them and again to play them: text is smaller than snapshots. */
struct kv_replay {
    uint32_t seed;
    kv_lines lines; /* Its line is what is left to read, without the comment. */
    int64_t ticks_left;
    kvga_input run, last;
    kv_pad_names names;
    size_t size;
    uint8_t text[];
};

typedef enum field {
    FIELD_PAD, /* These four have one for each player. */
    FIELD_LEFT_STICK = FIELD_PAD + KVGA_PLAYERS,
    FIELD_RIGHT_STICK = FIELD_LEFT_STICK + KVGA_PLAYERS,
    FIELD_TRIGGERS = FIELD_RIGHT_STICK + KVGA_PLAYERS,
    FIELD_KEYS = FIELD_TRIGGERS + KVGA_PLAYERS,
    FIELD_UP,
    FIELD_DOWN,
    FIELD_REPEAT,
    FIELD_BUTTONS,
    FIELD_POINTER,
    FIELD_MOTION,
    FIELD_WHEEL,
    FIELD_AIM,
} field;

static const char *const field_names[] = {
    "p1",        "p2",        "p3",     "p4",     "left1",  "left2",     "left3",
    "left4",     "right1",    "right2", "right3", "right4", "triggers1", "triggers2",
    "triggers3", "triggers4", "keys",   "up",     "down",   "repeat",    "buttons",
    "pointer",   "motion",    "wheel",  "aim",    NULL,
};

static bool parse_pair(kv_bytes text, int min, int max, int *x, int *y, kvga_error *error)
{
    kv_bytes first, second;
    if (!kv_text_split(text, ",", &first, &second))
        return kv_fail(error, KVGA_ERROR_FORMAT, "\"%.*s\" is not a pair such as 10,-3",
                       KV_SHOW(text));
    return kv_int_parse(first, min, max, x, error) && kv_int_parse(second, min, max, y, error);
}

static bool parse_axes(kv_bytes text, int min, int16_t *first, int16_t *second, kvga_error *error)
{
    int x, y;
    if (!parse_pair(text, min, KVGA_AXIS_MAX, &x, &y, error))
        return false;
    *first = (int16_t)x;
    *second = (int16_t)y;
    return true;
}

static bool parse_bits(kv_bytes text, const char *const *names, uint32_t *bits, kvga_error *error)
{
    for (bool more = true; more;) {
        kv_bytes name;
        int bit;
        more = kv_text_split(text, "+", &name, &text);
        if (!kv_name_parse(names, name, &bit, error))
            return false;
        *bits |= 1 << bit;
    }
    return true;
}

static bool parse_pad(kv_bytes text, kvga_pad *pad, kvga_error *error)
{
    uint32_t controls = kv_pad_controls(pad);
    if (!parse_bits(text, kv_control_names, &controls, error))
        return false;
    kv_pad_set_controls(pad, kv_cancel_opposites(controls));
    return true;
}

static bool parse_pad_field(kv_bytes text, field which, kvga_pad *pad, kvga_error *error)
{
    if (which < FIELD_LEFT_STICK)
        return parse_pad(text, pad, error);
    if (which >= FIELD_TRIGGERS)
        return parse_axes(text, 0, &pad->left_trigger, &pad->right_trigger, error);
    kvga_stick *stick = which < FIELD_RIGHT_STICK ? &pad->left_stick : &pad->right_stick;
    return parse_axes(text, -KVGA_AXIS_MAX, &stick->x, &stick->y, error);
}

static bool parse_buttons(kv_bytes text, kvga_buttons *buttons, kvga_error *error)
{
    uint32_t held = buttons->held;
    bool ok = parse_bits(text, kv_mouse_button_names, &held, error);
    buttons->held = (uint8_t)held;
    return ok;
}

static bool parse_keys(kv_bytes text, kvga_input *input, kvga_error *error)
{
    for (bool more = true; more;) {
        kv_bytes name;
        uint16_t key;
        more = kv_text_split(text, "+", &name, &text);
        if (!kv_code_parse(EV_KEY, name, &key, error))
            return false;
        kv_input_set_key(input, key, true);
    }
    return true;
}

static bool parse_character(kv_bytes text, uint32_t *character, kvga_error *error)
{
    int64_t value = kv_digits_value(kv_bytes_after(text, strlen("U+")), 16);
    if (!kv_text_starts_with(text, "U+") || value <= 0 || value > LAST_CODE_POINT)
        return kv_fail(error, KVGA_ERROR_FORMAT, "\"%.*s\" is not a character such as U+0041",
                       KV_SHOW(text));
    *character = (uint32_t)value;
    return true;
}

static bool parse_key_event(kv_bytes text, kvga_key_action action, kvga_input *input,
                            kvga_error *error)
{
    if (input->key_event_count == KVGA_KEY_EVENTS)
        return kv_fail(error, KVGA_ERROR_LIMIT, "more than %d key events in a tick",
                       KVGA_KEY_EVENTS);
    kvga_key_event *event = &input->key_events[input->key_event_count++];
    event->action = action;
    kv_bytes key, character;
    bool types = kv_text_split(text, ":", &key, &character);
    return kv_code_parse(EV_KEY, key, &event->key, error) &&
           (!types || parse_character(character, &event->character, error));
}

static bool parse_field(kv_bytes word, kvga_input *input, kvga_error *error)
{
    kv_bytes name, text;
    if (!kv_text_split(word, "=", &name, &text))
        return kv_fail(error, KVGA_ERROR_FORMAT, "\"%.*s\" is not a field such as p1=right+b1",
                       KV_SHOW(word));
    int which;
    if (!kv_name_parse(field_names, name, &which, error))
        return false;

    kvga_mouse *mouse = &input->mouse;
    switch (which) {
    case FIELD_KEYS:
        return parse_keys(text, input, error);
    case FIELD_UP:
    case FIELD_DOWN:
    case FIELD_REPEAT:
        return parse_key_event(text, KVGA_KEY_UP + (which - FIELD_UP), input, error);
    case FIELD_BUTTONS:
        return parse_buttons(text, &mouse->buttons, error);
    case FIELD_POINTER:
        return parse_pair(text, INT_MIN, INT_MAX, &mouse->x, &mouse->y, error);
    case FIELD_MOTION:
        return parse_pair(text, INT_MIN, INT_MAX, &mouse->dx, &mouse->dy, error);
    case FIELD_WHEEL:
        return kv_int_parse(text, INT_MIN, INT_MAX, &mouse->wheel, error);
    case FIELD_AIM:
        return parse_bits(text, kv_pointer_flag_names, &mouse->flags, error);
    default:
        return parse_pad_field(text, which, &input->pads[which % KVGA_PLAYERS], error);
    }
}

/* Empty at the end of the line. */
static kv_bytes next_word(kv_lines *lines)
{
    return kv_text_take_word(&lines->line, KV_BLANKS);
}

/* Moves to the next line that says something, and returns its first word; empty at the end. */
static kv_bytes start_line(kv_lines *lines)
{
    kv_bytes word = kv_bytes_of("");
    while (word.size == 0 && kv_lines_next(lines)) {
        lines->line.size = kv_text_span_until(lines->line, "#");
        word = next_word(lines);
    }
    return word;
}

/* The number that ends a heading. */
static bool parse_last_number(kv_lines *lines, int64_t max, int64_t *value, kvga_error *error)
{
    if (!kv_integer_parse(next_word(lines), 0, max, value, error))
        return false;
    kv_bytes extra = next_word(lines);
    return extra.size == 0 ||
           kv_fail(error, KVGA_ERROR_FORMAT, "\"%.*s\" should start a new line", KV_SHOW(extra));
}

static bool read_signature(kv_lines *lines, kvga_error *error)
{
    if (!kv_text_is(start_line(lines), "kmsvga") || !kv_text_is(next_word(lines), "replay"))
        return kv_fail(error, KVGA_ERROR_FORMAT, "not a replay, which starts \"kmsvga replay %d\"",
                       KV_REPLAY_VERSION);
    int64_t version;
    if (!parse_last_number(lines, INT_MAX, &version, error))
        return false;
    return (version >= 1 && version <= KV_REPLAY_VERSION) ||
           kv_fail(error, KVGA_ERROR_UNSUPPORTED,
                   "a replay of version %d; this release reads 1 to %d", (int)version,
                   KV_REPLAY_VERSION);
}

static bool check_save(kv_lines *lines, kvga_error *error)
{
    next_word(lines);
    kv_bytes digits = next_word(lines), extra = next_word(lines);
    size_t count = kv_text_span(digits, "0123456789abcdefABCDEF");
    if (count == 0 || count % 2 || count < digits.size || extra.size > 0)
        return kv_fail(error, KVGA_ERROR_FORMAT, "expected \"save NAME\" and bytes in hexadecimal");
    return true;
}

static bool read_pad_name(kv_replay *replay, kvga_error *error)
{
    int player;
    if (!kv_int_parse(next_word(&replay->lines), 1, KVGA_PLAYERS, &player, error))
        return kv_fail_in(error, "expected \"pad PLAYER NAME\"");
    kv_bytes name = kv_text_trim(replay->lines.line);
    if (name.size >= KV_LABEL_SIZE)
        return kv_fail(error, KVGA_ERROR_LIMIT, "a name of more than %d bytes", KV_LABEL_SIZE - 1);
    snprintf(replay->names.of[player - 1], KV_LABEL_SIZE, "%.*s", KV_SHOW(name));
    return true;
}

/* Leaves ticks_left at 0 at the end of the text. */
static bool read_run(kv_replay *replay, kvga_error *error)
{
    kv_lines *lines = &replay->lines;
    replay->ticks_left = 0;
    kv_bytes count = start_line(lines);
    while (kv_text_is(count, "save") || kv_text_is(count, "pad")) {
        bool ok =
            kv_text_is(count, "save") ? check_save(lines, error) : read_pad_name(replay, error);
        if (!ok)
            return false;
        count = start_line(lines);
    }
    if (count.size == 0)
        return true;
    if (lines->line.size > LINE_LIMIT)
        return kv_fail(error, KVGA_ERROR_LIMIT, "longer than %d bytes", LINE_LIMIT);
    if (!kv_integer_parse(count, 1, INT32_MAX, &replay->ticks_left, error))
        return kv_fail_in(error, "a line starts with its count of ticks");

    replay->run = (kvga_input){ .mouse = { .x = replay->run.mouse.x, .y = replay->run.mouse.y } };
    for (int player = 0; player < KVGA_PLAYERS; player++)
        replay->run.pads[player].connected = replay->names.of[player][0];
    for (;;) {
        kv_bytes word = next_word(lines);
        if (word.size == 0)
            return true;
        if (!parse_field(word, &replay->run, error))
            return false;
    }
}

static bool read_seed(kv_replay *replay, kvga_error *error)
{
    kv_lines ahead = replay->lines;
    if (!kv_text_is(start_line(&ahead), "seed"))
        return true;
    replay->lines = ahead;
    int64_t seed;
    if (!parse_last_number(&replay->lines, UINT32_MAX, &seed, error))
        return false;
    replay->seed = (uint32_t)seed;
    return true;
}

static bool check_and_rewind(kv_replay *replay, kvga_error *error)
{
    if (!read_signature(&replay->lines, error) || !read_seed(replay, error))
        return false;
    const kv_lines first_run = replay->lines;
    do {
        if (!read_run(replay, error))
            return false;
    } while (replay->ticks_left > 0);
    replay->lines = first_run;
    replay->run = (kvga_input){ 0 };
    replay->names = (kv_pad_names){ 0 };
    return true;
}

kv_replay *kv_replay_parse(const void *bytes, size_t size, kvga_error *error)
{
    if (memchr(bytes, '\0', size)) {
        kv_error_set(error, KVGA_ERROR_FORMAT, "not a replay, which is text in ASCII or UTF-8");
        return NULL;
    }
    kv_replay *replay = kv_allocate(1, sizeof *replay + size, error);
    if (!replay)
        return NULL;
    memcpy(replay->text, bytes, size);
    replay->size = size;
    replay->lines = kv_lines_of((kv_bytes){ replay->text, size });
    if (check_and_rewind(replay, error))
        return replay;

    if (error && error->code == KVGA_ERROR_ARGUMENT)
        error->code = KVGA_ERROR_FORMAT;
    kv_error_prefix(error, "line %d", kv_max(replay->lines.number, 1));
    free(replay);
    return NULL;
}

uint32_t kv_replay_seed(const kv_replay *replay)
{
    return replay->seed;
}

size_t kv_replay_read_save(const kv_replay *replay, const char *name, uint8_t *bytes)
{
    size_t size = 0;
    kv_lines lines = kv_lines_of((kv_bytes){ replay->text, replay->size });
    while (lines.rest.size > 0) {
        kv_bytes verb = start_line(&lines), label = next_word(&lines), digits = next_word(&lines);
        bool is_wanted = label.size == strlen(name) && kv_bytes_start_with(label, name);
        if (!kv_text_is(verb, "save") || !is_wanted)
            continue;
        for (size_t i = 0; bytes && i < digits.size / 2; i++)
            bytes[size + i] = (uint8_t)kv_digits_value((kv_bytes){ digits.data + 2 * i, 2 }, 16);
        size += digits.size / 2;
    }
    return size;
}

bool kv_replay_next(kv_replay *replay, kvga_input *input)
{
    if (replay->ticks_left == 0)
        read_run(replay, NULL);
    if (replay->ticks_left == 0)
        return false;
    replay->ticks_left--;
    *input = replay->run;
    kv_input_find_edges(input, &replay->last);
    replay->last = *input;
    return true;
}

const kv_pad_names *kv_replay_pad_names(const kv_replay *replay)
{
    return &replay->names;
}

void kv_replay_close(kv_replay *replay)
{
    free(replay);
}
