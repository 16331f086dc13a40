#include <limits.h>
#include <string.h>

#include "tests/support/guard.h"
#include "tests/support/random.h"
#include "tests/support/suite.h"
#include "tools/bench/jobs/plain_shapes.h"

enum { CASES = 1500, INK = 200, MOST_CORNERS = 40, SIDE = 24 };

/* A guarded surface with a random stride and clip, and an unclipped twin for the plain loops. */
typedef struct trial {
    uint64_t seed;
    int number;
    guarded memory;
    size_t size;
    uint8_t *before;
    kvga_surface ours, plain;
} trial;

static trial start_trial(int number, int most_w, int most_h)
{
    trial t = { .seed = number, .number = number };
    int w = random_between(&t.seed, 1, most_w);
    int h = random_between(&t.seed, 1, most_h);
    int stride = w + random_between(&t.seed, 0, 3);
    t.size = (size_t)stride * (h - 1) + w;
    t.memory = guarded_create(t.size, number % 2 ? GUARD_BEFORE : GUARD_AFTER);
    t.before = calloc(t.size, 1);
    t.ours = (kvga_surface){ t.memory.bytes, w, h, stride };
    t.plain = (kvga_surface){ calloc(t.size, 1), w, h, stride };
    ck_assert(t.before && t.plain.pixels);
    if (number % 3 == 0) {
        t.ours.clip.x = random_between(&t.seed, -3, w);
        t.ours.clip.y = random_between(&t.seed, -3, h);
        t.ours.clip.w = random_between(&t.seed, 1, w);
        t.ours.clip.h = random_between(&t.seed, 1, h);
    }
    return t;
}

static kvga_rect drawable(const kvga_surface *surface)
{
    kvga_rect whole = { 0, 0, surface->w, surface->h };
    return surface->clip.w || surface->clip.x ? kvga_rect_intersect(whole, surface->clip) : whole;
}

/* Inside the clip ours is the plain picture, and outside it nothing has changed. */
static void finish_trial(trial *t)
{
    kvga_rect clip = drawable(&t->ours);
    for (int y = clip.y; y < clip.y + clip.h; y++) {
        size_t at = y * t->ours.stride + clip.x;
        memcpy(t->before + at, t->plain.pixels + at, clip.w);
    }
    if (memcmp(t->ours.pixels, t->before, t->size) != 0)
        ck_abort_msg("case %d differs from the plain loop", t->number);
    guarded_destroy(&t->memory);
    free(t->before);
    free(t->plain.pixels);
}

/* Mostly near the surface, and sometimes far off. */
static kvga_point random_point(trial *t)
{
    int margin = random_between(&t->seed, 0, 9) ? 10 : 500;
    int x = random_between(&t->seed, -margin, t->ours.w + margin);
    return (kvga_point){ x, random_between(&t->seed, -margin, t->ours.h + margin) };
}

START_TEST(pixels_clip_when_put_but_not_when_got)
{
    for (int number = 0; number < CASES / 10; number++) {
        trial t = start_trial(number, 8, 8);
        for (int i = 0; i < 200; i++) {
            kvga_point at = random_point(&t);
            kvga_put_pixel(&t.ours, at.x, at.y, i);
            plain_put_pixel(&t.plain, at.x, at.y, i);
        }
        finish_trial(&t);
    }

    uint8_t pixels[] = { 1, 2, 9, 3, 255 };
    kvga_surface surface = { pixels, 2, 2, 3, .clip = { 0, 0, 1, 1 } };
    ck_assert_int_eq(kvga_get_pixel(&surface, 1, 1), 255);
    ck_assert_int_eq(kvga_get_pixel(&surface, 2, 0), -1);
    ck_assert_int_eq(kvga_get_pixel(&surface, 0, INT_MIN), -1);
}

START_TEST(lines_match_the_plain_loop_from_either_end)
{
    for (int number = 0; number < CASES; number++) {
        trial t = start_trial(number, 160, 40);
        for (int color = 1; color <= 8; color++) {
            kvga_point a = random_point(&t);
            kvga_point b = random_point(&t);
            b.x = color == 1 ? a.x : b.x;
            b.y = color == 2 ? a.y : b.y;
            kvga_line(&t.ours, a.x, a.y, b.x, b.y, color);
            plain_line(&t.plain, b.x, b.y, a.x, a.y, color);
        }
        finish_trial(&t);
    }
}

/* Rounding errors are largest at a line's far end. */
START_TEST(long_lines_are_exact_to_the_end)
{
    for (int number = 0; number < CASES; number++) {
        trial t = start_trial(number, 100, 100);
        int run = 1000 + number;
        int rise = run - random_between(&t.seed, 0, 200);
        kvga_point end = { t.ours.w, t.ours.h };
        kvga_line(&t.ours, end.x - run, end.y - rise, end.x, end.y, INK);
        plain_line(&t.plain, end.x - run, end.y - rise, end.x, end.y, INK);
        finish_trial(&t);
    }
}

static void compare_ellipses(void (*ours)(const kvga_surface *, int, int, int, int, uint8_t),
                             void (*plain)(const kvga_surface *, int, int, int, int, uint8_t))
{
    for (int number = 0; number < CASES; number++) {
        trial t = number % 20 ? start_trial(number, 160, 40) : start_trial(number, 40, 400);
        kvga_point at = random_point(&t);
        int most = number % 4 ? 30 : 600;
        int radius_x = random_between(&t.seed, -1, most);
        int radius_y = number % 5 ? random_between(&t.seed, -1, most) : radius_x;
        ours(&t.ours, at.x, at.y, radius_x, radius_y, INK);
        plain(&t.plain, at.x, at.y, radius_x, radius_y, INK);
        finish_trial(&t);
    }
}

START_TEST(filled_ellipses_match_the_plain_loop)
{
    compare_ellipses(kvga_fill_ellipse, plain_fill_ellipse);
}

START_TEST(outlined_ellipses_match_the_plain_loop)
{
    compare_ellipses(kvga_outline_ellipse, plain_outline_ellipse);
}

static void compare_polygon(trial t, int count)
{
    kvga_point corners[MOST_CORNERS];
    for (int i = 0; i < count; i++)
        corners[i] = random_point(&t);
    kvga_fill_polygon(&t.ours, corners, count, INK);
    plain_fill_polygon(&t.plain, corners, count, INK);
    finish_trial(&t);
}

START_TEST(polygons_match_the_plain_loop)
{
    for (int number = 0; number < CASES; number++)
        compare_polygon(start_trial(number, 80, 30), number % 50 ? number % 8 : MOST_CORNERS);
}

START_TEST(polygons_have_no_seams_on_large_surfaces)
{
    for (int number = 0; number < 20; number++) {
        compare_polygon(start_trial(number, 3000, 8), 3 + number % 5);
        compare_polygon(start_trial(number, 30, 600), 3 + number % 5);
    }
}

START_TEST(flood_fill_matches_the_plain_loop)
{
    for (int number = 0; number < CASES / 3; number++) {
        trial t = start_trial(number, 120, 60);
        int wall_percent = random_between(&t.seed, 0, 45);
        for (size_t i = 0; i < t.size; i++)
            t.before[i] = random_between(&t.seed, 0, 99) < wall_percent ? INK - i % 2 : 0;
        memcpy(t.ours.pixels, t.before, t.size);
        memcpy(t.plain.pixels, t.before, t.size);

        /* Here a clip is a wall, so the plain loop gets only what is inside it. */
        kvga_point at = random_point(&t);
        kvga_rect clip = drawable(&t.ours);
        kvga_surface inside = kvga_surface_view(&t.plain, clip);
        ck_assert(kvga_flood_fill(&t.ours, at.x, at.y, INK, NULL));
        plain_flood_fill(&inside, at.x - clip.x, at.y - clip.y, INK);
        finish_trial(&t);
    }
}

START_TEST(flood_fill_follows_a_long_winding_path)
{
    enum { SIZE = 601 };
    static uint8_t pixels[SIZE * SIZE];
    kvga_surface maze = { pixels, SIZE, SIZE };
    for (int x = 1; x < SIZE; x += 2)
        kvga_line(&maze, x, x % 4 == 1 ? 0 : 1, x, x % 4 == 1 ? SIZE - 2 : SIZE - 1, 1);
    ck_assert(kvga_flood_fill(&maze, 0, 0, INK, NULL));
    ck_assert_ptr_null(memchr(pixels, 0, sizeof(pixels)));
}

static uint8_t our_pixels[SIDE * SIDE], plain_pixels[SIDE * SIDE];
static const kvga_surface ours = { our_pixels, SIDE, SIDE };
static const kvga_surface plain = { plain_pixels, SIDE, SIDE };

static void assert_alike_and_clear(void)
{
    ck_assert_mem_eq(our_pixels, plain_pixels, sizeof(our_pixels));
    memset(our_pixels, 0, sizeof(our_pixels));
    memset(plain_pixels, 0, sizeof(plain_pixels));
}

/* Moving a corner along its edge by whole slopes changes nothing that shows. */
START_TEST(huge_lines_and_polygons_match_small_ones)
{
    uint64_t seed = 1;
    for (int i = 0; i < 200; i++) {
        int dx = random_between(&seed, -9, 9);
        int dy = random_between(&seed, 1, 9);
        int far = (INT_MAX - SIDE) / kv_max(abs(dx), dy);
        int mid = SIDE / 2;
        kvga_point huge[] = { { mid - far * dx, mid - far * dy },
                              { mid + far * dx, mid + far * dy },
                              { INT_MAX, mid + far * dy },
                              { INT_MAX, mid - far * dy } };
        kvga_point small[] = { { mid - SIDE * dx, mid - SIDE * dy },
                               { mid + SIDE * dx, mid + SIDE * dy },
                               { PLAIN_LIMIT, mid + SIDE * dy },
                               { PLAIN_LIMIT, mid - SIDE * dy } };
        kvga_fill_polygon(&ours, huge, KV_COUNT(huge), 1);
        plain_fill_polygon(&plain, small, KV_COUNT(small), 1);
        kvga_line(&ours, huge[0].x, huge[0].y, huge[1].x, huge[1].y, 2);
        plain_line(&plain, small[0].x, small[0].y, small[1].x, small[1].y, 2);
        assert_alike_and_clear();
    }
}

START_TEST(shapes_reach_the_ends_of_int)
{
    kvga_line(&ours, INT_MIN, INT_MIN, INT_MAX, INT_MAX, 1);
    kvga_line(&ours, INT_MAX, 3, INT_MIN, 3, 2);
    kvga_line(&ours, 5, INT_MIN, 5, INT_MAX, 3);
    kvga_line(&ours, INT_MIN, INT_MAX, INT_MIN, INT_MIN, 4);
    plain_line(&plain, 0, 0, SIDE, SIDE, 1);
    plain_line(&plain, 0, 3, SIDE, 3, 2);
    plain_line(&plain, 5, 0, 5, SIDE, 3);
    assert_alike_and_clear();

    kvga_point bow_tie[] = {
        { INT_MIN, INT_MIN }, { INT_MAX, INT_MAX }, { INT_MAX, INT_MIN }, { INT_MIN, INT_MAX }
    };
    kvga_point wedge[] = { { 0, 0 }, { SIDE, SIDE }, { SIDE, 0 } };
    kvga_fill_polygon(&ours, bow_tie, KV_COUNT(bow_tie), 1);
    plain_fill_polygon(&plain, wedge, KV_COUNT(wedge), 1);
    assert_alike_and_clear();

    kvga_fill_ellipse(&ours, 7, 7 - INT_MAX, INT_MAX, INT_MAX, 1);
    kvga_outline_ellipse(&ours, 9 - INT_MAX, 0, INT_MAX, INT_MAX, 2);
    kvga_outline_ellipse(&ours, 0, 0, INT_MAX, INT_MAX, 3);
    kvga_fill_ellipse(&ours, INT_MIN, INT_MIN, INT_MAX, INT_MAX, 4);
    kvga_outline_ellipse(&ours, 20, 0, 0, INT_MAX, 5);
    memset(plain_pixels, 1, 8 * SIDE);
    plain_line(&plain, 9, 0, 9, SIDE, 2);
    plain_line(&plain, 20, 0, 20, SIDE, 5);
    assert_alike_and_clear();
}

/* With r = k^2, the pixel at (r, k) is inside a circle by a quarter in r^2, and with r = k^2 - 1 it
 * is outside by three quarters: far too little for a double. */
START_TEST(huge_circles_are_exact_at_the_edge)
{
    for (int k = 46000; k < 46100; k++) {
        for (int outside = 0; outside <= 1; outside++) {
            int radius = k * k - outside;
            our_pixels[0] = 0;
            kvga_fill_ellipse(&ours, -radius, -k, radius, radius, 1);
            ck_assert_int_eq(our_pixels[0], !outside);
        }
    }
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, pixels_clip_when_put_but_not_when_got);
    tcase_add_test(tests, lines_match_the_plain_loop_from_either_end);
    tcase_add_test(tests, long_lines_are_exact_to_the_end);
    tcase_add_test(tests, filled_ellipses_match_the_plain_loop);
    tcase_add_test(tests, outlined_ellipses_match_the_plain_loop);
    tcase_add_test(tests, polygons_match_the_plain_loop);
    tcase_add_test(tests, polygons_have_no_seams_on_large_surfaces);
    tcase_add_test(tests, flood_fill_matches_the_plain_loop);
    tcase_add_test(tests, flood_fill_follows_a_long_winding_path);
    tcase_add_test(tests, huge_lines_and_polygons_match_small_ones);
    tcase_add_test(tests, shapes_reach_the_ends_of_int);
    tcase_add_test(tests, huge_circles_are_exact_at_the_edge);
}
