/* Music through the OPL, from files that are written here. */
#include <math.h>
#include <stdlib.h>

#include "base/buffer.h"
#include "runtime/audio/fm/tune.h"
#include "tests/audio/listen.h"

enum { FLUTE = 73, NOTE_MS = 250 };
enum { MIDI, RMID, MUS, IMF, SIZED_IMF, DRO_1, EARLY_DRO_1, DRO_2, FORMATS };

static const uint8_t melody[] = { 69, 72, 76, 57, 93 };
static kv_buffer file;

#define ADD(...)                                                                                   \
    kv_buffer_add(&file, (const uint8_t[]){ __VA_ARGS__ }, sizeof((uint8_t[]){ __VA_ARGS__ }))

static void add_text(const char *text)
{
    kv_buffer_add(&file, text, strlen(text));
}

static double hz_of(double note)
{
    return 440 * exp2((note - 69) / 12);
}

/* At the default tempo, a beat of 100 ticks makes a tick 5 ms. */
static void begin_midi(int tracks)
{
    add_text("MThd");
    ADD(0, 0, 0, 6, 0, 1, 0, tracks, 0, 100);
}

static size_t begin_track(void)
{
    add_text("MTrk");
    kv_buffer_add_zeros(&file, 4);
    return file.size;
}

static void end_track(size_t start)
{
    ADD(0, 0xff, 0x2f, 0);
    file.data[start - 2] = (uint8_t)((file.size - start) / 256);
    file.data[start - 1] = (uint8_t)(file.size - start);
}

/* The first track doubles the tempo. The second has running status, and silence as a release. */
static void write_midi(void)
{
    begin_midi(2);
    size_t start = begin_track();
    ADD(0, 0xff, 0x51, 3, 0x03, 0xd0, 0x90, 0, 0xf0, 2, 0x7e, 0xf7);
    end_track(start);
    add_text("XFIH");
    ADD(0, 0, 0, 1, 0xff);
    start = begin_track();
    ADD(0, 0xc3, FLUTE, 0, 0x93, 0, 0);
    for (size_t i = 0; i < KV_COUNT(melody); i++)
        ADD(0, melody[i], 127, 80, melody[i], 0, 20, 0, 0);
    end_track(start);
}

static void write_mus(void)
{
    add_text("MUS\x1a");
    ADD(0, 0, 18, 0, 1, 0, 0, 0, 1, 0, 0, 0, FLUTE, 0);
    ADD(0x49, 0, FLUTE, 0x19, 0x80, 120, 0x09, 0); /* Channel 9 is not the drums here. */
    for (size_t i = 0; i < KV_COUNT(melody); i++)
        ADD(0x99, melody[i], 28, 0x89, melody[i], 7);
    ADD(0x60);
}

/* A plain sine on the first channel, then each note. `write` takes the milliseconds that follow. */
static void log_melody(void (*write)(int reg, int value, int ms))
{
    write(0x01, 0x20, 0);
    write(0x23, 0x21, 0);
    write(0x63, 0xf0, 0);
    write(0x83, 0x0f, 0);
    for (size_t i = 0; i < KV_COUNT(melody); i++) {
        int block = melody[i] / 12 - 1;
        int number = (int)lround(hz_of(melody[i]) * (1 << (20 - block)) / KV_OPL_HZ);
        write(0xa0, number % 256, 0);
        write(0xb0, 0x20 | block << 2 | number / 256, 200);
        write(0xb0, 0, 50);
    }
}

static void add_imf_record(int reg, int value, int ms)
{
    ADD(reg, value, ms * 560 / 1000, 0);
}

static void add_dro_1_codes(int reg, int value, int ms)
{
    if (reg == 1 && file.size > 21)
        ADD(4);
    ADD(reg, value);
    if (ms == 200)
        ADD(1, ms - 1, 0, 3, 2);
    else if (ms)
        ADD(0, ms - 1);
}

static const uint8_t dro_map[] = { 0x01, 0x23, 0x63, 0x83, 0xa0, 0xb0 };

static void add_dro_2_pairs(int reg, int value, int ms)
{
    ADD((const uint8_t *)memchr(dro_map, reg, sizeof dro_map) - dro_map, value);
    if (ms)
        ADD(0x70, ms - 1);
}

static void write_melody(int format)
{
    if (format == RMID)
        add_text("RIFF....RMIDdata....");
    if (format == MIDI || format == RMID) {
        write_midi();
    } else if (format == MUS) {
        write_mus();
    } else if (format == IMF) {
        add_imf_record(0, 0, 0);
        log_melody(add_imf_record);
    } else if (format == SIZED_IMF) {
        ADD(0, 0);
        log_melody(add_imf_record);
        file.data[0] = (uint8_t)(file.size - 2);
        add_text("\x1aTitle");
    } else if (format == DRO_2) {
        add_text("DBRAWOPL");
        ADD(2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0x70, 0x71, sizeof dro_map);
        kv_buffer_add(&file, dro_map, sizeof dro_map);
        log_melody(add_dro_2_pairs);
        file.data[12] = (uint8_t)((file.size - 26 - sizeof dro_map) / 2);
    } else {
        add_text("DBRAWOPL");
        ADD(0, 0, 1, 0);
        kv_buffer_add_zeros(&file, format == DRO_1 ? 12 : 9);
        size_t header = file.size;
        log_melody(add_dro_1_codes);
        file.data[16] = (uint8_t)(file.size - header);
    }
}

static kvga_sound *take_file(const kvga_fm_desc *desc)
{
    kvga_error error;
    kvga_sound *sound = kvga_sound_from_fm(file.data, file.size, desc, &error);
    ck_assert_msg(sound, "%s", error.message);
    file.size = 0;
    return sound;
}

static void assert_pitch(int from_ms, int to_ms, double note)
{
    double hz = frequency(recording + from_ms * MS, (to_ms - from_ms) * MS);
    ck_assert_msg(fabs(1200 * log2(hz / hz_of(note))) < 5, "%.1f Hz at %d ms, not %.1f", hz,
                  from_ms, hz_of(note));
}

static int peak_at(int ms, int side)
{
    return peak(recording + ms * MS, 10 * MS, side);
}

START_TEST(a_tune_has_its_pitches_and_its_time_in_every_format)
{
    write_melody(_i);
    kvga_sound *sound = take_file(NULL);
    ck_assert_int_eq(kvga_sound_length_ms(sound), KV_COUNT(melody) * NOTE_MS);
    play(sound, (kvga_play_desc){ .loop = true });
    render((KV_COUNT(melody) + 1) * NOTE_MS * MS);
    for (int i = 0; i <= (int)KV_COUNT(melody); i++) {
        assert_pitch(i * NOTE_MS + 40, i * NOTE_MS + 200, melody[i % KV_COUNT(melody)]);
        ck_assert_int_gt(peak_at(i * NOTE_MS + 185, RIGHT), 3000);
        ck_assert_int_lt(peak_at(i * NOTE_MS + 240, RIGHT), 3000);
    }
}
END_TEST

START_TEST(a_file_is_known_by_its_content_or_for_imf_its_name)
{
    static const struct {
        int format;
        const char *name;
        int ms;
    } cases[] = { { MIDI, "a.dat", 1250 }, { RMID, "a.wav", 1250 }, { MUS, "a.imf", 1250 },
                  { DRO_2, "a", 1250 },    { IMF, "a.IMF", 1250 },  { SIZED_IMF, "a.wlf", 1000 } };
    write_melody(cases[_i].format);
    kvga_sound *sound = kvga_sound_load(scratch_file(cases[_i].name, file.data, file.size), NULL);
    ck_assert_int_eq(kvga_sound_length_ms(sound), cases[_i].ms);
    kvga_voice voice = play(sound, (kvga_play_desc){ 0 });
    render(1800 * MS);
    ck_assert(!kvga_mixer_playing(mixer, voice));
}
END_TEST

static void play_track(const uint8_t *events, size_t size, const kvga_fm_desc *desc, int ms)
{
    begin_midi(1);
    size_t start = begin_track();
    kv_buffer_add(&file, events, size);
    end_track(start);
    play(take_file(desc), (kvga_play_desc){ 0 });
    render(ms * MS);
}

START_TEST(bends_volume_pan_and_the_pedal_apply)
{
    static const uint8_t events[] = {
        0,  0xc0, FLUTE, 0,    0xb0, 7,   127,  0, 64, 127, 0, 0x90, 69, 127, 1, 69, 0, /* Held. */
        39, 0xe0, 0,     0x20,                             /* A semitone down. */
        40, 0xb0, 101,   0,    0,    100, 0,    0, 6,  12, /* Six. */
        40, 7,    64,    0,    10,   127,                  /* 12 dB down, on the right. */
        40, 64,   0,     100,  0xe0, 0,   0x40,
    };
    play_track(events, sizeof events, NULL, 1200);
    assert_pitch(40, 200, 69);
    assert_pitch(240, 400, 68);
    assert_pitch(440, 600, 63);
    ck_assert_double_eq_tol((double)peak_at(780, RIGHT) / peak_at(580, RIGHT), 0.25, 0.03);
    ck_assert_int_lt(peak_at(780, LEFT), 30);
    ck_assert_int_lt(peak_at(1150, RIGHT), 30);
}
END_TEST

/* The family of each program, and then each drum, which gets a note of no length. */
START_TEST(every_instrument_of_ours_is_heard)
{
    const uint8_t note[] = { 0, 0xc0, _i * 4 % 128, 0, 0x90, 60, 127, 50, 60, 0 };
    const uint8_t drum[] = { 0, 0xc9, 0, 0, 0x99, _i + 3, 127, 2, _i + 3, 0 };
    play_track(_i < 32 ? note : drum, sizeof note, NULL, _i < 32 ? 250 : 40);
    ck_assert_int_gt(peak(recording, recorded, LEFT), 600);
}
END_TEST

START_TEST(a_nineteenth_note_takes_the_place_of_the_first)
{
    uint8_t events[4 + 19 * 4 + 18 * 4 + 4] = { 0, 0xb1, 7, 0 }, *at = events + 4;
    for (int i = 0; i < 19; i++, at += 4) /* The first 18 are silent. */
        memcpy(at, (const uint8_t[]){ 0, i < 18 ? 0x91 : 0x90, 51 + i, 127 }, 4);
    for (int i = 0; i < 19; i++, at += 4)
        memcpy(at, (const uint8_t[]){ i == 18 ? 60 : 0, 0x81, 51 + i, 0 }, 4);
    play_track(events, sizeof events, NULL, 250);
    ck_assert_double_gt(purity(recording + 50 * MS, 200 * MS, 440), 0.2);
}
END_TEST

/* Each sounds a sine at half the chip's frequency, as a bank for Doom has it for the true pitch. */
START_TEST(a_bank_gives_the_instruments_and_their_notes)
{
    enum { RECORD = 36, DRUM = 128 + 38 - 35 };
    static uint8_t bank[8 + 175 * RECORD] = "#OPL_II#";
    static const uint8_t sine[] = { 0, 0, 0, 0, 0, 63, 0, 0x20, 0xf0, 0x0f, 0, 0, 0, 0, 0, 0 };
    uint8_t *moved = bank + 8 + 5 * RECORD, *doubled = moved + RECORD,
            *drum = bank + 8 + DRUM * RECORD;
    memcpy(moved + 4, sine, sizeof sine);
    moved[18] = 0xf9, moved[19] = 0xff; /* Seven semitones down. */
    memcpy(doubled + 20, sine, sizeof sine);
    doubled[0] = 4, doubled[2] = 128 + 32; /* Its second layer, half a semitone up. */
    memcpy(drum + 4, sine, sizeof sine);
    drum[0] = 1, drum[3] = 81;

    static const uint8_t events[] = {
        0,    0xc0, 5,   0,  0x90, 69, 127, 40,   69, 0,   0,  0xc0, 6, 0,
        0x90, 69,   127, 40, 69,   0,  0,   0x99, 38, 127, 40, 38,   0,
    };
    kvga_fm_desc desc = { bank, sizeof bank };
    play_track(events, sizeof events, &desc, 600);
    assert_pitch(40, 200, 62);
    assert_pitch(240, 400, 69.5);
    assert_pitch(440, 600, 81);

    kvga_error error;
    write_midi();
    desc.instruments_size--;
    ck_assert_ptr_null(kvga_sound_from_fm(file.data, file.size, &desc, &error));
    assert_error(&error, KVGA_ERROR_FORMAT, "bank of instruments is cut short");
}
END_TEST

START_TEST(two_opl2_chips_are_left_and_right)
{
    write_melody(DRO_2);
    file.data[20] = 1;
    play(take_file(NULL), (kvga_play_desc){ 0 });
    render(200 * MS);
    assert_pitch(40, 200, melody[0]);
    ck_assert_int_eq(peak_at(100, RIGHT), 0);
}
END_TEST

/* The half sine is all above zero. A card took that out through a capacitor. */
START_TEST(a_lopsided_wave_is_centred)
{
    add_imf_record(0, 0, 0);
    add_imf_record(0xe3, 2, 0);
    log_melody(add_imf_record);
    play(take_file(NULL), (kvga_play_desc){ 0 });
    render(200 * MS);
    int sum = 0;
    for (int i = 150 * MS; i < 200 * MS; i++)
        sum += recording[i][LEFT];
    ck_assert_int_lt(abs(sum) / (50 * MS), 50);
    ck_assert_int_gt(peak_at(150, LEFT), 3000);
}
END_TEST

START_TEST(a_file_that_is_cut_short_is_refused)
{
    static const int signed_formats[] = { MIDI, MUS, DRO_1, DRO_2 };
    write_melody(signed_formats[_i]);
    for (size_t size = 8; size < file.size - 1; size++) {
        kvga_error error;
        ck_assert_ptr_null(kvga_sound_decode(file.data, size, &error));
        assert_error(&error, KVGA_ERROR_FORMAT, "cut short");
    }
}
END_TEST

START_TEST(what_is_not_music_or_is_too_long_is_refused)
{
    kvga_error error;
    static const char text[] = "These words are no music, though IMF has no signature to say so.";
    ck_assert_ptr_null(kvga_sound_load(scratch_file("a.imf", text, sizeof text), &error));
    assert_error(&error, KVGA_ERROR_FORMAT, "a.imf: not MIDI, MUS, DRO or IMF");
    ck_assert_ptr_null(kvga_sound_from_fm(NULL, 0, NULL, &error));
    assert_error(&error, KVGA_ERROR_FORMAT, "not MIDI");

    begin_midi(1);
    size_t start = begin_track();
    ADD(0xff, 0xff, 0xff, 0x7f, 0x90, 60, 60);
    end_track(start);
    ck_assert_ptr_null(kvga_sound_decode(file.data, file.size, &error));
    assert_error(&error, KVGA_ERROR_LIMIT, "3600 seconds");
}
END_TEST

static void free_file(void)
{
    free(file.data);
    file = (kv_buffer){ 0 };
}

void add_tests(TCase *tests)
{
    add_mixer_fixture(tests);
    tcase_add_checked_fixture(tests, NULL, free_file);
    tcase_add_loop_test(tests, a_tune_has_its_pitches_and_its_time_in_every_format, 0, FORMATS);
    tcase_add_loop_test(tests, a_file_is_known_by_its_content_or_for_imf_its_name, 0, 6);
    tcase_add_test(tests, bends_volume_pan_and_the_pedal_apply);
    tcase_add_loop_test(tests, every_instrument_of_ours_is_heard, 0, 32 + 47);
    tcase_add_test(tests, a_nineteenth_note_takes_the_place_of_the_first);
    tcase_add_test(tests, a_bank_gives_the_instruments_and_their_notes);
    tcase_add_test(tests, two_opl2_chips_are_left_and_right);
    tcase_add_test(tests, a_lopsided_wave_is_centred);
    tcase_add_loop_test(tests, a_file_that_is_cut_short_is_refused, 0, 4);
    tcase_add_test(tests, what_is_not_music_or_is_too_long_is_refused);
}
