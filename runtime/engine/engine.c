/* Composes the scene from the back to the front. */
#include "runtime/engine/engine.h"

#include <stdlib.h>

#include "base/error.h"
#include "runtime/engine/layer.h"
#include "runtime/engine/sprite.h"

kvga_engine *kvga_engine_create(kvga_error *error)
{
    return kv_allocate(1, sizeof(kvga_engine), error);
}

void kvga_engine_destroy(kvga_engine *engine)
{
    if (!engine)
        return;
    free(engine->bodies.items);
    free(engine->buckets.items);
    free(engine->pairs.items);
    free(engine);
}

kvga_scene *kvga_engine_scene(kvga_engine *engine)
{
    return &engine->scene;
}

/* Where there are sprites, besides the usual depth. */
typedef struct sprite_depths {
    uint64_t behind; /* A bit for each layer that has one just behind it. */
    bool topmost;
} sprite_depths;

static sprite_depths depths_in_use(const kvga_scene *scene)
{
    sprite_depths depths = { 0 };
#pragma GCC unroll 8
    for (int i = 0; i < scene->sprite_count; i++) {
        int behind = scene->sprites[i].behind;
        if (KV_LIKELY(behind == KV_DEPTH_FRONT))
            continue;
        if (behind < KVGA_MAX_LAYERS)
            depths.behind |= UINT64_C(1) << behind;
        depths.topmost |= behind == KVGA_SPRITE_TOPMOST;
    }
    return depths;
}

void kv_scene_draw(const kvga_scene *scene, const kvga_surface *target, kvga_raster raster)
{
    kv_canvas view = kv_canvas_of(target);
    kvga_rect whole = { 0, 0, target->w, target->h };
    if (!kv_canvas_narrow(&view, kv_rect_is_set(scene->viewport) ? scene->viewport : whole))
        return;
    if (scene->backdrop)
        kv_canvas_fill(&view, whole, scene->backdrop);

    sprite_depths depths = depths_in_use(scene);
    uint64_t with_front_tiles = 0;
    for (int i = 0; i < KVGA_MAX_LAYERS; i++) {
        const kvga_layer *layer = &scene->layers[i];
        if (depths.behind >> i & 1)
            kv_sprites_draw(scene, i, &view);
        if (!kv_layer_exists(layer) || layer->hidden)
            continue;
        kv_layer_draw(scene, i, KV_PLANE_USUAL, &view, raster);
        with_front_tiles |= (uint64_t)(layer->tileset->slots[KV_PLANE_FRONT] != NULL) << i;
    }
    kv_sprites_draw(scene, KV_DEPTH_FRONT, &view);
    for (int i = 0; with_front_tiles; i++, with_front_tiles >>= 1)
        if (with_front_tiles & 1)
            kv_layer_draw(scene, i, KV_PLANE_FRONT, &view, raster);
    if (depths.topmost)
        kv_sprites_draw(scene, KVGA_SPRITE_TOPMOST, &view);
}

void kvga_engine_draw(kvga_engine *engine, const kvga_surface *target, kvga_raster raster)
{
    kv_scene_draw(&engine->scene, target, raster);
}

void kvga_engine_tick(kvga_engine *engine)
{
    kvga_scene *scene = &engine->scene;
    scene->ticks++;
    for (int i = 0; i < scene->sprite_count; i++)
        if (scene->sprites[i].animation)
            scene->sprites[i].age++;
}
