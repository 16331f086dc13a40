/* A game and a sound card, each on its own simulated clock. */
#include <kmsvga/cpu.h>

#include <math.h>
#include <stdlib.h>

#include "runtime/audio/mixer.h"
#include "runtime/audio/resampler.h"
#include "runtime/audio/stream_queue.h"
#include "tests/audio/listen.h"
#include "tests/support/random.h"

enum {
    HZ = 200,
    PERIOD = 6 * MS,
    SINE_STEP = SINE_PEAK * 44 / 7 * HZ / SECOND, /* Its steepest, in one frame. */
};

typedef struct game {
    int rate;
    double own_hz;  /* The ticks a second that it makes sound for. */
    double real_hz; /* Those that it is run at. */
} game;

static game self;
static kvga_stream *stream;
static int16_t *sine; /* Two seconds. */
static int ticks, frames_heard;
static uint64_t seed;

static void start(game chosen)
{
    self = chosen;
    ticks = frames_heard = 0;
    sine = make_sine(HZ, self.rate, 2 * self.rate);
    stream = kvga_stream_create(mixer, (kvga_pcm_format){ self.rate, 1 }, NULL);
    ck_assert_ptr_nonnull(stream);
}

static void finish(void)
{
    kvga_stream_destroy(stream);
    free(sine);
}

static void tick(void)
{
    int from = (int)(ticks * (self.rate / self.own_hz));
    int to = (int)(++ticks * (self.rate / self.own_hz));
    kvga_stream_write(stream, sine + from % self.rate, to - from);
}

/* Records one second afresh. Each tick comes up to 6 ms late. */
static void run_a_second(void)
{
    for (recorded = 0; recorded < SECOND; frames_heard += PERIOD) {
        while (ticks / self.real_hz * SECOND + random_between(&seed, 0, 6 * MS) <= frames_heard)
            tick();
        render(PERIOD);
    }
}

static int queued_ms(void)
{
    const kv_stream_queue *queue = (kv_stream_queue *)mixer->plan.orders[KV_STREAM_SLOT].sound;
    return (int)(queue->written - queue->read) / MS;
}

/* A sine bends little from frame to frame; a gap or a jump in it shows at once. */
static int sharpest_bend(frame *frames, int count)
{
    int most = 0;
    for (int i = 2; i < count; i++)
        most = kv_max(most, abs(frames[i][LEFT] - 2 * frames[i - 1][LEFT] + frames[i - 2][LEFT]));
    return most;
}

static const game games[] = {
    { 48000, 60.0988, 60.0988 }, { 48000, 60.0988, 60 }, { 32768, 59.7275, 59.7275 },
    { 32768, 59.7275, 60 },      { 44100, 60.5, 59.94 },
};

START_TEST(a_stream_neither_drifts_nor_crackles)
{
    start(games[_i]);
    run_a_second();
    ck_assert_int_gt(peak(recording, 45 * MS, RIGHT), SINE_PEAK / 2);
    double hz = HZ * self.real_hz / self.own_hz;
    for (int second = 1; second < 16; second++) {
        run_a_second();
        ck_assert_int_le(sharpest_bend(recording, recorded), 20);
        ck_assert_double_eq_tol(frequency(recording, recorded) / hz, 1, second < 10 ? 0.01 : 0.002);
    }
    ck_assert_int_ge(queued_ms(), 20);
    ck_assert_int_le(queued_ms(), 50);
    finish();
}
END_TEST

START_TEST(a_stall_fades_out_and_in)
{
    start(games[0]);
    run_a_second();
    ck_assert_int_eq(peak(render(200 * MS) + 100 * MS, 100 * MS, LEFT), 0);
    ck_assert_int_lt(largest_step(recording, recorded), 2 * SINE_STEP);
    run_a_second();
    ck_assert_int_lt(largest_step(recording, recorded), 2 * SINE_STEP);
    ck_assert_double_eq_tol(frequency(recording + SECOND / 2, SECOND / 2), HZ, 1);
    finish();
}
END_TEST

/* The first burst fits in the queue, and the second does not. */
START_TEST(running_ahead_leaves_no_lasting_delay)
{
    start(games[0]);
    run_a_second();
    for (int i = 0; i < (_i ? 200 : 30); i++)
        tick();
    frames_heard = (int)(ticks / self.real_hz * SECOND);
    run_a_second();
    ck_assert_int_lt(largest_step(recording, recorded), 3 * SINE_STEP);
    ck_assert_int_le(queued_ms(), 50);
    finish();
}
END_TEST

START_TEST(stereo_written_a_frame_at_a_time_keeps_its_sides_and_plays_out)
{
    static const int rates[] = { 1000, 48000, 2097152 };
    stream = kvga_stream_create(mixer, (kvga_pcm_format){ .rate = rates[_i] }, NULL);
    int count = rates[_i] / (_i ? 50 : 5);
    for (int i = 0; i < count; i++)
        kvga_stream_write(stream, (const int16_t[]){ 9000, -3000 }, 1);
    kvga_stream_destroy(stream);
    int frames = (int)((int64_t)count * SECOND / rates[_i]);
    render(frames + 2 * RAMP);
    ck_assert_int_le(abs(recording[frames - 9][LEFT] - 9000), 20);
    ck_assert_int_le(abs(recording[frames - 9][RIGHT] + 3000), 20);
    ck_assert(!kvga_mixer_playing(mixer, KVGA_VOICE_STREAM));
}
END_TEST

/* The noise is at full scale, so some of the results saturate. */
static void resample_noise(int rate, frame *out, int count)
{
    seed = 1;
    static kv_resampler resampler;
    resampler = (kv_resampler){ 0 };
    kv_resampler_init(&resampler, rate);
    kv_resampler_bend(&resampler, 1647);
    for (int made = 0; made < count;) {
        frame noise[301];
        random_bytes(&seed, noise, sizeof noise);
        kv_resampler_write(&resampler, (int16_t *)noise, KV_SIDES, KV_COUNT(noise));
        made += kv_resampler_read(&resampler, out + made, count - made);
    }
}

START_TEST(every_tier_of_every_cpu_makes_the_same_frames)
{
    enum { EACH = 1500 };
    static frame out[3 * EACH];
    kvga_cpu_limit(_i);
    resample_noise(32040, out, EACH);
    resample_noise(96000, out + EACH, EACH);
    resample_noise(384000, out + 2 * EACH, EACH);
    ck_assert_uint_eq(checksum(out, KV_COUNT(out)), 3604290465);
}
END_TEST

void add_tests(TCase *tests)
{
    add_mixer_fixture(tests);
    tcase_add_loop_test(tests, a_stream_neither_drifts_nor_crackles, 0, KV_COUNT(games));
    tcase_add_loop_test(tests, every_tier_of_every_cpu_makes_the_same_frames, 0, KVGA_CPU_TIERS);
    tcase_add_test(tests, a_stall_fades_out_and_in);
    tcase_add_loop_test(tests, running_ahead_leaves_no_lasting_delay, 0, 2);
    tcase_add_loop_test(tests, stereo_written_a_frame_at_a_time_keeps_its_sides_and_plays_out, 0,
                        3);
}
