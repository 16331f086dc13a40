/* Where a sprite is and what it shows, for drawing and for collisions alike. */
#pragma once

#include <kmsvga/engine.h>

#include "runtime/draw/affine.h"

enum { KV_DEPTH_FRONT = 0 };

static inline int kv_sprite_depth(const kvga_sprite *sprite)
{
    bool is_depth = sprite->behind < KVGA_MAX_LAYERS || sprite->behind == KVGA_SPRITE_TOPMOST;
    return is_depth ? sprite->behind : KV_DEPTH_FRONT;
}

static inline kvga_blit_flags kv_sprite_mirrors(const kvga_sprite *sprite)
{
    return sprite->mirror_x * KVGA_BLIT_MIRROR_X | sprite->mirror_y * KVGA_BLIT_MIRROR_Y;
}

/* Whether it turns or scales. A pivot alone only moves a picture. */
static inline bool kv_transform_is_set(const kvga_transform *transform)
{
    return (transform->angle | ((transform->scale_x | transform->scale_y) & ~KVGA_FIXED_ONE)) != 0;
}

/* As kvga_sprite_box, but an empty one may be all zero. */
kvga_rect kv_sprite_box(const kvga_scene *scene, const kvga_sprite *sprite);

/* Draws the sprites of one depth, in the queue's order. */
void kv_sprites_draw(const kvga_scene *scene, int depth, const kv_canvas *canvas);
