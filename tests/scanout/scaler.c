/* Figures worked out from the definitions, damage, and errors. */
#include <string.h>

#include "runtime/scanout/picture.h"
#include "tests/support/suite.h"

enum { W = 4, H = 4, SCREEN = 12, WHITE = 0xffffff, UNTOUCHED = 0xa5 };

static uint8_t indices[H][W];
static kvga_palette palette;
static kvga_frame frame;
static uint32_t screen[SCREEN][SCREEN];

static kvga_scaler *open_scaler(int w, int h, kvga_layout layout)
{
    layout.fit = KVGA_FIT_STRETCH;
    kvga_scaler *scaler =
        kvga_scaler_create(&(kvga_buffer){ screen, w, h, sizeof(screen[0]) }, &layout, NULL);
    ck_assert_ptr_nonnull(scaler);
    return scaler;
}

static void present_once(int w, int h, kvga_layout layout)
{
    kvga_scaler *scaler = open_scaler(w, h, layout);
    ck_assert(kvga_scaler_draw(scaler, &frame, NULL, NULL));
    kvga_scaler_destroy(scaler);
}

START_TEST(sharp_pixels_are_all_as_wide)
{
    indices[0][0] = indices[0][2] = 1;
    present_once(10, H, (kvga_layout){ 0 });
    uint32_t expected[] = { WHITE, WHITE, 0x808080, 0, 0, WHITE, WHITE, 0x808080, 0, 0 };
    ck_assert_mem_eq(screen[0], expected, sizeof(expected));
}

START_TEST(sharp_is_nearest_at_whole_factors)
{
    indices[1][2] = 1;
    present_once(3 * W, 2 * H, (kvga_layout){ 0 });
    for (int y = 0; y < 2 * H; y++) {
        for (int x = 0; x < 3 * W; x++)
            ck_assert_uint_eq(screen[y][x], palette.colors[indices[y / 2][x / 3]]);
    }
}

START_TEST(rotation_is_clockwise_and_scanlines_turn_too)
{
    indices[0][0] = 1;
    present_once(2 * W, 2 * H, (kvga_layout){ .scanlines = true });
    ck_assert_uint_eq(screen[0][1], WHITE);
    ck_assert_uint_eq(screen[1][1], 0x9f9f9f);

    present_once(2 * H, 2 * W, (kvga_layout){ .rotation = KVGA_ROTATE_90, .scanlines = true });
    ck_assert_uint_eq(screen[1][2 * H - 1], WHITE);
    ck_assert_uint_eq(screen[1][2 * H - 2], 0x9f9f9f);
}

/* Draws, and checks that exactly these screen rows are written and reported. */
static void assert_writes(kvga_scaler *scaler, int first_row, int rows)
{
    memset(screen, UNTOUCHED, sizeof(screen));
    kvga_rect damage;
    ck_assert(kvga_scaler_draw(scaler, &frame, &damage, NULL));
    kvga_rect expected = { 0, first_row, rows ? SCREEN : 0, rows };
    ck_assert(memcmp(&damage, &expected, sizeof(damage)) == 0);
    for (int y = 0; y < SCREEN; y++)
        ck_assert_int_eq(screen[y][0] <= WHITE, y >= first_row && y < first_row + rows);
}

START_TEST(only_changed_rows_are_written)
{
    kvga_scaler *scaler = open_scaler(SCREEN, SCREEN, (kvga_layout){ 0 });
    assert_writes(scaler, 0, SCREEN);
    assert_writes(scaler, 0, 0);

    indices[1][3] = 1;
    assert_writes(scaler, 3, 3);
    palette.colors[1] = 0x123456;
    assert_writes(scaler, 3, 3);
    palette.colors[2] = WHITE;
    assert_writes(scaler, 0, 0);

    kvga_raster_change change = { 2, KVGA_RASTER_COLOR, 0, 0xff };
    frame.raster = (kvga_raster){ &change, 1 };
    assert_writes(scaler, 6, 6);
    assert_writes(scaler, 0, 0);
    change.row = 3;
    assert_writes(scaler, 6, 3);
    frame.raster = (kvga_raster){ 0 };
    assert_writes(scaler, 9, 3);

    kvga_scaler_invalidate(scaler);
    assert_writes(scaler, 0, SCREEN);
    kvga_scaler_destroy(scaler);
}

START_TEST(a_turned_frame_writes_only_changed_rows)
{
    kvga_scaler *scaler = open_scaler(SCREEN, SCREEN, (kvga_layout){ .rotation = KVGA_ROTATE_90 });
    assert_writes(scaler, 0, SCREEN);
    indices[0][2] = 1;
    assert_writes(scaler, 6, 3);
    kvga_scaler_destroy(scaler);
}

START_TEST(a_change_at_the_end_of_a_long_raster_list_shows)
{
    static kvga_raster_change changes[KV_REMEMBERED_CHANGES + 1];
    frame.raster = (kvga_raster){ changes, KV_COUNT(changes) };
    kvga_scaler *scaler = open_scaler(SCREEN, SCREEN, (kvga_layout){ 0 });
    assert_writes(scaler, 0, SCREEN);
    changes[KV_REMEMBERED_CHANGES] = (kvga_raster_change){ 3, KVGA_RASTER_COLOR, 0, 0xff };
    assert_writes(scaler, 0, SCREEN);
    ck_assert_uint_eq(screen[8][0], 0);
    ck_assert_uint_eq(screen[9][0], 0xff);
    kvga_scaler_destroy(scaler);
}

enum { WIDE = 160, WIDEST_SCREEN = 720 };

static uint8_t wide_indices[H][WIDE];
static uint32_t wide_screen[SCREEN][WIDEST_SCREEN];

/* Draws, checks the damage against what is written, and returns how many pixels that is. */
static int count_writes(kvga_scaler *scaler, kvga_rect expected)
{
    memset(wide_screen, UNTOUCHED, sizeof(wide_screen));
    kvga_rect damage;
    ck_assert(kvga_scaler_draw(scaler, &frame, &damage, NULL));
    ck_assert_mem_eq(&damage, &expected, sizeof(damage));
    int count = 0;
    for (int y = 0; y < SCREEN; y++) {
        for (int x = 0; x < WIDEST_SCREEN; x++)
            count += wide_screen[y][x] <= WHITE;
    }
    return count;
}

static kvga_scaler *open_wide_scaler(int w)
{
    memset(wide_indices, 0, sizeof(wide_indices));
    frame = (kvga_frame){ wide_indices, WIDE, H, .palette = &palette };
    kvga_buffer buffer = { wide_screen, w, SCREEN, sizeof(wide_screen[0]) };
    kvga_scaler *scaler = kvga_scaler_create(&buffer, &(kvga_layout){ KVGA_FIT_STRETCH }, NULL);
    ck_assert_int_eq(count_writes(scaler, (kvga_rect){ 0, 0, w, SCREEN }), w * SCREEN);
    return scaler;
}

START_TEST(only_changed_blocks_of_a_row_are_written)
{
    enum { BLOCK = 3 * KV_SPAN_BLOCK };
    kvga_scaler *scaler = open_wide_scaler(3 * WIDE);
    wide_indices[1][9] = 1;
    wide_indices[1][WIDE - 1] = 2;
    kvga_rect both = { BLOCK, 3, 3 * WIDE - BLOCK, 3 };
    ck_assert_int_eq(count_writes(scaler, both), 2 * BLOCK * 3);

    palette.colors[1] = 0x123456;
    ck_assert_int_eq(count_writes(scaler, (kvga_rect){ BLOCK, 3, BLOCK, 3 }), BLOCK * 3);

    /* The indices between two that change are in use, and are left alone. */
    palette.colors[1] = palette.colors[3] = WHITE;
    ck_assert_int_eq(count_writes(scaler, (kvga_rect){ BLOCK, 3, BLOCK, 3 }), BLOCK * 3);
    kvga_scaler_destroy(scaler);
}

/* Pixels 8 to 15 reach from 36 to 72 on the screen, and runs of eight from 32 to 72. */
START_TEST(a_blended_span_is_written_in_whole_runs)
{
    kvga_scaler *scaler = open_wide_scaler(WIDEST_SCREEN);
    wide_indices[1][9] = 1;
    ck_assert_int_eq(count_writes(scaler, (kvga_rect){ 32, 3, 40, 3 }), 40 * 3);
    kvga_scaler_destroy(scaler);
}

/* The last of a run of whole changes is written twice, since no copy of it was kept. */
START_TEST(a_picture_that_stops_changing_stops_being_written)
{
    static uint8_t pixels[KV_SAMPLES][KV_SAMPLES];
    frame = (kvga_frame){ pixels, KV_SAMPLES, KV_SAMPLES, .palette = &palette };
    kvga_scaler *scaler = open_scaler(SCREEN, SCREEN, (kvga_layout){ 0 });
    for (int run = 1; run <= 3; run++) {
        for (int i = 0; i < run; i++) {
            memset(pixels, pixels[0][0] + 1, sizeof(pixels));
            assert_writes(scaler, 0, SCREEN);
        }
        if (run > 1)
            assert_writes(scaler, 0, SCREEN);
        assert_writes(scaler, 0, 0);
    }
    kvga_scaler_destroy(scaler);
}

/* The promise is broken here, since that is the only way to see that nothing is compared. */
START_TEST(a_known_revision_is_not_looked_at)
{
    kvga_scaler *scaler = open_scaler(SCREEN, SCREEN, (kvga_layout){ 0 });
    frame.revision = 7;
    assert_writes(scaler, 0, SCREEN);
    indices[1][3] = 1;
    assert_writes(scaler, 0, 0);
    frame.revision++;
    assert_writes(scaler, 3, 3);
    palette.colors[1] = 0x123456;
    assert_writes(scaler, 3, 3);

    static const uint8_t others[H][W];
    frame.pixels = others;
    assert_writes(scaler, 3, 3);
    kvga_scaler_invalidate(scaler);
    assert_writes(scaler, 0, SCREEN);
    kvga_scaler_destroy(scaler);
}

START_TEST(a_new_border_damages_the_whole_screen)
{
    kvga_scaler *scaler = open_scaler(SCREEN, SCREEN, (kvga_layout){ .margins.left = 1 });
    assert_writes(scaler, 0, SCREEN);
    frame.border = 0x102030;
    assert_writes(scaler, 0, SCREEN);
    ck_assert_uint_eq(screen[5][0], frame.border);
    assert_writes(scaler, 0, 0);
    kvga_scaler_destroy(scaler);
}

static void assert_buffer_refused(kvga_buffer buffer, kvga_layout layout, kvga_error_code code,
                                  const char *text)
{
    kvga_error error;
    ck_assert_ptr_null(kvga_scaler_create(&buffer, &layout, &error));
    assert_error(&error, code, text);
}

static void assert_frame_refused(kvga_scaler *scaler, kvga_frame bad, kvga_error_code code,
                                 const char *text)
{
    kvga_error error;
    ck_assert(!kvga_scaler_draw(scaler, &bad, NULL, &error));
    assert_error(&error, code, text);
}

START_TEST(bad_descriptions_are_refused)
{
    const kvga_error_code wrong = KVGA_ERROR_ARGUMENT;
    kvga_layout layout = { 0 };
    assert_buffer_refused((kvga_buffer){ NULL, 1, 1 }, layout, wrong, "no pixels");
    assert_buffer_refused((kvga_buffer){ screen, 0, 1 }, layout, wrong, "0x1");
    assert_buffer_refused((kvga_buffer){ screen, 4, 1, 4 }, layout, wrong, "stride");
    assert_buffer_refused((kvga_buffer){ screen, 1, 1, 0, 9 }, layout, wrong, "format");
    assert_buffer_refused((kvga_buffer){ screen, 1, 20000 }, layout, KVGA_ERROR_LIMIT, "16384");
    assert_buffer_refused((kvga_buffer){ screen, 1, 1 }, (kvga_layout){ .rotation = 90 }, wrong,
                          "rotation");

    kvga_buffer buffer = { screen, SCREEN, SCREEN, .format = KVGA_BUFFER_INDEXED };
    kvga_scaler *scaler = kvga_scaler_create(&buffer, &layout, NULL);
    assert_frame_refused(scaler, (kvga_frame){ indices, W, H }, wrong, "no palette");
    assert_frame_refused(scaler, (kvga_frame){ NULL, W, H }, wrong, "no pixels");
    assert_frame_refused(scaler, (kvga_frame){ indices, W, H, 1, 0, &palette }, wrong, "stride");
    assert_frame_refused(scaler, (kvga_frame){ indices, 5000, 1, 0, 0, &palette }, KVGA_ERROR_LIMIT,
                         "4096");
    assert_frame_refused(scaler, (kvga_frame){ indices, 1, 1, 0, KVGA_PIXEL_RGB565 },
                         KVGA_ERROR_UNSUPPORTED, "16 bits");
    ck_assert(kvga_scaler_draw(scaler, &frame, NULL, NULL));
    kvga_scaler_destroy(scaler);
}

static void reset_frame(void)
{
    memset(indices, 0, sizeof(indices));
    palette = (kvga_palette){ { 0, WHITE } };
    frame = (kvga_frame){ indices, W, H, .palette = &palette };
}

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, reset_frame, NULL);
    tcase_add_test(tests, sharp_pixels_are_all_as_wide);
    tcase_add_test(tests, sharp_is_nearest_at_whole_factors);
    tcase_add_test(tests, rotation_is_clockwise_and_scanlines_turn_too);
    tcase_add_test(tests, only_changed_rows_are_written);
    tcase_add_test(tests, a_turned_frame_writes_only_changed_rows);
    tcase_add_test(tests, a_change_at_the_end_of_a_long_raster_list_shows);
    tcase_add_test(tests, only_changed_blocks_of_a_row_are_written);
    tcase_add_test(tests, a_blended_span_is_written_in_whole_runs);
    tcase_add_test(tests, a_picture_that_stops_changing_stops_being_written);
    tcase_add_test(tests, a_known_revision_is_not_looked_at);
    tcase_add_test(tests, a_new_border_damages_the_whole_screen);
    tcase_add_test(tests, bad_descriptions_are_refused);
}
