#include <kmsvga/camera.h>

#include "base/divide.h"
#include "runtime/engine/space.h"

/* Along one axis, in 16.16. Both ends are included. */
typedef struct interval {
    int64_t low, high;
} interval;

/* One axis of a rectangle. */
typedef struct extent {
    int start, length;
} extent;

static int64_t widened(int64_t pixels)
{
    return pixels * KVGA_FIXED_ONE;
}

static int64_t held_in(interval range, int64_t value)
{
    return kv_min64(kv_max64(value, range.low), range.high);
}

/* The camera's places at which a point is in the zone. */
static interval showing(int64_t point, extent zone)
{
    int64_t high = point - widened(zone.start);
    return (interval){ high - widened(kv_max(zone.length, 1) - 1), high };
}

/* Those at which the view is inside the bounds. */
static interval inside(extent bounds, int view_length)
{
    int64_t start = bounds.start, spare = (int64_t)bounds.length - view_length;
    if (spare < 0)
        return (interval){ widened(start + spare / 2), widened(start + spare / 2) };
    return (interval){ widened(start), widened(start + spare) };
}

/* A camera's fields for one axis. */
typedef struct axis {
    int view_length;
    extent bounds, zone;
    int lead, ease;
} axis;

static void follow(const kvga_camera *camera, axis a, int target, int *position, int *fraction)
{
    int64_t unit = KVGA_FIXED_ONE >> kv_clamp(camera->fraction_bits, 0, 16);
    /* Easing never quite arrives. It aims at the middle of a unit, to reach that from either side.
     */
    int64_t at = widened(*position) + *fraction - unit / 2;
    int64_t wanted = held_in(showing(target * unit, a.zone), at);
    wanted = held_in(showing(((int64_t)target + a.lead) * unit, a.zone), wanted);
    if (kv_rect_is_set(camera->bounds))
        wanted = held_in(inside(a.bounds, a.view_length), wanted);

    at += kv_divide(wanted - at, camera->placed ? kv_max(a.ease, 1) : 1) + unit / 2;
    *position = kv_saturate(at >> 16);
    *fraction = (uint16_t)at;
}

kvga_point kvga_camera_follow(kvga_camera *camera, int x, int y)
{
    kvga_rect bounds = camera->bounds, zone = camera->zone;
    if (!kv_rect_is_set(zone))
        zone = (kvga_rect){ camera->w / 2, camera->h / 2, 1, 1 };
    kvga_point lead = camera->lead, ease = camera->ease;
    axis across = { camera->w, { bounds.x, bounds.w }, { zone.x, zone.w }, lead.x, ease.x };
    axis down = { camera->h, { bounds.y, bounds.h }, { zone.y, zone.h }, lead.y, ease.y };
    follow(camera, across, x, &camera->position.x, &camera->fraction.x);
    follow(camera, down, y, &camera->position.y, &camera->fraction.y);
    camera->placed = true;
    return camera->position;
}
