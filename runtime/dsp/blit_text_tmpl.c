/* Text a line at a time. Eight rows of its glyphs are packed into one picture of bits, so that
 * drawing fills whole vectors whatever their widths. Drawing a pixel twice does no harm, so a last
 * block simply overlaps the one before. */
#include "base/bytes.h"
#include "runtime/dsp/blit_bits.h"

#if KV_VEC_SIZE >= 16

enum { ROWS = 8, CELL_W = 16, V = KV_VEC_SIZE };

/* A lane is a row, with its leftmost pixel in the top bit. */
typedef uint16_t cell __attribute__((vector_size(16)));

/* Adds a cell to a line, from pixel x on. That may be up to two cells before its start. It is
 * `rightmost` if the line is blank from x on. */
KV_INLINE void pack_cell(cell *line, int x, cell bits, bool rightmost)
{
    cell *to = line + ((ptrdiff_t)x >> 4);
    int shift = x & (CELL_W - 1);
#ifdef KV_TIER_NEON
    int16x8_t left = vdupq_n_s16((int16_t)-shift);
    cell head = vshlq_u16(bits, left), tail = vshlq_u16(bits, left + CELL_W);
#else
    cell head = bits >> shift;
    cell tail = bits * (uint16_t)(1 << CELL_W >> shift); /* A shift by 16 would be undefined. */
#endif
    head |= to[0];
    to[1] = rightmost ? tail : to[1] | tail;
    to[0] = head;
}

/* Keeps from 0 to CELL_W of them. */
KV_INLINE cell first_columns(cell bits, unsigned w)
{
    static const uint16_t masks[CELL_W + 1] = {
        0x0000, 0x8000, 0xc000, 0xe000, 0xf000, 0xf800, 0xfc00, 0xfe00, 0xff00,
        0xff80, 0xffc0, 0xffe0, 0xfff0, 0xfff8, 0xfffc, 0xfffe, 0xffff,
    };
    return bits & masks[w];
}

/* From a glyph of a byte a row. With fewer than eight, there are at least four. */
KV_INLINE cell load_narrow(const uint8_t *from, int h)
{
    kv_vec rows;
    if (h == ROWS) {
        rows = kv_vec_load(from, ROWS);
    } else {
        uint64_t both = kv_le32(from) | (uint64_t)kv_le32(from + h - 4) << (h - 4) * KV_BYTE;
        rows = kv_vec_load((const uint8_t *)&both, ROWS);
    }
    return (cell)kv_vec_narrow(kv_vec_zip(kv_vec_splat(0), rows));
}

KV_INLINE cell load_wide(const uint8_t *from, ptrdiff_t pitch)
{
    static const uint8_t swapped[] = { 1, 0, 3, 2, 5, 4, 7, 6, 9, 8, 11, 10, 13, 12, 15, 14 };
    kv_vec rows = kv_vec_load(from, sizeof(cell));
    if (pitch > 2) {
        typedef uint16_t row __attribute__((aligned(1), may_alias));
        cell gathered = { 0 };
#pragma GCC unroll 8
        for (int y = 0; y < ROWS; y++)
            gathered[y] = *(const row *)(from + y * pitch);
        rows = kv_vec_widen((kv_half)gathered);
    }
    return (cell)kv_vec_narrow(kv_vec_shuffle(rows, kv_vec_load(swapped, sizeof(cell))));
}

/* For glyphs of more than two bytes a row. The last cell ends where a row does. */
KV_INLINE void pack_large(cell *line, int line_w, int left, int w, const uint8_t *from,
                          ptrdiff_t pitch)
{
    int end = kv_min(w, line_w - left), last = (int)(pitch - 2) * KV_BYTE;
    for (int next = kv_max(-left, 0) & -CELL_W; next < end; next += CELL_W) {
        int x = kv_min(next, last);
        cell bits = load_wide(from + x / KV_BYTE, pitch);
        pack_cell(line, left + x, first_columns(bits, kv_min(w - x, CELL_W)), false);
    }
}

/* Packs h rows from `top`. A `pitch` of 1 or 2 is a constant, and so is `spaced`. */
KV_INLINE void pack_glyphs(cell *line, int line_w, kv_glyphs text, int top, int h, ptrdiff_t pitch,
                           bool spaced)
{
    for (int i = 0; i < text.count; i++) {
        const uint8_t *from = (spaced ? text.spaced[i].bits : text.bits[i]) + top * pitch;
        int left = text.left + (spaced ? text.spaced[i].left : i * text.w);
        int w = spaced ? text.spaced[i].w : text.w;
        if (pitch <= 2)
            pack_cell(line, left,
                      first_columns(pitch == 1 ? load_narrow(from, h) : load_wide(from, 2), w),
                      !spaced);
        else
            pack_large(line, line_w, left, w, from, pitch);
    }
}

KV_INLINE void pack_as(cell *line, int line_w, const kv_glyphs *text, int top, bool spaced)
{
    if (text->h < ROWS)
        pack_glyphs(line, line_w, *text, 0, text->h, 1, spaced);
    else if (text->w <= KV_BYTE)
        pack_glyphs(line, line_w, *text, top, ROWS, 1, spaced);
    else if (text->w <= CELL_W)
        pack_glyphs(line, line_w, *text, top, ROWS, 2, spaced);
    else
        pack_glyphs(line, line_w, *text, top, ROWS, (text->w - 1) / KV_BYTE + 1, spaced);
}

/* Some of eight rows: h of them from `first`, which goes at `to`. */
typedef struct band {
    uint8_t *to;
    ptrdiff_t stride;
    int first, h;
    kv_vec color;
} band;

/* Draws n pixels across from x. In `rows`, row 0 of each is at `order`, and the next `step` on. */
KV_INLINE void draw_block(band b, ptrdiff_t x, int n, kv_vec rows, const uint8_t *order, int step)
{
    kv_vec first = kv_vec_add(kv_vec_load(order, V), kv_vec_splat(b.first * step));
#pragma GCC unroll 8
    for (int y = 0; y < ROWS; y++) {
        kv_vec bytes = kv_vec_shuffle(rows, kv_vec_add(first, kv_vec_splat(y * step)));
        kv_draw_bits(b.to + x + y * b.stride, n, bytes, 0, b.color);
        if (y + 1 == b.h)
            return;
    }
}

#define EIGHT(n) n, n, n, n, n, n, n, n

KV_INLINE bool is_blank(const uint8_t *bytes)
{
    uint64_t words[V / sizeof(uint64_t)], bits = 0;
    memcpy(words, bytes, V);
#pragma GCC unroll 4
    for (size_t i = 0; i < KV_COUNT(words); i++)
        bits |= words[i];
    return bits == 0;
}

/* Only a tall font has enough blank blocks to repay looking for them. */
KV_INLINE void draw_cells(band b, int w, const cell *line, bool tall)
{
    static const uint8_t order[] = { EIGHT(1), EIGHT(0), EIGHT(1), EIGHT(0) };
    const uint8_t *bytes = (const uint8_t *)line; /* As many as pixels. */
    ptrdiff_t x = 0;
    for (; x + V <= w; x += V)
        if (!tall || !is_blank(bytes + x))
            draw_block(b, x, V, kv_vec_load(bytes + x, V), order, 2);
    for (; x < w; x += CELL_W) {
        int left = kv_min((int)x, w - CELL_W), shift = left & (CELL_W - 1);
        const cell *pair = line + (left >> 4);
        cell rows = pair[0] << shift | pair[1] >> 1 >> (CELL_W - 1 - shift);
        draw_block(b, left, CELL_W, kv_vec_widen((kv_half)rows), order, 2);
    }
}

/* Glyphs 8 wide that fill the target need no packing. */
KV_INLINE void draw_bytes(band b, int count, const uint8_t *const *glyphs, int top)
{
    static const uint8_t order[] = { EIGHT(0), EIGHT(8), EIGHT(0), EIGHT(8) };
    enum { ACROSS = V / KV_BYTE };
    for (ptrdiff_t next = 0; next < count; next += ACROSS) {
        ptrdiff_t i = next < count - ACROSS ? next : count - ACROSS;
        draw_block(b, i * KV_BYTE, V, kv_vec_load_eights(glyphs + i, top), order, 1);
    }
}

/* Eight rows are loaded, so the last band starts early to stay inside the glyphs. */
KV_INLINE band band_at(uint8_t *to, ptrdiff_t stride, kv_size size, const kv_glyphs *text, int y)
{
    int row = text->top + y, top = kv_max(kv_min(row, text->h - ROWS), 0);
    return (band){ to + y * stride, stride, row - top, kv_min(size.h - y, ROWS),
                   kv_vec_splat(text->color) };
}

/* With constants for a band that has all eight rows. */
KV_INLINE band whole(band b)
{
    return (band){ b.to, b.stride, 0, ROWS, b.color };
}

KV_NOINLINE void draw_packed(uint8_t *to, ptrdiff_t stride, kv_size size, const kv_glyphs *text)
{
    enum { BEFORE = 2 };
    cell room[BEFORE + KV_TEXT_W / CELL_W + 2], *line = room + BEFORE;
    for (int y = 0; y < size.h; y += ROWS) {
        band b = band_at(to, stride, size, text, y);
        memset(room, 0, (BEFORE + size.w / CELL_W + 2) * sizeof(cell));
        if (text->spaced)
            pack_as(line, size.w, text, text->top + y - b.first, true);
        else
            pack_as(line, size.w, text, text->top + y - b.first, false);
        if (b.h < ROWS)
            draw_cells(b, size.w, line, false);
        else if (text->h > 3 * ROWS)
            draw_cells(whole(b), size.w, line, true);
        else
            draw_cells(whole(b), size.w, line, false);
    }
}

KV_NOINLINE void draw_unpacked(uint8_t *to, ptrdiff_t stride, kv_size size, const kv_glyphs *text)
{
    for (int y = 0; y < size.h; y += ROWS) {
        band b = band_at(to, stride, size, text, y);
        if (b.h == ROWS)
            draw_bytes(whole(b), text->count, text->bits, text->top + y);
        else
            draw_bytes(b, text->count, text->bits, text->top + y - b.first);
    }
}

static void draw_text(uint8_t *to, ptrdiff_t stride, kv_size size, const kv_glyphs *text)
{
    assert(size.w > 0 && size.w <= KV_TEXT_W && text->w <= KV_TEXT_W && size.h > 0 &&
           text->top + size.h <= text->h);
    if (size.w < CELL_W || text->h < (text->w <= KV_BYTE ? ROWS / 2 : ROWS))
        kv_blit_kernels.stencil(to, stride, size, text);
    else if (!text->spaced && text->w == KV_BYTE && text->h >= ROWS && size.w >= V &&
             size.w == text->count * KV_BYTE)
        draw_unpacked(to, stride, size, text);
    else
        draw_packed(to, stride, size, text);
}

#endif

void KV_TIERED(kv_blit_text_init)(void)
{
#if KV_VEC_SIZE >= 16
    kv_blit_kernels.text = draw_text;
#endif
}
