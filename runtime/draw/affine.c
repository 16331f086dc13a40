/* The geometry of scaled and rotated pictures. */
#include "runtime/draw/affine.h"

#include <stdlib.h>

enum { FRACTION_BITS = 16 };

/* In 16.16, further than any two int coordinates are apart. Products with a sine still fit. */
static const int64_t far = INT64_C(1) << (34 + FRACTION_BITS);

static kv_affine_source source_of(const kvga_surface *surface)
{
    return (kv_affine_source){ surface->pixels, kv_stride(surface), surface->w, surface->h,
                               surface->key };
}

static void mirror_axis(kv_source_axis *axis)
{
    axis->origin = axis->end - 1 - axis->origin;
    axis->per_x = -axis->per_x;
    axis->per_y = -axis->per_y;
}

static void mirror_axes(kv_affine *affine, kvga_blit_flags flags)
{
    if (flags & KVGA_BLIT_MIRROR_X)
        mirror_axis(&affine->column);
    if (flags & KVGA_BLIT_MIRROR_Y)
        mirror_axis(&affine->row);
}

kv_affine kv_affine_scaled(const kvga_surface *source, kvga_rect area, kvga_blit_flags flags)
{
    if (source->w <= 0 || source->h <= 0)
        return (kv_affine){ 0 };
    kv_affine affine = {
        .source = source_of(source),
        .anchor = { area.x, area.y },
        .column = { source->w / 2, (int64_t)source->w * area.w, area.w, .per_x = source->w },
        .row = { source->h / 2, (int64_t)source->h * area.h, area.h, .per_y = source->h },
        .left = area.x,
        .top = area.y,
        .right = (int64_t)area.x + area.w,
        .bottom = (int64_t)area.y + area.h,
    };
    mirror_axes(&affine, flags);
    return affine;
}

typedef struct interval {
    int64_t low, high;
} interval;

/* An axis that points along (cosine, sine). False if none of the source can show. */
static bool turn_axis(kv_source_axis *axis, int size, int pivot, kvga_fixed scale, int cosine,
                      int sine)
{
    int sign = scale < 0 ? -1 : 1;
    int64_t unit = scale ? llabs(scale) : KVGA_FIXED_ONE;
    int64_t before = pivot * unit, end = size * unit;
    *axis = (kv_source_axis){ before, end, unit, sign * cosine, sign * sine };
    axis->origin += (axis->per_x + axis->per_y) >> 1; /* To the pixel's centre. */
    return size > 0 && !kv_scale_vanishes(scale) && before > -far && before < end + far;
}

/* How far the source reaches along an axis from the anchor, in whole target pixels. */
static interval reach_of(const kv_source_axis *axis)
{
    return (interval){ kv_max64(-axis->origin, -far) >> FRACTION_BITS,
                       (kv_min64(axis->end - axis->origin, far) >> FRACTION_BITS) + 1 };
}

/* value / divisor in 16.16, to within a unit. The divisor is about 2^32. */
static int64_t fine_quotient(int64_t value, int64_t divisor)
{
    int64_t whole = kv_divide(value, divisor);
    return whole * KVGA_FIXED_ONE + kv_divide((value - whole * divisor) * KVGA_FIXED_ONE, divisor);
}

/* The bounds of a * s + b * t, where s and t are a sine and a cosine. Their squares do not add up
 * to exactly 1. Near the anchor a margin covers that; far off it would dwarf the picture. */
static interval project(interval a, int s, interval b, int t)
{
    enum { MARGIN_BITS = 12, NEAR = KVGA_FIXED_ONE << MARGIN_BITS };
    int64_t low = kv_min64(a.low * s, a.high * s) + kv_min64(b.low * t, b.high * t);
    int64_t high = kv_max64(a.low * s, a.high * s) + kv_max64(b.low * t, b.high * t);
    if (low < -NEAR || high > NEAR) {
        int64_t squares = (int64_t)s * s + (int64_t)t * t;
        return (interval){ fine_quotient(low, squares) - 1, fine_quotient(high, squares) + 2 };
    }
    return (interval){ (low - (llabs(low) >> MARGIN_BITS)) >> FRACTION_BITS,
                       ((high + (llabs(high) >> MARGIN_BITS)) >> FRACTION_BITS) + 1 };
}

/* The steps, of one pixel forwards or backwards along an axis, that land on the source. */
static interval steps_on_source(const kv_source_axis *axis, int step)
{
    int64_t origin = step > 0 ? axis->origin : axis->end - 1 - axis->origin;
    return (interval){ -(origin >> FRACTION_BITS),
                       ((axis->end - 1 - origin) >> FRACTION_BITS) + 1 };
}

kv_affine kv_affine_rotated(const kvga_surface *source, int x, int y, kvga_blit_flags flags,
                            const kvga_transform *transform)
{
    kv_affine a; /* Every field is set below. */
    a.source = source_of(source);
    a.anchor = (kvga_point){ x, y };
    int sine = kvga_sin(transform->angle), cosine = kvga_cos(transform->angle);
    if (!turn_axis(&a.column, source->w, transform->pivot.x, transform->scale_x, cosine, sine) ||
        !turn_axis(&a.row, source->h, transform->pivot.y, transform->scale_y, -sine, cosine))
        return (kv_affine){ 0 };

    interval across, down;
    if (kv_affine_upright(&a)) {
        across = steps_on_source(&a.column, a.column.per_x);
        down = steps_on_source(&a.row, a.row.per_y);
    } else if (cosine == 0) {
        across = steps_on_source(&a.row, a.row.per_x);
        down = steps_on_source(&a.column, a.column.per_y);
    } else {
        interval columns = reach_of(&a.column), rows = reach_of(&a.row);
        across = project(columns, a.column.per_x, rows, a.row.per_x);
        down = project(columns, a.column.per_y, rows, a.row.per_y);
    }
    a.left = x + across.low;
    a.right = x + across.high;
    a.top = y + down.low;
    a.bottom = y + down.high;
    mirror_axes(&a, flags);
    return a;
}

bool kv_affine_clip(const kv_affine *affine, kvga_rect *area)
{
    int64_t left = kv_max64(area->x, affine->left), top = kv_max64(area->y, affine->top);
    int64_t w = kv_min64((int64_t)area->x + area->w, affine->right) - left;
    int64_t h = kv_min64((int64_t)area->y + area->h, affine->bottom) - top;
    if (w <= 0 || h <= 0 || left > INT32_MAX || top > INT32_MAX)
        return false;
    *area = (kvga_rect){ (int)left, (int)top, (int)w, (int)h };
    return true;
}

/* The two edges of the source that cross one axis: where they cut a row of a tile, and how far they
 * move with each row down. These have KV_POINT bits of fraction. */
typedef struct edges {
    int64_t first, end, per_row;
} edges;

/* The first column at which an axis has gained `distance`. One far off is brought nearer. */
static int64_t crossing(int64_t distance, int per_x)
{
    int64_t limit = (int64_t)per_x << 30;
    return (int64_t)kv_fixed_quotient(kv_min64(kv_max64(distance + per_x - 1, -limit), limit),
                                      per_x);
}

static edges edges_of(kv_source_axis axis, kvga_point anchor, kvga_rect tile)
{
    if (axis.per_x == 0) /* They are level, and then the bounds are exact. */
        return (edges){ 0, INT64_MAX };
    if (axis.per_x < 0)
        mirror_axis(&axis);
    int64_t start = kv_source_position(&axis, anchor, tile.x, tile.y);
    return (edges){ crossing(-start, axis.per_x), crossing(axis.end - start, axis.per_x),
                    (int64_t)kv_fixed_quotient(-axis.per_y, axis.per_x) };
}

KV_INLINE edges row_below(edges e)
{
    return (edges){ e.first + e.per_row, e.end + e.per_row, e.per_row };
}

void kv_affine_runs(const kv_affine *affine, kvga_rect tile, kv_run *runs)
{
    edges a = edges_of(affine->column, affine->anchor, tile);
    edges b = edges_of(affine->row, affine->anchor, tile);
    for (int y = 0; y < tile.h; y++, a = row_below(a), b = row_below(b)) {
        runs[y].first = kv_max(kv_max((int)(a.first >> KV_POINT), (int)(b.first >> KV_POINT)), 0);
        runs[y].end = kv_min(kv_min((int)(a.end >> KV_POINT), (int)(b.end >> KV_POINT)), tile.w);
    }
}
