#include <sndfile.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/buffer.h"
#include "runtime/audio/loop_tags.h"
#include "tests/audio/listen.h"

enum { HZ = 500, FRAMES = 12000 };

static const char *write_sine(int format, int rate, int frames)
{
    const char *path = scratch_path("sine");
    SF_INFO info = { .samplerate = rate, .channels = 1, .format = format };
    SNDFILE *file = sf_open(path, SFM_WRITE, &info);
    ck_assert_ptr_nonnull(file);
    sf_command(file, SFC_SET_SCALE_INT_FLOAT_WRITE, NULL, SF_TRUE);
    int16_t *samples = make_sine(HZ, rate, frames);
    sf_writef_short(file, samples, frames);
    sf_close(file);
    free(samples);
    return path;
}

static kvga_sound *load(const char *path)
{
    kvga_error error;
    kvga_sound *sound = kvga_sound_load(path, &error);
    ck_assert_msg(sound, "%s", error.message);
    return sound;
}

START_TEST(a_wav_at_the_mixers_rate_is_exact)
{
    play(load(write_sine(SF_FORMAT_WAV | SF_FORMAT_PCM_16, SECOND, FRAMES)), (kvga_play_desc){ 0 });
    render(FRAMES);
    int16_t *samples = make_sine(HZ, SECOND, FRAMES);
    int differences = 0;
    for (int i = RAMP; i < FRAMES; i++)
        differences += recording[i][LEFT] != samples[i] || recording[i][RIGHT] != samples[i];
    free(samples);
    ck_assert_int_eq(differences, 0);
}
END_TEST

static const int formats[][2] = {
    { SF_FORMAT_WAV | SF_FORMAT_PCM_U8, 11025 }, { SF_FORMAT_WAV | SF_FORMAT_PCM_24, 96000 },
    { SF_FORMAT_WAV | SF_FORMAT_FLOAT, 44100 },  { SF_FORMAT_VOC | SF_FORMAT_PCM_U8, 10000 },
    { SF_FORMAT_VOC | SF_FORMAT_ULAW, 8000 },    { SF_FORMAT_VOC | SF_FORMAT_ALAW, 8000 },
    { SF_FORMAT_VOC | SF_FORMAT_PCM_16, 22050 }, { SF_FORMAT_OGG | SF_FORMAT_VORBIS, 44100 },
};

START_TEST(each_format_keeps_its_pitch_level_and_length)
{
    int rate = formats[_i][1];
    kvga_sound *sound = load(write_sine(formats[_i][0], rate, rate / 5));
    ck_assert_int_eq(kvga_sound_length_ms(sound), 200);
    play(sound, (kvga_play_desc){ 0 });
    frame *middle = render(150 * MS) + 50 * MS;
    ck_assert_double_gt(purity(middle, 100 * MS, HZ), 0.999);
    ck_assert_int_lt(abs(peak(middle, 100 * MS, RIGHT) - SINE_PEAK), SINE_PEAK / 20);
}
END_TEST

static void assert_refused(const char *path, kvga_error_code code, const char *text)
{
    kvga_error error;
    ck_assert_ptr_null(kvga_sound_load(path, &error));
    assert_error(&error, code, text);
    assert_error(&error, code, path);
}

START_TEST(bad_files_are_named_and_explained)
{
    assert_refused(scratch_path("absent.wav"), KVGA_ERROR_NOT_FOUND, "No such file");
    assert_refused(scratch_file("empty.wav", "", 0), KVGA_ERROR_FORMAT, "empty");
    assert_refused(scratch_file("tiny.wav", "RIFF", 4), KVGA_ERROR_FORMAT, "sound file");
    static const char page[2000] = "<html>Not found</html>";
    assert_refused(scratch_file("page.ogg", page, sizeof page), KVGA_ERROR_UNSUPPORTED, "web page");
    assert_refused(scratch_file("art.wav", "GIF89a", 6), KVGA_ERROR_FORMAT, "a GIF picture");
    const char *path = write_sine(SF_FORMAT_WAV | SF_FORMAT_PCM_16, SECOND, FRAMES);
    ck_assert_int_eq(truncate(path, 30), 0);
    assert_refused(path, KVGA_ERROR_FORMAT, "damaged");
}
END_TEST

START_TEST(a_file_that_was_cut_short_plays_what_it_has)
{
    const char *path = write_sine(SF_FORMAT_WAV | SF_FORMAT_PCM_16, SECOND, FRAMES);
    ck_assert_int_eq(truncate(path, FRAMES), 0);
    kvga_sound *sound = load(path);
    ck_assert_int_eq(kvga_sound_length_ms(sound), 124);
    kvga_sound_destroy(sound);
}
END_TEST

static const char *write_loop(SF_INSTRUMENT sampler, int rate, const int16_t *samples, int frames)
{
    const char *path = scratch_path("loop.wav");
    SF_INFO info = { .samplerate = rate,
                     .channels = 1,
                     .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16 };
    SNDFILE *file = sf_open(path, SFM_WRITE, &info);
    sf_command(file, SFC_SET_INSTRUMENT, &sampler, sizeof sampler);
    sf_writef_short(file, samples, frames);
    sf_close(file);
    return path;
}

static const struct {
    int mode;
    int16_t cycle[6];
} directions[] = {
    { SF_LOOP_FORWARD, { 1, 2, 3, 1, 2, 3 } },
    { SF_LOOP_BACKWARD, { 3, 2, 1, 3, 2, 1 } },
    { SF_LOOP_ALTERNATING, { 1, 2, 3, 3, 2, 1 } },
};

START_TEST(a_loop_runs_in_its_direction)
{
    SF_INSTRUMENT sampler = { .loop_count = 1, .loops = { { directions[_i].mode, 1, 4 } } };
    const char *path = write_loop(sampler, SECOND, (int16_t[]){ 9, 1, 2, 3, 9 }, 5);
    play(load(path), (kvga_play_desc){ .loop = true });
    frame *late = render(12 * RAMP) + 6 * RAMP + 1;
    for (int i = 0; i < 12; i++)
        ck_assert_int_eq(late[i][LEFT], directions[_i].cycle[i % 6]);
}
END_TEST

/* An intro, four cycles of a sine that are marked as the loop, and a tail. */
START_TEST(a_marked_loop_repeats_without_a_seam_and_only_when_looping)
{
    enum { RATE = 8000, START = 80, END = START + 4 * RATE / HZ, LENGTH = 800 };
    int16_t *samples = make_sine(HZ, RATE, LENGTH);
    for (int i = 0; i < LENGTH; i++)
        if (i < START || i >= END)
            samples[i] = -30000;
    SF_INSTRUMENT sampler = { .loop_count = 1, .loops = { { SF_LOOP_FORWARD, START, END } } };
    const char *path = write_loop(sampler, RATE, samples, LENGTH);
    free(samples);

    kvga_voice voice = play(load(path), (kvga_play_desc){ .loop = true });
    frame *looped = render(300 * MS) + 20 * MS;
    ck_assert_double_gt(purity(looped, 200 * MS, HZ), 0.9999);
    kvga_mixer_stop(mixer, voice);
    voice = play(load(path), (kvga_play_desc){ 0 });
    ck_assert_int_eq(render(110 * MS)[90 * MS][LEFT], -30000);
    ck_assert(!kvga_mixer_playing(mixer, voice));
}
END_TEST

static const struct {
    const char *first, *second;
    kv_loop loop;
} tags[] = {
    { "LOOPSTART=1600", "LOOPLENGTH=2400", { 1600, 4000 } },
    { "LoopLength= 2400", "loop_start=1600", { 1600, 4000 } },
    { "LOOP-START=0:01.5", "LOOP-END=1:00:00", { 12000, 28800000 } },
    { "LOOPSTART=0.25", "TITLE=LOOPEND=9", { 2000, 0 } },
    { "LOOPSTART=soon", "LOOPEND=9", { 0, 0 } },
};

static void add_comment(kv_buffer *out, const char *text)
{
    kv_buffer_add_le32(out, strlen(text));
    kv_buffer_print(out, "%s", text);
}

static void add_page(kv_buffer *out, const uint8_t *segment, size_t size)
{
    kv_buffer_print(out, "OggS");
    kv_buffer_add_zeros(out, 22);
    kv_buffer_add(out, (uint8_t[]){ 1, (uint8_t)size }, 2);
    kv_buffer_add(out, segment, size);
}

static void assert_loop(kv_buffer file, kv_loop expected)
{
    kv_loop loop;
    ck_assert(kv_loop_from_tags(kv_buffer_bytes(&file), 8000, &loop, NULL));
    ck_assert_int_eq(loop.start, expected.start);
    ck_assert_int_eq(loop.end, expected.end);
    free(file.data);
}

START_TEST(comments_give_a_loop_in_ogg_and_flac)
{
    enum { SIGN = 7, SEGMENT = 255 };
    kv_buffer packet = { 0 }, ogg = { 0 }, flac = { 0 };
    kv_buffer_print(&packet, "\3vorbis");
    kv_buffer_add_le32(&packet, 230); /* So that a page ends inside the first comment. */
    kv_buffer_add_zeros(&packet, 230);
    kv_buffer_add_le32(&packet, 2);
    add_comment(&packet, tags[_i].first);
    add_comment(&packet, tags[_i].second);

    add_page(&ogg, packet.data, SIGN);
    add_page(&ogg, packet.data, SEGMENT);
    add_page(&ogg, packet.data + SEGMENT, packet.size - SEGMENT);
    assert_loop(ogg, tags[_i].loop);

    size_t size = packet.size - SIGN;
    kv_buffer_add(&flac, "fLaC\0\0\0\1x\x84\0\1", 12);
    kv_buffer_add_byte(&flac, (uint8_t)size);
    kv_buffer_add(&flac, packet.data + SIGN, size);
    assert_loop(flac, tags[_i].loop);
    free(packet.data);
}
END_TEST

void add_tests(TCase *tests)
{
    add_mixer_fixture(tests);
    tcase_add_loop_test(tests, a_loop_runs_in_its_direction, 0, KV_COUNT(directions));
    tcase_add_test(tests, a_marked_loop_repeats_without_a_seam_and_only_when_looping);
    tcase_add_loop_test(tests, comments_give_a_loop_in_ogg_and_flac, 0, KV_COUNT(tags));
    tcase_add_test(tests, a_wav_at_the_mixers_rate_is_exact);
    tcase_add_loop_test(tests, each_format_keeps_its_pitch_level_and_length, 0, KV_COUNT(formats));
    tcase_add_test(tests, bad_files_are_named_and_explained);
    tcase_add_test(tests, a_file_that_was_cut_short_plays_what_it_has);
}
