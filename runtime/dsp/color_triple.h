/* Indexed pixels to three by three colours, which is a plane's usual buffer. Spans are short, so
 * one call takes them all, and the colours never wait in memory. */
#pragma once

#include "runtime/dsp/color_repeat.h"

#if defined(KV_TIER_NEON) && defined(__aarch64__)

#define KV_HAVE_TRIPLE

KV_INLINE void triple_block(uint8_t **rows, const uint8_t *indices, const kv_color_table *table)
{
    lane splats[KV_SPAN_BLOCK];
#pragma GCC unroll 8
    for (int i = 0; i < KV_SPAN_BLOCK; i++)
        splats[i] = (lane)vld1q_u32(table->splats[indices[i]]);
#pragma GCC unroll 3
    for (int y = 0; y < 3; y++) {
        uint8_t *to = rows[y];
        register lane a __asm__("v0") = vextq_u8(splats[0], splats[1], 4);
        register lane b __asm__("v1") = vextq_u8(splats[1], splats[2], 8);
        register lane c __asm__("v2") = vextq_u8(splats[2], splats[3], 12);
        register lane d __asm__("v3") = vextq_u8(splats[4], splats[5], 4);
        register lane e __asm__("v4") = vextq_u8(splats[5], splats[6], 8);
        register lane f __asm__("v5") = vextq_u8(splats[6], splats[7], 12);
        STORE_TWICE("st1", "v0.4s-v2.4s", "v3.4s-v5.4s", "#48");
        rows[y] = to;
    }
}

#elif defined(KV_TIER_PORTABLE)

#define KV_HAVE_TRIPLE

KV_INLINE void triple_block(uint8_t **rows, const uint8_t *indices, const kv_color_table *table)
{
    uint32_t words[BURST_WORDS] = { 0 };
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
