/* Indexed pixels to three by three colours, which is a plane's usual buffer. Spans are short, so
 * one call takes them all, and the colours never wait in memory. */
#pragma once

#include "runtime/dsp/color_burst.h"
#include "runtime/dsp/color_lane.h"

#if defined(KV_TIER_NEON)

#define KV_HAVE_TRIPLE

/* Read from memory, it stays in a register, and one AND then both picks an index and scales it. */
static const volatile size_t splat_offsets = (KVGA_COLORS - 1) * sizeof(lane);

KV_INLINE lane splat_of(const uint8_t *splats, const uint8_t *indices, int i, size_t mask)
{
    if (sizeof(size_t) < KV_SPAN_BLOCK)
        return load_lane(splats + indices[i] * sizeof(lane));
    uint64_t block;
    memcpy(&block, indices, sizeof block);
    uint64_t scaled = i == 0 ? block << 4 : block >> (8 * i - 4);
    return load_lane(splats + (scaled & mask));
}

KV_INLINE void triple_block(uint8_t **rows, const uint8_t *indices, const kv_color_table *table)
{
    const size_t mask = sizeof(size_t) < KV_SPAN_BLOCK ? 0 : splat_offsets;
    const uint8_t *splats = (const uint8_t *)table->splats;
    lane tripled[2][3];
#pragma GCC unroll 2
    for (int i = 0; i < KV_SPAN_BLOCK; i += 4) {
        lane a = splat_of(splats, indices, i, mask), b = splat_of(splats, indices, i + 1, mask);
        lane c = splat_of(splats, indices, i + 2, mask), d = splat_of(splats, indices, i + 3, mask);
        tripled[i / 4][0] = vextq_u8(a, b, 4);
        tripled[i / 4][1] = vextq_u8(b, c, 8);
        tripled[i / 4][2] = vextq_u8(c, d, 12);
    }
#pragma GCC unroll 3
    for (int y = 0; y < 3; y++)
        rows[y] = store_lanes(store_lanes(rows[y], tripled[0], 3), tripled[1], 3);
}

#elif defined(KV_TIER_PORTABLE)

#define KV_HAVE_TRIPLE

KV_INLINE void triple_block(uint8_t **rows, const uint8_t *indices, const kv_color_table *table)
{
    uint32_t words[BURST_WORDS];
    uint32_t color = 0;
#pragma GCC unroll 3
    for (int start = 0; start < 3 * BURST_WORDS; start += BURST_WORDS) {
#pragma GCC unroll 8
        for (int i = 0; i < BURST_WORDS; i++) {
            if ((start + i) % 3 == 0)
                color = table->colors[indices[(start + i) / 3]];
            words[i] = color;
        }
#pragma GCC unroll 3
        for (int y = 0; y < 3; y++)
            rows[y] = store_burst(rows[y], words);
    }
}

#endif

#ifdef KV_HAVE_TRIPLE

static void triple(uint8_t *screen, ptrdiff_t stride, const kv_strip *strip,
                   const kv_color_table *table)
{
    const uint8_t *pixels = strip->pixels;
    const ptrdiff_t down = strip->stride;
    for (const kv_span *span = strip->spans, *last = strip->end; span != last; span++) {
        assert(span->end % KV_SPAN_BLOCK == 0);
        const uint8_t *indices = pixels + span->y * down + span->start;
        const uint8_t *end = pixels + span->y * down + span->end;
        uint8_t *top = screen + 3 * (span->y * stride + span->start * (ptrdiff_t)sizeof(uint32_t));
        uint8_t *rows[] = { top, top + stride, top + 2 * stride };
        do {
            triple_block(rows, indices, table);
            indices += KV_SPAN_BLOCK;
        } while (indices != end);
    }
}

#endif
