#include "runtime/dsp/blit_combine.h"
#include "runtime/dsp/tile.h"

KV_INLINE void draw_piece(int operation, uint8_t *to, const uint8_t *from, kv_vec key, int n)
{
    kv_vec pixels = kv_vec_load(from, n);
    kv_vec_store(to, kv_combine(operation, pixels, key, pixels, kv_vec_load(to, n)), n);
}

/* `w` is a constant power of two. */
KV_INLINE void draw_tile(int operation, uint8_t *to, ptrdiff_t stride, const uint8_t *from, int w,
                         int h)
{
    int n = w < KV_VEC_SIZE ? w : KV_VEC_SIZE;
    kv_vec key = kv_vec_splat(0);
#pragma GCC unroll 8
    for (int y = 1; y < h; y += 2, to += 2 * stride, from += 2 * w) {
#pragma GCC unroll 4
        for (int x = 0; x < w; x += n)
            kv_draw_two(operation, to + x, to + stride + x, kv_vec_load(from + x, n),
                        kv_vec_load(from + w + x, n), key, n);
    }
    if (h % 2) {
#pragma GCC unroll 4
        for (int x = 0; x < w; x += n)
            draw_piece(operation, to + x, from + x, key, n);
    }
}

/* Draws h rows of a cell. `w` is the atlas's width as a constant, or 0 for any width. */
KV_INLINE void draw_cell(uint8_t *to, ptrdiff_t stride, kv_atlas atlas, kvga_cell cell,
                         int first_row, int w, int h)
{
    kv_slot slot = kv_atlas_slot(&atlas, cell);
    kv_coverage coverage = kv_slot_coverage(slot);
    if (coverage == KV_COVERS_NONE)
        return;
    const uint8_t *from = kv_atlas_pixels(&atlas, slot) + first_row * atlas.w;
    if (w == 0)
        kv_blit_kernels.blit[coverage == KV_COVERS_ALL ? KVGA_BLIT_COPY : KVGA_BLIT_KEYED](
            to, stride, from, atlas.w, (kv_size){ atlas.w, h }, 0);
    else if (coverage == KV_COVERS_ALL)
        draw_tile(KVGA_BLIT_COPY, to, stride, from, w, h);
    else
        draw_tile(KVGA_BLIT_KEYED, to, stride, from, w, h);
}

KV_INLINE void draw_row_of(uint8_t *to, ptrdiff_t stride, kv_atlas atlas, const kvga_cell *cells,
                           kv_size size, int first_row, int w)
{
    for (int i = 0; i < size.w; i++, to += atlas.w)
        draw_cell(to, stride, atlas, cells[i], first_row, w, size.h);
}

/* Whole square tiles are the rule, and single rows are what a scroll on every line gives. */
KV_INLINE void draw_row_by_height(uint8_t *to, ptrdiff_t stride, const kv_atlas *atlas,
                                  const kvga_cell *cells, kv_size size, int first_row, int w)
{
    if (size.h == w)
        draw_row_of(to, stride, *atlas, cells, (kv_size){ size.w, w }, first_row, w);
    else if (size.h == 1)
        draw_row_of(to, stride, *atlas, cells, (kv_size){ size.w, 1 }, first_row, w);
    else
        draw_row_of(to, stride, *atlas, cells, size, first_row, w);
}

static void draw_row(uint8_t *to, ptrdiff_t stride, const kv_atlas *atlas, const kvga_cell *cells,
                     kv_size size, int first_row)
{
    assert(size.w > 0 && size.h > 0 && first_row >= 0 && first_row + size.h <= atlas->h);
    if (atlas->w == 16)
        draw_row_by_height(to, stride, atlas, cells, size, first_row, 16);
    else if (atlas->w == 8)
        draw_row_by_height(to, stride, atlas, cells, size, first_row, 8);
    else
        draw_row_of(to, stride, *atlas, cells, size, first_row, 0);
}

KV_INLINE void draw_column_of(uint8_t *to, ptrdiff_t stride, kv_atlas atlas, const kvga_cell *cells,
                              int count, ptrdiff_t columns, int w, int h)
{
    for (ptrdiff_t i = 0; i < count; i++)
        draw_cell(to + i * h * stride, stride, atlas, cells[i * columns], 0, w, h);
}

static void draw_column(uint8_t *to, ptrdiff_t stride, const kv_atlas *atlas,
                        const kvga_cell *cells, int count, int columns)
{
    assert(count > 0);
    if (atlas->w == 16 && atlas->h == 16)
        draw_column_of(to, stride, *atlas, cells, count, columns, 16, 16);
    else if (atlas->w == 8 && atlas->h == 8)
        draw_column_of(to, stride, *atlas, cells, count, columns, 8, 8);
    else
        draw_column_of(to, stride, *atlas, cells, count, columns, 0, atlas->h);
}

/* Where pixels lie is worked out in vectors, ahead of the plain loads that fetch them. */
enum { LANES = KV_VEC_SIZE >= 16 ? KV_VEC_SIZE / sizeof(uint32_t) : 1 };
typedef uint32_t words __attribute__((vector_size(LANES * sizeof(uint32_t))));

/* Pixels' cells, counted from a trail's corner, and their places in those. */
typedef struct spots {
    words cell, place;
} spots;

KV_INLINE words first_positions(kv_trail_axis axis)
{
    words lanes;
    for (int i = 0; i < LANES; i++)
        lanes[i] = i;
    return axis.at + lanes * axis.step;
}

KV_INLINE spots find_spots(const kv_atlas *atlas, const kv_trail *trail, words x, words y,
                           bool by_shifts)
{
    int x_shift = trail->x.shift, y_shift = trail->y.shift;
    if (by_shifts) {
        words column = x >> (16 + x_shift) & trail->x.wrap;
        words row = y >> (16 + y_shift) & trail->y.wrap;
        words above = y >> (16 - x_shift) & (((1U << y_shift) - 1) << x_shift);
        return (spots){ row * trail->columns + column, above + (x >> 16 & ((1U << x_shift) - 1)) };
    }
    uint32_t w = atlas->w, h = atlas->h;
    words column = (x >> 16) * trail->x.multiplier >> x_shift;
    words row = (y >> 16) * trail->y.multiplier >> y_shift;
    return (spots){ row * trail->columns + column, ((y >> 16) - row * h - column) * w + (x >> 16) };
}

/* `offsets` may be NULL. */
KV_INLINE spots find_moved_spots(const kv_atlas *atlas, const kv_trail *trail, words x, words y,
                                 const kvga_pixel_offset *offsets, ptrdiff_t first, bool by_shifts)
{
    _Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "an offset's dx is its low half");
    words moves = { 0 };
    if (offsets)
        memcpy(&moves, offsets + first, sizeof moves);
    return find_spots(atlas, trail, x + (moves << 16), y + (moves & 0xffff0000), by_shifts);
}

KV_INLINE uint8_t fetch(const kv_atlas *atlas, const kvga_cell *corner, uint32_t cell,
                        uint32_t place)
{
    return atlas->pixels[(kv_atlas_slot(atlas, corner[cell]) >> KV_COVERAGE_BITS) + place];
}

/* With no store between them, an in-order CPU can wait for several pixels at once. */
KV_INLINE void fetch_group(uint8_t *out, const kv_atlas *atlas, const kvga_cell *corner,
                           const uint32_t *cells, const uint32_t *places)
{
    uint8_t pixels[KV_TRAIL_GROUP];
#pragma GCC unroll 8
    for (int i = 0; i < KV_TRAIL_GROUP; i++)
        pixels[i] = fetch(atlas, corner, cells[i], places[i]);
#pragma GCC unroll 8
    for (int i = 0; i < KV_TRAIL_GROUP; i++)
        out[i] = pixels[i];
}

KV_INLINE void sample_of(uint8_t *out, int count, kv_atlas atlas, kv_trail trail,
                         const kvga_pixel_offset *offsets, bool by_shifts)
{
    words x = first_positions(trail.x), y = first_positions(trail.y);
    if (LANES == 1) {
#pragma GCC unroll 4
        for (ptrdiff_t i = 0; i < count; i++, x += trail.x.step, y += trail.y.step) {
            spots at = find_moved_spots(&atlas, &trail, x, y, offsets, i, by_shifts);
            out[i] = fetch(&atlas, trail.corner, at.cell[0], at.place[0]);
        }
        return;
    }
    uint32_t cells[KV_LONGEST_TRAIL], places[KV_LONGEST_TRAIL];
#pragma GCC unroll 2
    for (ptrdiff_t i = 0; i < count; i += LANES) {
        spots at = find_moved_spots(&atlas, &trail, x, y, offsets, i, by_shifts);
        memcpy(cells + i, &at.cell, sizeof at.cell);
        memcpy(places + i, &at.place, sizeof at.place);
        x += LANES * trail.x.step;
        y += LANES * trail.y.step;
    }
    const uint32_t *cell = cells, *place = places;
    for (; count >= KV_TRAIL_GROUP; count -= KV_TRAIL_GROUP, out += KV_TRAIL_GROUP,
                                    cell += KV_TRAIL_GROUP, place += KV_TRAIL_GROUP)
        fetch_group(out, &atlas, trail.corner, cell, place);
    for (int i = 0; i < count; i++)
        out[i] = fetch(&atlas, trail.corner, cell[i], place[i]);
}

/* For square cells of a size that is a constant, which spares a CPU with no vectors two registers.
 */
KV_INLINE void sample_square(uint8_t *out, int count, kv_atlas atlas, kv_trail trail, int size)
{
    trail.x.shift = trail.y.shift = __builtin_ctz(size);
    sample_of(out, count, atlas, trail, NULL, true);
}

KV_INLINE void sample_by_size(uint8_t *out, int count, kv_atlas atlas, const kv_trail *trail,
                              uint32_t cell_bits)
{
    atlas.cell_bits = cell_bits;
    if (LANES == 1 && atlas.w == 16 && atlas.h == 16)
        sample_square(out, count, atlas, *trail, 16);
    else if (LANES == 1 && atlas.w == 8 && atlas.h == 8)
        sample_square(out, count, atlas, *trail, 8);
    else if (trail->x.multiplier == 1 && trail->y.multiplier == 1)
        sample_of(out, count, atlas, *trail, NULL, true);
    else
        sample_of(out, count, atlas, *trail, NULL, false);
}

static void sample(uint8_t *out, int count, const kv_atlas *atlas, const kv_trail *trail)
{
    assert(count > 0 && count <= KV_LONGEST_TRAIL);
    if (atlas->cell_bits == KVGA_CELL_TILE)
        sample_by_size(out, count, *atlas, trail, KVGA_CELL_TILE);
    else
        sample_by_size(out, count, *atlas, trail, UINT16_MAX);
}

__attribute__((nonnull)) static void sample_moved(uint8_t *out, int count, const kv_atlas *atlas,
                                                  const kv_trail *trail,
                                                  const kvga_pixel_offset *offsets)
{
    assert(count > 0 && count <= KV_LONGEST_TRAIL && count % KV_TRAIL_GROUP == 0);
    sample_of(out, count, *atlas, *trail, offsets, true);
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
    kv_tile_kernels.row = draw_row;
    kv_tile_kernels.column = draw_column;
    kv_tile_kernels.sample = sample;
    kv_tile_kernels.sample_moved = sample_moved;
    kv_tile_kernels.overlap = overlap;
}
