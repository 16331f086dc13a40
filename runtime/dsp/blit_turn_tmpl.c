/* Rotation. Vectors work out where the pixels are, and plain loads fetch them: gathers are slower.
 */
#include "runtime/dsp/blit.h"
#include "runtime/dsp/vec.h"

KV_INLINE uint64_t position(const kv_walk *walk, int x)
{
    return walk->at + x * walk->per_x;
}

KV_INLINE void copy_singly(uint8_t *row, kv_run run, const kv_turn *source)
{
    uint64_t u = position(&source->column, run.first), v = position(&source->row, run.first);
#pragma GCC unroll 4
    for (uint8_t *to = row + run.first; to != row + run.end; to++) {
        ptrdiff_t x = (ptrdiff_t)(u >> KV_POINT), y = (ptrdiff_t)(v >> KV_POINT);
        *to = source->pixels[y * source->stride + x];
        u += source->column.per_x;
        v += source->row.per_x;
    }
}

/* Vectors gain nothing on 32-bit CPUs, where a whole part has a register to itself, nor with SSSE3,
 * which cannot multiply these lanes. */
#if KV_VEC_SIZE >= 16 && UINTPTR_MAX > UINT32_MAX && !defined(KV_TIER_SSSE3)

/* Positions, and the same bits with whole parts and fractions in lanes of their own. */
typedef uint64_t positions __attribute__((vector_size(KV_VEC_SIZE)));
typedef uint32_t halves __attribute__((vector_size(KV_VEC_SIZE)));

enum {
    LANES = sizeof(positions) / sizeof(uint64_t),
    WHOLE_HALF = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
};

KV_INLINE positions positions_from(const kv_walk *walk, int x)
{
    positions steps = { 0 };
#pragma GCC unroll 4
    for (int i = 0; i < LANES; i++)
        steps[i] = i * walk->per_x;
    return steps + position(walk, x);
}

KV_INLINE void copy_lanes(uint8_t *to, const kv_turn *source, positions u, positions v)
{
    halves offsets = (halves)v * (uint32_t)source->stride + (halves)u;
#pragma GCC unroll 4
    for (int i = 0; i < LANES; i++)
        to[i] = source->pixels[offsets[2 * i + WHOLE_HALF]];
}

KV_INLINE void copy_run(uint8_t *row, kv_run run, const kv_turn *source)
{
    int last = run.end - LANES;
    if (last < run.first || !source->compact) {
        copy_singly(row, run, source);
        return;
    }
    positions u = positions_from(&source->column, run.first);
    positions v = positions_from(&source->row, run.first);
    for (uint8_t *to = row + run.first; to < row + last; to += LANES) {
        copy_lanes(to, source, u, v);
        u += LANES * source->column.per_x;
        v += LANES * source->row.per_x;
    }
    copy_lanes(row + last, source, positions_from(&source->column, last),
               positions_from(&source->row, last));
}

#else
#define copy_run copy_singly
#endif

static void turn(uint8_t *to, ptrdiff_t stride, int h, const kv_turn *source)
{
    assert(h > 0);
    kv_turn below = *source;
    for (int y = 0; y < h; y++) {
        kv_run run = below.runs[y];
        if (run.first < run.end)
            copy_run(to + y * stride, run, &below);
        below.column.at += below.column.per_y;
        below.row.at += below.row.per_y;
    }
}

void KV_TIERED(kv_blit_turn_init)(void)
{
    kv_blit_kernels.turn = turn;
}
