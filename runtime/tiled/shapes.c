/* From the objects of Tiled's collision editor to the pixels of a tile that collide. */
#include <kmsvga/draw.h>

#include "runtime/engine/space.h"
#include "runtime/tiled/loader.h"

enum { INK = 1, ELLIPSE_CORNERS = 32 };

bool kv_shape_can_collide(const kvga_map_object *shape)
{
    if (shape->shape == KVGA_SHAPE_POLYGON || shape->shape == KVGA_SHAPE_POLYLINE)
        return shape->point_count > 1;
    return (shape->shape == KVGA_SHAPE_RECTANGLE || shape->shape == KVGA_SHAPE_ELLIPSE) &&
           shape->box.w > 0 && shape->box.h > 0;
}

static int corner_count(const kvga_map_object *shape)
{
    if (shape->shape == KVGA_SHAPE_RECTANGLE)
        return 4;
    return shape->shape == KVGA_SHAPE_ELLIPSE ? ELLIPSE_CORNERS : shape->point_count;
}

static int rounded(int64_t fixed)
{
    return kv_saturate((fixed + KVGA_FIXED_ONE / 2) >> 16);
}

/* From the shape's pivot, before it is turned. */
static kvga_point corner_of(const kvga_map_object *shape, int index)
{
    int w = shape->box.w, h = shape->box.h;
    if (shape->shape == KVGA_SHAPE_RECTANGLE)
        return (kvga_point){ index == 1 || index == 2 ? w : 0, index >= 2 ? h : 0 };
    if (shape->shape != KVGA_SHAPE_ELLIPSE)
        return shape->points[index];
    kvga_angle angle = index * (4 * KVGA_QUARTER_TURN / ELLIPSE_CORNERS);
    return (kvga_point){ rounded((int64_t)w * (KVGA_FIXED_ONE + kvga_cos(angle)) / 2),
                         rounded((int64_t)h * (KVGA_FIXED_ONE + kvga_sin(angle)) / 2) };
}

/* A line along the right or the bottom edge would fall just outside the mask. */
static kvga_point drawn_in(const kvga_surface *mask, kvga_point point)
{
    return (kvga_point){ point.x - (point.x == mask->w), point.y - (point.y == mask->h) };
}

void kv_draw_shape(kv_loader *l, const kvga_surface *mask, const kvga_map_object *shape)
{
    int count = corner_count(shape);
    kvga_point *corners = kv_borrow(l, count, sizeof *corners);
    /* The time that it takes is counted as well, in rows. */
    if (!corners || !kv_spend(l, (uint64_t)mask->h * (count + mask->w / 64)))
        return;
    int64_t sine = kvga_sin(shape->angle), cosine = kvga_cos(shape->angle);
    for (int i = 0; i < count; i++) {
        kvga_point at = corner_of(shape, i);
        corners[i] = (kvga_point){ shape->pivot.x + rounded(at.x * cosine - at.y * sine),
                                   shape->pivot.y + rounded(at.x * sine + at.y * cosine) };
    }
    if (shape->shape != KVGA_SHAPE_POLYLINE) {
        kvga_fill_polygon(mask, corners, count, INK);
        return;
    }
    for (int i = 1; i < count; i++) {
        kvga_point from = drawn_in(mask, corners[i - 1]), to = drawn_in(mask, corners[i]);
        kvga_line(mask, from.x, from.y, to.x, to.y, INK);
    }
}
