/* Text a glyph at a time, in strips a byte of bits wide. With no vectors to fill, that is quickest,
 * since most of a glyph's bytes are blank. */
#include "base/core.h"
#include "runtime/dsp/blit_bits.h"

/* Draws n pixels across, the first of which has bit 7 - skip. Only `wanted` bits count. */
KV_INLINE void draw_strip(uint8_t *to, ptrdiff_t stride, int h, const uint8_t *bits,
                          ptrdiff_t pitch, unsigned wanted, int skip, int n, kv_vec color)
{
    for (;; to += stride, bits += pitch) {
        uint8_t byte = *bits & wanted;
        /* Where a strip is one vector, a mispredicted branch costs more than drawing it. */
        if (KV_VEC_SIZE >= KV_BYTE || byte)
            kv_draw_byte(to, n, byte, skip, color);
        if (--h == 0)
            return;
    }
}

KV_INLINE unsigned first_bits(int count)
{
    return UINT8_MAX & ~(UINT8_MAX >> kv_min(count, KV_BYTE));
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

/* Any glyph, anywhere. */
KV_INLINE void draw_anywhere(uint8_t *to, ptrdiff_t stride, kv_size size, const kv_glyphs *text,
                             kv_spaced_glyph glyph)
{
    ptrdiff_t pitch = (text->w - 1U) / KV_BYTE + 1;
    kv_vec color = kv_vec_splat(text->color);
    int x = text->left + glyph.left, rest = glyph.w;
    for (const uint8_t *bits = glyph.bits + text->top * pitch; rest > 0 && x < size.w;
         bits++, x += KV_BYTE, rest -= KV_BYTE) {
        if (x >= 0 && rest <= 4 && x + 4 <= size.w)
            draw_strip(to + x, stride, size.h, bits, pitch, first_bits(rest), 0, 4, color);
        else if (x >= 0 && x + KV_BYTE <= size.w)
            draw_strip(to + x, stride, size.h, bits, pitch, first_bits(rest), 0, KV_BYTE, color);
        else if (x > -KV_BYTE)
            draw_cut_strip(to, stride, size, x, bits, pitch, first_bits(rest), text->color);
    }
}

KV_NOINLINE void draw_glyph(uint8_t *to, ptrdiff_t stride, kv_size size, const kv_glyphs *text,
                            int i)
{
    draw_anywhere(to, stride, size, text, (kv_spaced_glyph){ text->bits[i], i * text->w, text->w });
}

KV_NOINLINE void draw_spaced(uint8_t *to, ptrdiff_t stride, kv_size size, const kv_glyphs *line)
{
    const kv_glyphs text = *line; /* Which the pixels cannot alias. */
    for (int i = 0; i < text.count; i++)
        draw_anywhere(to, stride, size, &text, text.spaced[i]);
}

/* The same strip, n wide, of glyphs that follow each other and are not cut off. */
KV_INLINE void draw_strips(uint8_t *to, ptrdiff_t stride, int h, const kv_glyphs *text, int x,
                           int n)
{
    ptrdiff_t w = text->w, pitch = (w - 1U) / KV_BYTE + 1, offset = text->top * pitch + x / KV_BYTE;
    unsigned wanted = first_bits(text->w - x);
    kv_vec color = kv_vec_splat(text->color);
    to += text->left + x;
    const uint8_t *const *glyph = text->bits, *const *end = glyph + text->count;
    for (;; to += w) {
        draw_strip(to, stride, h, *glyph + offset, pitch, wanted, 0, n, color);
        if (++glyph == end)
            return;
    }
}

KV_NOINLINE void draw_wide_strips(uint8_t *to, ptrdiff_t stride, int h, const kv_glyphs *text,
                                  int x)
{
    draw_strips(to, stride, h, text, x, KV_BYTE);
}

KV_NOINLINE void draw_narrow_strips(uint8_t *to, ptrdiff_t stride, int h, const kv_glyphs *text,
                                    int x)
{
    draw_strips(to, stride, h, text, x, 4);
}

static void stencil(uint8_t *to, ptrdiff_t stride, kv_size size, const kv_glyphs *text)
{
    assert(size.w > 0 && size.h > 0 && text->top + size.h <= text->h);
    if (text->spaced) {
        draw_spaced(to, stride, size, text);
        return;
    }
    if (text->count == 1) {
        draw_glyph(to, stride, size, text, 0);
        return;
    }
    /* Strips reach on to a multiple of 4 pixels, so the glyphs at the ends may not have room. */
    int first = text->left < 0, end = text->count, reach = (text->w + 3) & -4;
    if (first)
        draw_glyph(to, stride, size, text, 0);
    while (end > first && text->left + (end - 1) * text->w + reach > size.w)
        draw_glyph(to, stride, size, text, --end);

    kv_glyphs inner = *text;
    inner.bits += first;
    inner.left += first * text->w;
    inner.count = end - first;
    for (int x = 0; inner.count > 0 && x < text->w; x += KV_BYTE)
        (text->w - x > 4 ? draw_wide_strips : draw_narrow_strips)(to, stride, size.h, &inner, x);
}

void KV_TIERED(kv_blit_stencil_init)(void)
{
    kv_blit_kernels.stencil = kv_blit_kernels.text = stencil;
}
