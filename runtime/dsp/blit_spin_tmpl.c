/* Keyed sprites that are turned but not scaled. Their positions are exact in 16.16, which lets them
 * go straight to the target. */
#include "base/bytes.h"
#include "runtime/dsp/blit.h"
#include "runtime/dsp/vec.h"

enum { POINT = 16 };

#if KV_VEC_SIZE == 16

#include "runtime/dsp/vec_block.h"

enum { N = KV_SPIN_BLOCK, LANES = N * N };

/* How far each pixel of a block lies along an axis of the source, past the one that is least far.
 * It is `whole`, and one more where the fraction of that one is above its limit. */
typedef struct offsets {
    int32_t least; /* From the block's corner. */
    kv_vec whole;
    kv_block_limits limits[2];
} offsets;

/* Fractions are compared as signed numbers, which is all that SSE can do. */
KV_INLINE int16_t biased(int32_t position)
{
    return (int16_t)(position ^ INT16_MIN);
}

KV_INLINE offsets offsets_of(kv_short_walk walk)
{
    static const int16_t across[LANES] = { 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3 };
    static const int16_t down[LANES] = { 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3 };
    offsets o = { .least = (N - 1) * (kv_min(walk.per_x, 0) + kv_min(walk.per_y, 0)) };
    uint8_t whole[LANES];
    int16_t limits[LANES];
    for (int i = 0; i < LANES; i++) {
        int32_t offset = across[i] * walk.per_x + down[i] * walk.per_y - o.least;
        whole[i] = (uint8_t)(offset >> POINT);
        limits[i] = biased(~offset);
    }
    o.whole = kv_vec_load(whole, LANES);
    memcpy(o.limits, limits, sizeof(limits));
    return o;
}

KV_INLINE bool is_clear(const uint8_t *from, kv_vec key)
{
    return !kv_vec_any(~kv_vec_equal(kv_vec_load(from, LANES), key));
}

/* How many of a vector's columns are clear all the way down, from the left or from the right. */
KV_INLINE int clear_columns(const uint8_t *from, ptrdiff_t stride, int h, kv_vec key, bool right)
{
    kv_vec differences = kv_vec_splat(0);
    for (int y = 0; y < h; y++)
        differences |= kv_vec_load(from + y * stride, LANES) ^ key;
    uint8_t bytes[LANES];
    kv_vec_store(bytes, right ? kv_vec_reverse(differences, LANES) : differences, LANES);
    uint64_t near = kv_le64(bytes), far = kv_le64(bytes + 8);
    return near ? __builtin_ctzll(near) / 8 : far ? 8 + __builtin_ctzll(far) / 8 : LANES;
}

/* Most frames of an animation fill only part of their cell. This finds a rectangle that holds all
 * the pixels, and perhaps more. With the margins between them, the rows are one run of bytes. */
KV_INLINE kvga_rect ink_bounds(const kv_spin *s, kv_vec key)
{
    if (s->size.w <= LANES)
        return (kvga_rect){ 0, 0, s->size.w, s->size.h };
    int stride = (int)s->stride, first = 0, last = (s->size.h - 1) * stride + s->size.w - LANES;
    while (first < last && is_clear(s->pixels + first, key))
        first += LANES;
    while (last > first && is_clear(s->pixels + last, key))
        last -= LANES;
    int top = kv_min(first / stride, s->size.h - 1);
    int h = kv_max((last + LANES - 1) / stride, top) + 1 - top;
    const uint8_t *row = s->pixels + top * stride;
    int left = clear_columns(row, stride, h, key, false);
    int right = clear_columns(row + s->size.w - LANES, stride, h, key, true);
    return (kvga_rect){ left, top, kv_max(s->size.w - left - right, 0), h };
}

/* One small window of the source holds all of a block's pixels, so a shuffle fetches them. Drawing
 * a pixel twice does no harm, so the last block each way overlaps the one before. */
static void spin_blocks(uint8_t *to, ptrdiff_t stride, kv_size size, const kv_spin *source)
{
    assert(size.w >= N && size.h >= N);
    const kv_spin s = *source;
    const offsets columns = offsets_of(s.column), rows = offsets_of(s.row);
    kv_vec places = rows.whole, key = kv_vec_splat(s.key);
    for (int doubling = 0; doubling < 3; doubling++)
        places = kv_vec_add(places, places);
    places = kv_vec_add(places, columns.whole);

    /* From the margin's corner, a window that misses the ink is at too large a position. */
    kvga_rect ink = ink_bounds(&s, key);
    const uint8_t *corner = s.pixels + (ink.y - KV_SPIN_MARGIN) * s.stride + ink.x - KV_SPIN_MARGIN;
    uint32_t u_end = (uint32_t)(ink.w + KV_SPIN_MARGIN) << POINT;
    uint32_t v_end = (uint32_t)(ink.h + KV_SPIN_MARGIN) << POINT;
    int32_t u_first = s.column.at + columns.least + (KV_SPIN_MARGIN - ink.x) * (1 << POINT);
    int32_t v_first = s.row.at + rows.least + (KV_SPIN_MARGIN - ink.y) * (1 << POINT);

    for (int next_y = 0; next_y < size.h; next_y += N) {
        int y = kv_min(next_y, size.h - N);
        uint32_t u = u_first + y * s.column.per_y, v = v_first + y * s.row.per_y;
        uint8_t *block = to + y * stride, *last = block + size.w - N;
        for (;; block += N, u += N * s.column.per_x, v += N * s.row.per_x) {
            if (KV_UNLIKELY(block > last)) {
                int back = (int)(block - last);
                if (back == N)
                    break;
                block = last;
                u -= back * s.column.per_x;
                v -= back * s.row.per_x;
            }
            if (u >= u_end || v >= v_end)
                continue;
            kv_vec right = kv_block_above(biased((int32_t)u), columns.limits) & kv_vec_splat(1);
            kv_vec below = kv_block_above(biased((int32_t)v), rows.limits) & kv_vec_splat(8);
            kv_vec pixels = kv_block_pick(corner + (v >> POINT) * s.stride + (u >> POINT), s.stride,
                                          kv_vec_add(places, right | below));
            kv_block_store(block, stride,
                           kv_vec_keyed(pixels, key, pixels, kv_block_load(block, stride)));
        }
    }
}

#elif KV_VEC_SIZE < 16

static void spin_runs(uint8_t *to, ptrdiff_t stride, int h, const kv_spin *source,
                      const kv_run *runs)
{
    const uint8_t *pixels = source->pixels, key = source->key;
    const int16_t pitch = (int16_t)source->stride; /* ARMv6 multiplies halves of registers. */
    const int32_t du = source->column.per_x, dv = source->row.per_x;
    for (int y = 0; y < h; y++) {
        int first = runs[y].first, count = runs[y].end - first;
        if (count <= 0)
            continue;
        int32_t u = source->column.at + first * du + y * source->column.per_y;
        int32_t v = source->row.at + first * dv + y * source->row.per_y;
        uint8_t *next = to + y * stride + first, *end = next + count;
#pragma GCC unroll 2
        for (; next != end; next++, u += du, v += dv) {
            uint8_t pixel = (pixels + (int16_t)(v >> POINT) * pitch)[u >> POINT];
            if (pixel != key)
                *next = pixel;
        }
    }
}

#endif

/* Wider vectors keep SSSE3's kernel. */
void KV_TIERED(kv_blit_spin_init)(void)
{
#if KV_VEC_SIZE == 16
    kv_blit_kernels.spin_blocks = spin_blocks;
#elif KV_VEC_SIZE < 16
    kv_blit_kernels.spin_blocks = NULL;
    /* Elsewhere, the branch on each pixel costs more than it saves. */
    kv_blit_kernels.spin_runs = sizeof(uintptr_t) == sizeof(int32_t) ? spin_runs : NULL;
#endif
}
