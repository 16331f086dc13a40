#include "runtime/audio/sample.h"
#include "tests/audio/listen.h"

#define FILE_OF(blocks)                                                                            \
    { (const uint8_t *)"Creative Voice File\x1a\x1a\0\x14\1\x1f\x11" blocks,                       \
      26 + sizeof(blocks) - 1 }
/* Blocks at 10 kHz. Sizes and samples are octal escapes. */
#define SOUND(size, codec) "\1" size "\0\0\234" codec
#define NEW_SOUND(size, channels, codec) "\11" size "\0\0\x10\x27\0\0\20" channels codec "\0\0\0\0"
#define MORE(size) "\2" size "\0\0"
#define REPEAT(times) "\6\2\0\0" times
#define END_OF_REPEAT "\7\0\0\0"
#define SAMPLES(...) { __VA_ARGS__ }, KV_COUNT(((const int16_t[]){ __VA_ARGS__ }))

typedef struct file {
    const uint8_t *data;
    size_t size;
} file;

static const struct {
    file voc;
    int16_t samples[10];
    size_t count;
    kv_loop loop;
} sounds[] = {
    { FILE_OF(SOUND("\3", "\0") "\201"
                                "\5\2\0\0a\0" MORE("\2") "\202\177"
                                                         "\0junk"),
      SAMPLES(256, 512, -256) },
    /* A sample is split between two blocks. */
    { FILE_OF(NEW_SOUND("\17", "\1", "\4\0") "\1\0\2" MORE("\3") "\1\377\377"),
      SAMPLES(1, 258, -1) },
    { FILE_OF("\3\3\0\0\1\0\70" SOUND("\3", "\0") "\201"), SAMPLES(0, 0, 0, 0, 256) },
    { FILE_OF(SOUND("\3", "\0") "\201" REPEAT("\2\0") MORE("\2") "\202\203" END_OF_REPEAT),
      SAMPLES(256, 512, 768, 512, 768, 512, 768) },
    { FILE_OF(SOUND("\3", "\0") "\201" REPEAT("\377\377")
                  MORE("\1") "\202" END_OF_REPEAT MORE("\1") "\203"),
      SAMPLES(256, 512, 768),
      { 1, 2 } },
    /* Stereo, then mono; and 10 kHz, then 5. */
    { FILE_OF("\10\4\0\0\0\316\0\1" SOUND("\4", "\0") "\201\202" SOUND("\3", "\0") "\203"),
      SAMPLES(256, 512, 768, 768) },
    { FILE_OF(SOUND("\3", "\0") "\200"
                                "\1\4\0\0\70\0\202\204"),
      SAMPLES(0, 256, 512, 768, 1024) },
    { FILE_OF(SOUND("\4", "\1") "\200\x77" MORE("\1") "\x90"), SAMPLES(0, 1792, 5632, 4096, 4608) },
    { FILE_OF(SOUND("\4", "\2") "\200\x6f"), SAMPLES(0, 768, 2560, 0) },
    { FILE_OF(SOUND("\4", "\3") "\200\x5c"), SAMPLES(0, 256, 1024, -512, 512) },
    { FILE_OF(NEW_SOUND("\15", "\1", "\0\2") "\x78"), SAMPLES(958, 797) },
    /* Cut short; with no size; and with SoX's size, which is eight too few. */
    { FILE_OF(SOUND("\77", "\0") "\201\202"), SAMPLES(256, 512) },
    { FILE_OF(SOUND("\0", "\0") "\201\202"), SAMPLES(256, 512) },
    { FILE_OF(NEW_SOUND("\16", "\1", "\4\0") "\1\0\2\0\3\0\4\0\5\0"
                                             "\0"),
      SAMPLES(1, 2, 3, 4, 5) },
};

START_TEST(blocks_give_their_samples)
{
    kvga_error error;
    kvga_sound *sound = kvga_sound_decode(sounds[_i].voc.data, sounds[_i].voc.size, &error);
    ck_assert_msg(sound, "%s", error.message);
    const kv_sample *sample = (const kv_sample *)sound;
    ck_assert_int_eq(sample->format.rate, 10000);
    ck_assert_uint_eq(sample->frames * sample->format.channels, sounds[_i].count);
    for (size_t i = 0; i < sounds[_i].count; i++)
        ck_assert_int_eq(sample->samples[i], sounds[_i].samples[i]);
    kv_loop loop = sounds[_i].loop;
    ck_assert_int_eq(sample->loop.start, loop.start);
    ck_assert_int_eq(sample->loop.end, loop.end ? loop.end : (int64_t)sample->frames);
    kvga_sound_destroy(sound);
}
END_TEST

static const struct {
    file voc;
    kvga_error_code code;
    const char *message;
} refusals[] = {
    { FILE_OF("\0"), KVGA_ERROR_FORMAT, "no samples" },
    { FILE_OF(MORE("\1") "\200"), KVGA_ERROR_FORMAT, "no start" },
    { FILE_OF(SOUND("\3", "\5") "\200"), KVGA_ERROR_UNSUPPORTED, "codec 5" },
    { FILE_OF(NEW_SOUND("\15", "\6", "\4\0") "\0"), KVGA_ERROR_UNSUPPORTED, "6 channels" },
    { FILE_OF(REPEAT("\376\377") "\3\3\0\0\377\377\0" END_OF_REPEAT), KVGA_ERROR_LIMIT, "at most" },
};

START_TEST(what_cannot_be_played_is_refused)
{
    kvga_error error;
    ck_assert_ptr_null(kvga_sound_decode(refusals[_i].voc.data, refusals[_i].voc.size, &error));
    assert_error(&error, refusals[_i].code, refusals[_i].message);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, blocks_give_their_samples, 0, KV_COUNT(sounds));
    tcase_add_loop_test(tests, what_cannot_be_played_is_refused, 0, KV_COUNT(refusals));
}
