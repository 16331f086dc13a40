#include <stdlib.h>

#include "os/file.h"
#include "os/output.h"
#include "runtime/formats/format.h"
#include "runtime/formats/read/decoder.h"
#include "runtime/formats/write/losses.h"
#include "tools/command.h"
#include "tools/source.h"

extern const command command_convert;

static bool save_gids(const kvga_map *map, const char *path, kvga_error *error)
{
    kv_buffer out = { 0 };
    for (int i = 0; i < map->layer_count; i++) {
        const kvga_layer *layer = &map->layers[i].layer;
        if (map->layers[i].kind != KVGA_MAP_TILES)
            continue;
        for (size_t cell = 0; cell < (size_t)layer->columns * layer->rows; cell++)
            kv_buffer_add_le32(&out, kvga_map_gid(map, layer->cells[cell]));
    }
    bool ok = kv_buffer_check(&out, error) && kv_file_write(path, out.data, out.size, error);
    free(out.data);
    return ok;
}

static bool save_map_picture(const kvga_map *map, const char *path, kvga_file_format format,
                             kvga_error *error)
{
    kvga_asset *asset = kv_allocate(1, sizeof *asset, error);
    bool ok =
        asset && kv_asset_add_pictures(asset, 1, map->bounds.w, map->bounds.h, KV_INDEXED, error);
    if (ok) {
        kvga_map_draw(map, asset->pictures, map->bounds.x, map->bounds.y);
        asset->palette = map->palette;
        asset->palette.colors[0] = 0;
        asset->color_count = map->color_count;
        ok = kvga_asset_save(asset, path, format, error);
    } else {
        kv_error_prefix(error, "cannot write %s", path);
    }
    kvga_asset_destroy(asset);
    return ok;
}

/* These formats cannot give several entries an alpha, so clear pixels need one index. */
static bool needs_one_key(kvga_file_format format)
{
    return format == KVGA_FILE_GIF || format == KVGA_FILE_C_HEADER ||
           format == KVGA_FILE_BSAVE_SCREEN || kv_is_dos_sprite(format);
}

/* Those sprites cannot name their clear colour: it is always 0. */
static bool make_zero_the_key(source_file *source, const char *path, kvga_error *error)
{
    const kvga_asset *asset = source->asset;
    int key = asset->count ? asset->pictures[0].key : 0;
    if (key == 0 || !memchr(asset->pixels, key, asset->pixel_count))
        return true;
    if (!source->palette_path)
        return kv_fail(error, KVGA_ERROR_ARGUMENT,
                       "%s: its clear colour is index %d, and must become 0 in this format; give "
                       "--palette to map it to the game's colours",
                       path, key);
    source->desc.reserve_zero = true;
    return source_decode_again(source, error);
}

static void print_loss(void *path, kvga_log_level level, const char *message)
{
    (void)level;
    fprintf(stderr, "kmsvga: %s: %s\n", (const char *)path, message);
}

/* Mapping to a palette leaves no trace of an indexed picture's own colours. */
static bool save_asset(const source_file *source, const char *path, kvga_file_format format,
                       kvga_error *error)
{
    kvga_asset *unmapped = NULL;
    if (source->palette_path && source->asset->kind != KVGA_ASSET_FONT &&
        !source->asset->true_colors) {
        kvga_asset_desc desc = source->desc;
        desc.palette = NULL;
        unmapped = kvga_asset_decode(source->file.data, source->file.size, &desc, error);
        if (!unmapped)
            return false;
    }
    const kvga_logger logger = { print_loss, (void *)path };
    bool ok = kvga_asset_save(source->asset, path, format, error);
    if (ok)
        kv_log_losses(unmapped ? unmapped : source->asset, source->asset, format, &logger);
    bool has_no_palette = format == KVGA_FILE_BSAVE_SCREEN || kv_is_dos_sprite(format);
    if (ok && has_no_palette && source->asset->color_count > 0 && !source->palette_path)
        kv_log(&logger, KVGA_LOG_WARNING,
               "the palette is lost: write it to a file of its own, or map the picture to the "
               "game's with --palette");
    kvga_asset_destroy(unmapped);
    return ok;
}

static bool convert(source_file *source, const char *in, const char *out, kvga_file_format format,
                    kvga_error *error)
{
    if (format == KVGA_FILE_AUTO && !kv_format_by_ending(out, &format, error))
        return kv_fail_in(error, "cannot write %s", out);
    source->desc.as_stored = !needs_one_key(format);
    source->desc.ignore_mask |= format == KVGA_FILE_RAW;
    if (!source_open(source, in, error) || !kv_output_check(out, error))
        return false;
    /* Only bare indices can do without each picture's own palette. */
    if (source->asset && source->asset->palettes && format != KVGA_FILE_RAW) {
        source->desc.as_stored = false;
        if (!source_decode_again(source, error))
            return false;
    }
    if (source->asset && kv_is_dos_sprite(format) && !make_zero_the_key(source, in, error))
        return false;
    if (source->asset)
        return save_asset(source, out, format, error);
    if (format == KVGA_FILE_RAW)
        return save_gids(source->map, out, error);
    if (!save_map_picture(source->map, out, format, error))
        return false;
    kv_log_map_losses(source->map, &(kvga_logger){ print_loss, (void *)out });
    return true;
}

static int run(int argc, char **argv)
{
    static const struct option options[] = { SOURCE_OPTIONS,
                                             { "to", required_argument, NULL, 't' },
                                             { 0 } };
    source_file source = { 0 };
    kvga_file_format format = KVGA_FILE_AUTO;
    kvga_error error;
    for (int option; (option = getopt_long(argc, argv, "", options, NULL)) != -1;) {
        if (option == 't' && !kvga_file_format_parse(optarg, &format, &error))
            return command_usage(&command_convert, error.message);
        if (option != 't' && !source_take_option(&source, option, optarg))
            return command_usage(&command_convert, NULL);
    }
    if (argc - optind != 2)
        return command_usage(&command_convert, "give a file to read and a file to write");

    bool ok = convert(&source, argv[optind], argv[optind + 1], format, &error);
    source_close(&source);
    return ok ? 0 : kvga_error_report(&error);
}

const command command_convert = {
    .name = "convert",
    .arguments = "[OPTIONS] IN OUT",
    .summary = "Convert a picture, sprite set, palette, font or map",
    .options = "  --to FORMAT     write this format; by default, OUT's ending chooses:\n"
               "                  .png .gif .raw .h (C), .bsv .put .spr (BSAVE), .icf (icons),\n"
               "                  .hex .pal .gpl .act (palettes)\n" SOURCE_HELP,
    .run = run,
};
