/* Moves a box until tiles stop it. */
#include <kmsvga/collide.h>

#include <stdlib.h>

#include "runtime/engine/terrain.h"

static const kvga_point up = { 0, -1 }, down = { 0, 1 };

/* The line of pixels that a box enters with a step of one pixel. */
static kv_area ahead_of(kv_area box, kvga_point step)
{
    if (step.x)
        return (kv_area){ step.x > 0 ? box.x + box.w : box.x - 1, box.y, 1, box.h };
    return (kv_area){ box.x, step.y > 0 ? box.y + box.h : box.y - 1, box.w, 1 };
}

/* On a layer with no shapes, the step must take the box into other cells. */
KV_INLINE bool is_stopped(const kvga_layer *layer, kv_area box, kvga_point step)
{
    kvga_tile_flags stops = KVGA_TILE_SOLID | (step.y > 0 ? KVGA_TILE_PLATFORM : 0);
    if (!layer->tileset->shapes)
        return kv_cell_flags(layer, ahead_of(box, step)) & stops;
    kv_contact contact = kv_terrain_meet(layer, ahead_of(box, step), step);
    return (contact.whole | contact.shaped) & stops;
}

/* How far a box must rise to take a step sideways, or 0 if that cannot be done. Unless a wall is in
 * its way, it rises only to get on a sloping platform. */
static int rise_for(const kvga_layer *layer, kv_area box, kvga_point step, bool walled)
{
    for (int rise = 1; rise <= KVGA_SWEEP_STEP; rise++) {
        kv_area raised = { box.x, box.y - rise, box.w, box.h };
        if (!walled && !is_stopped(layer, ahead_of(raised, step), down))
            continue;
        for (raised.y = box.y; raised.y > box.y - rise; raised.y--)
            if (is_stopped(layer, raised, up))
                return 0;
        if (!is_stopped(layer, raised, step))
            return rise;
    }
    return 0;
}

/* How far below a box the ground is, or 0 if that is more than a slope falls. */
static int drop_under(const kvga_layer *layer, kv_area box)
{
    for (int drop = 0; drop <= KVGA_SWEEP_STEP; drop++, box.y++)
        if (is_stopped(layer, box, down))
            return drop;
    return 0;
}

/* Takes a box one pixel sideways among tiles that have shapes, and adds its rise or its fall to
 * `y`. False if it is stopped. */
static bool walk(const kvga_layer *layer, kv_area box, kvga_point step, bool pulled_down,
                 int64_t *y)
{
    kv_contact wall = kv_terrain_meet(layer, ahead_of(box, step), step);
    bool walled = (wall.whole | wall.shaped) & KVGA_TILE_SOLID;
    bool standing = is_stopped(layer, box, down);
    /* A box in the air does not get over the corner of a whole cell. */
    bool may_rise = standing || (walled && !(wall.whole & KVGA_TILE_SOLID));
    int rise = may_rise ? rise_for(layer, box, step, walled) : 0;
    *y -= rise;
    if (rise || walled)
        return rise > 0;
    box.x += step.x;
    if (standing && pulled_down)
        *y += drop_under(layer, box);
    return true;
}

/* A move along one axis. Step s of its `length` is taken s / length of the way through the sweep,
 * and X goes first where two fall together. */
typedef struct motion {
    int64_t start; /* The box's lower coordinate on the layer. */
    int stride;    /* Steps from one test to the next: a cell, or a pixel where there are shapes. */
    int direction;
    int64_t length;
    int64_t limit; /* The steps that it will take, as far as is known. */
    int64_t next;  /* The next step that is tested. */
} motion;

static motion plan(int64_t start, int size, int distance, int stride)
{
    int64_t next = distance > 0 ? stride - kv_floor_modulo(start + size - 1, stride)
                                : kv_floor_modulo(start, stride) + 1;
    return (motion){ start, stride, distance > 0 ? 1 : -1, abs(distance), abs(distance), next };
}

static int64_t position_after(const motion *m, int64_t steps)
{
    return m->start + m->direction * kv_min64(steps, m->limit);
}

static void advance(motion *m, bool blocked)
{
    if (blocked)
        m->limit = m->next - 1;
    else
        m->next += m->stride;
}

kvga_sweep kvga_layer_sweep(const kvga_layer *layer, kvga_rect box, int dx, int dy)
{
    dx = kv_clamp(dx, -KVGA_SWEEP_MAX, KVGA_SWEEP_MAX);
    dy = kv_clamp(dy, -KVGA_SWEEP_MAX, KVGA_SWEEP_MAX);
    if (!kv_layer_exists(layer) || box.w <= 0 || box.h <= 0)
        return (kvga_sweep){ dx, dy };

    const kv_area start = kv_area_of(layer, box);
    bool shaped = layer->tileset->shapes;
    motion x = plan(start.x, box.w, dx, shaped ? 1 : layer->tileset->atlas.w);
    motion y = plan(start.y, box.h, dy, shaped ? 1 : layer->tileset->atlas.h);

    for (kv_area at = start; x.next <= x.limit || y.next <= y.limit;) {
        if (x.next <= x.limit && (y.next > y.limit || x.next * y.length <= y.next * x.length)) {
            at.x = position_after(&x, x.next - 1);
            at.y = position_after(&y, kv_divide(kv_max64(x.next * y.length - 1, 0), x.length));
            kvga_point step = { x.direction, 0 };
            if (shaped)
                advance(&x, !walk(layer, at, step, dy > 0, &y.start));
            else
                advance(&x, is_stopped(layer, at, step));
        } else {
            at.x = position_after(&x, kv_divide(y.next * x.length, y.length));
            at.y = position_after(&y, y.next - 1);
            advance(&y, is_stopped(layer, at, (kvga_point){ 0, y.direction }));
        }
    }
    return (kvga_sweep){ (int)(position_after(&x, x.limit) - start.x),
                         (int)(position_after(&y, y.limit) - start.y), x.limit < x.length,
                         y.limit < y.length };
}
