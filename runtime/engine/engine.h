/* The engine's state. */
#pragma once

#include <kmsvga/collide.h>
#include <kmsvga/engine.h>

#include "base/array.h"
#include "base/core.h"
#include "runtime/engine/space.h"

struct kvga_engine {
    kvga_scene scene;
    /* For kvga_engine_find_pairs, and kept so that a steady frame allocates nothing. */
    KV_ARRAY(struct kv_body) bodies;
    KV_ARRAY(int) buckets;
    KV_ARRAY(kvga_pair) pairs;
};

void kv_scene_draw(const kvga_scene *scene, const kvga_surface *target, kvga_raster raster);
