/* What an artist marks for the game: tags, which name animations, and slices, which name areas. */
#include "runtime/formats/read/aseprite/sprite.h"

enum { MAX_SLICE_NAME = 255 }; /* Each of a slice's keys has a copy. */

static const char *copy_name(kv_bytes name, kvga_error *error)
{
    char *copy = kv_allocate(name.size + 1, 1, error);
    if (copy)
        memcpy(copy, name.data, name.size);
    return copy;
}

/* The pictures that a tag shows in turn. A pass that bounces leaves out the one that it turns on.
 */
static bool list_pictures(kvga_tag *tag, int *room, int first, int last, int direction, int passes,
                          kvga_error *error)
{
    enum { REVERSES = 1, BOUNCES = 2 };
    int span = last - first;
    bool bounces = direction & BOUNCES && span > 0;
    int period = bounces ? 2 * span : span + 1;
    int64_t count = passes == 0 ? period
                    : bounces   ? (int64_t)passes * span + 1
                                : (int64_t)passes * period;
    if (count > *room)
        return kv_fail(error, KVGA_ERROR_LIMIT, "its tags show more than the limit of %d pictures",
                       KVGA_ASSET_MAX_COUNT);
    *room -= (int)count;
    tag->pictures = kv_allocate((size_t)count, sizeof *tag->pictures, error);
    if (!tag->pictures)
        return false;
    for (int i = 0; i < count; i++) {
        int step = i % period <= span ? i % period : period - i % period;
        tag->pictures[i] = direction & REVERSES ? last - step : first + step;
    }
    tag->animation = (kvga_animation){ .count = (int)count, .once = passes > 0 };
    return true;
}

bool kv_ase_read_tags(kvga_asset *asset, kv_fields *chunk, kvga_error *error)
{
    int count = kv_take_u16(chunk);
    kv_take_bytes(chunk, 8);
    if (asset->tags || count == 0)
        return true;
    asset->tags = kv_allocate(count, sizeof *asset->tags, error);
    if (!asset->tags)
        return false;

    int room = KVGA_ASSET_MAX_COUNT;
    while (asset->tag_count < count && !chunk->ran_out) {
        /* A tag can outlast the frames that were deleted from under it. */
        int first = kv_clamp(kv_take_u16(chunk), 0, asset->count - 1);
        int last = kv_clamp(kv_take_u16(chunk), first, asset->count - 1);
        int direction = kv_take_u8(chunk);
        int passes = kv_take_u16(chunk);
        kv_take_bytes(chunk, 10);
        kvga_tag *tag = &asset->tags[asset->tag_count++];
        tag->name = copy_name(kv_ase_take_string(chunk), error);
        if (!tag->name || !list_pictures(tag, &room, first, last, direction, passes, error))
            return false;
    }
    return true;
}

static kvga_point take_point(kv_fields *in)
{
    int x = kv_take_s32(in);
    return (kvga_point){ x, kv_take_s32(in) };
}

static kvga_rect take_rect(kv_fields *in)
{
    kvga_point corner = take_point(in);
    kvga_point size = take_point(in);
    return (kvga_rect){ corner.x, corner.y, size.x, size.y };
}

bool kv_ase_read_slice(kvga_asset *asset, size_t *capacity, kv_fields *chunk, kvga_error *error)
{
    enum { HAS_CENTER = 1, HAS_PIVOT = 2 };
    uint32_t keys = kv_take_u32(chunk);
    uint32_t flags = kv_take_u32(chunk);
    kv_take_bytes(chunk, 4);
    kv_bytes name = kv_ase_take_string(chunk);
    if (keys > (uint32_t)(KVGA_ASSET_MAX_COUNT - asset->slice_count) || name.size > MAX_SLICE_NAME)
        return kv_fail(error, KVGA_ERROR_LIMIT,
                       "it is past the limit of %d slices, with names of %d bytes",
                       KVGA_ASSET_MAX_COUNT, MAX_SLICE_NAME);
    size_t total = asset->slice_count + keys;
    if (total > *capacity && !kv_array_grow(&asset->slices, capacity, total, sizeof(kvga_slice)))
        return kv_fail_memory(error);

    for (; keys > 0 && !chunk->ran_out; keys--) {
        kvga_slice slice = { .picture = kv_clamp(kv_take_u32(chunk), 0, asset->count) };
        slice.area = take_rect(chunk);
        if (flags & HAS_CENTER)
            slice.center = take_rect(chunk);
        if (flags & HAS_PIVOT)
            slice.pivot = take_point(chunk);
        slice.name = copy_name(name, error);
        if (!slice.name)
            return false;
        asset->slices[asset->slice_count++] = slice;
    }
    return true;
}
