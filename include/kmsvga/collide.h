/* Collisions. They are queries, which give the same answer whether or not a frame was drawn.
 *
 * Everything here is in world coordinates. A sprite that is `on_screen` is where the camera puts
 * it, and the world's point p is a layer's pixel p + scroll: lag and effects play no part. */
#ifndef KMSVGA_COLLIDE_H
#define KMSVGA_COLLIDE_H

#include <kmsvga/engine.h>

KVGA_BEGIN_API

/* The sprite's hitbox, or else a rectangle round its picture as drawn; empty if it has neither. */
kvga_rect kvga_sprite_box(const kvga_scene *scene, const kvga_sprite *sprite);

typedef enum kvga_precision {
    KVGA_BY_BOX,   /* The boxes overlap. */
    KVGA_BY_PIXEL, /* Somewhere inside both boxes, both would draw a pixel. */
} kvga_precision;

/* Neither sprite need be in the queue. */
bool kvga_sprites_collide(const kvga_scene *scene, const kvga_sprite *a, const kvga_sprite *b,
                          kvga_precision precision);

/* Two places in the queue. */
typedef struct kvga_pair {
    int a, b;
} kvga_pair;

typedef struct kvga_pairs {
    const kvga_pair *pairs;
    size_t count;
} kvga_pairs;

/* Finds every collision of a sprite `a` in any of `groups_a` with another, `b`, in any of
 * `groups_b`. Two sprites that qualify both ways come once, with a < b. The order is the same on
 * every machine. The result is the engine's, and lasts until the next search. Memory is kept from
 * one search to the next, and the lack of it is the only failure. */
bool kvga_engine_find_pairs(kvga_engine *engine, uint32_t groups_a, uint32_t groups_b,
                            kvga_precision precision, kvga_pairs *found, kvga_error *error);

/* The cell at a point, to read or to change; NULL where the layer has none. */
kvga_cell *kvga_layer_cell(const kvga_layer *layer, int x, int y);

/* The flags of all the tiles that the box overlaps, together. A tile is its shape, if it has one,
 * and else its cell. */
kvga_tile_flags kvga_layer_flags(const kvga_layer *layer, kvga_rect box);

/* Whether the sprite touches a tile that has any of `flags`. By pixel, a tile is the opaque pixels
 * that its own image has inside the cell, whatever its animation shows. */
bool kvga_sprite_hits_tiles(const kvga_scene *scene, const kvga_sprite *sprite,
                            const kvga_layer *layer, kvga_tile_flags flags,
                            kvga_precision precision);

typedef struct kvga_sweep {
    int dx, dy; /* How far the box gets. On a slope, dy can be more or less than was asked. */
    bool hit_x, hit_y; /* Whether a tile stopped it that way. */
    int reserved[1];
} kvga_sweep;

enum {
    KVGA_SWEEP_MAX = 1 << 20, /* A longer move, either way, is cut to this many pixels. */
    KVGA_SWEEP_STEP = 2,      /* The most that a slope can rise or fall for each pixel across. */
};

/* Moves a box along a straight line until a solid tile or a platform stops it, and slides it on
 * along that tile. No speed takes it through a tile, but it can leave those that it starts in.
 * The box walks up the slopes of tiles that have shapes. While dy is positive, it also keeps to the
 * ground on the way down them. */
kvga_sweep kvga_layer_sweep(const kvga_layer *layer, kvga_rect box, int dx, int dy);

KVGA_END_API

#endif
