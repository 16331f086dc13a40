/* Scaled and rotated pictures. Which source pixel lies under a target pixel is an exact quotient of
 * integers, so it does not depend on the clip or the CPU, and a collision test can ask the same. */
#pragma once

#include "base/divide.h"
#include "runtime/draw/paint.h"

/* At (dx, dy) from the anchor, the position is origin + dx * per_x + dy * per_y. It is on the
 * source from 0 to below `end`, and there the pixel's column or row is position / unit. */
typedef struct kv_source_axis {
    int64_t origin, end, unit;
    int per_x, per_y;
} kv_source_axis;

/* The part of a surface that drawing from it needs, with its stride resolved. */
typedef struct kv_affine_source {
    const uint8_t *pixels;
    ptrdiff_t stride;
    int w, h;
    uint8_t key;
} kv_affine_source;

typedef struct kv_affine {
    kv_affine_source source;
    kvga_point anchor;
    kv_source_axis column, row;
    /* Encloses the picture on the target: exactly at quarter turns, else with a little to spare. */
    int64_t left, top, right, bottom;
} kv_affine;

/* The least scale either way, which kvga_exactly gives for 0, stands for none at all. */
static inline bool kv_scale_vanishes(kvga_fixed scale)
{
    return scale == 1 || scale == -1;
}

/* As kvga_blit_scaled and kvga_blit_transformed place a source. Of the flags, only mirrors count.
 */
kv_affine kv_affine_scaled(const kvga_surface *source, kvga_rect area, kvga_blit_flags flags);
kv_affine kv_affine_rotated(const kvga_surface *source, int x, int y, kvga_blit_flags flags,
                            const kvga_transform *transform);

static inline bool kv_affine_upright(const kv_affine *affine)
{
    return affine->column.per_y == 0 && affine->row.per_x == 0;
}

/* Narrows an area of the target to the picture's bounds. False if nothing is left. */
bool kv_affine_clip(const kv_affine *affine, kvga_rect *area);

/* For each row of a tile inside the picture's bounds, finds the columns that the picture covers.
 * The tile has at most 4096 rows. */
void kv_affine_runs(const kv_affine *affine, kvga_rect tile, kv_run *runs);

/* The position at a target pixel inside the picture's bounds. */
static inline int64_t kv_source_position(const kv_source_axis *axis, kvga_point anchor, int x,
                                         int y)
{
    return axis->origin + ((int64_t)x - anchor.x) * axis->per_x +
           ((int64_t)y - anchor.y) * axis->per_y;
}

/* dividend / divisor with KV_POINT bits of fraction, rounded up, modulo 2^64. The divisor is from 1
 * to 2^31. A sum of n of these is too large by less than n / 2^32, so its whole part is exact while
 * that is at most 1 / divisor. */
static inline uint64_t kv_fixed_quotient(int64_t dividend, int64_t divisor)
{
    if (divisor == KVGA_FIXED_ONE) /* Not scaled. Dividing is slow, above all on 32-bit ARM. */
        return (uint64_t)dividend * ((UINT64_C(1) << KV_POINT) / KVGA_FIXED_ONE);
    int64_t whole = dividend == (int32_t)dividend ? 0 : kv_divide(dividend, divisor);
    int64_t rest = (dividend - whole * divisor) * (INT64_C(1) << KV_POINT);
    return ((uint64_t)whole << KV_POINT) +
           (uint64_t)kv_divide(rest > 0 ? rest + divisor - 1 : rest, divisor);
}

/* Whether the stretch kernel can draw w pixels across, each `step` / `unit` columns after the last.
 */
static inline bool kv_can_shuffle(int w, int source_w, int step, int64_t unit)
{
    return w >= KV_WINDOW && kv_blit_kernels.stretch && source_w >= KV_WINDOW && step <= 2 * unit;
}

/* The paint's mirrors play no part. The source may overlap the canvas. */
void kv_affine_draw(const kv_canvas *canvas, const kv_affine *affine, const kv_paint *paint);

/* Writes the source pixels that lie on an area of the target to `out`, which is the area's corner,
 * and the source's key where there are none. */
void kv_affine_sample(const kv_affine *affine, kvga_rect area, uint8_t *out, ptrdiff_t stride);
