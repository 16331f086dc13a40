#include <stdio.h>

#include "os/file.h"
#include "runtime/formats/color/color.h"
#include "runtime/formats/write/sheet.h"
#include "tools/command.h"
#include "tools/source.h"

extern const command command_info;

/* The writers below take NULL for `json` to print lines for a person. */

static void begin_report(kv_json *json, const char *format, const char *kind)
{
    if (!json) {
        printf("format       %s\nkind         %s\n", format, kind);
        return;
    }
    kv_json_open(json, NULL, '{');
    kv_json_text(json, "format", format);
    kv_json_text(json, "kind", kind);
}

static void print_number(kv_json *json, const char *name, int value)
{
    if (json)
        kv_json_integer(json, name, value);
    else
        printf("%-13s%d\n", name, value);
}

typedef void item_printer(kv_json *json, const kvga_asset *asset, int index);

static void print_list(kv_json *json, const char *name, const kvga_asset *asset, int count,
                       item_printer *print_item)
{
    if (json) {
        kv_json_open(json, name, '[');
        for (int i = 0; i < count; i++)
            print_item(json, asset, i);
        kv_json_close(json, ']');
        return;
    }
    printf("%-13s", name);
    for (int i = 0; i < count; i++) {
        print_item(NULL, asset, i);
        fputs(i + 1 < count ? ", " : "\n", stdout);
    }
}

static void print_size(kv_json *json, const kvga_asset *asset, int index)
{
    const kvga_surface *picture = &asset->pictures[index];
    if (!json) {
        printf("%dx%d", picture->w, picture->h);
        return;
    }
    kv_json_open(json, NULL, '[');
    kv_json_integer(json, NULL, picture->w);
    kv_json_integer(json, NULL, picture->h);
    kv_json_close(json, ']');
}

static void print_delay(kv_json *json, const kvga_asset *asset, int index)
{
    if (json)
        kv_json_integer(json, NULL, asset->delays_ms[index]);
    else
        printf("%d", asset->delays_ms[index]);
}

static void print_cycle(kv_json *json, const kvga_asset *asset, int index)
{
    kvga_color_cycle cycle = asset->cycles[index];
    if (!json) {
        printf("%d-%d at rate %d", cycle.first, cycle.last, cycle.rate);
        return;
    }
    kv_json_open(json, NULL, '{');
    kv_json_integer(json, "first", cycle.first);
    kv_json_integer(json, "last", cycle.last);
    kv_json_integer(json, "rate", cycle.rate);
    kv_json_close(json, '}');
}

static void print_tag(kv_json *json, const kvga_asset *asset, int index)
{
    const kvga_tag *tag = &asset->tags[index];
    if (!json) {
        printf("\"%s\" of %d%s", tag->name, tag->animation.count,
               tag->animation.once ? " once" : "");
        return;
    }
    kv_json_open(json, NULL, '{');
    kv_json_text(json, "name", tag->name);
    kv_json_open(json, "pictures", '[');
    for (int i = 0; i < tag->animation.count; i++)
        kv_json_integer(json, NULL, tag->pictures[i]);
    kv_json_close(json, ']');
    kv_json_text(json, "plays", tag->animation.once ? "once" : "loop");
    kv_json_close(json, '}');
}

static void print_slice(kv_json *json, const kvga_asset *asset, int index)
{
    const kvga_slice *slice = &asset->slices[index];
    kvga_rect area = slice->area;
    if (!json) {
        printf("\"%s\" %dx%d at (%d %d) from picture %d", slice->name, area.w, area.h, area.x,
               area.y, slice->picture);
        return;
    }
    kv_json_open(json, NULL, '{');
    kv_json_text(json, "name", slice->name);
    kv_json_integer(json, "picture", slice->picture);
    kv_json_integer(json, "x", area.x);
    kv_json_integer(json, "y", area.y);
    kv_json_integer(json, "width", area.w);
    kv_json_integer(json, "height", area.h);
    kv_json_close(json, '}');
}

static bool has_mixed_sizes(const kvga_asset *asset)
{
    for (int i = 1; i < asset->count; i++) {
        if (asset->pictures[i].w != asset->pictures[0].w ||
            asset->pictures[i].h != asset->pictures[0].h)
            return true;
    }
    return false;
}

static void describe_pictures(kv_json *json, const kvga_asset *asset)
{
    kvga_rect largest = kv_cell_size(asset);
    int key = asset->pictures[0].key;
    begin_report(json, kvga_file_format_name(asset->format), "pictures");
    print_number(json, "count", asset->count);
    print_number(json, "width", largest.w);
    print_number(json, "height", largest.h);
    print_number(json, "colors", asset->color_count);
    if (kv_is_clear(kv_entry_color(asset, key)))
        print_number(json, "key", key);
    if (has_mixed_sizes(asset))
        print_list(json, "sizes", asset, asset->count, print_size);
    if (asset->delays_ms)
        print_list(json, "delays_ms", asset, asset->count, print_delay);
    if (asset->cycle_count)
        print_list(json, "cycles", asset, asset->cycle_count, print_cycle);
    if (asset->tag_count)
        print_list(json, "tags", asset, asset->tag_count, print_tag);
    if (asset->slice_count)
        print_list(json, "slices", asset, asset->slice_count, print_slice);
}

static void describe_palette(kv_json *json, const kvga_asset *asset)
{
    begin_report(json, kvga_file_format_name(asset->format), "palette");
    print_number(json, "count", asset->color_count);
}

static void describe_font(kv_json *json, const kvga_asset *asset)
{
    begin_report(json, kvga_file_format_name(asset->format), "font");
    print_number(json, "count", asset->font.count);
    print_number(json, "width", asset->font.w);
    print_number(json, "height", asset->font.h);
    if (asset->font.codes)
        print_number(json, "characters", (int)asset->font.code_count);
    if (asset->font.images)
        print_number(json, "colors", asset->color_count);
}

static void describe_map(kv_json *json, const kvga_map *map)
{
    int tile_layers = 0, objects = 0;
    for (int i = 0; i < map->layer_count; i++) {
        tile_layers += map->layers[i].kind == KVGA_MAP_TILES;
        objects += map->layers[i].object_count;
    }
    begin_report(json, "tiled-map", "map");
    print_number(json, "count", tile_layers);
    print_number(json, "width", map->columns);
    print_number(json, "height", map->rows);
    print_number(json, "tile_width", map->tile_w);
    print_number(json, "tile_height", map->tile_h);
    print_number(json, "colors", map->color_count);
    print_number(json, "objects", objects);
}

static bool describe(kv_json *json, const source_file *source, kvga_error *error)
{
    if (source->map)
        describe_map(json, source->map);
    else if (source->asset->kind == KVGA_ASSET_PICTURES)
        describe_pictures(json, source->asset);
    else if (source->asset->kind == KVGA_ASSET_PALETTE)
        describe_palette(json, source->asset);
    else
        describe_font(json, source->asset);
    if (!json)
        return fflush(stdout) == 0 || kv_fail_errno(error, "cannot write the report");
    kv_json_close(json, '}');
    return kv_json_save(json, NULL, error);
}

static int run(int argc, char **argv)
{
    static const struct option options[] = { SOURCE_OPTIONS,
                                             { "json", no_argument, NULL, 'j' },
                                             { 0 } };
    source_file source = { .desc.as_stored = true };
    kv_json report = { 0 }, *json = NULL;
    for (int option; (option = getopt_long(argc, argv, "", options, NULL)) != -1;) {
        if (option == 'j')
            json = &report;
        else if (!source_take_option(&source, option, optarg))
            return command_usage(&command_info, NULL);
    }
    if (argc - optind != 1)
        return command_usage(&command_info, "give one file");

    kvga_error error;
    bool ok = source_open(&source, argv[optind], &error) && describe(json, &source, &error);
    source_close(&source);
    return ok ? 0 : kvga_error_report(&error);
}

const command command_info = {
    .name = "info",
    .arguments = "[--json] [OPTIONS] FILE",
    .summary = "Say what a picture, sprite set, palette, font or map holds",
    .options = "  --json          print one JSON object\n" SOURCE_HELP,
    .run = run,
};
