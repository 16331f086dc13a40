#include <kmsvga/camera.h>

#include "base/divide.h"
#include "runtime/engine/space.h"

/* Along one axis, in 16.16. Both ends are included. */
typedef struct interval {
    int64_t low, high;
} interval;

static int64_t widened(int64_t pixels)
{
    return pixels * KVGA_FIXED_ONE;
}

static int64_t held_in(interval range, int64_t value)
{
    return kv_min64(kv_max64(value, range.low), range.high);
}

/* The camera's places at which a point is in the zone. */
static interval showing(int64_t point, int zone_start, int zone_length)
{
    int64_t high = point - widened(zone_start);
    return (interval){ high - widened(kv_max(zone_length, 1) - 1), high };
}

/* Those at which the view is inside the bounds. */
static interval inside(int start, int length, int view_length)
{
    int64_t spare = (int64_t)length - view_length;
    if (spare < 0)
        return (interval){ widened(start + spare / 2), widened(start + spare / 2) };
    return (interval){ widened(start), widened(start + spare) };
}

/* A camera's fields for one axis. */
typedef struct axis {
    int view_length, bounds_start, bounds_length, zone_start, zone_length, lead, ease;
    int *position, *fraction;
} axis;

static void follow(const kvga_camera *camera, axis a, int target)
{
    int64_t unit = KVGA_FIXED_ONE >> kv_clamp(camera->fraction_bits, 0, 16);
    /* Easing never quite arrives. It aims at the middle of a unit, to reach that from either side.
     */
    int64_t at = widened(*a.position) + *a.fraction - unit / 2;
    int64_t wanted = held_in(showing(target * unit, a.zone_start, a.zone_length), at);
    wanted =
        held_in(showing(((int64_t)target + a.lead) * unit, a.zone_start, a.zone_length), wanted);
    if (kv_rect_is_set(camera->bounds))
        wanted = held_in(inside(a.bounds_start, a.bounds_length, a.view_length), wanted);

    at += kv_divide(wanted - at, camera->placed ? kv_max(a.ease, 1) : 1) + unit / 2;
    *a.position = kv_saturate(at >> 16);
    *a.fraction = (uint16_t)at;
}

kvga_point kvga_camera_follow(kvga_camera *camera, int x, int y)
{
    kvga_rect bounds = camera->bounds, zone = camera->zone;
    if (!kv_rect_is_set(zone))
        zone = (kvga_rect){ camera->w / 2, camera->h / 2, 1, 1 };
    axis across = { camera->w,
                    bounds.x,
                    bounds.w,
                    zone.x,
                    zone.w,
                    camera->lead.x,
                    camera->ease.x,
                    &camera->position.x,
                    &camera->fraction.x };
    axis down = { camera->h,
                  bounds.y,
                  bounds.h,
                  zone.y,
                  zone.h,
                  camera->lead.y,
                  camera->ease.y,
                  &camera->position.y,
                  &camera->fraction.y };
    follow(camera, across, x);
    follow(camera, down, y);
    camera->placed = true;
    return camera->position;
}
