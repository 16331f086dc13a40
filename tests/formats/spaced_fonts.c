/* BDF, BMFont and sheets: each must draw the same few letters in the same places. */
#include <stdio.h>

#include "tests/formats/checks.h"

enum { W = 9, H = 4 };

/* Pixels are shown as their index, or a dot for 0. */
static void assert_draws(const kvga_font *font, const char *text, const char *expected)
{
    uint8_t pixels[W * H + 1] = { 0 };
    kvga_text(&(kvga_surface){ pixels, W, H }, 1, 1, font, text, 1);
    for (int i = 0; i < W * H; i++)
        pixels[i] = pixels[i] ? '0' + pixels[i] : '.';
    ck_assert_str_eq((const char *)pixels, expected);
}

static const char bdf[] = "STARTFONT 2.1\nFONTBOUNDINGBOX 3 4 -1 -1\n"
                          "STARTPROPERTIES 2\nFONT_ASCENT 2\nFONT_DESCENT 1\nENDPROPERTIES\n"
                          "CHARS 4\n"
                          "STARTCHAR j\nENCODING 106\nDWIDTH 2 0\nBBX 2 3 -1 -1\n"
                          "BITMAP\n40\n40\n80\nENDCHAR\n"
                          "STARTCHAR Eacute\nENCODING 201\nDWIDTH 4 0\nBBX 3 3 0 0\n"
                          "BITMAP\n20\nE0\nc0\nENDCHAR\n"
                          "STARTCHAR space\nENCODING 32\nDWIDTH 1 0\nBBX 0 0 0 0\nBITMAP\nENDCHAR\n"
                          "STARTCHAR spare\nENCODING -1\nBBX 1 1 0 0\nBITMAP\n80\nENDCHAR\n"
                          "ENDFONT";

START_TEST(bdf_glyphs_lean_back_and_stand_above_the_row)
{
    kv_buffer file = { 0 };
    kv_buffer_print(&file, "%s", _i ? "\xef\xbb\xbf" : "");
    for (const char *c = bdf; *c; c++)
        kv_buffer_print(&file, *c == '\n' && _i ? " \r\n\r%c" : "%c", *c);
    assert_cuts_fail(file, 0);
    kvga_asset *asset = must_decode(file, NULL);
    assert_draws(&asset->font, "j É",
                 "......1.."
                 ".1..111.."
                 ".1..11..."
                 "1........");
    kvga_rect bounds = kvga_text_bounds(&asset->font, "j É\nj");
    ck_assert(bounds.w == 7 && bounds.h == 6);
    kvga_asset_destroy(asset);
}
END_TEST

#define BDF_MARK "STARTCHAR question\nENCODING 63\nDWIDTH 2 0\nBBX 1 1 0 0\nBITMAP\n80\nENDCHAR\n"
static const char *const spaces[] = { "", "STARTCHAR space\nENCODING 32\nDWIDTH 1 0\nENDCHAR\n" };

START_TEST(a_space_that_is_missing_or_has_no_bitmap_is_blank)
{
    kv_buffer file = { 0 };
    kv_buffer_print(
        &file,
        "STARTFONT 2.1\nFONTBOUNDINGBOX 3 1 0 0\n%s" BDF_MARK
        "STARTCHAR i\nENCODING 105\nDWIDTH 1 0\nBBX 1 1 0 0\nBITMAP\n80\nENDCHAR\nENDFONT\n",
        spaces[_i]);
    kvga_asset *asset = must_decode(file, NULL);
    ck_assert_int_eq(asset->font.count, 2 + _i);
    assert_draws(&asset->font, "i ix",
                 "........."
                 ".1.11...."
                 "........."
                 ".........");
    kvga_asset_destroy(asset);
}
END_TEST

START_TEST(a_bad_bdf_row_is_named)
{
    kv_buffer file = { 0 };
    kv_buffer_print(&file, "%s", bdf);
    *strstr((char *)file.data, "E0") = 'G';
    must_refuse(file, KVGA_ERROR_FORMAT, "line 23: it is no row of 3 pixels");
}
END_TEST

START_TEST(a_bdf_with_shades_of_grey_is_refused)
{
    kv_buffer file = { 0 };
    kv_buffer_print(&file, "STARTFONT 2.3\nSIZE 8 75 75 4\n%s", strchr(bdf, '\n'));
    must_refuse(file, KVGA_ERROR_UNSUPPORTED, "line 2: it has shades of grey");
}
END_TEST

static const struct {
    const char *registry, *encoding;
    bool warns;
} charsets[] = {
    { "ISO10646", "1" },
    { "iso8859", "1" },
    { "ISO8859", "2", true },
    { "KOI8", "R", true },
};

START_TEST(a_bdf_of_another_character_set_has_a_warning)
{
    kv_buffer file = { 0 };
    kv_buffer_print(&file, "STARTFONT 2.1\nCHARSET_REGISTRY \"%s\"\nCHARSET_ENCODING \"%s\"%s",
                    charsets[_i].registry, charsets[_i].encoding, strchr(bdf, '\n'));
    kvga_asset *asset = must_decode(file, NULL);
    ck_assert_int_eq(asset->warning != NULL, charsets[_i].warns);
    kvga_asset_destroy(asset);
}
END_TEST

/* Cells of 3x2. The paper is 9. */
static kv_buffer sheet_bmp(uint8_t second_ink)
{
    uint8_t pixels[] = { 9, 5, 9, 5, 5, 9, 9, 5, 9, second_ink, 9, 9 };
    return sample_bmp(&(kvga_surface){ pixels, 6, 2 });
}

START_TEST(a_sheet_gives_a_fixed_or_a_proportional_font)
{
    kvga_font_sheet sheet = { { 3, 2 }, "iř", .proportional = _i };
    kvga_asset *asset = must_decode(sheet_bmp(5), &(kvga_asset_desc){ .font_sheet = &sheet });
    ck_assert_int_eq(asset->kind, KVGA_ASSET_FONT);
    ck_assert(!asset->font.images && !asset->font.metrics == !_i);
    static const char *const expected[] = { "........."
                                            "..1....11"
                                            "..1....1."
                                            ".........",
                                            "........."
                                            ".1...11.."
                                            ".1...1..."
                                            "........." };
    assert_draws(&asset->font, "i ř", expected[_i]);
    kvga_asset_destroy(asset);
}
END_TEST

START_TEST(a_sheet_of_several_colours_keeps_them)
{
    kvga_font_sheet sheet = { { 3, 2 }, "ir", .proportional = true, .gap = kvga_exactly(0) };
    kvga_asset *asset = must_decode(sheet_bmp(6), &(kvga_asset_desc){ .font_sheet = &sheet });
    kvga_palette palette = { { [3] = sample_color(6) } };
    ck_assert(kvga_asset_share(asset, &palette, &(int){ 4 }, NULL));
    assert_draws(&asset->font, "ri",
                 "........."
                 ".444....."
                 ".3.4....."
                 ".........");
    ck_assert_uint_eq(palette.colors[4], sample_color(5));
    kvga_asset_destroy(asset);
}
END_TEST

START_TEST(a_sheet_with_too_few_cells_is_refused)
{
    kv_buffer file = sheet_bmp(5);
    kvga_asset_desc desc = { .font_sheet = &(kvga_font_sheet){ { 3, 2 }, "abc" } };
    kvga_error error;
    ck_assert_ptr_null(kvga_asset_decode(file.data, file.size, &desc, &error));
    assert_error(&error, KVGA_ERROR_ARGUMENT, "only 2 cells");
    free(file.data);
}
END_TEST

#define BMFONT(literal) { (const uint8_t *)(literal), sizeof(literal) - 1 }
static const kv_bytes bmfonts[] = {
    BMFONT("info face=\"a=b c\" size=2\r\ncommon lineHeight=3 base=2\r\n"
           "page id=0 file=\".\\my page.bmp\"\r\nchars count=2\r\n"
           "char id=105 x=1  y=0 width=1 height=2 xoffset=0 yoffset=1 xadvance=3 chnl=15\r\n"
           "char id=114 x=3 y=0 width=2 height=2 xoffset=0 yoffset=0 xadvance=3.5 letter=\"r\"\r\n"
           "kernings count=1\r\nkerning first=114 second=105 amount=-1\r\n"),
    BMFONT(
        "<?xml version=\"1.0\"?>\n<font><common lineHeight=\"3\"/>\n"
        "<pages><page id='0' file=\"my page.bmp\"/></pages><chars count=\"2\">\n"
        "<char id=\"105\" x=\"1\" y=\"0\" width=\"1\" height=\"2\"\n yoffset=\"1\" xadvance=\"3\"/>"
        "<char id=\"114\" x=\"3\" y=\"0\" width=\"2\" height=\"2\" xadvance=\"3\" /></chars>\n"
        "<kernings><kerning first=\"114\" second=\"105\" amount=\"-1\"/></kernings></font>"),
    BMFONT("BMF\3\2\2\0\0\0\3\0\3\x0c\0\0\0my page.bmp\0\4\x28\0\0\0"
           "i\0\0\0\1\0\0\0\1\0\2\0\0\0\1\0\3\0\0\x0f"
           "r\0\0\0\3\0\0\0\2\0\2\0\0\0\0\0\3\0\0\x0f"
           "\5\x0a\0\0\0r\0\0\0i\0\0\0\xff\xff"),
};

START_TEST(each_kind_of_bmfont_finds_its_page_and_kerns)
{
    const char *path = scratch_file("font.fnt", bmfonts[_i].data, bmfonts[_i].size);
    kvga_error error;
    remove(scratch_path("my page.bmp"));
    ck_assert_ptr_null(kvga_asset_load(path, NULL, &error));
    assert_error(&error, KVGA_ERROR_NOT_FOUND, "my page.bmp");
    ck_assert_ptr_null(kvga_asset_decode(bmfonts[_i].data, bmfonts[_i].size, NULL, &error));
    assert_error(&error, KVGA_ERROR_UNSUPPORTED, "by its path");

    /* White on black, with no alpha. */
    kv_buffer page = { 0 };
    add_bmp_headers(&page, 6, 2, 1, 0);
    memset(page.data + page.size - 8, 0, 4);
    memset(page.data + page.size - 4, 0xff, 3);
    ADD_BYTES(&page, "\x50\0\0\0\x58\0\0\0");
    scratch_file("my page.bmp", page.data, page.size);
    free(page.data);

    kvga_asset *asset = kvga_asset_load(path, NULL, &error);
    ck_assert_msg(asset, "%s", error.message);
    assert_draws(&asset->font, "rii",
                 "........."
                 ".11......"
                 ".1.1..1.."
                 "...1..1..");
    kvga_asset_destroy(asset);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, bdf_glyphs_lean_back_and_stand_above_the_row, 0, 2);
    tcase_add_loop_test(tests, a_space_that_is_missing_or_has_no_bitmap_is_blank, 0, 2);
    tcase_add_test(tests, a_bdf_with_shades_of_grey_is_refused);
    tcase_add_test(tests, a_bad_bdf_row_is_named);
    tcase_add_loop_test(tests, a_bdf_of_another_character_set_has_a_warning, 0, KV_COUNT(charsets));
    tcase_add_loop_test(tests, a_sheet_gives_a_fixed_or_a_proportional_font, 0, 2);
    tcase_add_test(tests, a_sheet_of_several_colours_keeps_them);
    tcase_add_test(tests, a_sheet_with_too_few_cells_is_refused);
    tcase_add_loop_test(tests, each_kind_of_bmfont_finds_its_page_and_kerns, 0, KV_COUNT(bmfonts));
}
