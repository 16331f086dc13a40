/* Text a glyph at a time, in strips a byte of bits wide. With no vectors to fill, that is quickest,
 * since most of a glyph's bytes are blank. */
#include "base/core.h"
#include "runtime/dsp/blit_bits.h"

/* Draws n pixels across, the first of which has bit 7 - skip. Only `wanted` bits count. */
KV_INLINE void draw_strip(uint8_t *to, ptrdiff_t stride, int h, const uint8_t *bits,
                          ptrdiff_t pitch, unsigned wanted, int skip, int n, kv_vec color)
{
    const int step = n < KV_VEC_SIZE ? n : KV_VEC_SIZE;
    for (;; to += stride, bits += pitch) {
        uint8_t byte = *bits & wanted;
        /* Where a strip is one vector, a mispredicted branch costs more than drawing it. */
        if (KV_VEC_SIZE >= KV_BYTE || byte) {
#pragma GCC unroll 2
            for (int x = 0; x < n; x += step)
                kv_draw_bits(to + x, step, kv_vec_splat(byte), skip + x, color);
        }
        if (--h == 0)
            return;
    }
}

/* A strip that starts at x, which may be before `to`. Drawing a pixel twice does no harm. */
KV_NOINLINE void draw_cut_strip(uint8_t *to, ptrdiff_t stride, kv_size size, int x,
                                const uint8_t *bits, ptrdiff_t pitch, unsigned wanted,
                                uint8_t color)
{
    int first = kv_max(x, 0), end = kv_min(x + KV_BYTE, size.w);
    kv_vec colors = kv_vec_splat(color);
    if (end - first >= 4) {
        draw_strip(to + first, stride, size.h, bits, pitch, wanted, first - x, 4, colors);
        if (end - first > 4)
            draw_strip(to + end - 4, stride, size.h, bits, pitch, wanted, end - 4 - x, 4, colors);
        return;
    }
    for (; first < end; first++)
        draw_strip(to + first, stride, size.h, bits, pitch, wanted, first - x, 1, colors);
}

static void stencil(uint8_t *to, ptrdiff_t stride, kv_size size, const kv_glyphs *glyphs)
{
    assert(size.w > 0 && size.h > 0 && glyphs->top + size.h <= glyphs->h);
    const kv_glyphs text = *glyphs;
    ptrdiff_t pitch = (text.w - 1) / KV_BYTE + 1, top = text.top * pitch;
    kv_vec color = kv_vec_splat(text.color);
    for (int i = 0; i < text.count; i++) {
        int x = kv_glyph_left(&text, i), rest = text.widths ? text.widths[i] : text.w;
        for (const uint8_t *bits = text.bits[i] + top; rest > 0 && x < size.w;
             bits++, x += KV_BYTE, rest -= KV_BYTE) {
            unsigned wanted = ~(UINT8_MAX >> kv_min(rest, KV_BYTE));
            if (x >= 0 && rest <= 4 && x + 4 <= size.w)
                draw_strip(to + x, stride, size.h, bits, pitch, wanted, 0, 4, color);
            else if (x >= 0 && x + KV_BYTE <= size.w)
                draw_strip(to + x, stride, size.h, bits, pitch, wanted, 0, KV_BYTE, color);
            else if (x > -KV_BYTE)
                draw_cut_strip(to, stride, size, x, bits, pitch, wanted, text.color);
        }
    }
}

void KV_TIERED(kv_blit_stencil_init)(void)
{
    kv_blit_kernels.stencil = kv_blit_kernels.text = stencil;
}
