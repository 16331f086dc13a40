/* From true colour to a palette, and from one palette to another. */
#include "runtime/formats/color/color.h"
#include "runtime/formats/read/decoder.h"
#include "runtime/palette/matcher.h"
#include "tests/formats/checks.h"

/* A row of pixels with alpha, as a BMP. */
static kvga_asset *load_colors(const kvga_argb *colors, int count, const kvga_asset_desc *desc)
{
    enum { ALPHA_BIT_FIELDS = 6, PIXELS_OFFSET_AT = 10 };
    static const uint32_t masks[] = { 0xff0000, 0xff00, 0xff, 0xff000000 };
    kv_buffer file = { 0 };
    add_bmp_headers(&file, count, 1, 32, ALPHA_BIT_FIELDS);
    file.data[PIXELS_OFFSET_AT] += sizeof masks;
    kv_buffer_add(&file, masks, sizeof masks);
    kv_buffer_add(&file, colors, count * sizeof *colors);
    return must_decode(file, desc);
}

static kvga_rgb shown(const kvga_asset *asset, size_t offset)
{
    return asset->palette.colors[asset->pixels[offset]];
}

START_TEST(colors_that_fit_are_exact)
{
    /* 256 opaque colours, or 255 and a clear pixel. */
    kvga_argb colors[KVGA_COLORS];
    for (int i = 0; i < KVGA_COLORS; i++)
        colors[i] = KV_OPAQUE | i;
    colors[100] = _i ? 0x7f123456 : colors[100];
    kvga_asset *asset = load_colors(colors, KVGA_COLORS, NULL);
    for (int i = 0; i < KVGA_COLORS; i++) {
        ck_assert_uint_eq(kvga_asset_color(asset, i), colors[i]);
        if (kv_is_clear(colors[i]))
            ck_assert_int_eq(asset->pixels[i], 0);
        else
            ck_assert_uint_eq(shown(asset, i), colors[i] & ~KV_OPAQUE);
    }
    ck_assert_int_eq(asset->transparency[0], _i ? 255 : 0);
    kvga_asset_destroy(asset);
}
END_TEST

START_TEST(more_colors_are_reduced_closely)
{
    /* The best that 255 colours can do for this square is patches of 8x8, out by 4 at most. */
    enum { SIDE = 128, COUNT = SIDE * SIDE };
    static kvga_argb colors[COUNT];
    for (int i = 0; i < COUNT; i++)
        colors[i] = KV_OPAQUE | kvga_rgb_from_8bit(i / SIDE, i % SIDE, 9);
    kvga_asset *asset = load_colors(colors, COUNT, NULL);
    int squared_error = 0;
    for (int i = 0; i < COUNT; i++) {
        for (int c = 0; c < KV_CHANNELS; c++) {
            int error = kv_channel(shown(asset, i), c) - kv_channel(colors[i], c);
            squared_error += error * error;
        }
    }
    ck_assert_int_lt(squared_error / COUNT, 13); /* Those patches would give 11. */
    ck_assert_ptr_null(memchr(asset->pixels, 0, COUNT));
    kvga_asset_destroy(asset);
}
END_TEST

START_TEST(the_matcher_agrees_with_a_plain_search)
{
    uint64_t seed = 1;
    kvga_palette palette;
    kvga_palette_default(&palette);
    for (int i = 0; _i && i < KVGA_COLORS; i++)
        palette.colors[i] = random_next(&seed) >> 8;
    kv_matcher matcher;
    kv_matcher_init(&matcher, palette.colors, 0, KVGA_COLORS);
    for (int i = 0; i < 5000; i++) {
        kvga_rgb color = i < KVGA_COLORS ? palette.colors[i] : random_next(&seed) >> 8;
        if (kv_matcher_find(&matcher, color) != kvga_palette_nearest(&palette, color))
            ck_abort_msg("they differ for %06x", (unsigned)color);
    }
}
END_TEST

START_TEST(mapping_keeps_clear_pixels_apart_from_entry_zero)
{
    static const kvga_palette palette = { { 0x100000, 0xff0000, 0x404040 } };
    static const kvga_argb colors[] = { 0xff110000, 0x00ffffff, 0xfff00000 };
    kvga_asset_desc desc = { .palette = &palette, .color_count = 3 };
    kvga_asset *asset = load_colors(colors, 3, &desc);
    ASSERT_PIXELS(asset, 0, 2, 1);
    ck_assert_int_eq(asset->pictures[0].key, 2);
    kvga_asset_destroy(asset);

    desc.reserve_zero = true;
    asset = load_colors(colors, 3, &desc);
    ASSERT_PIXELS(asset, 2, 0, 1);
    ck_assert_int_eq(asset->pictures[0].key, 0);
    kvga_asset_destroy(asset);
}
END_TEST

START_TEST(merged_pictures_share_a_palette_and_key)
{
    kvga_surface indexed = { (uint8_t[]){ 0, 9, 200 }, 3, 1 };
    kvga_asset_desc desc = { .has_clear_color = true, .clear_color = sample_color(9) };
    kvga_asset *assets[] = {
        must_decode(sample_pcx(&indexed), &desc),
        load_colors((kvga_argb[]){ 0xff000000, 0, KV_OPAQUE | sample_color(200) }, 3, NULL),
    };
    ck_assert_int_eq(assets[0]->pictures[0].key, 9);
    ck_assert(kvga_asset_merge(assets, 2, NULL));
    ASSERT_PIXELS(assets[0], 1, 0, 2);
    ASSERT_PIXELS(assets[1], 3, 0, 2);
    const kvga_palette expected = { { 0, sample_color(0), sample_color(200), 0 } };
    for (int i = 0; i < 2; i++) {
        ck_assert_mem_eq(&assets[i]->palette, &expected, sizeof expected);
        ck_assert_int_eq(assets[i]->pictures[0].key, 0);
        kvga_asset_destroy(assets[i]);
    }
}
END_TEST

START_TEST(a_grid_has_a_margin_and_spacing)
{
    uint8_t pixels[8][12];
    kvga_surface sheet = { pixels[0], 12, 8, .key = 4 };
    kvga_grid grid = { 3, 2, .margin = 1, .spacing = 1 };
    ck_assert_int_eq(kvga_grid_count(&sheet, grid), 6);
    kvga_surface cell = kvga_grid_cell(&sheet, grid, 5);
    ck_assert_ptr_eq(cell.pixels, &pixels[4][9]);
    ck_assert(cell.w == 3 && cell.h == 2 && cell.key == 4);
    ck_assert_int_eq(kvga_grid_cell(&sheet, grid, 6).w, 0);
    ck_assert_int_eq(kvga_grid_count(&sheet, (kvga_grid){ 0 }), 0);
    ck_assert_int_eq(kvga_grid_count(&sheet, (kvga_grid){ 1, 1, .spacing = INT32_MAX }), 1);
}
END_TEST

/* A row of `count` greys from `first`, after a clear pixel. */
static kvga_asset *grey_strip(int first, int count)
{
    kvga_asset *asset = kv_allocate(1, sizeof *asset, NULL);
    ck_assert(kv_asset_add_pictures(asset, 1, count + 1, 1, KV_TRUE_COLOR, NULL));
    for (int i = 0; i < count; i++)
        asset->true_colors[i + 1] = KV_OPAQUE | (kvga_argb)(first + i) * 0x010101;
    return asset;
}

START_TEST(sharing_adds_only_the_colours_that_are_missing)
{
    kvga_palette palette = { { 0, 0x010101, 0xff0000 } };
    int count = 3;
    kvga_asset *asset = grey_strip(0, 3);
    ck_assert(kvga_asset_share(asset, &palette, &count, NULL));
    ck_assert_int_eq(count, 5);
    ASSERT_PIXELS(asset, 0, 3, 1, 4);
    ck_assert_uint_eq(palette.colors[2], 0xff0000);
    ck_assert_uint_eq(palette.colors[4], 0x020202);
    ck_assert_int_eq(asset->pictures[0].key, 0);
    kvga_asset_destroy(asset);
}
END_TEST

START_TEST(sharing_a_nearly_full_palette_spends_what_is_left_well)
{
    kvga_palette palette;
    for (int i = 0; i < KVGA_COLORS; i++)
        palette.colors[i] = 0xff0000;
    int count = KVGA_COLORS - 16;
    kvga_asset *asset = grey_strip(0, 256);
    ck_assert(kvga_asset_share(asset, &palette, &count, NULL));
    ck_assert_int_eq(count, KVGA_COLORS);
    ck_assert_uint_eq(palette.colors[KVGA_COLORS - 17], 0xff0000);
    for (int grey = 0; grey < 256; grey++)
        ck_assert_int_le(abs((uint8_t)palette.colors[asset->pixels[grey + 1]] - grey), 12);
    kvga_asset_destroy(asset);
}
END_TEST

START_TEST(an_added_black_is_not_the_clear_index)
{
    kvga_palette palette = { { 0, 0x808080 } };
    int count = 2;
    ck_assert_int_eq(kvga_palette_add(&palette, &count, 0x000000), 2);
    ck_assert_int_eq(kvga_palette_add(&palette, &count, 0x000000), 2);
    ck_assert_int_eq(kvga_palette_add(&palette, &count, 0x808080), 1);
    ck_assert_int_eq(count, 3);
    count = KVGA_COLORS;
    ck_assert_int_eq(kvga_palette_add(&palette, &count, 0x909090), 1);
    ck_assert_int_eq(count, KVGA_COLORS);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, sharing_adds_only_the_colours_that_are_missing);
    tcase_add_test(tests, sharing_a_nearly_full_palette_spends_what_is_left_well);
    tcase_add_test(tests, an_added_black_is_not_the_clear_index);
    tcase_add_loop_test(tests, colors_that_fit_are_exact, 0, 2);
    tcase_add_test(tests, more_colors_are_reduced_closely);
    tcase_add_loop_test(tests, the_matcher_agrees_with_a_plain_search, 0, 2);
    tcase_add_test(tests, mapping_keeps_clear_pixels_apart_from_entry_zero);
    tcase_add_test(tests, merged_pictures_share_a_palette_and_key);
    tcase_add_test(tests, a_grid_has_a_margin_and_spacing);
}
