#include "tools/bench/art/art.h"

#include <stdio.h>

#include "base/bytes.h"
#include "base/hash.h"
#include "tools/bench/workload.h"

extern const kv_bytes art_sprites_file, art_scenery_file;

enum {
    GUTTER = 255, /* The colour between the sprites of sprites.pcx, whose own key is 0. */
    DEEPEST_CUT = 8,
};

static kvga_surface cast[ART_MAX_SPRITES];
static int cast_count;
static const kvga_font *chosen_font = &kvga_font_8x16;
static uint64_t checksum;

static void add_to_checksum(const uint8_t *bytes, size_t size)
{
    checksum = checksum * 31 + kv_fnv1a(bytes, size);
}

uint64_t art_checksum(void)
{
    return checksum;
}

double art_coverage(const kvga_surface *sprite)
{
    int count = 0;
    for (int y = 0; y < sprite->h; y++)
        for (int x = 0; x < sprite->w; x++)
            count += kvga_surface_row(sprite, y)[x] != sprite->key;
    return (double)count / sprite->w / sprite->h;
}

/* Rows, or else columns, from `first` up to `end`. */
static kvga_surface lines_of(const kvga_surface *piece, bool rows, int first, int end)
{
    kvga_rect across = { 0, first, piece->w, end - first };
    kvga_rect down = { first, 0, end - first, piece->h };
    return kvga_surface_view(piece, rows ? across : down);
}

static bool line_is_clear(const kvga_surface *piece, bool rows, int at)
{
    kvga_surface line = lines_of(piece, rows, at, at + 1);
    return art_coverage(&line) == 0;
}

static kvga_surface trim_lines(const kvga_surface *sprite, bool rows)
{
    int first = 0, end = rows ? sprite->h : sprite->w;
    while (line_is_clear(sprite, rows, first))
        first++;
    while (line_is_clear(sprite, rows, end - 1))
        end--;
    return lines_of(sprite, rows, first, end);
}

kvga_surface art_trim(const kvga_surface *sprite)
{
    kvga_surface band = trim_lines(sprite, true);
    return trim_lines(&band, false);
}

static void add_sprite(kvga_surface sprite)
{
    if (cast_count < ART_MAX_SPRITES && art_coverage(&sprite) > 0)
        cast[cast_count++] = sprite;
}

/* Cuts between rows, then each band between columns, and so on by turns. */
static void cut(const kvga_surface *piece, int depth)
{
    bool rows = depth % 2 == 0;
    int length = rows ? piece->h : piece->w;
    for (int first = 0, end = 0; end <= length; end++) {
        if (end < length && !line_is_clear(piece, rows, end))
            continue;
        kvga_surface part = lines_of(piece, rows, first, end);
        if (depth == DEEPEST_CUT || (depth > 0 && end - first == length))
            add_sprite(part);
        else if (first < end)
            cut(&part, depth + 1);
        first = end + 1;
    }
}

static bool describe_cast(kvga_error *error)
{
    if (cast_count == 0)
        return kv_fail(error, KVGA_ERROR_FORMAT, "it is all one colour, so it has no sprites");
    int widest = 0, tallest = 0;
    double coverage = 0;
    for (int n = 0; n < cast_count; n++) {
        widest = kv_max(widest, cast[n].w);
        tallest = kv_max(tallest, cast[n].h);
        coverage += art_coverage(&cast[n]) / cast_count;
    }
    if (kv_max(widest, tallest) > ART_MAX_SIZE)
        return kv_fail(error, KVGA_ERROR_LIMIT, "a sprite is over %d pixels; cut it with --grid",
                       ART_MAX_SIZE);
    fprintf(stderr, "Sprites: %s%d, of up to %dx%d, and %.0f%% opaque on colour %d\n",
            cast_count == ART_MAX_SPRITES ? "the first " : "", cast_count, widest, tallest,
            100 * coverage, cast[0].key);
    return true;
}

bool art_use_sprites(const kvga_asset *asset, bool is_sheet, kvga_error *error)
{
    if (asset->kind != KVGA_ASSET_PICTURES)
        return kv_fail(error, KVGA_ERROR_FORMAT, "it holds no pictures");

    /* A file that names no clear colour has its background in the corner. */
    bool opaque = !memchr(asset->pixels, asset->pictures->key, asset->pixel_count);
    for (int i = 0; i < asset->count; i++) {
        kvga_surface picture = asset->pictures[i];
        picture.key = opaque ? asset->pixels[0] : picture.key;
        if (is_sheet)
            cut(&picture, 0);
        else
            add_sprite(picture);
    }
    return describe_cast(error);
}

bool art_use_font(const kvga_asset *asset, kvga_error *error)
{
    if (asset->kind != KVGA_ASSET_FONT)
        return kv_fail(error, KVGA_ERROR_FORMAT, "it is not a font");
    if (asset->font.w > PAGE_W / 2 || asset->font.h > PAGE_H)
        return kv_fail(error, KVGA_ERROR_LIMIT, "its glyphs are over %dx%d", PAGE_W / 2, PAGE_H);
    chosen_font = &asset->font;
    return true;
}

static kvga_surface decode(kv_bytes file)
{
    kvga_asset *asset = kvga_asset_decode(file.data, file.size, NULL, NULL);
    require(asset, "the art");
    return asset->pictures[0];
}

static void cut_games_sheet(void)
{
    kvga_surface sheet = decode(art_sprites_file);
    sheet.key = GUTTER;
    cut(&sheet, 0);
    for (int n = 0; n < cast_count; n++)
        cast[n].key = 0;
}

/* Some libraries have no key but 0, so that colour makes way. */
static kvga_surface packed_copy(const kvga_surface *sprite)
{
    kvga_surface copy = blank_surface(sprite->w, sprite->h);
    kvga_blit(&copy, 0, 0, sprite, KVGA_BLIT_COPY);
    copy.key = sprite->key;
    for (int i = 0; copy.key && i < copy.w * copy.h; i++)
        if (copy.pixels[i] == 0)
            copy.pixels[i] = copy.key == 1 ? 2 : 1;
    add_to_checksum(copy.pixels, (size_t)copy.w * copy.h);
    return copy;
}

sprite_set art_sprites(void)
{
    if (cast_count == 0)
        cut_games_sheet();
    sprite_set set = { workload_allocate(cast_count * sizeof *set.sprites), cast_count };
    for (int n = 0; n < set.count; n++)
        set.sprites[n] = packed_copy(&cast[n]);
    return set;
}

kvga_surface art_scenery(int layer)
{
    kvga_surface both = decode(art_scenery_file);
    kvga_surface half = lines_of(&both, true, layer * SCENERY_H, (layer + 1) * SCENERY_H);
    return packed_copy(&half);
}

const kvga_font *art_font(void)
{
    const kvga_font *font = chosen_font;
    add_to_checksum(font->bits, (size_t)font->count * font->h * ((font->w + 7) / 8));
    return font;
}
