#include "runtime/formats/tags.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "runtime/ticks.h"

/* With the tag of all the pictures. */
static int stored_count(const kvga_asset *asset)
{
    return asset->tag_count + (asset->whole != NULL);
}

static kvga_tag *stored_tag(const kvga_asset *asset, int index)
{
    return index < asset->tag_count ? &asset->tags[index] : asset->whole;
}

static bool add_whole(kvga_asset *asset, kvga_error *error)
{
    asset->whole = kv_allocate(1, sizeof *asset->whole, error);
    if (!asset->whole)
        return false;
    int *pictures = kv_allocate(asset->count, sizeof *pictures, error);
    if (!pictures)
        return false;
    for (int i = 0; i < asset->count; i++)
        pictures[i] = i;
    *asset->whole = (kvga_tag){ .pictures = pictures, .animation.count = asset->count };
    return true;
}

/* Each end is rounded, and not each length, so that the errors do not add up. */
static bool animate(kvga_tag *tag, const int *delays_ms, int tick_rate_mhz, kvga_error *error)
{
    kvga_animation *animation = &tag->animation;
    int *ticks = kv_allocate(animation->count, sizeof *ticks, error);
    animation->ticks_by_frame = ticks;
    animation->frames = kv_allocate(animation->count, sizeof *animation->frames, error);
    if (!ticks || !animation->frames)
        return false;
    int64_t end_ms = 0, end_ticks = 0;
    for (int i = 0; i < animation->count; i++) {
        end_ms += delays_ms[tag->pictures[i]];
        ticks[i] = kv_clamp(kv_ticks_in(end_ms, tick_rate_mhz) - end_ticks, 1, INT32_MAX);
        end_ticks += ticks[i];
    }
    return true;
}

bool kv_tags_animate(kvga_asset *asset, int tick_rate_mhz, kvga_error *error)
{
    if (!asset->delays_ms)
        return true;
    if (!add_whole(asset, error))
        return false;
    for (int i = 0; i < stored_count(asset); i++) {
        if (!animate(stored_tag(asset, i), asset->delays_ms, tick_rate_mhz, error))
            return false;
    }
    return true;
}

void kv_tags_refresh(kvga_asset *asset)
{
    for (int i = 0; i < stored_count(asset); i++) {
        const kvga_tag *tag = stored_tag(asset, i);
        kvga_surface *frames = (kvga_surface *)tag->animation.frames;
        for (int step = 0; frames && step < tag->animation.count; step++)
            frames[step] = asset->pictures[tag->pictures[step]];
    }
}

void kv_tags_free(kvga_asset *asset)
{
    for (int i = 0; i < stored_count(asset); i++) {
        const kvga_tag *tag = stored_tag(asset, i);
        free((void *)tag->name);
        free(tag->pictures);
        free((void *)tag->animation.frames);
        free((void *)tag->animation.ticks_by_frame);
    }
    free(asset->tags);
    free(asset->whole);
    for (int i = 0; i < asset->slice_count; i++)
        free((void *)asset->slices[i].name);
    free(asset->slices);
}

const kvga_animation *kvga_asset_animation(const kvga_asset *asset, const char *name)
{
    if (!name)
        return asset->whole ? &asset->whole->animation : NULL;
    for (int i = 0; i < asset->tag_count; i++) {
        if (strcmp(asset->tags[i].name, name) == 0)
            return &asset->tags[i].animation;
    }
    return NULL;
}

const kvga_slice *kvga_asset_slice(const kvga_asset *asset, const char *name, int picture)
{
    const kvga_slice *latest = NULL;
    for (int i = 0; i < asset->slice_count; i++) {
        const kvga_slice *slice = &asset->slices[i];
        bool is_later = !latest || slice->picture > latest->picture;
        if (slice->picture <= picture && is_later && strcmp(slice->name, name) == 0)
            latest = slice;
    }
    return latest && latest->area.w > 0 ? latest : NULL;
}
