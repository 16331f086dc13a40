#include "runtime/formats/color/color.h"
#include "tests/formats/checks.h"

static kv_buffer text_file(const char *text)
{
    kv_buffer file = { 0 };
    kv_buffer_print(&file, "%s", text);
    return file;
}

START_TEST(each_format_is_known_again_after_writing)
{
    kvga_asset source = { .kind = KVGA_ASSET_PALETTE };
    kvga_palette_default(&source.palette);
    kvga_asset *asset = must_decode(must_encode(&source, _i), NULL);
    ck_assert_int_eq(asset->format, _i);
    ck_assert_int_eq(asset->kind, KVGA_ASSET_PALETTE);
    ck_assert_int_eq(asset->color_count, KVGA_COLORS);
    ck_assert_mem_eq(&asset->palette, &source.palette, sizeof source.palette);
    kvga_asset_destroy(asset);
}
END_TEST

/* Each is these two colours. */
static const char *const texts[] = {
    "ff0055\n00aaff\n",
    "\xef\xbb\xbf\r\n  #FF0055 \r\n\r\n#00AAFF\x1a",
    "; Paint.NET\nFFFF0055\nff00aaff\n",
    "#ff0055ff, 0x00aaff",
    "#f05\n#0af\n",
    "#Reds\n#f05 pink\n# and blues\n#0aff\n",
    "ff0055BB\n00aaffBB\n",
    "00ff0055\n0000aaff\n",
    "; paint.net Palette File\n80ff0055\n4000aaff\n",
    "#ff005580\n#00aaff40\n",
    "255,0,85,255\n0,170,255,255\n",
    "R,G,B,A\n255,0,85,255\n0,170,255,0\n",
    "\"red\";\"green\";\"blue\"\n255;0;85\n0;170;255\n",
    "sep=;\n255;0;85\n0;170;255\n",
    "#256 levels\n255 0 85\n0 170 255\n",
    "255 0 85\r0 170 255\r",
    "# Comment\n255,0,85 pink\n0;170;255\n",
    " 63 \n 0 \n 21 \n 0 \n 42 \n 63 \n",
    "0, 63, 0, 21\n1, 0, 42, 63\n",
    "1 63 0 21\r\n2 0 42 63\r\n",
    "255   0  85  1) warm\n  0 170 255  -- 2 shades of sky\n",
    "255\t0\t85\t0\t170\t255",
    "\njasc-pal\r\n0100\r\n2\r\n255 0 85 255\r\n0 170 255\r\n\r\n",
    "GIMP Palette\nName: caf\xc3\xa9\nColumns: 4\n#decade\n255   0  85\t1st\n  0 170 255\n",
};

START_TEST(text_is_read_as_people_save_it)
{
    kvga_asset *asset = must_decode(text_file(texts[_i]), NULL);
    ck_assert_int_eq(asset->color_count, 2);
    ck_assert_uint_eq(asset->palette.colors[0], 0xff0055);
    ck_assert_uint_eq(asset->palette.colors[1], 0x00aaff);
    kvga_asset_destroy(asset);
}
END_TEST

static const char *const wrong_texts[][2] = {
    { "", "empty" },
    { "Dear reader,\n", "no known picture, palette or font" },
    { "ff0055\r\n\r\n00aaf\r\n", "line 3: a colour needs six" },
    { "1 2 3\n4 5 256\n", "line 2: 256 is above 255" },
    { "1 2 3\n4 -5 6\n", "line 2: a colour needs three" },
    { "1 2 3\n4 5.5 6\n", "line 2: a colour needs three" },
    { "1 2 3\n4 5\n", "line 2: a colour needs three" },
    { "1,2,3\n#VALUE!,5,6\n", "line 2: a colour needs three" },
    { "ff0055\n#N/A\n", "line 2: a colour needs six" },
    { "My colours\n1 2 3\n", "line 1: a colour needs three" },
    { "ff00g5\n00aaff\n", "line 1: a colour needs six" },
    { "9 2 3 4\n", "palette-text-indexed or as palette-text-rgba" },
    { "0 0 0 255\n1 1 1 255\n", "palette-text-indexed or as palette-text-rgba" },
    { "9 2 3 4\n1 2 3 5\n", "palette-text-indexed or as palette-text-rgba" },
    { "11223344\n55667788\n", "palette-hex-argb or as palette-hex-rgba" },
    { "ff0000ff\nff8000ff\n", "palette-hex-argb or as palette-hex-rgba" },
    { "#ffff0055\n#ff00aaff\n", "palette-hex-argb or as palette-hex-rgba" },
    { "#ff005\n#00aaff\n", "line 1: a colour needs six" },
    { "#000000\n#ffOO55\n#00aaff\n", "line 2: a colour needs six" },
    { "#000000\n#gggggg\n#00aaff\n", "line 2: a colour needs six" },
    { "#000000\n#ff00555\n", "line 2: a colour needs six" },
    { "000000 ff005 00aaff\n", "line 1: a colour needs six" },
    { "#256 colours\n#00aaff\n", "line 1: a colour needs six" },
    { "0 2 3 4\n1 2 3 4x\n", "line 2: a colour needs three" },
    { "1 2 3 -4 5 6\n", "line 1: a colour needs three" },
    { "1\n2\n3\n4\n", "truncated" },
    { "JASC-PAL\n0100\n3\n1 2 3\n", "says 3 colours, but it has 1" },
    { "GIMP Palette\n", "no colours" },
    { "GIMP Palette\n\x1b[1m1 2 3\n", "line 2" },
};

START_TEST(wrong_text_is_refused_with_its_line)
{
    must_refuse(text_file(wrong_texts[_i][0]), KVGA_ERROR_FORMAT, wrong_texts[_i][1]);
}
END_TEST

START_TEST(more_than_256_colors_are_refused)
{
    kv_buffer file = { 0 };
    for (int i = 0; i <= KVGA_COLORS; i++)
        kv_buffer_print(&file, "%06x\n", i);
    must_refuse(file, KVGA_ERROR_LIMIT, "line 257");
}
END_TEST

static const struct {
    const char *format, *text;
    int index;
    kvga_argb color;
} readings[] = {
    { "Palette-Text8", "1 2 63", 0, 0xff01023f },
    { "palette-hex-argb", "11223344", 0, 0x11223344 },
    { "palette-hex-rgba", "11223344", 0, 0x44112233 },
    { "palette-text-rgba", "0 0 0 255\n1 1 1 128", 1, 0x80010101 },
    { "palette-text-indexed", "0 0 0 255\n1 1 1 255", 1, 0xff0101ff },
    { "palette-text-indexed", "3 0 0 63\n9 63 0 0", 9, 0xffff0000 },
};

START_TEST(a_named_format_overrides_detection)
{
    kvga_asset_desc desc = { 0 };
    ck_assert(kvga_file_format_parse(readings[_i].format, &desc.format, NULL));
    kvga_asset *asset = must_decode(text_file(readings[_i].text), &desc);
    ck_assert_uint_eq(kv_entry_color(asset, readings[_i].index), readings[_i].color);
    kvga_asset_destroy(asset);
}
END_TEST

START_TEST(a_dark_palette_is_as_dark_after_writing)
{
    kvga_asset source = { KVGA_ASSET_PALETTE, .palette = { { 0x102030, 0x3f0001 } },
                          .color_count = 2 };
    kvga_file_format format = _i ? KVGA_FILE_PALETTE_TEXT8 : KVGA_FILE_PALETTE_RAW8;
    kvga_asset *asset = must_decode(must_encode(&source, format), NULL);
    ck_assert_mem_eq(&asset->palette, &source.palette, sizeof source.palette);
    kvga_asset_destroy(asset);
}
END_TEST

/* As BSAVE writes an array of INTEGERs, with `length` colours or with planes of that length. */
static kv_buffer integer_file(const kvga_palette *palette, int length, bool planar)
{
    kv_buffer file = { 0 };
    ADD_BYTES(&file, "\xfd\0\x70\0\0");
    kv_buffer_add_le16(&file, length * 6);
    for (int i = 0; i < length * 3; i++) {
        int index = planar ? i % length : i / 3, channel = planar ? i / length : i % 3;
        kvga_rgb color = index < KVGA_COLORS ? palette->colors[index] : 0;
        kv_buffer_add_le16(&file, kv_channel(color, channel) >> 2);
    }
    return file;
}

START_TEST(the_order_of_levels_is_found_from_the_data)
{
    bool planar = _i & 1;
    int length = KVGA_COLORS + (_i >> 1 & 1), shape = _i >> 2;
    kvga_palette palette;
    kvga_palette_default(&palette);
    for (int i = 0; i < KVGA_COLORS; i++) {
        kvga_rgb shapes[] = { palette.colors[i], i < 16 ? palette.colors[i] : 0,
                              kvga_rgb_from_6bit(i / 4, i / 4, i / 4),
                              kvga_rgb_from_6bit(i / 4, 0, 0) };
        palette.colors[i] = shapes[shape];
    }
    kvga_asset *asset = must_decode(integer_file(&palette, length, planar), NULL);
    ck_assert_mem_eq(&asset->palette, &palette, sizeof palette);
    ck_assert_pstr_eq(asset->warning, NULL);
    kvga_asset_destroy(asset);
}
END_TEST

START_TEST(levels_with_no_pattern_get_a_warning_unless_their_order_is_named)
{
    kvga_palette palette;
    uint64_t seed = 1;
    for (int i = 0; i < KVGA_COLORS; i++) {
        uint8_t levels[3];
        random_bytes(&seed, levels, sizeof levels);
        palette.colors[i] = kvga_rgb_from_6bit(levels[0] % 64, levels[1] % 64, levels[2] % 64);
    }
    kvga_asset *asset = must_decode(integer_file(&palette, KVGA_COLORS, true), NULL);
    ck_assert(asset->warning && strstr(asset->warning, "palette-bsave-planar"));
    kvga_asset_destroy(asset);
    asset = must_decode(integer_file(&palette, KVGA_COLORS, true),
                        &(kvga_asset_desc){ KVGA_FILE_PALETTE_BSAVE_PLANAR });
    ck_assert_mem_eq(&asset->palette, &palette, sizeof palette);
    ck_assert_pstr_eq(asset->warning, NULL);
    kvga_asset_destroy(asset);
}
END_TEST

START_TEST(a_bsave_palette_may_have_any_number_of_colors)
{
    kvga_palette palette;
    kvga_palette_default(&palette);
    kvga_asset *asset = must_decode(integer_file(&palette, 15, false), NULL);
    ck_assert_int_eq(asset->color_count, 15);
    ck_assert_mem_eq(&asset->palette, &palette, 15 * sizeof(kvga_rgb));
    kvga_asset_destroy(asset);
}
END_TEST

#define STRANGER(bytes, name) { bytes, sizeof(bytes) - 1, name }

static const struct {
    const char *bytes;
    size_t size;
    const char *name;
} strangers[] = {
    STRANGER("RIFF\0\0\0\0WAVEfmt ", "it is a WAV sound, not a picture"),
    STRANGER("RIFF\0\0\0\0WEBPVP8 ", "it is a WebP picture; save it as a PNG"),
    STRANGER("FORM\0\0\0\0AIFFCOMM", "AIFF sound"),
    STRANGER("\xef\xbb\xbf {\"__header__\": {\"fileType\": \"LDtk Project JSON\"}}", "LDtk"),
    STRANGER("<?xml version=\"1.0\"?>\n<tileset/>", "Tiled tileset"),
    STRANGER("\xff\xd8\xff\xe0", "JPEG"),
};

START_TEST(another_kind_of_file_is_named)
{
    kvga_error error;
    ck_assert_ptr_null(kvga_asset_decode(strangers[_i].bytes, strangers[_i].size, NULL, &error));
    ck_assert_msg(strstr(error.message, strangers[_i].name), "%s", error.message);
}
END_TEST

START_TEST(act_keeps_its_count_however_dark)
{
    kvga_asset source = { KVGA_ASSET_PALETTE, .palette = { { 0x010203 } }, .color_count = 5,
                          .transparency[2] = 255 };
    kvga_asset *asset = must_decode(must_encode(&source, KVGA_FILE_PALETTE_ACT), NULL);
    ck_assert_int_eq(asset->color_count, 5);
    ck_assert_uint_eq(asset->palette.colors[0], 0x010203);
    ck_assert_int_eq(asset->transparency[2], 255);
    kvga_asset_destroy(asset);
}
END_TEST

START_TEST(raw_colors_may_start_like_other_formats)
{
    static const kvga_rgb starts[] = { 0xfd00a0, 0x424d00, 0x0a0501 };
    kvga_asset source = { KVGA_ASSET_PALETTE, .palette = { { starts[_i], 0xffffff } } };
    kvga_asset *asset = must_decode(must_encode(&source, KVGA_FILE_PALETTE_RAW8), NULL);
    ck_assert_uint_eq(asset->palette.colors[0], starts[_i]);
    kvga_asset_destroy(asset);
}
END_TEST

START_TEST(longs_cut_to_the_size_of_triples_are_refused)
{
    kv_buffer file = { 0 };
    for (int i = 0; i < KVGA_COLORS; i++)
        kv_buffer_add_le32(&file, 0x3f2010);
    for (size_t size = 768; size <= 772; size++)
        ck_assert_ptr_null(kvga_asset_decode(file.data, size, NULL, NULL));
    kvga_asset_destroy(must_decode(file, NULL));
}
END_TEST

START_TEST(each_level_may_be_a_long)
{
    kv_buffer file = { 0 };
    kv_buffer_add(&file, "\xfd\0\x70\0\0\0\x0c", _i ? 7 : 0);
    for (int i = 0; i < 768; i++)
        kv_buffer_add_le32(&file, i / 12 & (i % 3 ? 63 : 61));
    kvga_asset *asset = must_decode(file, NULL);
    ck_assert_int_eq(asset->color_count, KVGA_COLORS);
    ck_assert_uint_eq(asset->palette.colors[255], 0xf7ffff);
    kvga_asset_destroy(asset);
}
END_TEST

START_TEST(an_iff_file_with_no_body_is_a_palette)
{
    kv_buffer file = iff_file(begin_iff("ILBM", 0, 0, _i ? 8 : 0, 0));
    assert_cuts_fail(file, 0);
    kvga_asset *asset = must_decode(file, NULL);
    ck_assert_int_eq(asset->kind, KVGA_ASSET_PALETTE);
    ck_assert_int_eq(asset->color_count, KVGA_COLORS);
    ck_assert_uint_eq(asset->palette.colors[9], sample_color(9));
    kvga_asset_destroy(asset);

    must_refuse(iff_file(text_file("ILBM")), KVGA_ERROR_FORMAT, "no pixels");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_level_may_be_a_long, 0, 2);
    tcase_add_loop_test(tests, an_iff_file_with_no_body_is_a_palette, 0, 2);
    tcase_add_test(tests, longs_cut_to_the_size_of_triples_are_refused);
    tcase_add_loop_test(tests, each_format_is_known_again_after_writing, KVGA_FILE_PALETTE_RAW6,
                        KVGA_FILE_PALETTE_HEX + 1);
    tcase_add_loop_test(tests, text_is_read_as_people_save_it, 0, KV_COUNT(texts));
    tcase_add_loop_test(tests, wrong_text_is_refused_with_its_line, 0, KV_COUNT(wrong_texts));
    tcase_add_test(tests, more_than_256_colors_are_refused);
    tcase_add_loop_test(tests, a_named_format_overrides_detection, 0, KV_COUNT(readings));
    tcase_add_loop_test(tests, a_dark_palette_is_as_dark_after_writing, 0, 2);
    tcase_add_loop_test(tests, the_order_of_levels_is_found_from_the_data, 0, 16);
    tcase_add_test(tests, levels_with_no_pattern_get_a_warning_unless_their_order_is_named);
    tcase_add_test(tests, a_bsave_palette_may_have_any_number_of_colors);
    tcase_add_loop_test(tests, another_kind_of_file_is_named, 0, KV_COUNT(strangers));
    tcase_add_test(tests, act_keeps_its_count_however_dark);
    tcase_add_loop_test(tests, raw_colors_may_start_like_other_formats, 0, 3);
}
