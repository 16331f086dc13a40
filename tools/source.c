#include "tools/source.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/load/asset.h"
#include "app/report.h"
#include "base/number.h"
#include "os/file.h"
#include "runtime/formats/read/decoder.h"

static bool parse_color(const char *text, kvga_rgb *color, kvga_error *error)
{
    return kv_hex_color_parse(kv_bytes_of(text), color) == KV_RGB_DIGITS ||
           kv_fail(error, KVGA_ERROR_ARGUMENT, "\"%s\" is not a colour such as ff00ff", text);
}

static bool parse_grid(const char *text, kvga_grid *grid, kvga_error *error)
{
    int length = 0;
    sscanf(text, "%5d%*1[xX]%5d%n,%5d%n,%5d%n", &grid->w, &grid->h, &length, &grid->margin, &length,
           &grid->spacing, &length);
    return (!text[length] && grid->w > 0 && grid->h > 0 && grid->margin >= 0 &&
            grid->spacing >= 0) ||
           kv_fail(error, KVGA_ERROR_ARGUMENT, "\"%s\" is not a grid such as 16x16 or 16x16,1,2",
                   text);
}

bool source_take_option(source_file *source, int option, const char *value)
{
    kvga_error error;
    bool ok = true;
    switch (option) {
    case 'a':
        ok = kvga_file_format_parse(value, &source->desc.format, &error);
        break;
    case 'p':
        source->palette_path = value;
        break;
    case 'c':
        source->desc.has_clear_color = true;
        ok = parse_color(value, &source->desc.clear_color, &error);
        break;
    case 'm':
        source->desc.ignore_mask = true;
        break;
    case 'g':
        ok = parse_grid(value, &source->grid, &error);
        break;
    case 'f':
        source->font_sheet.characters = *value ? value : NULL;
        source->desc.font_sheet = &source->font_sheet;
        break;
    case 'P':
        source->font_sheet.proportional = true;
        source->desc.font_sheet = &source->font_sheet;
        break;
    default:
        return false;
    }
    if (!ok)
        kvga_error_report(&error);
    return ok;
}

static bool load_palette(const char *path, kvga_palette *palette, int *count, kvga_error *error)
{
    kvga_asset_desc desc = { .as_stored = true, .ignore_mask = true };
    kvga_asset *asset = kvga_asset_load(path, &desc, error);
    if (!asset)
        return false;
    *palette = asset->palette;
    *count = asset->color_count;
    kvga_asset_destroy(asset);
    return *count > 0 || kv_fail(error, KVGA_ERROR_FORMAT, "%s: it has no palette", path);
}

/* More than a margin or a gap can account for. */
static int remainder_of(int length, int cell, kvga_grid grid)
{
    int over = (length - grid.margin + grid.spacing) % (cell + grid.spacing) - grid.spacing;
    return over > grid.margin ? over : 0;
}

/* The cells become the asset's pictures. */
static bool cut(source_file *source, kvga_error *error)
{
    kvga_asset *asset = source->asset;
    kvga_grid grid = source->grid;
    if (asset->kind != KVGA_ASSET_PICTURES || asset->count != 1)
        return kv_fail(error, KVGA_ERROR_ARGUMENT, "--grid needs a single picture");
    int count = kvga_grid_count(asset->pictures, grid);
    if (count < 1 || count > KVGA_ASSET_MAX_COUNT)
        return kv_fail(error, KVGA_ERROR_ARGUMENT, "--grid gives %d pictures, not 1 to %d", count,
                       KVGA_ASSET_MAX_COUNT);
    kvga_surface *cells = kv_allocate(count, sizeof *cells, error);
    if (!cells)
        return false;
    for (int i = 0; i < count; i++)
        cells[i] = kvga_grid_cell(asset->pictures, grid, i);
    source->uncut.x = remainder_of(asset->pictures->w, grid.w, grid);
    source->uncut.y = remainder_of(asset->pictures->h, grid.h, grid);
    free(asset->delays_ms);
    asset->delays_ms = NULL;
    free(asset->pictures);
    asset->pictures = cells;
    asset->count = count;
    return true;
}

static bool open_map(source_file *source, const char *path, const kvga_palette *palette,
                     kvga_error *error)
{
    if (source->grid.w || source->desc.has_clear_color)
        return kv_fail(error, KVGA_ERROR_ARGUMENT, "%s: --grid and --clear are not for maps", path);
    source->map = kvga_map_load(path, &(kvga_map_desc){ .palette = palette }, error);
    return source->map != NULL;
}

static void ignore_warning(void *user, kvga_log_level level, const char *message)
{
    (void)user;
    (void)level;
    (void)message;
}

bool source_decode_again(source_file *source, kvga_error *error)
{
    kvga_asset_destroy(source->asset);
    source->asset =
        kv_asset_of_file(source->path, kv_buffer_bytes(&source->file), &source->desc, error);
    source->desc.logger = (kvga_logger){ ignore_warning };
    if (!source->asset || !source->grid.w || source->desc.font_sheet)
        return source->asset != NULL;
    return cut(source, error) || kv_fail_in(error, "%s", source->path);
}

bool source_open(source_file *source, const char *path, kvga_error *error)
{
    kvga_asset_desc *desc = &source->desc;
    source->path = path;
    source->font_sheet.grid = source->grid;
    if (desc->font_sheet && !source->grid.w)
        return kv_fail(error, KVGA_ERROR_ARGUMENT, "%s: to make a font of it, give --grid", path);
    if (source->palette_path) {
        if (!load_palette(source->palette_path, &source->palette, &desc->color_count, error))
            return false;
        desc->palette = &source->palette;
    }
    if (!kv_file_load(path, KVGA_ASSET_MAX_FILE, &source->file, error))
        return false;
    if (desc->format == KVGA_FILE_AUTO && !kv_bmfont_detect(kv_buffer_bytes(&source->file)) &&
        kvga_map_recognize(source->file.data, source->file.size)) {
        /* Translucent layers mix with it, and a map is drawn over black. */
        source->palette.colors[0] = 0;
        return open_map(source, path, desc->palette, error);
    }
    desc->as_stored |= source->follows_palettes && kv_flic_detect(kv_buffer_bytes(&source->file));
    if (!source_decode_again(source, error))
        return false;
    if (source->uncut.x || source->uncut.y)
        kv_log(&kv_warning_logger, KVGA_LOG_WARNING,
               "%s: --grid leaves out the last %d columns and %d rows of pixels", path,
               source->uncut.x, source->uncut.y);
    return true;
}

void source_close(source_file *source)
{
    kvga_asset_destroy(source->asset);
    kvga_map_destroy(source->map);
    free(source->file.data);
}
