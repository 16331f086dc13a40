/* QBasic's BSAVE files. */
#include "tests/formats/checks.h"

enum { ARRAY = 0x7000, VIDEO = 0xa000, SCREEN_SIZE = 64000 };

/* It frees the body. */
static kv_buffer bsave(int segment, int offset, kv_buffer body)
{
    kv_buffer file = { 0 };
    kv_buffer_add_byte(&file, 0xfd);
    kv_buffer_add_le16(&file, segment);
    kv_buffer_add_le16(&file, offset);
    kv_buffer_add_le16(&file, body.size);
    kv_buffer_add(&file, body.data, body.size);
    free(body.data);
    return file;
}

static kv_buffer filled(size_t size, uint8_t value)
{
    kv_buffer bytes = { 0 };
    kv_buffer_add_zeros(&bytes, size);
    memset(bytes.data, value, size);
    return bytes;
}

#define BYTES(literal) literal, sizeof(literal) - 1
#define SPRITE_2X2 "\x10\0\2\0\1\2\3\4"
#define SPRITE_3X1 "\x18\0\1\0\5\6\7\0"

static const struct {
    const char *body;
    size_t size;
    kvga_file_format format;
    int count;
    const char *pixels;
} sets[] = {
    { BYTES(SPRITE_2X2), KVGA_FILE_BSAVE_GET, 1, "\1\2\3\4" },
    { BYTES(SPRITE_2X2 "\0\0\0\0\0\0\0"), KVGA_FILE_BSAVE_GET, 1, "\1\2\3\4" },
    { BYTES("\0\0" SPRITE_2X2 "xy"), KVGA_FILE_BSAVE_GET, 1, "\1\2\3\4" },
    { BYTES("\x18\0\1\0\5\6\7"), KVGA_FILE_BSAVE_GET, 1, "\5\6\7" },
    { BYTES(SPRITE_3X1 SPRITE_2X2), KVGA_FILE_BSAVE_SET_PACKED, 2, "\5\6\7\1\2\3\4" },
    { BYTES(SPRITE_2X2 "\0\0" SPRITE_2X2 "\0\0"), KVGA_FILE_BSAVE_SET_PADDED, 2,
      "\1\2\3\4\1\2\3\4" },
    { BYTES(SPRITE_2X2 "xy" SPRITE_2X2 "zz"), KVGA_FILE_BSAVE_SET_PADDED, 2, "\1\2\3\4\1\2\3\4" },
    { BYTES(SPRITE_2X2 "\0\0\0\0\0\0" SPRITE_3X1), KVGA_FILE_BSAVE_SET_PADDED, 2,
      "\1\2\3\4\5\6\7" },
};

static kv_buffer array_file(const char *bytes, size_t size)
{
    kv_buffer body = { 0 };
    kv_buffer_add(&body, bytes, size);
    return bsave(ARRAY, 0, body);
}

START_TEST(each_kind_of_set_is_read_whole)
{
    kv_buffer file = array_file(sets[_i].body, sets[_i].size);
    assert_cuts_fail(file, 0);
    ADD_BYTES(&file, "\x1a");
    kvga_asset *asset = must_decode(file, NULL);
    ck_assert_int_eq(asset->format, sets[_i].format);
    ck_assert_int_eq(asset->count, sets[_i].count);
    ck_assert_uint_eq(asset->pixel_count, strlen(sets[_i].pixels));
    ck_assert_mem_eq(asset->pixels, sets[_i].pixels, asset->pixel_count);
    ck_assert_int_eq(asset->color_count, 0);
    ck_assert_uint_eq(asset->palette.colors[1], 0x0000aa);
    kvga_asset_destroy(asset);
}
END_TEST

#define SPRITE_5X2 "\x28\0\2\0abcdefghij"

START_TEST(a_length_that_is_a_little_short_leaves_pixels_0)
{
    static const char body[] = SPRITE_5X2 SPRITE_5X2;
    size_t size = sizeof body - 1;
    must_refuse(array_file(body, size - 5), KVGA_ERROR_FORMAT, "sprite 2 is 5x2");
    for (size_t lacking = 1; lacking <= 4; lacking++) {
        char expected[] = "abcdefghijabcdefghij";
        memset(expected + 20 - lacking, 0, lacking);
        kv_buffer file = array_file(body, size - lacking);
        assert_cuts_fail(file, 0);
        kvga_asset *asset = must_decode(file, NULL);
        ck_assert_uint_eq(asset->pixel_count, 20);
        ck_assert_mem_eq(asset->pixels, expected, 20);
        kvga_asset_destroy(asset);
    }
}
END_TEST

START_TEST(a_length_may_count_the_files_header)
{
    kvga_asset *asset = must_decode(array_file(BYTES(SPRITE_5X2 "1234567")), NULL);
    ck_assert_uint_eq(asset->pixel_count, 10);
    kvga_asset_destroy(asset);
    must_refuse(array_file(BYTES(SPRITE_5X2 "12345678")), KVGA_ERROR_FORMAT, "after sprite 1");
    must_refuse(array_file(BYTES(SPRITE_5X2 "\x28\0\2\0abc")), KVGA_ERROR_FORMAT, "sprite 2");
}
END_TEST

START_TEST(a_palette_before_the_array_is_taken)
{
    kv_buffer body = { 0 };
    for (int i = 0; i < 768; i++)
        kv_buffer_add_le16(&body, i % 64);
    ADD_BYTES(&body, SPRITE_2X2);
    kv_buffer_add_zeros(&body, 200);
    kvga_asset *asset = must_decode(bsave(ARRAY, 0, body), NULL);
    ASSERT_PIXELS(asset, 1, 2, 3, 4);
    ck_assert_uint_eq(asset->palette.colors[255], 0xf7fbff);
    kvga_asset_destroy(asset);
}
END_TEST

START_TEST(a_repeated_header_is_part_of_the_file)
{
    /* In all, it has the size of a raw palette. */
    kv_buffer body = filled(754, 200);
    memcpy(body.data, "\xf0\0\x19\0", 4);
    kv_buffer file = bsave(ARRAY, 0x1234, body);
    ADD_BYTES(&file, "\xfd\0\x70\x34\x12\xf2\2\x1a");
    kvga_asset *asset = must_decode(file, NULL);
    ck_assert_int_eq(asset->format, KVGA_FILE_BSAVE_GET);
    ck_assert_uint_eq(asset->pixel_count, 30 * 25);
    kvga_asset_destroy(asset);
}
END_TEST

#define UNFILLED "\0\0\0\0\0\0\0\0"

/* A digit is the first pixel of each picture. */
static const struct {
    const char *body;
    size_t size;
    const char *numbered;
} gappy_sets[] = {
    { BYTES(SPRITE_2X2 SPRITE_3X1 UNFILLED SPRITE_2X2 UNFILLED), "1501" },
    { BYTES(UNFILLED SPRITE_2X2 SPRITE_3X1), "015" },
    { BYTES(SPRITE_2X2 UNFILLED SPRITE_3X1 UNFILLED UNFILLED SPRITE_2X2), "105001" },
    { BYTES(SPRITE_2X2 "\0\0" SPRITE_3X1 "\0\0" UNFILLED "\0\0" SPRITE_2X2), "1501" },
    { BYTES(UNFILLED "\0\0" SPRITE_2X2 "xy" SPRITE_2X2 "zz" UNFILLED "\0\0" SPRITE_2X2), "01101" },
    /* Even gaps are padding, and so are those that fit no one size of slot. */
    { BYTES(SPRITE_2X2 UNFILLED SPRITE_3X1 UNFILLED SPRITE_2X2), "151" },
    { BYTES(SPRITE_2X2 SPRITE_3X1 UNFILLED "\0\0" SPRITE_2X2), "151" },
};

START_TEST(sprites_keep_their_numbers_past_unfilled_slots)
{
    kvga_asset *asset = must_decode(array_file(gappy_sets[_i].body, gappy_sets[_i].size), NULL);
    ck_assert_int_eq(asset->count, strlen(gappy_sets[_i].numbered));
    for (int i = 0; i < asset->count; i++)
        ck_assert_int_eq('0' + asset->pictures[i].pixels[0], gappy_sets[_i].numbered[i]);
    kvga_asset_destroy(asset);
}
END_TEST

static const struct {
    const char *before, *color, *after;
    size_t color_size;
    kvga_rgb expected;
} appended_palettes[] = {
    { "", "\x3f\0\x10", "", 3, 0xff0041 },         { "\x1a", "\x3f\0\x10", "", 3, 0xff0041 },
    { "\x1a", "\x3f\0\x10", "\x1a", 3, 0xff0041 }, { "", "\x1a\0\x10", "", 3, 0x690041 },
    { "", "\x3f\0\x10\0", "\x1a", 4, 0xff0041 },   { "", "\x3f\0\0\0\x10\0", "", 6, 0xff0041 },
    { "", "\xfe\0\x10", "", 3, 0xfe0010 },
};

START_TEST(a_palette_after_the_file_is_taken)
{
    kv_buffer file = array_file(BYTES(SPRITE_2X2));
    kv_buffer_print(&file, "%s", appended_palettes[_i].before);
    for (int i = 0; i < KVGA_COLORS; i++)
        kv_buffer_add(&file, appended_palettes[_i].color, appended_palettes[_i].color_size);
    kv_buffer_print(&file, "%s", appended_palettes[_i].after);
    kvga_asset *asset = must_decode(file, NULL);
    for (int i = 0; i < KVGA_COLORS; i++)
        ck_assert_uint_eq(asset->palette.colors[i], appended_palettes[_i].expected);
    kvga_asset_destroy(asset);
}
END_TEST

START_TEST(a_screen_in_an_array_may_be_any_colour)
{
    for (int color = 0; color < 4; color++) {
        kvga_asset *asset = must_decode(bsave(ARRAY, 0, filled(SCREEN_SIZE, color)), NULL);
        ck_assert_int_eq(asset->format, KVGA_FILE_BSAVE_SCREEN);
        kvga_asset_destroy(asset);
    }
}
END_TEST

START_TEST(a_set_is_never_cut_short)
{
    must_refuse(array_file(BYTES(SPRITE_2X2 SPRITE_2X2 "\x10\0\2\0\1")), KVGA_ERROR_FORMAT,
                "sprite 3 is 2x2");
    must_refuse(array_file(BYTES(SPRITE_2X2 "junk")), KVGA_ERROR_FORMAT, "after sprite 1");

    kvga_asset *first = must_decode(array_file(BYTES(SPRITE_2X2 "junk")),
                                    &(kvga_asset_desc){ KVGA_FILE_BSAVE_GET });
    ASSERT_PIXELS(first, 1, 2, 3, 4);
    kvga_asset_destroy(first);
}
END_TEST

START_TEST(a_length_that_wrapped_round_is_restored)
{
    kv_buffer body = { 0 };
    for (int i = 0; i < 9000; i++)
        ADD_BYTES(&body, SPRITE_2X2);
    kvga_asset *asset = must_decode(bsave(ARRAY, 0, body), NULL);
    ck_assert_int_eq(asset->count, 9000);
    kvga_asset_destroy(asset);
}
END_TEST

enum { TARGET_H = 48 };

/* Rings of each colour in turn. */
static int target_pixel(int x, int y, int depth)
{
    int dx = x - 30, dy = y - 22, distance = 0;
    while (distance * distance < dx * dx + dy * dy)
        distance++;
    return distance / 7 % (1 << depth);
}

START_TEST(an_arrays_screen_mode_is_found_from_its_pixels)
{
    static const kvga_file_format formats[] = { KVGA_FILE_BSAVE_GET_SCREEN2,
                                                KVGA_FILE_BSAVE_GET_SCREEN1, KVGA_FILE_BSAVE_GET };
    static const int depths[] = { 1, 2, 8 };
    int depth = depths[_i % 3], w = _i < 3 ? 64 : 61, row_size = (w * depth + 7) / 8;
    kv_buffer body = { 0 };
    kv_buffer_add_le16(&body, w * depth);
    kv_buffer_add_le16(&body, TARGET_H);
    kv_buffer_add_zeros(&body, (size_t)row_size * TARGET_H);
    for (int i = 0; i < w * TARGET_H; i++) {
        int x = i % w, y = i / w, shift = 8 - depth - x * depth % 8;
        body.data[4 + y * row_size + x * depth / 8] |= target_pixel(x, y, depth) << shift;
    }

    kvga_asset *asset = must_decode(bsave(ARRAY, 0, body), NULL);
    ck_assert_int_eq(asset->format, formats[_i % 3]);
    ck_assert_pstr_eq(asset->warning, NULL);
    ck_assert_int_eq(asset->pictures[0].w, w);
    for (int i = 0; i < w * TARGET_H; i++)
        ck_assert_int_eq(asset->pixels[i], target_pixel(i % w, i / w, depth));
    kvga_asset_destroy(asset);
}
END_TEST

static void count_warning(void *count, kvga_log_level level, const char *message)
{
    *(int *)count += level == KVGA_LOG_WARNING && strstr(message, "bsave-get-screen2");
}

START_TEST(an_array_that_could_be_of_either_mode_says_so)
{
    static const char letter[] = "\x08\0\6\0\x18\x24\x42\x7e\x42\x42";
    int warnings = 0;
    kvga_asset_desc desc = { .logger = { count_warning, &warnings } };
    kvga_asset_destroy(must_decode(array_file(BYTES(letter)), &desc));
    ck_assert_int_eq(warnings, 1);

    desc.format = KVGA_FILE_BSAVE_GET_SCREEN2;
    kvga_asset *asset = must_decode(array_file(BYTES(letter)), &desc);
    ck_assert_int_eq(warnings, 1);
    ck_assert_mem_eq(asset->pixels, "\0\0\0\1\1\0\0\0\0\0\1\0\0\1\0\0", 16);
    kvga_asset_destroy(asset);
}
END_TEST

START_TEST(a_dithered_array_does_not_pass_for_screen_13_in_silence)
{
    kv_buffer body = { 0 };
    kv_buffer_add_le16(&body, 64);
    kv_buffer_add_le16(&body, 16);
    for (int y = 0; y < 16; y++)
        memset(kv_buffer_extend(&body, 8), y % 2 ? 0x11 : 0xaa, 8);
    kvga_asset *asset = must_decode(bsave(ARRAY, 0, body), NULL);
    ck_assert_ptr_nonnull(asset->warning);
    kvga_asset_destroy(asset);
}
END_TEST

/* One bit of each pixel of a row of the target, or for a CGA all of them. */
static void add_target_row(kv_buffer *bytes, int y, int w, int depth, int plane, int bits)
{
    size_t first = bytes->size;
    kv_buffer_add_zeros(bytes, (size_t)(w * bits + 7) / 8);
    for (int x = 0; x < w; x++) {
        int value = target_pixel(x % 64, y % TARGET_H, depth) >> plane & ((1 << bits) - 1);
        bytes->data[first + x * bits / 8] |= value << (8 - bits - x * bits % 8);
    }
}

/* It frees the asset. */
static void assert_target(kvga_asset *asset, kvga_file_format format, int w, int h, int depth)
{
    const kvga_surface *last = &asset->pictures[asset->count - 1];
    ck_assert_int_eq(asset->format, format);
    ck_assert(last->w == w && last->h == h);
    for (int y = 0; y < h; y++)
        for (int x = 0; x < w; x += 1 + y % 5)
            if (last->pixels[y * w + x] != target_pixel(x % 64, y % TARGET_H, depth))
                ck_abort_msg("pixel (%d, %d) is wrong", x, y);
    kvga_asset_destroy(asset);
}

static const struct {
    int w, planes, count, spare;
} planar_arrays[] = {
    { 64, 4, 1, 0 },   { 61, 4, 1, 2 }, { 64, 4, 1, 900 },  { 30, 4, 3, 0 },
    { 64, 4, 2, 100 }, { 64, 2, 1, 0 }, { 61, 2, 1, 3000 },
};

START_TEST(planar_arrays_are_read)
{
    int w = planar_arrays[_i].w, planes = planar_arrays[_i].planes;
    kv_buffer body = { 0 };
    for (int i = 0; i < planar_arrays[_i].count; i++) {
        kv_buffer_add_le16(&body, w);
        kv_buffer_add_le16(&body, TARGET_H);
        for (int row = 0; row < TARGET_H * planes; row++)
            add_target_row(&body, row / planes, w, planes, row % planes, 1);
        kv_buffer_add_zeros(&body, planar_arrays[_i].spare);
    }
    kvga_asset *asset = must_decode(bsave(ARRAY, 0, body), NULL);
    ck_assert_int_eq(asset->count, planar_arrays[_i].count);
    ck_assert_int_eq(asset->warning != NULL, planes == 2 && planar_arrays[_i].spare > 0);
    ck_assert_uint_eq(asset->palette.colors[1], planes == 4 ? 0x0000aa : 0x555555);
    assert_target(asset, planes == 4 ? KVGA_FILE_BSAVE_GET_SCREEN12 : KVGA_FILE_BSAVE_GET_SCREEN10,
                  w, TARGET_H, planes);
}
END_TEST

START_TEST(a_sprite_and_old_pixels_do_not_pass_for_planes)
{
    kv_buffer body = { 0 };
    ADD_BYTES(&body, "\x80\0\x10\0");
    for (int i = 0; i < 900; i++)
        kv_buffer_add_byte(&body, 40 + target_pixel(i % 16, i / 16, 8));
    kv_buffer_add_zeros(&body, 2000);
    must_refuse(bsave(ARRAY, 0, body), KVGA_ERROR_UNSUPPORTED, "read it as bsave-get");
}
END_TEST

START_TEST(a_planar_array_and_old_data_needs_its_format_named)
{
    static const char body[] = "\x08\0\1\0\x80\x40\x20\x81 and old pixels";
    must_refuse(array_file(BYTES(body)), KVGA_ERROR_UNSUPPORTED, "bsave-get-screen12");
    kvga_asset *asset =
        must_decode(array_file(BYTES(body)), &(kvga_asset_desc){ KVGA_FILE_BSAVE_GET_SCREEN12 });
    ASSERT_PIXELS(asset, 9, 2, 4, 0, 0, 0, 0, 8);
    ck_assert_ptr_nonnull(asset->warning);
    kvga_asset_destroy(asset);
}
END_TEST

START_TEST(cga_screens_are_read)
{
    int bits = 1 + _i % 2, w = 640 / bits;
    kv_buffer body = { 0 };
    for (int row = 0; row < 200; row++) {
        add_target_row(&body, row % 100 * 2 + row / 100, w, bits, 0, bits);
        kv_buffer_add_zeros(&body, row == 99 || (row == 199 && _i < 2) ? 192 : 0);
    }
    kvga_asset *asset = must_decode(bsave(0xb800, 0, body), NULL);
    ck_assert_pstr_eq(asset->warning, NULL);
    ck_assert_uint_eq(asset->palette.colors[1], bits == 2 ? 0x55ffff : 0xffffff);
    assert_target(asset, bits == 2 ? KVGA_FILE_BSAVE_SCREEN1 : KVGA_FILE_BSAVE_SCREEN2, w, 200,
                  bits);
}
END_TEST

START_TEST(a_dithered_screen_has_two_colours)
{
    uint64_t seed = 1;
    kv_buffer body = filled(0x4000, 0);
    for (size_t i = 0; i < 8 * body.size; i++)
        body.data[i / 8] |= (random_between(&seed, 0, 639) < (int)(i % 640)) << i % 8;
    kvga_asset *asset = must_decode(bsave(0xb800, 0, body), NULL);
    ck_assert(asset->format == KVGA_FILE_BSAVE_SCREEN2 && !asset->warning);
    kvga_asset_destroy(asset);
}
END_TEST

/* An ordered dither's rows each look like one colour of SCREEN 1. */
START_TEST(a_patterned_screen_of_two_colours_does_not_pass_for_four)
{
    static const uint8_t rows[][2] = { { 0xaa, 0x55 }, { 0xaa, 0x00 }, { 0xee, 0xbb } };
    kv_buffer body = filled(0x2000, rows[_i][0]);
    memset(kv_buffer_extend(&body, 0x2000), rows[_i][1], 0x2000);
    kvga_asset *asset = must_decode(bsave(0xb800, 0, body), NULL);
    ck_assert_int_eq(asset->format, KVGA_FILE_BSAVE_SCREEN2);
    ck_assert_ptr_nonnull(strstr(asset->warning, "bsave-screen1"));
    kvga_asset_destroy(asset);
}
END_TEST

#define SAME_HEADER "\xfd\0\xa0\0\0\x40\x1f"

static const struct {
    int w, h, planes;
    const char *ending; /* Of each file; NULL if the planes are in one array. */
    size_t ending_size;
} planar_screens[] = {
    { 320, 200, 4, BYTES("") },
    { 320, 200, 4, BYTES(SAME_HEADER "\x1a") },
    { 640, 200, 4, BYTES("\x1a") },
    { 640, 350, 2, BYTES("\x1a") },
    { 640, 480, 4, BYTES("") },
    { 640, 480, 1, BYTES("") },
    { 640, 350, 4 },
};

START_TEST(the_planes_of_a_screen_are_joined)
{
    int w = planar_screens[_i].w, h = planar_screens[_i].h, planes = planar_screens[_i].planes;
    const char *ending = planar_screens[_i].ending;
    kv_buffer joined = { 0 };
    for (int plane = 0; plane < planes; plane++) {
        kv_buffer part = { 0 };
        for (int y = 0; y < h; y++)
            add_target_row(&part, y, w, planes, plane, 1);
        if (ending) {
            part = bsave(VIDEO, 0, part);
            kv_buffer_add(&part, ending, planar_screens[_i].ending_size);
        }
        kv_buffer_add(&joined, part.data, part.size);
        free(part.data);
    }
    if (ending && planes > 1) {
        kvga_error error;
        ck_assert_ptr_null(kvga_asset_decode(joined.data, joined.size - 100, NULL, &error));
        assert_error(&error, KVGA_ERROR_FORMAT, "truncated");
    }
    kvga_asset_desc desc = { ending ? KVGA_FILE_AUTO : KVGA_FILE_BSAVE_PLANES };
    kvga_asset *asset = must_decode(ending ? joined : bsave(ARRAY, 0, joined), &desc);
    ck_assert_int_eq(asset->warning != NULL, planes == 1);
    assert_target(asset, KVGA_FILE_BSAVE_PLANES, w, h, planes);
}
END_TEST

START_TEST(what_is_no_picture_is_refused)
{
    kv_buffer pages = filled(0x4000, 7);
    for (size_t i = 0; i < pages.size; i += 2)
        pages.data[i] = i % 160 < 60 ? 'a' + i % 23 : ' ';
    must_refuse(bsave(0xb800, 0, pages), KVGA_ERROR_UNSUPPORTED, "text screen");
    must_refuse(bsave(0xb800, 0, filled(4000, 7)), KVGA_ERROR_UNSUPPORTED, "text screen");
    must_refuse(array_file(BYTES(SPRITE_2X2 "old pixels!!")), KVGA_ERROR_UNSUPPORTED,
                "read it as bsave-get");
    must_refuse(bsave(ARRAY, 0, filled(500, 0x90)), KVGA_ERROR_FORMAT, "not SCREEN 13");
}
END_TEST

/* Rows that each differ a little from the one above. */
static kv_buffer drifting_rows(size_t size, size_t row_size)
{
    uint64_t seed = 1;
    kv_buffer bytes = filled(size, 0);
    for (size_t i = 0; i < size; i++) {
        bool repeats = i >= row_size && random_between(&seed, 0, 9) > 0;
        bytes.data[i] = repeats ? bytes.data[i - row_size] : (uint8_t)random_next(&seed);
    }
    return bytes;
}

START_TEST(a_bit_plane_is_told_from_a_short_screen)
{
    kvga_asset *asset = must_decode(bsave(VIDEO, 0, drifting_rows(38400, 80)), NULL);
    ck_assert_int_eq(asset->pictures[0].h, 480);
    kvga_asset_destroy(asset);
    asset = must_decode(bsave(VIDEO, 0, drifting_rows(38400, 320)), NULL);
    ck_assert_int_eq(asset->pictures[0].h, 120);
    kvga_asset_destroy(asset);

    kv_buffer tiles = drifting_rows(38400, 320);
    for (size_t i = 0; i < tiles.size; i++)
        tiles.data[i] = tiles.data[i - i % 320 + i % 20];
    asset = must_decode(bsave(VIDEO, 0, tiles), NULL);
    ck_assert_int_eq(asset->format, KVGA_FILE_BSAVE_SCREEN);
    kvga_asset_destroy(asset);
}
END_TEST

static const struct {
    int segment, offset, size, appended;
    int h, color_count;
} screens[] = {
    { VIDEO, 0, SCREEN_SIZE, 0, 200, 0 },
    { VIDEO, 0, 65535, 0, 200, 0 },
    { VIDEO, 0, 321, 0, 2, 0 },
    { VIDEO, 3300, 320, 0, 2, 0 },
    { VIDEO, 0, SCREEN_SIZE + 768, 0, 200, 256 },
    { VIDEO, 0, SCREEN_SIZE, 768, 200, 256 },
    { ARRAY, 0, SCREEN_SIZE + 2, 0, 200, 0 },
};

START_TEST(each_kind_of_screen_is_read)
{
    kv_buffer file = bsave(screens[_i].segment, screens[_i].offset, filled(screens[_i].size, 63));
    for (int i = 0; i < screens[_i].appended; i++)
        kv_buffer_add_byte(&file, 63);
    kvga_asset *asset = must_decode(file, NULL);
    ck_assert_int_eq(asset->format, KVGA_FILE_BSAVE_SCREEN);
    ck_assert_int_eq(asset->pictures[0].h, screens[_i].h);
    ck_assert_int_eq(asset->color_count, screens[_i].color_count);
    ck_assert_ptr_eq(memchr(asset->pixels, 63, 320), asset->pixels + screens[_i].offset % 320);
    ck_assert(asset->color_count == 0 || asset->palette.colors[0] == 0xffffff);
    kvga_asset_destroy(asset);
}
END_TEST

static kvga_surface two_sprites[] = { { (uint8_t[]){ 5, 6, 7 }, 3, 1 },
                                      { (uint8_t[]){ 1, 2, 0, 3, 4 }, 2, 2, .stride = 3 } };

START_TEST(sets_are_written_as_qbasic_would)
{
    kvga_asset set = { .pictures = two_sprites, .count = 2 };
    kv_buffer file = must_encode(&set, KVGA_FILE_BSAVE_SET_PACKED);
    static const char expected[] = "\xfd\0\x80\0\0\x10\0" SPRITE_3X1 SPRITE_2X2;
    ck_assert_uint_eq(file.size, sizeof expected - 1);
    ck_assert_mem_eq(file.data, expected, file.size);
    free(file.data);
}
END_TEST

START_TEST(a_refused_write_harms_no_file)
{
    static uint8_t pixels[SCREEN_SIZE];
    kvga_surface pages[] = { { pixels, 320, 200 }, { pixels, 320, 200 } };
    kvga_asset set = { .pictures = pages, .count = 2 };
    const char *path = scratch_file("old.bsv", "ff8000", 6);
    kvga_error error;
    ck_assert(!kvga_asset_save(&set, path, KVGA_FILE_AUTO, &error));
    assert_error(&error, KVGA_ERROR_LIMIT, "old.bsv: only 1 of the 2 pictures fit");
    ck_assert(!kvga_asset_save(&set, path, KVGA_FILE_ICON94, &error));
    assert_error(&error, KVGA_ERROR_ARGUMENT, "an icon is 32x32");

    kvga_asset *old = kvga_asset_load(path, NULL, &error);
    ck_assert(old && old->palette.colors[0] == 0xff8000);
    kvga_asset_destroy(old);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_kind_of_set_is_read_whole, 0, KV_COUNT(sets));
    tcase_add_loop_test(tests, sprites_keep_their_numbers_past_unfilled_slots, 0,
                        KV_COUNT(gappy_sets));
    tcase_add_loop_test(tests, a_palette_after_the_file_is_taken, 0, KV_COUNT(appended_palettes));
    tcase_add_test(tests, a_screen_in_an_array_may_be_any_colour);
    tcase_add_test(tests, a_length_that_is_a_little_short_leaves_pixels_0);
    tcase_add_test(tests, a_length_may_count_the_files_header);
    tcase_add_test(tests, a_palette_before_the_array_is_taken);
    tcase_add_test(tests, a_repeated_header_is_part_of_the_file);
    tcase_add_test(tests, a_set_is_never_cut_short);
    tcase_add_test(tests, a_length_that_wrapped_round_is_restored);
    tcase_add_loop_test(tests, an_arrays_screen_mode_is_found_from_its_pixels, 0, 6);
    tcase_add_test(tests, an_array_that_could_be_of_either_mode_says_so);
    tcase_add_loop_test(tests, planar_arrays_are_read, 0, KV_COUNT(planar_arrays));
    tcase_add_test(tests, a_sprite_and_old_pixels_do_not_pass_for_planes);
    tcase_add_test(tests, a_planar_array_and_old_data_needs_its_format_named);
    tcase_add_loop_test(tests, cga_screens_are_read, 0, 4);
    tcase_add_test(tests, a_dithered_array_does_not_pass_for_screen_13_in_silence);
    tcase_add_test(tests, a_dithered_screen_has_two_colours);
    tcase_add_loop_test(tests, a_patterned_screen_of_two_colours_does_not_pass_for_four, 0, 3);
    tcase_add_loop_test(tests, the_planes_of_a_screen_are_joined, 0, KV_COUNT(planar_screens));
    tcase_add_test(tests, what_is_no_picture_is_refused);
    tcase_add_test(tests, a_bit_plane_is_told_from_a_short_screen);
    tcase_add_loop_test(tests, each_kind_of_screen_is_read, 0, KV_COUNT(screens));
    tcase_add_test(tests, sets_are_written_as_qbasic_would);
    tcase_add_test(tests, a_refused_write_harms_no_file);
}
