#include "runtime/scanout/sampler.h"

#include <string.h>

#include "runtime/scanout/pixels.h"

enum {
    MOST_UNCHANGED = 2,
    SCATTER = 13, /* It is odd, so every sample has a column of its own, as it has a row. */
};

bool kv_sampler_take(kv_sampler *sampler, const kvga_frame *frame, bool first)
{
    int room = kv_frame_row_bytes(frame) - (int)sizeof(uint64_t);
    if (room < 0 || frame->h < KV_SAMPLES)
        return false;
    ptrdiff_t stride = kv_frame_stride(frame);
    int unchanged = 0;
    for (unsigned i = 0; i < KV_SAMPLES; i++) {
        int y = (int)((2 * i + 1) * frame->h / (2 * KV_SAMPLES));
        int at = (int)(i * SCATTER % KV_SAMPLES * room / KV_SAMPLES);
        const uint8_t *pixels = (const uint8_t *)frame->pixels + y * stride + at;
        uint64_t sample;
        memcpy(&sample, pixels, sizeof(sample));
        if (frame->format == KVGA_PIXEL_INDEXED)
            sample ^= frame->palette->colors[*pixels];
        unchanged += sample == sampler->samples[i];
        sampler->samples[i] = sample;
    }
    bool did_before = sampler->all_changed;
    sampler->all_changed = !first && unchanged <= MOST_UNCHANGED;
    return sampler->all_changed && did_before;
}
