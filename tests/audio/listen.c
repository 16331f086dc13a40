#include "tests/audio/listen.h"

#include <math.h>
#include <stdlib.h>

kvga_mixer *mixer;
frame recording[10 * SECOND];
int recorded;

/* Null unless a sanitizer is linked. */
__attribute__((weak)) int install_heap_hooks(
    void (*)(const volatile void *, size_t),
    void (*)(const volatile void *)) __asm__("__sanitizer_install_malloc_and_free_hooks");

static _Thread_local bool rendering;
static int heap_calls;

static void on_free(const volatile void *memory)
{
    (void)memory;
    if (rendering)
        heap_calls++;
}

static void on_allocate(const volatile void *memory, size_t size)
{
    (void)size;
    on_free(memory);
}

static void destroy_mixer(void)
{
    ck_assert_msg(heap_calls == 0, "rendering allocated or freed memory");
    kvga_mixer_destroy(mixer);
    mixer = NULL;
}

void reset_mixer(void)
{
    destroy_mixer();
    mixer = kvga_mixer_create(NULL);
    recorded = 0;
}

void add_mixer_fixture(TCase *tests)
{
    if (install_heap_hooks)
        install_heap_hooks(on_allocate, on_free);
    tcase_add_checked_fixture(tests, reset_mixer, destroy_mixer);
}

void render_into(frame *frames, int count)
{
    rendering = true;
    kvga_mixer_render(mixer, (int16_t *)frames, count);
    rendering = false;
}

frame *render(int count)
{
    if (count > (int)KV_COUNT(recording) - recorded)
        ck_abort_msg("the recording is full");
    frame *part = recording + recorded;
    render_into(part, count);
    recorded += count;
    return part;
}

kvga_voice play(kvga_sound *sound, kvga_play_desc desc)
{
    ck_assert_ptr_nonnull(sound);
    kvga_voice voice = kvga_mixer_play_sound(mixer, sound, &desc);
    kvga_sound_destroy(sound);
    return voice;
}

kvga_sound *steady_sound(int16_t value)
{
    int16_t samples[100 * MS];
    for (size_t i = 0; i < KV_COUNT(samples); i++)
        samples[i] = value;
    return kvga_sound_from_pcm(samples, KV_COUNT(samples), (kvga_pcm_format){ .channels = 1 },
                               NULL);
}

int16_t *make_sine(double hz, int rate, int count)
{
    int16_t *samples = calloc(count, sizeof *samples);
    for (int i = 0; i < count; i++)
        samples[i] = (int16_t)lrint(SINE_PEAK * sin(2 * M_PI * hz * i / rate));
    return samples;
}

uint32_t checksum(frame *frames, int count)
{
    uint32_t sum = 0;
    for (int i = 0; i < count; i++)
        sum = (sum * 31 + frames[i][LEFT]) * 31 + frames[i][RIGHT];
    return sum;
}

int peak(frame *frames, int count, int side)
{
    int most = 0;
    for (int i = 0; i < count; i++)
        most = kv_max(most, abs(frames[i][side]));
    return most;
}

int largest_step(frame *frames, int count)
{
    int most = 0;
    for (int i = 1; i < count; i++)
        for (int side = 0; side < KV_SIDES; side++)
            most = kv_max(most, abs(frames[i][side] - frames[i - 1][side]));
    return most;
}

double frequency(frame *frames, int count)
{
    double first = 0, last = 0;
    int crossings = 0;
    for (int i = 1; i < count; i++) {
        int before = frames[i - 1][LEFT], after = frames[i][LEFT];
        if (before >= 0 || after < 0)
            continue;
        last = i - (double)after / (after - before);
        if (crossings++ == 0)
            first = last;
    }
    return crossings < 2 ? 0 : (crossings - 1) * (double)SECOND / (last - first);
}

double purity(frame *frames, int count, double hz)
{
    double in_phase = 0, quadrature = 0, power = 0;
    for (int i = 0; i < count; i++) {
        double sample = frames[i][LEFT], angle = 2 * M_PI * hz * i / SECOND;
        in_phase += sample * cos(angle);
        quadrature += sample * sin(angle);
        power += sample * sample;
    }
    return 2 * (in_phase * in_phase + quadrature * quadrature) / count / power;
}
