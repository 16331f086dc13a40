/* Screenshots, and GIFs of a run. */
#include <unistd.h>

#include "app/capture/gif_recorder.h"
#include "tests/formats/checks.h"

enum { W = 256, H = 2 };

static uint8_t pixels[H][W];
static kvga_palette palette;
static kvga_frame frame = { pixels, W, H, .palette = &palette };

static void set_up(void)
{
    for (int i = 0; i < KVGA_COLORS; i++)
        palette.colors[i] = sample_color(i);
    memset(pixels, 7, sizeof pixels);
    frame.raster = (kvga_raster){ 0 };
}

static kvga_asset *load(const char *path)
{
    kvga_error error;
    kvga_asset *asset = kvga_asset_load(path, NULL, &error);
    ck_assert_msg(asset, "%s", error.message);
    return asset;
}

static kvga_asset *screenshot(const kvga_frame *shown)
{
    ck_assert(kvga_frame_save(shown, scratch_path("shot.bmp"), NULL));
    kvga_asset *asset = load(scratch_path("shot.bmp"));
    ck_assert_int_eq(asset->format, KVGA_FILE_PNG);
    return asset;
}

START_TEST(a_screenshot_keeps_indices_and_all_colors)
{
    random_bytes(&(uint64_t){ 1 }, pixels, W);
    kvga_asset *asset = screenshot(&frame);
    ck_assert_mem_eq(asset->pixels, pixels, sizeof pixels);
    ck_assert_mem_eq(&asset->palette, &palette, sizeof palette);
    kvga_asset_destroy(asset);
}
END_TEST

START_TEST(a_screenshot_shows_raster_colors)
{
    /* With all 256 colours above it, the new one makes too many to index. */
    for (int x = 0; _i && x < W; x++)
        pixels[0][x] = x;
    frame.raster = (kvga_raster){ &(kvga_raster_change){ 1, KVGA_RASTER_COLOR, 7, 0x123456 }, 1 };
    kvga_asset *asset = screenshot(&frame);
    ck_assert_int_eq(asset->true_colors != NULL, _i);
    ck_assert_uint_eq(kvga_asset_color(asset, 7), 0xff000000 | sample_color(7));
    ck_assert_uint_eq(kvga_asset_color(asset, W), 0xff123456);
    kvga_asset_destroy(asset);
}
END_TEST

START_TEST(a_true_color_screenshot_is_rgb)
{
    uint16_t words[] = { 0xf800, 0xffff, 0x001f };
    kvga_asset *asset = screenshot(&(kvga_frame){ words, 1, 2, 4, KVGA_PIXEL_RGB565 });
    ck_assert_mem_eq(asset->true_colors, ((kvga_argb[]){ 0xffff0000, 0xff0000ff }), 8);
    kvga_asset_destroy(asset);
}
END_TEST

static kvga_asset *finish(kv_gif_recorder *recorder)
{
    ck_assert(kv_gif_recorder_finish(recorder, NULL));
    return load(scratch_path("run.gif"));
}

START_TEST(a_recording_keeps_time_and_colors)
{
    enum { TICKS = 120 };
    kv_gif_recorder *recorder = kv_gif_recorder_create(scratch_path("run.gif"), 60000, NULL);
    for (int tick = 0; tick < TICKS; tick++) {
        pixels[1][tick] = 9;
        palette.colors[7] = tick / 10;
        ck_assert(kv_gif_recorder_add(recorder, &frame, NULL));
    }
    kvga_asset *gif = finish(recorder);
    ck_assert_int_eq(gif->count, TICKS / 2 + 1);
    int time_ms = 0;
    for (int i = 0; i < gif->count; time_ms += gif->delays_ms[i++]) {
        int tick = kv_min(2 * i, TICKS - 1);
        size_t dot = (size_t)i * W * H + W + tick;
        ck_assert_int_le(abs(time_ms - tick * 1000 / 60), 10);
        ck_assert_uint_eq(kvga_asset_color(gif, dot), 0xff000000 | sample_color(9));
        ck_assert_uint_eq(kvga_asset_color(gif, dot + 1), 0xff000000 | tick / 10);
    }
    ck_assert_int_le(abs(time_ms - 2000), 20);
    kvga_asset_destroy(gif);
}
END_TEST

START_TEST(a_long_pause_adds_few_frames)
{
    enum { SECONDS = 700 };
    kv_gif_recorder *recorder = kv_gif_recorder_create(scratch_path("run.gif"), 1000, NULL);
    for (int tick = 0; tick < SECONDS; tick++)
        kv_gif_recorder_add(recorder, &frame, NULL);
    kvga_asset *gif = finish(recorder);
    ck_assert_int_eq(gif->count, 3);
    ck_assert_int_eq(gif->delays_ms[0] + gif->delays_ms[1] + gif->delays_ms[2], SECONDS * 1000);
    kvga_asset_destroy(gif);
}
END_TEST

START_TEST(a_recording_follows_a_change_of_mode)
{
    kv_gif_recorder *recorder = kv_gif_recorder_create(scratch_path("run.gif"), 10000, NULL);
    ck_assert(kv_gif_recorder_add(recorder, &frame, NULL));
    kvga_frame halves = { (uint32_t[]){ 0x102030, 0x405060 }, 2, 1, .format = KVGA_PIXEL_XRGB8888 };
    ck_assert(kv_gif_recorder_add(recorder, &halves, NULL));
    ck_assert_int_ne(access(scratch_path("run.gif"), F_OK), 0);
    kvga_asset *gif = finish(recorder);
    ck_assert_uint_eq(kvga_asset_color(gif, W * H), 0xff102030);
    ck_assert_uint_eq(kvga_asset_color(gif, 2 * W * H - 1), 0xff405060);
    kvga_asset_destroy(gif);
}
END_TEST

static void remove_recording(void)
{
    unlink(scratch_path("run.gif"));
}

void add_tests(TCase *tests)
{
    if (KV_HAVE_PNG + KV_HAVE_GIF == 0)
        skip_suite("this build writes neither PNG nor GIF");
    tcase_add_checked_fixture(tests, set_up, remove_recording);
    if (KV_HAVE_PNG) {
        tcase_add_test(tests, a_screenshot_keeps_indices_and_all_colors);
        tcase_add_loop_test(tests, a_screenshot_shows_raster_colors, 0, 2);
        tcase_add_test(tests, a_true_color_screenshot_is_rgb);
    }
    if (KV_HAVE_GIF) {
        tcase_add_test(tests, a_recording_keeps_time_and_colors);
        tcase_add_test(tests, a_long_pause_adds_few_frames);
        tcase_add_test(tests, a_recording_follows_a_change_of_mode);
    }
}
