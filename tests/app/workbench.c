/* The parts that need no window. tests/display/window.py presses the keys. */
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/workbench/views.h"
#include "app/workbench/watch.h"
#include "tests/app/helpers.h"

static kv_watch watch;
static int64_t clock_ms;

static int changes_in(int looks, const char *name)
{
    int changes = 0;
    for (; looks > 0; looks--) {
        clock_ms += KV_WATCH_LOOK_MS;
        changes += kv_watch_changed(&watch, scratch_path(name), clock_ms, NULL);
    }
    return changes;
}

static void stop_watching(void)
{
    kv_watch_finish(&watch);
    watch = (kv_watch){ 0 };
}

START_TEST(a_save_is_told_once_and_only_when_it_is_over)
{
    scratch_text("map", "old");
    ck_assert_int_eq(changes_in(5, "map"), 0);

    scratch_text("map", "");
    ck_assert_int_eq(changes_in(5, "map"), 0);
    scratch_text("map", "in two");
    ck_assert_int_eq(changes_in(1, "map"), 0);
    scratch_text("map", "in two writes");
    ck_assert_int_eq(changes_in(1, "map"), 0);
    ck_assert_int_eq(changes_in(5, "map"), 1);

    scratch_text("draft", "of equal size");
    ck_assert_int_eq(rename(scratch_path("map"), scratch_path("map~")), 0);
    ck_assert_int_eq(changes_in(5, "map"), 0);
    ck_assert_int_eq(rename(scratch_path("draft"), scratch_path("map")), 0);
    ck_assert_int_eq(changes_in(5, "map"), 1);
    stop_watching();
}
END_TEST

START_TEST(a_folder_is_watched_through_links_but_not_for_an_editors_scraps)
{
    const char *name = _i ? ".art/" : ".art";
    unlink(scratch_path(".art/deep/new"));
    unlink(scratch_path(".art/link"));
    mkdir(scratch_path(".art"), ACCESSPERMS);
    mkdir(scratch_path(".art/deep"), ACCESSPERMS);
    ck_assert_int_eq(symlink(scratch_text("tiles", "old"), scratch_path(".art/link")), 0);
    ck_assert_int_eq(changes_in(2, name), 0);
    scratch_text(".art/.map.swp", "scrap");
    scratch_text(".art/deep/map~", "scrap");
    ck_assert_int_eq(changes_in(5, name), 0);
    scratch_text(".art/deep/new", "new");
    ck_assert_int_eq(changes_in(5, name), 1);
    scratch_text("tiles", "newer");
    ck_assert_int_eq(changes_in(5, name), 1);
    stop_watching();
}
END_TEST

START_TEST(without_a_window_no_change_is_told)
{
    setenv("KMSVGA_WORKBENCH", "yes", true);
    kvga_app *app = open_headless(NULL);
    unsetenv("KMSVGA_WORKBENCH");
    const char *path = scratch_text("hero", "old");
    ck_assert(!kvga_app_file_changed(app, path));
    scratch_text("hero", "newer");
    for (int look = 0; look < 2; look++) {
        usleep(KV_WATCH_LOOK_MS * 1100);
        ck_assert(!kvga_app_file_changed(app, path));
    }
    close_cleanly(app);
}
END_TEST

static size_t count_colour(const kvga_frame *view, kvga_rgb colour)
{
    size_t count = 0;
    for (int i = 0; i < view->w * view->h; i++)
        count += ((const kvga_rgb *)view->pixels)[i] == colour;
    return count;
}

static const kvga_mode modes[] = {
    { 320, 200 },
    { 320, 200, .chained = true },
    { 320, 240, .split_rows = 30 },
    { 360, 480 },
    { 4, 1 },
    { 320, 100, .virtual_w = 2040 },
    { 64, 1024 },
    { 256, 256 },
};

START_TEST(the_memory_view_shows_all_of_it_in_any_mode)
{
    enum { PAINT = 0x123456, MEMORY = 256 << 10, UNDER_THE_POINTER = 400 };
    kvga_vga *vga = kvga_vga_create(NULL);
    ck_assert(kvga_vga_set_mode(vga, &modes[_i], NULL));
    kv_view_pixels pixels = { 0 };
    kvga_frame view = kv_view_memory(&pixels, vga, &(kvga_palette){ { PAINT } },
                                     (kvga_point){ INT32_MAX, INT32_MIN });
    ck_assert(view.w <= KVGA_FRAME_MAX_SIZE && view.h <= KVGA_FRAME_MAX_SIZE);
    ck_assert_uint_le(count_colour(&view, PAINT), MEMORY);
    ck_assert_uint_ge(count_colour(&view, PAINT), MEMORY - UNDER_THE_POINTER);
    free(pixels.items);
    kvga_vga_destroy(vga);
}
END_TEST

START_TEST(the_palette_view_shows_every_colour)
{
    kvga_palette palette;
    for (kvga_rgb i = 0; i < KVGA_COLORS; i++)
        palette.colors[i] = 0x100 + i;
    kv_view_pixels pixels = { 0 };
    kvga_frame view = kv_view_palette(&pixels, &palette, (kvga_point){ 100, 100 });
    for (int i = 0; i < KVGA_COLORS; i++) {
        int x = i % 16 * view.w / 16 + 2, y = i / 16 * 20 + 10;
        ck_assert_uint_eq(pixels.items[y * view.w + x], palette.colors[i]);
    }
    free(pixels.items);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_save_is_told_once_and_only_when_it_is_over);
    tcase_add_loop_test(tests, a_folder_is_watched_through_links_but_not_for_an_editors_scraps, 0,
                        2);
    tcase_add_test(tests, without_a_window_no_change_is_told);
    tcase_add_loop_test(tests, the_memory_view_shows_all_of_it_in_any_mode, 0, KV_COUNT(modes));
    tcase_add_test(tests, the_palette_view_shows_every_colour);
}
