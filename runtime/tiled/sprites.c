/* Prepares the pictures that a game is likely to show as sprites. */
#include "runtime/tiled/loader.h"

static void release_prepared(void *prepared)
{
    kvga_surface_destroy(prepared);
}

/* Prepared copies, or the pictures themselves if none of those would gain or memory is short. */
static const kvga_surface *quickest(kv_loader *l, const kvga_surface *pictures, int count,
                                    int64_t *budget)
{
    int64_t pixels = 0;
    for (int i = 0; i < count; i++)
        pixels += (int64_t)pictures[i].w * pictures[i].h;
    if (pixels == 0 || pixels > *budget)
        return pictures;
    *budget -= pixels;

    kvga_surface *copies = kvga_surface_prepare(pictures, count, NULL);
    for (int i = 0; copies && i < count; i++)
        if (copies[i].prepared)
            return kv_own(l, &l->kept, copies, release_prepared) ? copies : pictures;
    kvga_surface_destroy(copies);
    return pictures;
}

bool kv_prepare_sprites(kv_loader *l)
{
    int64_t budget = 1 << 20; /* Pixels. It bounds the time and the memory that this takes. */
    for (int number = 1; number < l->map->tile_count && !l->failed; number++) {
        kvga_map_tile *tile = &l->tiles[number];
        const kv_set *set = kv_set_of(l, tile->gid);
        kvga_animation *animation = &tile->animation;
        if (!set || set->in_layers)
            continue;
        if (animation->count > 0)
            animation->frames = quickest(l, animation->frames, animation->count, &budget);
        else if (*tile->type)
            tile->image = *quickest(l, &tile->image, 1, &budget);
    }
    return !l->failed;
}
