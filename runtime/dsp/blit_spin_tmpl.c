/* Keyed sprites that are turned but not scaled. Their positions are exact in 16.16, which lets them
 * go straight to the target. */
#include "base/core.h"
#include "runtime/dsp/blit.h"
#include "runtime/dsp/vec.h"

enum { POINT = 16 };

#if KV_VEC_SIZE >= 16

#include "runtime/dsp/vec_block.h"

enum { N = KV_SPIN_BLOCK, LANES = N * N, W = N * KV_BLOCKS, MARGIN = W + 1 };

/* How far each pixel of a block lies along an axis of the source, past the one that is least far.
 * It is `whole`, and one more where the fraction of that one is above its limit. */
typedef struct offsets {
    int32_t least; /* From the block's corner. */
    kv_vec whole;
    kv_block_numbers limits[2];
    kv_block_numbers ahead; /* The fraction by which each block is past the first. */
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
#if KV_VEC_SIZE == 16
    const kv_block_numbers block_numbers = { 0 };
#else
    const kv_block_numbers block_numbers = { 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1 };
#endif
    offsets o = { .least = (N - 1) * (kv_min(walk.per_x, 0) + kv_min(walk.per_y, 0)) };
    uint8_t whole[LANES];
    int16_t limits[LANES];
    for (int i = 0; i < LANES; i++) {
        int32_t offset = across[i] * walk.per_x + down[i] * walk.per_y - o.least;
        whole[i] = (uint8_t)(offset >> POINT);
        limits[i] = biased(~offset);
    }
    const uint8_t *low = (const uint8_t *)limits, *high = low + LANES;
    o.whole = kv_vec_load_groups(whole, whole);
    o.limits[0] = (kv_block_numbers)kv_vec_load_groups(low, low);
    o.limits[1] = (kv_block_numbers)kv_vec_load_groups(high, high);
    o.ahead = block_numbers * (int16_t)(N * walk.per_x);
    return o;
}

/* A mask of the pixels that are one further than `whole`. */
KV_INLINE kv_vec carries(const offsets *o, uint32_t position)
{
    typedef uint16_t wrapping __attribute__((vector_size(KV_VEC_SIZE)));
    wrapping fractions = (wrapping)o->ahead + (uint16_t)biased((int32_t)position);
    return kv_block_above((kv_block_numbers)fractions, o->limits);
}

KV_INLINE bool is_clear(const uint8_t *from, kv_vec key)
{
    return !kv_vec_any(~kv_vec_equal(kv_vec_load_groups(from, from), key));
}

/* How many of a group's first lanes are 0. */
KV_INLINE int leading_zeros(kv_vec v)
{
    uint64_t halves[2];
    kv_vec_store((uint8_t *)halves, v, LANES);
    if (halves[0])
        return __builtin_ctzll(halves[0]) / 8;
    return halves[1] ? 8 + __builtin_ctzll(halves[1]) / 8 : LANES;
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
    kv_vec left_ink = kv_vec_splat(0), right_ink = left_ink;
    for (int y = top; y < top + h; y++) {
        const uint8_t *row = s->pixels + y * s->stride;
        left_ink |= kv_vec_load(row, LANES) ^ key;
        right_ink |= kv_vec_load(row + s->size.w - LANES, LANES) ^ key;
    }
    int left = leading_zeros(left_ink), right = leading_zeros(kv_vec_reverse(right_ink, LANES));
    return (kvga_rect){ left, top, kv_max(s->size.w - left - right, 0), h };
}

/* One small window of the source holds all of a block's pixels, so a shuffle fetches them. Drawing
 * a pixel twice does no harm, so the last block each way overlaps the one before. */
static void spin_blocks(uint8_t *to, ptrdiff_t stride, kv_size size, const kv_spin *source)
{
    assert(size.w >= W && size.h >= N);
    const kv_spin s = *source;
    const offsets columns = offsets_of(s.column), rows = offsets_of(s.row);
    kv_vec places = rows.whole, key = kv_vec_splat(s.key);
    for (int doubling = 0; doubling < 3; doubling++)
        places = kv_vec_add(places, places);
    places = kv_vec_add(places, columns.whole);

    /* From the margin's corner, a window that misses the ink is at too large a position. */
    kvga_rect ink = ink_bounds(&s, key);
    const uint8_t *corner = s.pixels + (ink.y - MARGIN) * s.stride + ink.x - MARGIN;
    uint32_t u_end = (uint32_t)(ink.w + MARGIN) << POINT;
    uint32_t v_end = (uint32_t)(ink.h + MARGIN) << POINT;
    int32_t u_first = s.column.at + columns.least + (MARGIN - ink.x) * (1 << POINT);
    int32_t v_first = s.row.at + rows.least + (MARGIN - ink.y) * (1 << POINT);

    /* The last block's step from the first, and how much nearer the corner either can be. */
    const int32_t u_ahead = (W - N) * s.column.per_x, v_ahead = (W - N) * s.row.per_x;
    const int32_t u_behind = kv_min(u_ahead, 0), v_behind = kv_min(v_ahead, 0);

    for (int next_y = 0; next_y < size.h; next_y += N) {
        int y = kv_min(next_y, size.h - N);
        uint32_t u = u_first + y * s.column.per_y, v = v_first + y * s.row.per_y;
        uint8_t *block = to + y * stride, *last = block + size.w - W;
        for (;; block += W, u += W * s.column.per_x, v += W * s.row.per_x) {
            if (KV_UNLIKELY(block > last)) {
                int back = (int)(block - last);
                if (back == W)
                    break;
                block = last;
                u -= back * s.column.per_x;
                v -= back * s.row.per_x;
            }
            if (u + u_behind >= u_end || v + v_behind >= v_end)
                continue;
            const uint8_t *windows[] = {
                corner + (v >> POINT) * s.stride + (u >> POINT),
                corner + ((v + v_ahead) >> POINT) * s.stride + ((u + u_ahead) >> POINT),
            };
            kv_vec right = carries(&columns, u) & kv_vec_splat(1);
            kv_vec below = carries(&rows, v) & kv_vec_splat(8);
            kv_vec pixels = kv_block_pick(windows, s.stride, kv_vec_add(places, right | below));
            kv_block_draw(block, stride, pixels, key);
        }
    }
}

#else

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

void KV_TIERED(kv_blit_spin_init)(void)
{
#if KV_VEC_SIZE >= 16
    kv_blit_kernels.spin_blocks = spin_blocks;
    kv_blit_kernels.spin_w = W;
#else
    kv_blit_kernels.spin_blocks = NULL;
    /* Elsewhere, the branch on each pixel costs more than it saves. */
    kv_blit_kernels.spin_runs = sizeof(uintptr_t) == sizeof(int32_t) ? spin_runs : NULL;
#endif
}
