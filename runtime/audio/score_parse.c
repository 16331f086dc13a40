/* The score language, which docs/sound.md describes. A repeat is read again for each time that it
 * plays, so it means just what it would mean written out. */
#include "runtime/audio/score.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/text.h"

enum {
    MAX_TEXT = 4 << 20, /* Bytes, with the repeats written out. */
    MAX_NUMBER = 1000000,
    MAX_REPEATS = 9999,
    SHORTEST_NOTE = 64,
    MIN_TEMPO = 20,
    MAX_TEMPO = 1000,
    MAX_OCTAVE = 8,
    MAX_KEY = 4 * KV_SEMITONES,
    MAX_VOLUME = 15,
    DEFAULT_VOLUME = 12,                     /* As loud as a tone is by default. */
    CONCERT_A = 4 * KV_SEMITONES + 9,        /* In semitones above the C of octave 0. */
    NOTES = (MAX_OCTAVE + 1) * KV_SEMITONES, /* That N can name. */
    /* The eighths of its length that a note sounds for. */
    STACCATO = 6,
    NORMAL = 7,
    LEGATO = 8,
};

static const int64_t max_ticks =
    (int64_t)KV_WHOLE_NOTE_TICKS * MAX_TEMPO * KVGA_SCORE_MAX_SECONDS / (4 * 60);

static const char drum_letters[] = "kshx";
static const kvga_tone drums[] = {
    { KVGA_WAVE_TRIANGLE, .volume = 200, .hz = 170, .end_hz = 35, .decay_ms = 110 },
    { KVGA_WAVE_NOISE, .volume = 130, .hz = 600, .end_hz = 300, .decay_ms = 130 },
    { KVGA_WAVE_NOISE, .volume = 55, .hz = 3000, .decay_ms = 35 },
    { KVGA_WAVE_NOISE, .volume = 90, .hz = 2000, .end_hz = 1000, .decay_ms = 700 },
};

typedef struct channel {
    kvga_tone tone;
    int octave, key, volume, pan, eighths;
    int64_t default_length, tick;
    size_t last_note; /* Its index in the sheet plus 1, or 0 after a rest or a drum. */
    bool joined;      /* The next note carries on from that one. */
} channel;

typedef struct repeat {
    const char *start;
    int played;
} repeat;

typedef struct parser {
    const char *text, *at;
    const char *command; /* Where the one being read starts. */
    size_t text_length;  /* With the repeats so far written out. */
    channel channels[KVGA_SCORE_MAX_CHANNELS], *channel;
    bool labelled;
    repeat repeats[KVGA_SCORE_MAX_DEPTH];
    int depth;
    kv_score_sheet *sheet;
    kvga_error *error;
} parser;

/* Not <ctype.h>, which follows the locale. */
static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static char lower(char c)
{
    return c >= 'A' && c <= 'Z' ? (char)(c - 'A' + 'a') : c;
}

/* Skips what means nothing, and returns the next character. */
static char peek(parser *p)
{
    static const char no_break_space[] = "\xc2\xa0";
    for (;;) {
        p->at += strspn(p->at, " \t\r\n|;");
        if (*p->at == '\'')
            p->at += strcspn(p->at, "\r\n");
        else if (strncmp(p->at, no_break_space, strlen(no_break_space)) == 0)
            p->at += strlen(no_break_space);
        else
            return lower(*p->at);
    }
}

/* Takes a word or a sign if it is next. */
static bool take(parser *p, const char *word)
{
    peek(p);
    size_t length = 0;
    for (; word[length]; length++)
        if (lower(p->at[length]) != word[length])
            return false;
    p->at += length;
    return true;
}

/* Digits before a colon are not a number: they name a channel. */
static bool at_number(parser *p)
{
    return is_digit(peek(p)) && p->at[strspn(p->at, "0123456789")] != ':';
}

static int take_digits(parser *p)
{
    int value = 0;
    for (; is_digit(*p->at); p->at++)
        value = kv_min(value * 10 + (*p->at - '0'), MAX_NUMBER);
    return value;
}

static bool read_number(parser *p, const char *what, int min, int max, int *value)
{
    bool negative = min < 0 && !take(p, "+") && take(p, "-");
    bool present = at_number(p);
    *value = negative ? -take_digits(p) : take_digits(p);
    if (!present || *value < min || *value > max)
        return kv_fail(p->error, KVGA_ERROR_FORMAT, "%s must be a number from %d to %d", what, min,
                       max);
    return true;
}

/* A length and its dots. With no number, they apply to what `ticks` holds. */
static bool read_length(parser *p, int64_t *ticks, bool required)
{
    if (required || at_number(p)) {
        int divisor;
        if (!read_number(p, "a length", 1, SHORTEST_NOTE, &divisor))
            return false;
        *ticks = KV_WHOLE_NOTE_TICKS / divisor;
    }
    for (int64_t dot = *ticks / 2; take(p, "."); dot /= 2)
        *ticks += dot;
    return true;
}

/* Moves the channel on by the length that follows a note, with its ties. */
static bool read_duration(parser *p)
{
    do {
        int64_t ticks = p->channel->default_length;
        if (!read_length(p, &ticks, false))
            return false;
        p->channel->tick += ticks;
    } while (take(p, "^"));
    if (p->channel->tick > max_ticks)
        return kv_fail(p->error, KVGA_ERROR_LIMIT, "the score lasts more than %d seconds",
                       KVGA_SCORE_MAX_SECONDS);
    p->sheet->ticks = kv_max64(p->sheet->ticks, p->channel->tick);
    return true;
}

/* A mark at the channel's present time. */
static kv_score_mark *add_mark(parser *p)
{
    kv_score_sheet *sheet = p->sheet;
    if (sheet->marks.count == KVGA_SCORE_MAX_NOTES) {
        kv_error_set(p->error, KVGA_ERROR_LIMIT, "the score has more than %d notes",
                     KVGA_SCORE_MAX_NOTES);
        return NULL;
    }
    if (!kv_array_reserve(&sheet->marks, sheet->marks.count + 1)) {
        kv_error_set(p->error, KVGA_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    int64_t tick = p->channel->tick;
    sheet->marks.items[sheet->marks.count] = (kv_score_mark){
        .tick = tick,
        .order = sheet->marks.count,
        .channel = (int)(p->channel - p->channels),
        .attack_tick = tick,
        .release_tick = tick,
    };
    return &sheet->marks.items[sheet->marks.count++];
}

static kv_score_mark *add_tone(parser *p, const kvga_tone *tone)
{
    kv_score_mark *mark = add_mark(p);
    if (!mark)
        return NULL;
    mark->note = kv_note_from_tone(tone);
    mark->note.volume = mark->note.volume * p->channel->volume / DEFAULT_VOLUME;
    mark->note.pan = p->channel->pan;
    return mark;
}

static bool read_rest(parser *p)
{
    p->channel->last_note = 0;
    p->channel->joined = false;
    return read_duration(p);
}

static bool read_note(parser *p, int semitone)
{
    channel *ch = p->channel;
    kv_score_mark *mark = add_tone(p, &ch->tone);
    if (!mark || !read_duration(p))
        return false;
    mark->note.pitch += kv_pitch_from_cents((semitone + ch->key - CONCERT_A) * KV_SEMITONE_CENTS);
    mark->release_tick += (ch->tick - mark->tick) * ch->eighths / LEGATO;
    if (ch->joined) {
        kv_score_mark *last = &p->sheet->marks.items[ch->last_note - 1];
        mark->attack_tick = last->attack_tick;
        last->release_tick = mark->release_tick;
    }
    ch->last_note = p->sheet->marks.count;
    ch->joined = false;
    return true;
}

static bool read_lettered_note(parser *p, char letter)
{
    static const char scale[] = "c d ef g a b";
    int semitone = p->channel->octave * KV_SEMITONES + (int)(strchr(scale, letter) - scale);
    if (take(p, "#") || take(p, "+"))
        semitone++;
    else if (take(p, "-"))
        semitone--;
    return read_note(p, semitone);
}

static bool read_numbered_note(parser *p)
{
    int number;
    if (!read_number(p, "the note", 0, NOTES, &number))
        return false;
    return number ? read_note(p, number - 1) : read_rest(p);
}

static bool read_join(parser *p)
{
    p->channel->joined = true;
    return p->channel->last_note || kv_fail(p->error, KVGA_ERROR_FORMAT, "& must follow a note");
}

static bool read_tempo(parser *p)
{
    kv_score_mark *mark = add_mark(p);
    return mark && read_number(p, "the tempo", MIN_TEMPO, MAX_TEMPO, &mark->tempo);
}

static bool read_articulation(parser *p)
{
    if (take(p, "s"))
        p->channel->eighths = STACCATO;
    else if (take(p, "n"))
        p->channel->eighths = NORMAL;
    else if (take(p, "l"))
        p->channel->eighths = LEGATO;
    else if (!take(p, "f") && !take(p, "b"))
        return kv_fail(p->error, KVGA_ERROR_FORMAT, "M must be MN, ML, MS, MF or MB");
    return true;
}

static bool read_envelope(parser *p, kvga_tone *tone)
{
    const struct {
        const char *name;
        int max, *value;
    } fields[] = {
        { "the attack", KV_TONE_MAX_MS, &tone->attack_ms },
        { "the decay", KV_TONE_MAX_MS, &tone->decay_ms },
        { "the sustain", KV_PERCENT, &tone->sustain },
        { "the release", KV_TONE_MAX_MS, &tone->release_ms },
    };
    for (size_t i = 0; i < KV_COUNT(fields); i++) {
        if (i > 0 && !take(p, ","))
            return kv_fail(p->error, KVGA_ERROR_FORMAT,
                           "@env takes four numbers: attack,decay,sustain,release");
        if (!read_number(p, fields[i].name, 0, fields[i].max, fields[i].value))
            return false;
    }
    return true;
}

static bool read_instrument(parser *p)
{
    static const char *const waves[] = { "square", "triangle", "saw", "noise" };
    kvga_tone *tone = &p->channel->tone;
    for (kvga_wave wave = 0; wave < KV_COUNT(waves); wave++) {
        if (!take(p, waves[wave]))
            continue;
        tone->wave = wave;
        tone->duty = 0;
        return wave != KVGA_WAVE_SQUARE || !at_number(p) ||
               read_number(p, "the duty", 1, KV_PERCENT - 1, &tone->duty);
    }
    if (take(p, "env"))
        return read_envelope(p, tone);
    if (take(p, "vibrato"))
        return read_number(p, "the vibrato", 0, KV_OCTAVE_CENTS, &tone->vibrato_cents);
    if (take(p, "pan"))
        return read_number(p, "the pan", -KV_PERCENT, KV_PERCENT, &p->channel->pan);
    if (take(p, "key"))
        return read_number(p, "the key", -MAX_KEY, MAX_KEY, &p->channel->key);
    return kv_fail(p->error, KVGA_ERROR_FORMAT,
                   "@ must be @square, @triangle, @saw, @noise, @env, @vibrato, @pan or @key");
}

static bool open_repeat(parser *p)
{
    if (p->depth == KVGA_SCORE_MAX_DEPTH)
        return kv_fail(p->error, KVGA_ERROR_LIMIT, "repeats are nested more than %d deep",
                       KVGA_SCORE_MAX_DEPTH);
    p->repeats[p->depth++] = (repeat){ .start = p->at };
    return true;
}

static bool close_repeat(parser *p)
{
    if (p->depth == 0)
        return kv_fail(p->error, KVGA_ERROR_FORMAT, "this ] has no [");
    int times = 2;
    if (at_number(p) && !read_number(p, "the count of a repeat", 1, MAX_REPEATS, &times))
        return false;
    repeat *innermost = &p->repeats[p->depth - 1];
    if (++innermost->played == times) {
        p->depth--;
    } else {
        p->text_length += p->at - innermost->start;
        p->at = innermost->start;
    }
    return true;
}

static bool check_repeats_closed(parser *p)
{
    if (p->depth == 0)
        return true;
    p->command = p->repeats[p->depth - 1].start - 1;
    return kv_fail(p->error, KVGA_ERROR_FORMAT, "this [ has no ] in its channel");
}

static bool read_label(parser *p)
{
    int number = take_digits(p);
    if (!take(p, ":"))
        return kv_fail(p->error, KVGA_ERROR_FORMAT, "this number belongs to no command");
    if (number < 1 || number > KVGA_SCORE_MAX_CHANNELS)
        return kv_fail(p->error, KVGA_ERROR_FORMAT,
                       "the channels are 1: to %d:", KVGA_SCORE_MAX_CHANNELS);
    for (int i = 1; i < KVGA_SCORE_MAX_CHANNELS && !p->labelled; i++) {
        p->channels[i] = p->channels[0];
        p->channels[i].tick = 0;
        p->channels[i].last_note = 0;
        p->channels[i].joined = false;
    }
    p->labelled = true;
    p->channel = &p->channels[number - 1];
    return check_repeats_closed(p);
}

static bool read_command(parser *p)
{
    channel *ch = p->channel;
    char letter = lower(*p->at);
    if (is_digit(letter))
        return read_label(p);
    p->at++;
    if (letter >= 'a' && letter <= 'g')
        return read_lettered_note(p, letter);
    const char *drum = strchr(drum_letters, letter);
    if (drum)
        return add_tone(p, &drums[drum - drum_letters]) && read_rest(p);

    switch (letter) {
    case 'n':
        return read_numbered_note(p);
    case 'p':
    case 'r':
        return read_rest(p);
    case '&':
        return read_join(p);
    case 'l':
        return read_length(p, &ch->default_length, true);
    case 'o':
        return read_number(p, "the octave", 0, MAX_OCTAVE, &ch->octave);
    case '<':
    case '>':
        ch->octave = kv_clamp(ch->octave + (letter == '>' ? 1 : -1), 0, MAX_OCTAVE);
        return true;
    case 't':
        return read_tempo(p);
    case 'v':
        return read_number(p, "the volume", 0, MAX_VOLUME, &ch->volume);
    case 'm':
        return read_articulation(p);
    case '@':
        return read_instrument(p);
    case '[':
        return open_repeat(p);
    case ']':
        return close_repeat(p);
    default:
        if (letter > ' ' && letter <= '~')
            return kv_fail(p->error, KVGA_ERROR_FORMAT, "%c is not a command", *p->command);
        return kv_fail(p->error, KVGA_ERROR_FORMAT, "the byte 0x%02x is not a command",
                       (uint8_t)letter);
    }
}

static bool read_commands(parser *p)
{
    while (peek(p)) {
        p->command = p->at;
        if (!read_command(p))
            return false;
        if (p->text_length > MAX_TEXT)
            return kv_fail(p->error, KVGA_ERROR_LIMIT,
                           "the score is longer than %d bytes with its repeats written out",
                           MAX_TEXT);
    }
    return check_repeats_closed(p);
}

static bool fail_at_command(const parser *p)
{
    int line = 1;
    const char *line_start = p->text;
    for (const char *c = p->text; c < p->command; c++) {
        if (*c == '\n' || (*c == '\r' && c[1] != '\n')) {
            line++;
            line_start = c + 1;
        }
    }
    return kv_fail_in(p->error, "score line %d, column %td", line, p->command - line_start + 1);
}

bool kv_score_parse(kv_score_sheet *sheet, const char *text, kvga_error *error)
{
    text = (const char *)kv_text_without_byte_order_mark(kv_bytes_of(text)).data;
    parser p = {
        .text = text,
        .at = text,
        .text_length = strlen(text),
        .channels[0] = { .octave = 4,
                         .volume = DEFAULT_VOLUME,
                         .eighths = NORMAL,
                         .default_length = KV_WHOLE_NOTE_TICKS / 4 },
        .channel = p.channels,
        .sheet = sheet,
        .error = error,
    };
    return read_commands(&p) || fail_at_command(&p);
}
