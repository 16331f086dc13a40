#include "runtime/dsp/blit_combine.h"
#include "runtime/dsp/tile.h"
#include "runtime/surface.h"

KV_INLINE void draw_piece(int operation, uint8_t *to, const uint8_t *from, kv_vec key, int n)
{
    kv_vec pixels = kv_vec_load(from, n);
    kv_vec_store(to, kv_combine(operation, pixels, key, pixels, kv_vec_load(to, n)), n);
}

/* `w` is a constant power of two. */
KV_INLINE void draw_tile(int operation, uint8_t *to, ptrdiff_t stride, kv_keyed from, int w, int h)
{
    int n = w < KV_VEC_SIZE ? w : KV_VEC_SIZE;
    kv_vec key = kv_vec_splat(from.key);
#pragma GCC unroll 8
    for (int y = 1; y < h; y += 2, to += 2 * stride, from.pixels += 2 * from.stride) {
#pragma GCC unroll 4
        for (int x = 0; x < w; x += n)
            kv_draw_two(operation, to + x, to + stride + x, kv_vec_load(from.pixels + x, n),
                        kv_vec_load(from.pixels + from.stride + x, n), key, n);
    }
    if (h % 2) {
#pragma GCC unroll 4
        for (int x = 0; x < w; x += n)
            draw_piece(operation, to + x, from.pixels + x, key, n);
    }
}

/* `w` is the atlas's width as a constant, or 0 for any width. */
KV_INLINE void draw_cells_of(uint8_t *to, ptrdiff_t stride, kv_atlas atlas, const kvga_cell *cells,
                             kv_size size, int first_row, int w)
{
    for (int i = 0; i < size.w; i++, to += atlas.w) {
        size_t slot = kv_atlas_slot(&atlas, cells[i]);
        kv_coverage coverage = atlas.coverage[slot];
        if (coverage == KV_COVERS_NONE)
            continue;
        const uint8_t *from = kv_atlas_pixels(&atlas, slot) + first_row * atlas.w;
        if (w == 0)
            kv_blit_kernels.blit[coverage == KV_COVERS_ALL ? KVGA_BLIT_COPY : KVGA_BLIT_KEYED](
                to, stride, from, atlas.w, (kv_size){ atlas.w, size.h }, 0);
        else if (coverage == KV_COVERS_ALL)
            draw_tile(KVGA_BLIT_COPY, to, stride, (kv_keyed){ from, w }, w, size.h);
        else
            draw_tile(KVGA_BLIT_KEYED, to, stride, (kv_keyed){ from, w }, w, size.h);
    }
}

/* Whole square tiles are the rule, and single rows are what a scroll on every line gives. */
KV_INLINE void draw_cells_by_height(uint8_t *to, ptrdiff_t stride, const kv_atlas *atlas,
                                    const kvga_cell *cells, kv_size size, int first_row, int w)
{
    if (size.h == w)
        draw_cells_of(to, stride, *atlas, cells, (kv_size){ size.w, w }, first_row, w);
    else if (size.h == 1)
        draw_cells_of(to, stride, *atlas, cells, (kv_size){ size.w, 1 }, first_row, w);
    else
        draw_cells_of(to, stride, *atlas, cells, size, first_row, w);
}

static void draw_cells(uint8_t *to, ptrdiff_t stride, const kv_atlas *atlas, const kvga_cell *cells,
                       kv_size size, int first_row)
{
    assert(size.w > 0 && size.h > 0 && first_row >= 0 && first_row + size.h <= atlas->h);
    if (atlas->w == 16)
        draw_cells_by_height(to, stride, atlas, cells, size, first_row, 16);
    else if (atlas->w == 8)
        draw_cells_by_height(to, stride, atlas, cells, size, first_row, 8);
    else
        draw_cells_of(to, stride, *atlas, cells, size, first_row, 0);
}

static void draw_sprite16(uint8_t *to, ptrdiff_t stride, const kvga_surface *picture)
{
    assert(picture->w == 16 && picture->h == 16);
    kv_keyed from = { picture->pixels, kv_stride(picture), picture->key };
    draw_tile(KVGA_BLIT_KEYED, to, stride, from, 16, 16);
}

/* Where pixels lie is worked out in vectors, some way ahead of the plain loads that fetch them. */
enum {
    LANES = KV_VEC_SIZE >= 16 ? KV_VEC_SIZE / sizeof(int32_t) : 1,
    AHEAD = LANES > 1 ? KV_LONGEST_TRAIL : 1,
};
typedef int32_t words __attribute__((vector_size(LANES * sizeof(int32_t))));
typedef uint32_t wrapping_words __attribute__((vector_size(sizeof(words))));

KV_INLINE words first_positions(int32_t start, int32_t step)
{
    words positions;
    for (int i = 0; i < LANES; i++)
        positions[i] = start + i * step;
    return positions;
}

/* The tiles are 2 to the power of `bits` across. */
KV_INLINE void sample_ahead(uint8_t *out, int count, const kv_atlas *atlas, const kv_trail *trail,
                            words x, words y, int bits)
{
    int32_t cells[AHEAD], places[AHEAD];
    int mask = (1 << bits) - 1;
    for (int i = 0; i < count; i += LANES, x += LANES * trail->dx, y += LANES * trail->dy) {
        wrapping_words cell = (wrapping_words)(y >> (16 + bits)) * (uint32_t)trail->columns +
                              (wrapping_words)(x >> (16 + bits));
        words place = (y >> 16 & mask) << bits | (x >> 16 & mask);
        memcpy(cells + i, &cell, sizeof cell);
        memcpy(places + i, &place, sizeof place);
    }
#pragma GCC unroll 4
    for (ptrdiff_t i = 0; i < count; i++) {
        size_t slot = kv_atlas_slot(atlas, trail->cell[cells[i]]);
        out[i] = atlas->pixels[(slot << 2 * bits) + places[i]];
    }
}

KV_INLINE void sample_of(uint8_t *out, int count, kv_atlas atlas, kv_trail trail, int bits)
{
    words x = first_positions(trail.x, trail.dx), y = first_positions(trail.y, trail.dy);
    if (AHEAD > 1) {
        sample_ahead(out, count, &atlas, &trail, x, y, bits);
        return;
    }
    for (uint8_t *end = out + count; out < end; out++, x += trail.dx, y += trail.dy)
        sample_ahead(out, 1, &atlas, &trail, x, y, bits);
}

static void sample(uint8_t *out, int count, const kv_atlas *atlas, const kv_trail *trail)
{
    assert(count > 0 && count <= KV_LONGEST_TRAIL);
    assert(atlas->w == atlas->h && (atlas->w & (atlas->w - 1)) == 0);
    if (atlas->w == 16)
        sample_of(out, count, *atlas, *trail, __builtin_ctz(16));
    else
        sample_of(out, count, *atlas, *trail, __builtin_ctz(atlas->w));
}

/* Tests each row in pieces of n pixels, of which the last may overlap the one before. */
KV_INLINE bool overlap_by(kv_keyed a, kv_keyed b, kv_size size, int n)
{
    uint8_t loaded[KV_VEC_SIZE] = { 0 };
    memset(loaded, UINT8_MAX, n);
    kv_vec lanes = kv_vec_load(loaded, KV_VEC_SIZE);
    kv_vec a_key = kv_vec_splat(a.key), b_key = kv_vec_splat(b.key);

    for (int start = 0; start < size.w; start += n) {
        int x = start < size.w - n ? start : size.w - n;
        for (int y = 0; y < size.h; y++) {
            kv_vec clear = kv_vec_equal(kv_vec_load(a.pixels + y * a.stride + x, n), a_key) |
                           kv_vec_equal(kv_vec_load(b.pixels + y * b.stride + x, n), b_key);
            if (kv_vec_any(lanes & ~clear))
                return true;
        }
    }
    return false;
}

static bool overlap(const kv_keyed *a, const kv_keyed *b, kv_size size)
{
    assert(size.w > 0 && size.h > 0);
    if (size.w >= KV_VEC_SIZE)
        return overlap_by(*a, *b, size, KV_VEC_SIZE);
    if (KV_VEC_SIZE > 16 && size.w >= 16)
        return overlap_by(*a, *b, size, 16);
    if (KV_VEC_SIZE > 8 && size.w >= 8)
        return overlap_by(*a, *b, size, 8);
    if (size.w >= 4)
        return overlap_by(*a, *b, size, 4);
    if (size.w >= 2)
        return overlap_by(*a, *b, size, 2);
    return overlap_by(*a, *b, size, 1);
}

void KV_TIERED(kv_tile_kernels_init)(void)
{
    kv_tile_kernels.cells = draw_cells;
    kv_tile_kernels.sprite16 = draw_sprite16;
    kv_tile_kernels.sample = sample;
    kv_tile_kernels.overlap = overlap;
}
