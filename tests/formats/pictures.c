/* PCX, BMP, IFF, PNG and GIF. */
#include "tests/formats/checks.h"

enum { W = 21, H = 5 };

static uint8_t pixels[W * H];
static kvga_surface picture = { pixels, W, H };

static kv_buffer encoded(const kvga_surface *surface, kvga_file_format format)
{
    kvga_asset asset = { .pictures = (kvga_surface[]){ *surface }, .count = 1 };
    for (int i = 0; i < KVGA_COLORS; i++)
        asset.palette.colors[i] = sample_color(i);
    return must_encode(&asset, format);
}

static kv_buffer sample_of(kvga_file_format format)
{
    if (format == KVGA_FILE_BMP)
        return sample_bmp(&picture);
    if (format == KVGA_FILE_PCX)
        return sample_pcx(&picture);
    return format == KVGA_FILE_LBM ? sample_ilbm(&picture) : encoded(&picture, format);
}

START_TEST(indices_and_palette_are_kept)
{
    random_bytes(&(uint64_t){ _i }, pixels, sizeof pixels);
    memset(pixels + 3, 200, 40);
    kvga_asset *asset = must_decode(sample_of(_i), NULL);
    ck_assert_int_eq(asset->format, _i);
    ck_assert_int_eq(asset->pictures[0].w, W);
    ck_assert_int_eq(asset->pictures[0].h, H);
    ck_assert_mem_eq(asset->pixels, pixels, sizeof pixels);
    for (int i = 0; i < KVGA_COLORS; i++)
        ck_assert_uint_eq(asset->palette.colors[i], sample_color(i));
    kvga_asset_destroy(asset);
}
END_TEST

START_TEST(truncated_files_are_refused)
{
    kv_buffer file = sample_of(_i);
    /* A BMP's last row needs no padding, and a PCX needs no palette. */
    file.size -= _i == KVGA_FILE_BMP ? -W & 3 : 0;
    assert_cuts_fail(file, _i == KVGA_FILE_PCX ? file.size - 769 : 0);
    free(file.data);
}
END_TEST

START_TEST(what_follows_the_pixels_is_not_lost_silently)
{
    kv_buffer form = begin_iff("ILBM", 2, 1, 1, 0);
    add_chunk(&form, "BODY", "\1\x40\0", 3);
    add_chunk(&form, "CRNG", "\0\0\x40\0\0\1\0\1", 8);
    kv_buffer file = iff_file(form);
    assert_cuts_fail(file, 0);

    file.size = 0;
    add_pcx_header(&file, 1, 1, 8, 1);
    ADD_BYTES(&file, "\7\0\0\x0c");
    add_sample_palette(&file);
    ck_assert_ptr_null(kvga_asset_decode(file.data, file.size - 1, NULL, NULL));
    ADD_BYTES(&file, "\x1a");
    kvga_asset *padded = must_decode(file, NULL);
    ck_assert_uint_eq(padded->palette.colors[7], sample_color(7));
    kvga_asset_destroy(padded);
}
END_TEST

START_TEST(a_pcx_of_one_bit_has_its_colours_if_they_are_real)
{
    static const struct {
        const char *stored;
        kvga_rgb second;
    } palettes[] = { { "\xff\0\0\0\0\x80", 0x000080 },
                     { "\xff\xff\xff\0\0\0", 0xffffff },
                     { "\0\0\0\0\0\0", 0xffffff } };
    for (size_t i = 0; i < KV_COUNT(palettes); i++) {
        kv_buffer file = { 0 };
        add_pcx_header(&file, 8, 1, 1, 1);
        memcpy(file.data + 16, palettes[i].stored, 6);
        file.data[68] = 1;
        kv_buffer_add_byte(&file, 0x55);
        kvga_asset *asset = must_decode(file, NULL);
        ck_assert_uint_eq(asset->palette.colors[1], palettes[i].second);
        kvga_asset_destroy(asset);
    }
}
END_TEST

START_TEST(sizes_are_checked_before_allocating)
{
    kv_buffer file = { 0 };
    add_bmp_headers(&file, INT32_MAX, INT32_MIN, 8, 1);
    must_refuse(file, KVGA_ERROR_LIMIT, "16384 pixels each way");
    file = (kv_buffer){ 0 };
    add_pcx_header(&file, 16384, 2000, 8, 3);
    must_refuse(file, KVGA_ERROR_LIMIT, "32768000 pixels");
    must_refuse(end_iff(begin_iff("ILBM", 0, 9, 1, 0), "", 0), KVGA_ERROR_FORMAT, "no pixels");
}
END_TEST

START_TEST(bmp_runs_skip_and_stay_in_their_row)
{
    kv_buffer file = { 0 };
    add_bmp_headers(&file, 4, 3, 4, 2);
    ADD_BYTES(&file, "\x09\x12\0\0" /* Too long a run, and the row's end. */
                     "\0\2\1\1"     /* Right one and up one. */
                     "\0\3\x34\x50\0\1" /* Three as they are, and the end. */);
    kvga_asset *asset = must_decode(file, NULL);
    ASSERT_PIXELS(asset, 0, 3, 4, 5, 0, 0, 0, 0, 1, 2, 1, 2);
    kvga_asset_destroy(asset);
}
END_TEST

START_TEST(bmp_true_color_is_widened)
{
    kv_buffer file = { 0 };
    add_bmp_headers(&file, 2, -1, 16, 0);
    ADD_BYTES(&file, "\x00\x7c\x1f\x02");
    kvga_asset *asset = must_decode(file, NULL);
    ck_assert_uint_eq(kvga_asset_color(asset, 0), 0xffff0000);
    ck_assert_uint_eq(kvga_asset_color(asset, 1), 0xff0084ff);
    kvga_asset_destroy(asset);
}
END_TEST

START_TEST(bmp_of_32_plain_bits_has_alpha_unless_all_is_zero)
{
    kv_buffer file = { 0 };
    add_bmp_headers(&file, 2, 1, 32, 0);
    kv_buffer_add_le32(&file, 0x00112233);
    kv_buffer_add_le32(&file, _i ? 0xc0445566 : 0x00445566);
    kvga_asset *asset = must_decode(file, NULL);
    ck_assert_uint_eq(kvga_asset_color(asset, 0), _i ? 0x00112233 : 0xff112233);
    ck_assert_uint_eq(kvga_asset_color(asset, 1), _i ? 0xc0445566 : 0xff445566);
    kvga_asset_destroy(asset);
}
END_TEST

static void add_png_chunk(kv_buffer *file, const char *type, const void *data, size_t size)
{
    kv_buffer_add_le32(file, __builtin_bswap32((uint32_t)size));
    kv_buffer_add(file, type, 4);
    kv_buffer_add(file, data, size);
    kv_buffer_add_zeros(file, 4);
}

/* One row, in a stored zlib block, that shows for a twentieth of a second. */
static void add_apng_frame(kv_buffer *file, uint8_t x, const char *row, uint8_t disposal,
                           bool blends)
{
    uint8_t w = (uint8_t)strlen(row);
    uint8_t control[26] = { [7] = w, [11] = 1, [15] = x, [21] = 1, [23] = 20, disposal, blends };
    add_png_chunk(file, "fcTL", control, sizeof control);
    uint8_t data[24] = { [4] = 0x78, 1, 1, w + 1, 0, ~(w + 1), 0xff };
    uint8_t sum = 1, sums = 1;
    for (int i = 0; i < w; i++) {
        data[12 + i] = row[i] - '0';
        sum += data[12 + i];
        sums += sum;
    }
    data[12 + w + 1] = sums;
    data[12 + w + 3] = sum;
    add_png_chunk(file, "fdAT", data, 16 + w);
}

START_TEST(apng_frames_are_drawn_over_what_was_left)
{
    enum { KEEP, ERASE, RESTORE };
    kv_buffer file = { 0 };
    ADD_BYTES(&file, "\x89PNG\r\n\x1a\n");
    add_png_chunk(&file, "IHDR", "\0\0\0\3\0\0\0\1\x08\3\0\0\0", 13);
    add_png_chunk(&file, "acTL", "\0\0\0\4\0\0\0\0", 8);
    add_png_chunk(&file, "PLTE", "\xff\0\0\0\0\0\0\0\xff", 9);
    add_png_chunk(&file, "tRNS", (uint8_t[]){ 255, 0, _i ? 128 : 255 }, 3);
    add_apng_frame(&file, 0, "000", KEEP, false);
    add_apng_frame(&file, 1, "21", RESTORE, true);
    add_apng_frame(&file, 0, "2", ERASE, false);
    add_apng_frame(&file, 2, "1", KEEP, false);
    add_png_chunk(&file, "IEND", "", 0);
    assert_cuts_fail(file, 0);

    kvga_asset *asset = must_decode(file, NULL);
    ck_assert_int_eq(asset->count, 4);
    ck_assert_int_eq(asset->delays_ms[3], 50);
    ck_assert_uint_eq(kvga_asset_color(asset, 4), _i ? 0xff7f0080 : 0xff0000ff);
    if (!_i)
        ASSERT_PIXELS(asset, 0, 0, 0, 0, 2, 0, 2, 0, 0, 1, 0, 1);
    kvga_asset_destroy(asset);
}
END_TEST

START_TEST(pcx_runs_cross_planes_and_rows)
{
    kv_buffer file = { 0 };
    add_pcx_header(&file, 3, 2, 1, 2);
    ADD_BYTES(&file, "\x80\xc2\xc0\x20");
    kvga_asset *asset = must_decode(file, NULL);
    ASSERT_PIXELS(asset, 3, 2, 0, 1, 1, 2);
    kvga_asset_destroy(asset);
}
END_TEST

START_TEST(iff_cycles_come_ready_to_animate)
{
    kv_buffer form = begin_iff("ILBM", 2, 1, 1, 2);
    add_chunk(&form, "CRNG", "\0\0\x40\0\0\1\x0a\x0c", 8); /* 60 steps a second. */
    add_chunk(&form, "CRNG", "\0\0\x20\0\0\3\x14\x17", 8); /* 30, backwards. */
    add_chunk(&form, "CRNG", "\0\0\x40\0\0\0\x1e\x1f", 8); /* Off. */
    add_chunk(&form, "CRNG", "\0\0\x40\0\0\1\0\0", 8);     /* No range. */
    kvga_asset *asset = must_decode(end_iff(form, "\1\x40\0", 3), NULL);
    ASSERT_PIXELS(asset, 0, 1);
    ck_assert_int_eq(asset->pictures[0].key, 5);
    ck_assert_int_eq(asset->cycle_count, 3);

    kvga_palette palette;
    kvga_asset_cycle(asset, 34, &palette);
    ck_assert_uint_eq(palette.colors[12], sample_color(10));
    ck_assert_uint_eq(palette.colors[20], sample_color(21));
    ck_assert_uint_eq(palette.colors[30], sample_color(30));
    kvga_asset_destroy(asset);
}
END_TEST

START_TEST(iff_cycles_may_list_entries_and_colours)
{
    kv_buffer form = begin_iff("ILBM", 2, 1, 1, 0);
    /* Entry 9, a colour, an empty place and entry 3, at 60 steps a second. */
    add_chunk(&form, "DRNG", "\0\3\x40\0\0\1\1\2\1\x12\x34\x56\3\3\0\x09", 16);
    add_chunk(&form, "DRNG", "\0\1\x40\0\0\0\0\2\0\x14\1\x16", 12); /* Off. */
    add_chunk(&form, "DRNG", "\0\1\x40\0\0\1\2\0\0abc\1def", 16);   /* No entries. */
    add_chunk(&form, "DRNG", "\0\2\x40\0\0\1\0\3\0\x1e\1\x20", 12); /* Too short. */
    kvga_asset *asset = must_decode(end_iff(form, "\1\x40\0", 3), NULL);
    ck_assert_int_eq(asset->cycle_count, 2);
    ck_assert_int_eq(asset->cycles[0].first, 3);
    ck_assert_int_eq(asset->cycles[0].last, 9);

    const kvga_rgb cells[] = { sample_color(9), 0x123456, sample_color(3) };
    for (int step = 0; step <= 3; step++) {
        kvga_palette palette, expected = asset->palette;
        expected.colors[9] = cells[(3 - step) % 3];
        expected.colors[3] = cells[(5 - step) % 3];
        kvga_asset_cycle(asset, step * 17, &palette);
        ck_assert_mem_eq(&palette, &expected, sizeof palette);
    }
    kvga_asset_destroy(asset);
}
END_TEST

static kv_buffer masked_ilbm(int w, int h, const uint8_t *indices, const uint8_t *shown, bool brush)
{
    kv_buffer body = { 0 };
    for (int y = 0; y < h; y++) {
        for (int bit = 0; bit < 8; bit++)
            add_plane(&body, indices + y * w, w, bit);
        add_plane(&body, shown + y * w, w, 0);
    }
    kv_buffer form = begin_iff("ILBM", w, h, 8, 1);
    if (brush)
        add_chunk(&form, "GRAB", "\0\0\0\0", 4);
    kv_buffer file = end_iff(form, body.data, body.size);
    free(body.data);
    return file;
}

START_TEST(iff_mask_hides_pixels_of_any_index)
{
    static const uint8_t indices[] = { 0, 1, 7, 7, 0, 1 };
    static const struct {
        uint8_t shown[6];
        kvga_asset_desc desc;
        uint8_t pixels[6], key;
        bool brush;
    } masks[] = {
        { { 1, 1, 0, 0, 1, 1 }, { 0 }, { 0, 1, 7, 7, 0, 1 }, 7 },
        { { 1, 1, 1, 0, 0, 1 }, { 0 }, { 0, 1, 7, 2, 2, 1 }, 2, true },
        { { 1, 1, 0, 0, 0, 1 }, { 0 }, { 0, 1, 2, 2, 2, 1 }, 2, true },
        { { 1, 1, 0, 0, 0, 1 }, { 0 }, { 0, 1, 7, 7, 0, 1 }, 2 }, /* A stencil. */
        { { 1, 1, 1, 0, 0, 1 }, { .ignore_mask = true }, { 0, 1, 7, 7, 0, 1 }, 2, true },
    };
    for (size_t i = 0; i < KV_COUNT(masks); i++) {
        kv_buffer file = masked_ilbm(3, 2, indices, masks[i].shown, masks[i].brush);
        kvga_asset *asset = must_decode(file, &masks[i].desc);
        ck_assert_mem_eq(asset->pixels, masks[i].pixels, sizeof indices);
        ck_assert_int_eq(asset->pictures[0].key, masks[i].key);
        kvga_asset_destroy(asset);
    }
}
END_TEST

START_TEST(iff_mask_holds_when_every_index_shows)
{
    uint8_t indices[KVGA_COLORS + 1], shown[KVGA_COLORS + 1];
    for (int i = 0; i <= KVGA_COLORS; i++) {
        indices[i] = (uint8_t)i;
        shown[i] = i < KVGA_COLORS;
    }
    kvga_asset *asset = must_decode(masked_ilbm(KVGA_COLORS + 1, 1, indices, shown, false), NULL);
    ck_assert_ptr_eq(memchr(asset->pixels, asset->pictures[0].key, sizeof indices),
                     asset->pixels + KVGA_COLORS);
    ck_assert_uint_eq(kvga_asset_color(asset, 9), 0xff000000 | sample_color(9));
    kvga_asset_destroy(asset);
}
END_TEST

START_TEST(iff_hold_and_modify_changes_one_channel)
{
    kv_buffer form = begin_iff("ILBM", 2, 1, 6, 0);
    add_chunk(&form, "CAMG", "\0\0\x08\0", 4);
    /* Entry 2, then red becomes 3. */
    kvga_asset *asset = must_decode(end_iff(form, "\x0b\x40\0\xc0\0\0\0\0\0\0\0\x40\0", 13), NULL);
    ck_assert_uint_eq(kvga_asset_color(asset, 0), 0xff02fd01);
    ck_assert_uint_eq(kvga_asset_color(asset, 1), 0xff33fd01);
    kvga_asset_destroy(asset);
}
END_TEST

START_TEST(iff_hold_and_modify_ignores_bits_past_its_planes)
{
    kv_buffer form = begin_iff("PBM ", 2, 1, 6, 0);
    add_chunk(&form, "CAMG", "\0\0\x08\0", 4);
    kvga_asset *asset = must_decode(end_iff(form, "\1\xc2\xe3", 3), NULL);
    ck_assert_uint_eq(kvga_asset_color(asset, 0), 0xff02fd01);
    ck_assert_uint_eq(kvga_asset_color(asset, 1), 0xff33fd01);
    kvga_asset_destroy(asset);
}
END_TEST

START_TEST(png_clear_entries_become_one_key)
{
    kvga_asset source = { .pictures = &(kvga_surface){ (uint8_t[]){ 0, 3, 7, 9 }, 4, 1 },
                          .count = 1,
                          .transparency = { [3] = 255, [7] = 200, [9] = 100 } };
    kvga_asset *asset = must_decode(must_encode(&source, KVGA_FILE_PNG), NULL);
    ASSERT_PIXELS(asset, 0, 3, 3, 9);
    ck_assert_int_eq(asset->pictures[0].key, 3);
    kvga_asset_destroy(asset);

    asset =
        must_decode(must_encode(&source, KVGA_FILE_PNG), &(kvga_asset_desc){ .as_stored = true });
    ASSERT_PIXELS(asset, 0, 3, 7, 9);
    ck_assert_mem_eq(asset->transparency, source.transparency, KVGA_COLORS);
    kvga_asset_destroy(asset);
}
END_TEST

START_TEST(png_that_is_opaque_has_an_unused_key)
{
    kvga_surface surface = { (uint8_t[]){ 0, 1, 3 }, 3, 1 };
    kvga_asset *asset = must_decode(encoded(&surface, KVGA_FILE_PNG), NULL);
    ck_assert_int_eq(asset->pictures[0].key, 2);
    kvga_asset_destroy(asset);
}
END_TEST

/* Black, red, green and blue. */
static kv_buffer begin_gif(int w, int h)
{
    kv_buffer file = { 0 };
    ADD_BYTES(&file, "GIF89a");
    kv_buffer_add_le16(&file, w);
    kv_buffer_add_le16(&file, h);
    ADD_BYTES(&file, "\x81\0\0\0\0\0\xff\0\0\0\xff\0\0\0\xff");
    return file;
}

/* A frame of one pixel, shown for x + 1 hundredths, in which index 0 is clear. */
static void add_dot(kv_buffer *file, int x, int index, int disposal, bool has_own_palette)
{
    enum { CLEAR_CODE = 4, END_CODE = 5 };
    kv_buffer_add(file, (uint8_t[]){ '!', 0xf9, 4, disposal << 2 | 1, x + 1, 0, 0, 0 }, 8);
    kv_buffer_add(file, (uint8_t[]){ ',', x, 0, 0, 0, 1, 0, 1, 0, has_own_palette << 7 }, 10);
    if (has_own_palette)
        ADD_BYTES(file, "\0\0\0\x12\x34\x56");
    ADD_BYTES(file, "\2\2");
    kv_buffer_add_le16(file, CLEAR_CODE | index << 3 | END_CODE << 6);
    kv_buffer_add_byte(file, 0);
}

START_TEST(gif_frames_are_drawn_over_what_was_left)
{
    enum { KEEP = 1, ERASE, RESTORE };
    kv_buffer file = begin_gif(3, 1);
    add_dot(&file, 0, 1, KEEP, false);
    add_dot(&file, 0, 2, RESTORE, false);
    add_dot(&file, 1, 3, ERASE, false);
    add_dot(&file, 2, 2, KEEP, false);
    ADD_BYTES(&file, ";");
    kvga_asset *asset = must_decode(file, NULL);
    ASSERT_PIXELS(asset, 1, 0, 0, 2, 0, 0, 1, 3, 0, 1, 0, 2);
    ck_assert_mem_eq(asset->delays_ms, ((int[]){ 100, 100, 20, 30 }), 4 * sizeof(int));
    ck_assert_int_eq(kvga_asset_picture_at(asset, 219), 2);
    ck_assert_int_eq(kvga_asset_picture_at(asset, 220), 3);
    ck_assert_int_eq(kvga_asset_picture_at(asset, 250), 0);
    kvga_asset_destroy(asset);
}
END_TEST

START_TEST(gif_frames_with_their_own_palettes_share_one)
{
    kv_buffer file = begin_gif(2, 1);
    add_dot(&file, 0, 1, 0, false);
    add_dot(&file, 1, 1, 0, true);
    ADD_BYTES(&file, ";");
    kvga_asset *asset = must_decode(file, NULL);
    ASSERT_PIXELS(asset, 1, 0, 1, 2);
    ck_assert_uint_eq(asset->palette.colors[1], 0xff0000);
    ck_assert_uint_eq(asset->palette.colors[2], 0x123456);
    kvga_asset_destroy(asset);
}
END_TEST

START_TEST(gif_with_too_many_frames_is_refused)
{
    kv_buffer file = _i ? begin_gif(1, 1) : begin_gif(4000, 4000);
    for (int i = 0; i < (_i ? KVGA_ASSET_MAX_COUNT + 1 : 9); i++)
        add_dot(&file, 0, 1, 0, false);
    ADD_BYTES(&file, ";");
    must_refuse(file, KVGA_ERROR_LIMIT, "more than the limit");
}
END_TEST

void add_tests(TCase *tests)
{
    for (int format = KVGA_FILE_PNG; format <= KVGA_FILE_LBM; format++) {
        if ((format == KVGA_FILE_PNG && !KV_HAVE_PNG) || (format == KVGA_FILE_GIF && !KV_HAVE_GIF))
            continue;
        tcase_add_loop_test(tests, indices_and_palette_are_kept, format, format + 1);
        tcase_add_loop_test(tests, truncated_files_are_refused, format, format + 1);
    }
    tcase_add_test(tests, sizes_are_checked_before_allocating);
    tcase_add_test(tests, bmp_runs_skip_and_stay_in_their_row);
    tcase_add_test(tests, bmp_true_color_is_widened);
    tcase_add_loop_test(tests, bmp_of_32_plain_bits_has_alpha_unless_all_is_zero, 0, 2);
    tcase_add_test(tests, pcx_runs_cross_planes_and_rows);
    tcase_add_test(tests, what_follows_the_pixels_is_not_lost_silently);
    tcase_add_test(tests, a_pcx_of_one_bit_has_its_colours_if_they_are_real);
    tcase_add_test(tests, iff_cycles_come_ready_to_animate);
    tcase_add_test(tests, iff_cycles_may_list_entries_and_colours);
    tcase_add_test(tests, iff_mask_hides_pixels_of_any_index);
    tcase_add_test(tests, iff_mask_holds_when_every_index_shows);
    tcase_add_test(tests, iff_hold_and_modify_changes_one_channel);
    tcase_add_test(tests, iff_hold_and_modify_ignores_bits_past_its_planes);
    if (KV_HAVE_PNG) {
        tcase_add_loop_test(tests, apng_frames_are_drawn_over_what_was_left, 0, 2);
        tcase_add_test(tests, png_clear_entries_become_one_key);
        tcase_add_test(tests, png_that_is_opaque_has_an_unused_key);
    }
    if (KV_HAVE_GIF) {
        tcase_add_test(tests, gif_frames_are_drawn_over_what_was_left);
        tcase_add_test(tests, gif_frames_with_their_own_palettes_share_one);
        tcase_add_loop_test(tests, gif_with_too_many_frames_is_refused, 0, 2);
    }
}
