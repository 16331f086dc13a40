/* Glyphs: from one bit a pixel to one colour on a clear background. Drawing a pixel twice does no
 * harm, so a last piece simply overlaps the one before. */
#include "base/core.h"
#include "runtime/dsp/blit.h"
#include "runtime/dsp/vec.h"

enum { BYTE = 8 };

#define BITS 0x80, 0x40, 0x20, 0x10, 0x08, 0x04, 0x02, 0x01
static const uint8_t bit_of_lane[] = { BITS, BITS, BITS, BITS };

/* Each lane of `bytes` holds the font byte that its pixel is in. */
KV_INLINE void draw_bits(uint8_t *to, int n, kv_vec bytes, kv_vec bit, kv_vec color)
{
    kv_vec_store(to, kv_vec_keyed(bytes & bit, kv_vec_splat(0), color, kv_vec_load(to, n)), n);
}

KV_INLINE void stencil_pieces(uint8_t *to, ptrdiff_t to_stride, const uint8_t *bits,
                              ptrdiff_t bits_stride, kv_size size, int skip, kv_vec color, int n)
{
    for (int next = 0; next < size.w; next += n) {
        int x = kv_min(next, size.w - n);
        kv_vec bit = kv_vec_load(bit_of_lane + skip + x, n);
        for (int y = 0; y < size.h; y++)
            draw_bits(to + y * to_stride + x, n, kv_vec_splat(bits[y * bits_stride]), bit, color);
    }
}

static void stencil(uint8_t *to, ptrdiff_t to_stride, const uint8_t *bits, ptrdiff_t bits_stride,
                    kv_size size, int skip, uint8_t color)
{
    assert(size.w > 0 && size.h > 0 && skip >= 0 && skip + size.w <= BYTE);
    kv_vec ink = kv_vec_splat(color);
    if (KV_VEC_SIZE >= BYTE && size.w == BYTE)
        stencil_pieces(to, to_stride, bits, bits_stride, size, skip, ink, BYTE);
    else if (size.w >= 4)
        stencil_pieces(to, to_stride, bits, bits_stride, size, skip, ink, 4);
    else
        stencil_pieces(to, to_stride, bits, bits_stride, size, skip, ink, 1);
}

#if KV_VEC_SIZE >= 16

enum { ACROSS = KV_VEC_SIZE / BYTE };

/* Eight rows from `top` of as many glyphs as a vector spans. */
KV_INLINE void draw_block(uint8_t *to, ptrdiff_t stride, const uint8_t *const *glyphs, int top,
                          kv_vec color)
{
#define PAIR 0, 0, 0, 0, 0, 0, 0, 0, 8, 8, 8, 8, 8, 8, 8, 8
    static const uint8_t first_row[] = { PAIR, PAIR };
    kv_vec rows = kv_vec_load_eights(glyphs, top);
    kv_vec order = kv_vec_load(first_row, KV_VEC_SIZE), bit = kv_vec_load(bit_of_lane, KV_VEC_SIZE);
#pragma GCC unroll 8
    for (int y = 0; y < BYTE; y++) {
        kv_vec bytes = kv_vec_shuffle(rows, order | kv_vec_splat(y));
        draw_bits(to + y * stride, KV_VEC_SIZE, bytes, bit, color);
    }
}

#else

enum { ACROSS = 1 };

KV_INLINE void draw_block(uint8_t *to, ptrdiff_t stride, const uint8_t *const *glyphs, int top,
                          kv_vec color)
{
    const uint8_t *rows = glyphs[0] + top;
#pragma GCC unroll 8
    for (int y = 0; y < BYTE; y++, to += stride) {
        kv_vec bytes = kv_vec_splat(rows[y]);
#pragma GCC unroll 2
        for (int x = 0; x < BYTE; x += KV_VEC_SIZE)
            draw_bits(to + x, KV_VEC_SIZE, bytes, kv_vec_load(bit_of_lane + x, KV_VEC_SIZE), color);
    }
}

#endif

static void draw_glyphs(uint8_t *to, ptrdiff_t stride, const uint8_t *const *glyphs, int count,
                        int h, uint8_t color)
{
    assert(count >= KV_GLYPH_RUN && h >= BYTE);
    for (int next_top = 0; next_top < h; next_top += BYTE) {
        int top = kv_min(next_top, h - BYTE);
        for (int next = 0; next < count; next += ACROSS) {
            int first = kv_min(next, count - ACROSS);
            draw_block(to + top * stride + first * BYTE, stride, glyphs + first, top,
                       kv_vec_splat(color));
        }
    }
}

void KV_TIERED(kv_blit_text_init)(void)
{
    kv_blit_kernels.stencil = stencil;
    kv_blit_kernels.glyphs = draw_glyphs;
}
