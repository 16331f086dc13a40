#include "runtime/formats/write/losses.h"

#include "runtime/formats/format.h"
#include "runtime/formats/write/encoder.h"

#define warn(logger, ...) kv_log(logger, KVGA_LOG_WARNING, __VA_ARGS__)

static uint8_t alpha_when_written(kvga_argb color, kvga_file_format format)
{
    if (format == KVGA_FILE_PNG)
        return (uint8_t)(color >> 24);
    bool has_key =
        format == KVGA_FILE_GIF || format == KVGA_FILE_C_HEADER || kv_is_dos_sprite(format);
    return has_key && kv_is_clear(color) ? 0 : 255;
}

static void compare_pixels(const kvga_asset *original, const kvga_asset *written,
                           kvga_file_format format, const kvga_logger *logger)
{
    size_t recolored = 0, changed_alpha = 0;
    for (size_t i = 0; i < original->pixel_count; i++) {
        kvga_argb before = kvga_asset_color(original, i);
        kvga_argb after = kv_entry_color(written, written->pixels[i]);
        recolored += !kv_is_clear(after) && ((before ^ after) & ~KV_OPAQUE) != 0;
        changed_alpha += before >> 24 != alpha_when_written(after, format);
    }
    if (recolored > 0 && original->color_count > 0)
        warn(logger, "colours are lost: %zu of %zu pixels get the nearest of %d colours", recolored,
             original->pixel_count, written->color_count);
    /* Bare indices that are as they were still show which pixels are clear. */
    bool keeps_indices =
        !original->true_colors && (original->color_count == 0 || format == KVGA_FILE_RAW);
    if (changed_alpha > 0 && !keeps_indices && !kv_is_written_palette(format))
        warn(logger, "alpha is lost: %zu of %zu pixels become solid or wholly clear", changed_alpha,
             original->pixel_count);
}

static void check_palette(const kvga_asset *asset, kvga_file_format format,
                          const kvga_logger *logger)
{
    int rounded = 0, unsolid = 0, clear = 0;
    for (int i = 0; i < asset->color_count; i++) {
        kvga_channels levels = kvga_rgb_to_6bit(asset->palette.colors[i]);
        rounded +=
            kvga_rgb_from_6bit(levels.red, levels.green, levels.blue) != asset->palette.colors[i];
        unsolid += asset->transparency[i] != 0;
        clear += asset->transparency[i] == KV_CLEAR_ENTRY;
    }
    if (rounded > 0 && kv_has_six_bit_colors(format))
        warn(logger, "colours are lost: %d of %d are rounded to six bits", rounded,
             asset->color_count);
    int kept = format == KVGA_FILE_PALETTE_ACT && clear > 0;
    if (unsolid > kept && asset->kind == KVGA_ASSET_PALETTE && format != KVGA_FILE_PNG)
        warn(logger, "alpha is lost: %d of %d colours are not solid", unsolid, asset->color_count);
}

void kv_log_losses(const kvga_asset *original, const kvga_asset *written, kvga_file_format format,
                   const kvga_logger *logger)
{
    check_palette(written, format, logger);
    if (original->kind == KVGA_ASSET_FONT && original->font.codes && format != KVGA_FILE_C_HEADER)
        warn(logger, "the font's Unicode table is lost");
    if (original->font.metrics && format != KVGA_FILE_C_HEADER)
        warn(logger, "the widths of the font's glyphs are lost");
    if (original->tag_count > 0 || original->slice_count > 0)
        warn(logger, "the tags and slices are lost");
    if (original->kind != KVGA_ASSET_PICTURES)
        return;
    if (written->palettes)
        warn(logger, "the changes of palette are lost");
    else if (!kv_is_written_palette(format) || original->true_colors)
        compare_pixels(original, written, format, logger);
    if (kv_is_written_palette(format))
        return;
    if (original->delays_ms && original->count > 1 && format != KVGA_FILE_GIF)
        warn(logger, "the animation is lost: its %d frames become pictures, without their delays",
             original->count);
    for (int i = 0; i < original->cycle_count; i++) {
        if (original->cycles[i].rate != 0) {
            warn(logger, "the colour cycles are lost");
            break;
        }
    }
}

static bool shows_pictures_but_no_tiles(const kvga_map_layer *layer)
{
    bool has_pictures = layer->kind == KVGA_MAP_IMAGE;
    for (int i = 0; i < layer->object_count; i++)
        has_pictures |= layer->objects[i].cell && !layer->objects[i].hidden;
    return has_pictures && !layer->layer.hidden;
}

void kv_log_map_losses(const kvga_map *map, const kvga_logger *logger)
{
    for (int i = 0; i < map->layer_count; i++) {
        if (shows_pictures_but_no_tiles(&map->layers[i]))
            warn(logger, "the layer \"%s\" is lost: only tile layers are drawn",
                 map->layers[i].name);
    }
    if (map->color_count == KVGA_COLORS)
        warn(logger, "the palette is full: colours that it lacks are lost, and become the nearest");
    for (int i = 0; i < map->tile_count; i++) {
        if (map->tiles[i].animation.count > 1) {
            warn(logger, "the animation of tiles is lost");
            break;
        }
    }
}
