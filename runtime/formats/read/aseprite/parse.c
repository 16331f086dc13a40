/* The chunks of an Aseprite file. */
#include <stdlib.h>

#include "runtime/formats/read/aseprite/sprite.h"

enum { MAGIC = 0xa5e0, MAX_LAYERS = 4096, MAX_NESTING = 64, MAX_CELS = 1 << 20 };
enum { LAYERS_HAVE_OPACITY = 1, GROUPS_HAVE_OPACITY = 2 };
enum {
    OLD_PALETTE_8BIT = 0x0004,
    OLD_PALETTE_6BIT = 0x0011,
    LAYER = 0x2004,
    CEL = 0x2005,
    TAGS = 0x2018,
    PALETTE = 0x2019,
    SLICE = 0x2022,
    TILESET = 0x2023,
};

typedef struct sprite_reader {
    kv_ase_sprite sprite;
    kvga_asset *asset;
    kvga_error *error;
    uint32_t flags;
    int frame;
    size_t first_cel; /* Of this frame. */
    size_t slice_capacity;
    bool has_new_palette;

    /* What a layer inherits at each depth. */
    struct nesting {
        bool is_hidden;
        int group;
    } nesting[MAX_NESTING + 1];
    int deepest;
} sprite_reader;

static bool read_layer(sprite_reader *reader, kv_fields *in)
{
    enum { VISIBLE = 1, BACKGROUND = 8, REFERENCE = 64, GROUP = 1, TILEMAP = 2 };
    static const kv_mode modes[] = {
        KV_MODE_NORMAL,     KV_MODE_MULTIPLY,   KV_MODE_SCREEN,      KV_MODE_OVERLAY,
        KV_MODE_DARKEN,     KV_MODE_LIGHTEN,    KV_MODE_COLOR_DODGE, KV_MODE_COLOR_BURN,
        KV_MODE_HARD_LIGHT, KV_MODE_SOFT_LIGHT, KV_MODE_DIFFERENCE,  KV_MODE_EXCLUSION,
        KV_MODE_HUE,        KV_MODE_SATURATION, KV_MODE_COLOR,       KV_MODE_LUMINOSITY,
        KV_MODE_ADD,        KV_MODE_SUBTRACT,   KV_MODE_DIVIDE,
    };
    int flags = kv_take_u16(in);
    int type = kv_take_u16(in);
    int depth = kv_take_u16(in);
    kv_take_bytes(in, 4);
    size_t mode = kv_take_u16(in);
    uint8_t opacity = kv_take_u8(in);
    kv_take_bytes(in, 3);
    kv_ase_take_string(in);

    int number = (int)reader->sprite.layers.count;
    if (number == MAX_LAYERS || depth >= MAX_NESTING)
        return kv_fail(reader->error, KVGA_ERROR_LIMIT,
                       "it is past the limit of %d layers, in groups %d deep", MAX_LAYERS,
                       MAX_NESTING);
    if (depth > reader->deepest)
        return kv_fail_format(reader->error, "layer %d is in a group that is missing", number + 1);
    if (mode >= KV_COUNT(modes))
        return kv_fail(reader->error, KVGA_ERROR_UNSUPPORTED,
                       "layer %d has blend mode %zu, which is not known", number + 1, mode);

    struct nesting outer = reader->nesting[depth];
    kv_ase_layer layer = {
        .shows = !outer.is_hidden && flags & VISIBLE && !(flags & REFERENCE),
        .is_background = flags & BACKGROUND,
        .mode = modes[mode],
        .opacity = reader->flags & LAYERS_HAVE_OPACITY ? opacity : UINT8_MAX,
        .group = outer.group,
    };
    if (type == TILEMAP)
        layer.tileset_id = kv_take_u32(in);
    bool is_drawn_apart = reader->flags & GROUPS_HAVE_OPACITY &&
                          (layer.mode != KV_MODE_NORMAL || layer.opacity < UINT8_MAX);
    reader->deepest = depth + (type == GROUP);
    reader->nesting[depth + 1] =
        (struct nesting){ !layer.shows, is_drawn_apart ? number : outer.group };
    return kv_array_add(&reader->sprite.layers, layer) || kv_fail_memory(reader->error);
}

static int by_frame_and_layer(const void *a, const void *b)
{
    const kv_ase_cel *first = a, *second = b;
    if (first->frame != second->frame)
        return first->frame - second->frame;
    return first->layer - second->layer;
}

/* A linked cel shares its pixels, place and opacity with one of an earlier frame. */
static bool follow_link(const sprite_reader *reader, kv_ase_cel *cel, int frame)
{
    const kv_ase_cel key = { frame, cel->layer }, *original = NULL;
    if (reader->first_cel > 0)
        original = bsearch(&key, reader->sprite.cels.items, reader->first_cel, sizeof key,
                           by_frame_and_layer);
    if (!original)
        return kv_fail_format(reader->error, "a cel is linked to one that is missing");
    int lift = cel->lift;
    *cel = *original;
    cel->frame = reader->frame;
    cel->lift = lift;
    return true;
}

static bool read_tile_bits(const sprite_reader *reader, kv_ase_cel *cel, kv_fields *in)
{
    int bits = kv_take_u16(in);
    cel->tile_bits = kv_take_u32(in);
    cel->mirror_x_bit = kv_take_u32(in);
    cel->mirror_y_bit = kv_take_u32(in);
    cel->transpose_bit = kv_take_u32(in);
    kv_take_bytes(in, 10);
    return bits == 32 || in->ran_out ||
           kv_fail(reader->error, KVGA_ERROR_UNSUPPORTED, "a tile map has %d bits a tile", bits);
}

static bool read_cel(sprite_reader *reader, kv_fields *in)
{
    kv_ase_sprite *sprite = &reader->sprite;
    kv_ase_cel cel = { reader->frame, kv_take_u16(in) };
    cel.area.x = kv_take_s16(in);
    cel.area.y = kv_take_s16(in);
    cel.opacity = kv_take_u8(in);
    cel.kind = kv_take_u16(in);
    cel.lift = kv_take_s16(in);
    kv_take_bytes(in, 5);
    if ((size_t)cel.layer >= sprite->layers.count)
        return kv_fail_format(reader->error, "a cel is on a layer that is missing");
    if (cel.kind > KV_ASE_TILES)
        return kv_fail(reader->error, KVGA_ERROR_UNSUPPORTED,
                       "a cel is of type %u, which is not known", (unsigned)cel.kind);
    if (!sprite->layers.items[cel.layer].shows)
        return true;
    if (sprite->cels.count == MAX_CELS)
        return kv_fail(reader->error, KVGA_ERROR_LIMIT, "more than the limit of %d cels", MAX_CELS);

    if (cel.kind == KV_ASE_LINKED) {
        if (!follow_link(reader, &cel, kv_take_u16(in)))
            return false;
    } else {
        cel.area.w = kv_take_u16(in);
        cel.area.h = kv_take_u16(in);
        if (cel.kind == KV_ASE_TILES && !read_tile_bits(reader, &cel, in))
            return false;
        cel.data = in->rest;
    }
    return kv_array_add(&sprite->cels, cel) || kv_fail_memory(reader->error);
}

static bool read_tileset(sprite_reader *reader, kv_fields *in)
{
    enum { NAMES_A_FILE = 1, HAS_TILES = 2 };
    kv_ase_tileset tileset = { .id = kv_take_u32(in) };
    uint32_t flags = kv_take_u32(in);
    tileset.count = kv_take_u32(in);
    tileset.w = kv_take_u16(in);
    tileset.h = kv_take_u16(in);
    kv_take_bytes(in, 16);
    kv_ase_take_string(in);
    if (flags & NAMES_A_FILE)
        kv_take_bytes(in, 8);
    if (flags & HAS_TILES)
        tileset.packed = kv_take_bytes(in, kv_take_u32(in));
    if (reader->sprite.tilesets.count == MAX_LAYERS)
        return kv_fail(reader->error, KVGA_ERROR_LIMIT, "more than the limit of %d tilesets",
                       MAX_LAYERS);
    return kv_array_add(&reader->sprite.tilesets, tileset) || kv_fail_memory(reader->error);
}

static void read_palette(kv_flic_palette *palette, kv_fields *in)
{
    enum { HAS_NAME = 1 };
    palette->count = kv_clamp(kv_take_u32(in), 0, KVGA_COLORS);
    uint32_t first = kv_take_u32(in);
    uint32_t last = kv_take_u32(in);
    kv_take_bytes(in, 8);
    for (uint32_t entry = first; entry <= last && entry < KVGA_COLORS; entry++) {
        int flags = kv_take_u16(in);
        palette->colors[entry] = kv_argb_of_rgba_bytes(kv_take_u32(in));
        if (flags & HAS_NAME)
            kv_ase_take_string(in);
    }
}

static bool read_chunk(sprite_reader *reader, int type, kv_fields *in)
{
    switch (type) {
    case OLD_PALETTE_8BIT:
    case OLD_PALETTE_6BIT:
        /* Beside a new chunk, this is a copy without alphas, for old programs. */
        if (!reader->has_new_palette)
            kv_flic_change_colors(&reader->sprite.palette, in,
                                  type == OLD_PALETTE_8BIT ? kvga_rgb_from_8bit
                                                           : kvga_rgb_from_6bit);
        return true;
    case PALETTE:
        reader->has_new_palette = true;
        read_palette(&reader->sprite.palette, in);
        return true;
    case LAYER:
        return read_layer(reader, in);
    case CEL:
        return read_cel(reader, in);
    case TILESET:
        return read_tileset(reader, in);
    case TAGS:
        return kv_ase_read_tags(reader->asset, in, reader->error);
    case SLICE:
        return kv_ase_read_slice(reader->asset, &reader->slice_capacity, in, reader->error);
    default:
        return true;
    }
}

static bool read_chunks(sprite_reader *reader, kv_fields *frame)
{
    uint32_t old_count = kv_take_u16(frame);
    int delay_ms = kv_take_u16(frame);
    kv_take_bytes(frame, 2);
    uint32_t count = kv_take_u32(frame);
    if (delay_ms > 0)
        reader->asset->delays_ms[reader->frame] = delay_ms;

    reader->has_new_palette = false;
    for (count = count ? count : old_count; count > 0 && !frame->ran_out; count--) {
        kv_flic_chunk chunk = kv_flic_take_chunk(frame);
        if (!read_chunk(reader, chunk.type, &chunk.fields))
            return false;
        frame->ran_out |= chunk.fields.ran_out;
    }
    return !frame->ran_out || kv_fail_truncated(reader->error, "chunks");
}

/* On a background layer, the clear index is a colour like any other. */
static bool color_indices(sprite_reader *reader)
{
    const kv_ase_sprite *sprite = &reader->sprite;
    const kv_ase_layer *lowest = sprite->layers.items;
    kv_flic_palette palette = sprite->palette;
    if (lowest && lowest->shows && lowest->is_background)
        palette.colors[sprite->clear_index] |= KV_OPAQUE;
    else
        palette.colors[sprite->clear_index] &= ~KV_OPAQUE;
    return kv_flic_color_picture(reader->asset, reader->frame, &palette, reader->error);
}

static bool read_frame(sprite_reader *reader, kv_fields *file)
{
    kv_ase_sprite *sprite = &reader->sprite;
    bool is_whole = kv_take_u32(&(kv_fields){ file->rest }) <= file->rest.size;
    kv_flic_chunk frame = kv_flic_take_chunk(file);
    if (file->ran_out || !is_whole)
        return kv_fail_truncated(reader->error, "chunks");
    if (frame.type != KV_FLIC_FRAME)
        return kv_fail_format(reader->error, "its header is damaged");

    size_t first = reader->first_cel = sprite->cels.count;
    if (!read_chunks(reader, &frame.fields))
        return false;
    if (sprite->cels.count > first)
        qsort(sprite->cels.items + first, sprite->cels.count - first, sizeof(kv_ase_cel),
              by_frame_and_layer);
    if (!kv_ase_flatten(sprite, first, reader->asset, reader->frame, reader->error))
        return false;
    return sprite->pixel_size != KV_ASE_INDEXED || color_indices(reader);
}

static bool read_header(sprite_reader *reader, kv_bytes file)
{
    enum { USUAL_DELAY_MS = 100 };
    kv_fields header = { kv_bytes_after(file, KV_FLIC_CHUNK_HEADER_SIZE) };
    int count = kv_take_u16(&header);
    int w = kv_take_u16(&header);
    int h = kv_take_u16(&header);
    int depth = kv_take_u16(&header);
    reader->flags = kv_take_u32(&header);
    int delay_ms = kv_take_u16(&header);
    kv_take_bytes(&header, 8);
    reader->sprite.clear_index = kv_take_u8(&header);
    reader->sprite.pixel_size = depth / 8;
    if (depth != 8 && depth != 16 && depth != 32)
        return kv_fail_format(reader->error, "an Aseprite file cannot have %d bits a pixel", depth);
    if (!kv_asset_add_frames(reader->asset, count, w, h, depth == 8 ? KV_INDEXED : KV_TRUE_COLOR,
                             reader->error))
        return false;
    for (int i = 0; i < count; i++)
        reader->asset->delays_ms[i] = delay_ms ? delay_ms : USUAL_DELAY_MS;
    for (int i = 0; i < KVGA_COLORS; i++)
        reader->sprite.palette.colors[i] = KV_OPAQUE;
    return true;
}

static bool read_sprite(sprite_reader *reader, kv_bytes file)
{
    if (!kv_aseprite_detect(file))
        return kv_fail_format(reader->error, "not an Aseprite file");
    if (file.size < KV_FLIC_HEADER_SIZE)
        return kv_fail_truncated(reader->error, "header");
    if (!read_header(reader, file))
        return false;
    kv_fields frames = { kv_bytes_after(file, KV_FLIC_HEADER_SIZE) };
    for (; reader->frame < reader->asset->count; reader->frame++) {
        if (!read_frame(reader, &frames))
            return kv_fail_in(reader->error, "frame %d", reader->frame + 1);
    }
    return true;
}

kvga_file_format kv_aseprite_detect(kv_bytes file)
{
    return kv_flic_magic(file) == MAGIC ? KVGA_FILE_ASEPRITE : KVGA_FILE_AUTO;
}

bool kv_aseprite_decode(kvga_asset *asset, kv_bytes file, kvga_error *error)
{
    sprite_reader reader = { .asset = asset, .error = error, .nesting[0].group = KV_ASE_NO_GROUP };
    bool ok = read_sprite(&reader, file);
    for (size_t i = 0; i < reader.sprite.tilesets.count; i++)
        free(reader.sprite.tilesets.items[i].pixels.data);
    free(reader.sprite.tilesets.items);
    free(reader.sprite.layers.items);
    free(reader.sprite.cels.items);
    return ok;
}
