/* Every picture, palette and font of the third-party samples, against their expected.tsv. */
#include "tests/formats/checks.h"
#include "tests/formats/expected.h"

static expectation rows[MAX_EXPECTATIONS];

/* A list has one number for all pictures, or one for each. */
static int next_number(const char **list)
{
    char *end;
    int number = (int)strtol(*list, &end, 10);
    if (*end == ',')
        *list = end + 1;
    return number;
}

static void check_sizes(expectation row, const kvga_asset *asset)
{
    int count =
        asset->kind == KVGA_ASSET_PALETTE ? asset->color_count : asset->count + asset->font.count;
    ck_assert_int_eq(count, next_number(&row.count));
    for (int i = 0; i < asset->count; i++) {
        ck_assert_int_eq(asset->pictures[i].w, next_number(&row.width));
        ck_assert_int_eq(asset->pictures[i].h, next_number(&row.height));
    }
    if (asset->kind == KVGA_ASSET_FONT) {
        ck_assert_int_eq(asset->font.w, next_number(&row.width));
        ck_assert_int_eq(asset->font.h, next_number(&row.height));
    }
}

static kv_buffer colors_of(const kvga_asset *asset)
{
    bool is_palette = asset->kind == KVGA_ASSET_PALETTE;
    kv_buffer rgb = { 0 };
    bool is_reduced = asset->true_colors && asset->color_count == KVGA_COLORS;
    for (size_t i = 0; i < (is_palette ? (size_t)asset->color_count : asset->pixel_count); i++) {
        kvga_rgb color = asset->palette.colors[is_palette ? i : asset->pixels[i]];
        add_rgb(&rgb, is_reduced || asset->palettes ? kvga_asset_color(asset, i) : color);
    }
    return rgb;
}

START_TEST(sample_gives_what_is_expected)
{
    const expectation *row = &rows[_i];
    kvga_error error;
    const char *palette = strstr(row->decoder, "palette/");
    kvga_asset *colors = palette ? kvga_asset_load(sample_path(palette), NULL, &error) : NULL;
    kvga_asset_desc desc = { .palette = colors ? &colors->palette : NULL, .as_stored = true };
    kvga_asset *asset = kvga_asset_load(sample_path(row->path), &desc, &error);
    kvga_asset_destroy(colors);
    if (strcmp(row->kind, "bsave-other") == 0 && strstr(row->decoder, "SCREEN 12")) {
        ck_assert_msg(asset, "%s", error.message);
        ck_assert_int_eq(asset->format, KVGA_FILE_BSAVE_GET_SCREEN12);
        kvga_asset_destroy(asset);
        return;
    }
    if (strcmp(row->kind, "bsave-other") == 0) {
        ck_assert_ptr_null(asset);
        assert_error(&error, KVGA_ERROR_UNSUPPORTED, "not SCREEN 13");
        return;
    }
    ck_assert_msg(asset, "%s", error.message);
    ck_assert_msg(!asset->warning, "%s: %s", row->path, asset->warning);
    ck_assert_str_eq(kvga_file_format_name(asset->format),
                     strstr(row->kind, "png") ? "png" : row->kind);
    check_sizes(*row, asset);
    assert_hash(row, row->index_hash, must_encode(asset, KVGA_FILE_RAW));
    assert_hash(row, row->rgb_hash, colors_of(asset));
    kvga_asset_destroy(asset);
}
END_TEST

static bool is_asset(const char *kind)
{
    if (strstr(kind, "png"))
        return KV_HAVE_PNG;
    if (strstr(kind, "gif"))
        return KV_HAVE_GIF;
    if (strstr(kind, "aseprite"))
        return KV_HAVE_GZIP;
    return !strstr("tiled-map sdl-mappings evemu", kind);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, sample_gives_what_is_expected, 0, read_expectations(rows, is_asset));
}
