/* Drawing a frame's cels on one picture, as Aseprite does when it exports. */
#include <stdlib.h>

#include "runtime/formats/read/aseprite/sprite.h"
#include "runtime/formats/read/inflate.h"

enum { MAX_PIXELS_DRAWN = 1 << 29, FULL = UINT8_MAX };

typedef struct frame_painter {
    kv_ase_sprite *sprite;
    const kvga_surface *picture; /* An indexed sprite is drawn here. */
    const kv_ase_cel *next, *end;
    kv_buffer unpacked;
    kvga_error *error;
} frame_painter;

/* Pixels in the file's own form, and how to draw them. */
typedef struct cel_piece {
    const uint8_t *pixels;
    kvga_rect area;
    bool mirror_x, mirror_y, transpose;
    const kv_ase_layer *layer;
    int opacity;
} cel_piece;

static bool spend(frame_painter *painter, int64_t pixels)
{
    painter->sprite->pixels_drawn += pixels;
    return painter->sprite->pixels_drawn <= MAX_PIXELS_DRAWN ||
           kv_fail(painter->error, KVGA_ERROR_LIMIT,
                   "its cels have more than the limit of %d pixels between them", MAX_PIXELS_DRAWN);
}

static kvga_argb composite(kvga_argb over, kvga_argb under, kv_mode mode, int opacity)
{
    int alpha = kv_level_product((int)(over >> 24), opacity), under_alpha = (int)(under >> 24);
    kvga_rgb color = over & ~KV_OPAQUE;
    if (mode != KV_MODE_NORMAL) {
        /* The mode fades out where what lies beneath is clear. */
        int strength = under_alpha +
                       kv_level_product(FULL - under_alpha, kv_level_product(under_alpha, alpha));
        color = kvga_rgb_mix(color, kv_mode_combine(mode, color, under),
                             strength * KVGA_FIXED_ONE / FULL);
    }
    return kv_argb_over((kvga_argb)alpha << 24 | color, under);
}

static const uint8_t *pixel_of(const cel_piece *piece, int x, int y, size_t pixel_size)
{
    x = piece->mirror_x ? piece->area.w - 1 - x : x;
    y = piece->mirror_y ? piece->area.h - 1 - y : y;
    size_t w = piece->area.w;
    return piece->pixels + (piece->transpose ? x * w + y : y * w + x) * pixel_size;
}

static kvga_argb color_of(const uint8_t *pixel, int pixel_size)
{
    if (pixel_size == KV_ASE_RGBA)
        return kv_argb_of_rgba_bytes(kv_le32(pixel));
    return (kvga_argb)pixel[1] << 24 | kvga_rgb_from_8bit(pixel[0], pixel[0], pixel[0]);
}

/* Indices cannot mix, so with no `canvas` a layer's mode and opacity play no part. */
static void draw_piece(const frame_painter *painter, kvga_argb *canvas, const cel_piece *piece)
{
    const kv_ase_sprite *sprite = painter->sprite;
    const kvga_surface *picture = painter->picture;
    kvga_rect seen = kvga_rect_intersect(piece->area, (kvga_rect){ 0, 0, picture->w, picture->h });
    for (int y = seen.y; y < seen.y + seen.h; y++) {
        for (int x = seen.x; x < seen.x + seen.w; x++) {
            const uint8_t *pixel =
                pixel_of(piece, x - piece->area.x, y - piece->area.y, sprite->pixel_size);
            size_t at = (size_t)y * picture->w + x;
            if (canvas)
                canvas[at] = composite(color_of(pixel, sprite->pixel_size), canvas[at],
                                       piece->layer->mode, piece->opacity);
            else if (*pixel != sprite->clear_index)
                picture->pixels[at] = *pixel;
        }
    }
}

static bool unpack(frame_painter *painter, kv_buffer *out, kv_bytes packed, int64_t size)
{
    if (size > KVGA_ASSET_MAX_DECODED)
        return kv_fail(painter->error, KVGA_ERROR_LIMIT,
                       "a cel or a tileset is larger than the limit of %d bytes",
                       KVGA_ASSET_MAX_DECODED);
    out->size = 0;
    if (!kv_inflate_whole(packed, (size_t)size, out, painter->error))
        return false;
    return out->size == (size_t)size || kv_fail_truncated(painter->error, "pixels");
}

static const kv_ase_tileset *open_tileset(frame_painter *painter, uint32_t id)
{
    kv_ase_sprite *sprite = painter->sprite;
    for (size_t i = 0; i < sprite->tilesets.count; i++) {
        kv_ase_tileset *set = &sprite->tilesets.items[i];
        if (set->id != id || set->packed.size == 0)
            continue;
        if (set->pixels.size > 0)
            return set;
        if (!kv_check_picture_size(set->w, set->h, painter->error))
            return NULL;
        int64_t size = (int64_t)set->w * set->h * set->count * sprite->pixel_size;
        bool ok = spend(painter, size) && unpack(painter, &set->pixels, set->packed, size);
        return ok ? set : NULL;
    }
    kv_error_set(painter->error, KVGA_ERROR_UNSUPPORTED, "a layer's tileset is not in this file");
    return NULL;
}

static bool draw_tiles(frame_painter *painter, kvga_argb *canvas, const kv_ase_cel *cel,
                       cel_piece piece)
{
    const kv_ase_tileset *set = open_tileset(painter, piece.layer->tileset_id);
    int64_t cells = (int64_t)cel->area.w * cel->area.h;
    if (!set || !spend(painter, cells * set->w * set->h) ||
        !unpack(painter, &painter->unpacked, cel->data, cells * (int)sizeof(uint32_t)))
        return false;

    size_t tile_size = (size_t)set->w * set->h * painter->sprite->pixel_size;
    for (int i = 0; i < cells; i++) {
        uint32_t word = kv_le32(painter->unpacked.data + i * sizeof word);
        uint32_t tile = word & cel->tile_bits;
        if (tile >= set->count)
            continue;
        piece.pixels = set->pixels.data + tile * tile_size;
        piece.area = (kvga_rect){ cel->area.x + i % cel->area.w * set->w,
                                  cel->area.y + i / cel->area.w * set->h, set->w, set->h };
        piece.mirror_x = word & cel->mirror_x_bit;
        piece.mirror_y = word & cel->mirror_y_bit;
        piece.transpose = word & cel->transpose_bit && set->w == set->h;
        draw_piece(painter, canvas, &piece);
    }
    return true;
}

static bool draw_cel(frame_painter *painter, kvga_argb *canvas, const kv_ase_cel *cel)
{
    const kv_ase_layer *layer = &painter->sprite->layers.items[cel->layer];
    cel_piece piece = { cel->data.data, cel->area, .layer = layer,
                        .opacity = kv_level_product(cel->opacity, layer->opacity) };
    int64_t pixels = (int64_t)cel->area.w * cel->area.h;
    int64_t size = pixels * painter->sprite->pixel_size;
    if (pixels == 0)
        return true;
    if (cel->kind == KV_ASE_TILES)
        return draw_tiles(painter, canvas, cel, piece);
    if (!spend(painter, pixels))
        return false;
    if (cel->kind == KV_ASE_PACKED) {
        if (!unpack(painter, &painter->unpacked, cel->data, size))
            return false;
        piece.pixels = painter->unpacked.data;
    } else if ((int64_t)cel->data.size < size) {
        return kv_fail_truncated(painter->error, "pixels");
    }
    draw_piece(painter, canvas, &piece);
    return true;
}

/* What holds a layer directly inside `group`: itself or a group. KV_ASE_NO_GROUP if it is outside.
 */
static int member_of(const kv_ase_sprite *sprite, int group, int layer)
{
    while (layer != KV_ASE_NO_GROUP && sprite->layers.items[layer].group != group)
        layer = sprite->layers.items[layer].group;
    return layer;
}

static bool draw_members(frame_painter *painter, kvga_argb *canvas, int group);

static bool draw_apart(frame_painter *painter, kvga_argb *canvas, int group)
{
    size_t count = (size_t)painter->picture->w * painter->picture->h;
    if (!spend(painter, (int64_t)(count * sizeof *canvas)))
        return false;
    kvga_argb *apart = kv_allocate(count, sizeof *apart, painter->error);
    bool ok = apart && draw_members(painter, apart, group);
    const kv_ase_layer *layer = &painter->sprite->layers.items[group];
    for (size_t i = 0; ok && i < count; i++)
        canvas[i] = composite(apart[i], canvas[i], layer->mode, layer->opacity);
    free(apart);
    return ok;
}

/* Draws cels for as long as they lie in the group. */
static bool draw_members(frame_painter *painter, kvga_argb *canvas, int group)
{
    bool ok = true;
    while (ok && painter->next < painter->end) {
        int member = member_of(painter->sprite, group, painter->next->layer);
        if (member == KV_ASE_NO_GROUP)
            break;
        if (member == painter->next->layer || !canvas)
            ok = draw_cel(painter, canvas, painter->next++);
        else
            ok = draw_apart(painter, canvas, member);
    }
    return ok;
}

static int back_to_front(const void *a, const void *b)
{
    const kv_ase_cel *first = a, *second = b;
    int order = (first->layer + first->lift) - (second->layer + second->lift);
    return order ? order : first->lift - second->lift;
}

bool kv_ase_flatten(kv_ase_sprite *sprite, size_t first_cel, kvga_asset *asset, int frame,
                    kvga_error *error)
{
    const kvga_surface *picture = &asset->pictures[frame];
    kvga_argb *canvas = NULL;
    if (sprite->pixel_size == KV_ASE_INDEXED)
        memset(picture->pixels, sprite->clear_index, (size_t)picture->w * picture->h);
    else
        canvas = asset->true_colors + (picture->pixels - asset->pixels);

    size_t count = sprite->cels.count - first_cel;
    if (count == 0)
        return true;
    kv_ase_cel *cels = kv_allocate(count, sizeof *cels, error);
    if (!cels)
        return false;
    memcpy(cels, sprite->cels.items + first_cel, count * sizeof *cels);
    qsort(cels, count, sizeof *cels, back_to_front);

    frame_painter painter = { sprite, picture, cels, cels + count, .error = error };
    bool ok = draw_members(&painter, canvas, KV_ASE_NO_GROUP);
    free(painter.unpacked.data);
    free(cels);
    return ok;
}
