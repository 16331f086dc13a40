/* A prepared sprite always shows what it holds, whatever a program does to it. */
#include <kmsvga/draw.h>
#include <kmsvga/text.h>

#include <limits.h>

#include "runtime/draw/prepared.h"
#include "runtime/surface.h"
#include "tests/support/suite.h"

enum { W = 96, H = 40, INK = 7, PAPER = 200 };

static uint8_t art[H][W];
static const kvga_surface original = { art[0], W, H };
static kvga_surface *sprite;

static void prepare_sprite(void)
{
    memset(art, 0, sizeof(art));
    art[3][5] = art[30][80] = INK;
    sprite = kvga_surface_prepare(&original, 1, NULL);
    ck_assert(kv_is_prepared(sprite, KV_INK_PLAIN));
}

static void free_sprite(void)
{
    kvga_surface_destroy(sprite);
}

static void assert_shows_what_it_holds(const kvga_surface *source)
{
    static uint8_t page[H][W];
    memset(page, PAPER, sizeof(page));
    kvga_blit(&(kvga_surface){ page[0], W, H }, 0, 0, source, KVGA_BLIT_KEYED);
    int wrong = 0;
    for (int y = 0; y < H; y++) {
        for (int x = 0; x < W; x++) {
            int pixel = kvga_get_pixel(source, x, y);
            wrong += page[y][x] != (pixel < 0 || pixel == source->key ? PAPER : pixel);
        }
    }
    ck_assert_int_eq(wrong, 0);
}

enum { WAYS_TO_DRAW = 14 };

static void draw_on(const kvga_surface *target, int way)
{
    static const kvga_remap remap = { { [INK] = 1 } };
    static kvga_blend blend;
    blend.source[INK].to[0] = 1;
    const kvga_surface dot = { &art[3][5], 1, 1 };
    const kvga_rect area = { 30, 10, 9, 9 };
    if (way == 0)
        kvga_put_pixel(target, 40, 20, 1);
    else if (way == 1)
        kvga_fill_rect(target, area, 1);
    else if (way == 2)
        kvga_line(target, 30, 10, 50, 20, 1);
    else if (way == 3)
        kvga_fill_ellipse(target, 40, 20, 5, 5, 1);
    else if (way == 4)
        kvga_fill_polygon(target, (kvga_point[]){ { 30, 10 }, { 50, 10 }, { 40, 20 } }, 3, 1);
    else if (way == 5)
        ck_assert(kvga_flood_fill(target, 40, 20, 1, NULL));
    else if (way == 6)
        kvga_text(target, 30, 10, &kvga_font_8x8, "Hit", 1);
    else if (way == 7)
        kvga_blit(target, 40, 20, &dot, KVGA_BLIT_COPY);
    else if (way == 8)
        kvga_blit_remapped(target, 40, 20, &dot, KVGA_BLIT_KEYED, &remap);
    else if (way == 9)
        kvga_blit_blended(target, 40, 20, &dot, KVGA_BLIT_KEYED, &blend);
    else if (way == 10)
        kvga_blit_scaled(target, area, &dot, KVGA_BLIT_KEYED);
    else if (way == 11)
        kvga_blit_transformed(target, 40, 20, &dot, KVGA_BLIT_KEYED, &(kvga_transform){ 0 });
    else if (way == 12)
        kvga_blit(target, 30, 10, sprite, KVGA_BLIT_KEYED);
    else
        kvga_surface_row(target, 20)[40] = 1;
}

START_TEST(drawing_on_it_shows)
{
    const kvga_surface earlier_copy = *sprite;
    const kvga_surface targets[] = {
        *sprite,
        kvga_surface_clip(sprite, (kvga_rect){ 1, 1, 80, 30 }),
        kvga_surface_view(sprite, (kvga_rect){ 1, 1, 80, 30 }),
    };
    draw_on(&targets[_i / WAYS_TO_DRAW], _i % WAYS_TO_DRAW);
    ck_assert(memcmp(sprite->pixels, art, sizeof(art)) != 0);
    assert_shows_what_it_holds(&earlier_copy);
}
END_TEST

START_TEST(views_and_edited_structs_show_and_leave_it_prepared)
{
    kvga_surface others[] = { *sprite, *sprite, *sprite, *sprite, *sprite, *sprite };
    others[0] = kvga_surface_view(sprite, (kvga_rect){ 2, 2, W, H });
    others[1].key = INK;
    others[2].w /= 2;
    others[3].h /= 2;
    others[4].pixels += (H - 1) * W;
    others[4].stride = -W;
    others[5].pixels = art[0];
    art[20][40] = 1;
    for (size_t i = 0; i < KV_COUNT(others); i++)
        assert_shows_what_it_holds(&others[i]);
    ck_assert(kv_is_prepared(sprite, KV_INK_PLAIN));
}
END_TEST

START_TEST(the_original_is_not_needed)
{
    kvga_clear(&original, 1);
    ck_assert_int_eq(kvga_get_pixel(sprite, 5, 3), INK);
    ck_assert_int_eq(kvga_get_pixel(sprite, 6, 3), 0);
    assert_shows_what_it_holds(sprite);
}
END_TEST

START_TEST(many_at_once_and_of_any_kind)
{
    const kvga_surface all[] = {
        { 0 }, *sprite, { NULL, -1, 5 }, { art[3], 7, 1, .key = INK }, { art[H - 1], W, H, -W },
    };
    kvga_surface *copies = kvga_surface_prepare(all, KV_COUNT(all), NULL);
    for (size_t i = 0; i < KV_COUNT(all); i++) {
        ck_assert(copies[i].w == all[i].w && copies[i].h == all[i].h &&
                  copies[i].key == all[i].key);
        for (int y = 0; all[i].w > 0 && y < all[i].h; y++)
            ck_assert_mem_eq(kv_row(&copies[i], y), kv_row(&all[i], y), all[i].w);
        assert_shows_what_it_holds(&copies[i]);
    }
    ck_assert(kv_is_prepared(sprite, KV_INK_PLAIN));
    kvga_surface_destroy(copies);
}
END_TEST

START_TEST(what_cannot_be_prepared_is_an_error)
{
    kvga_error error;
    ck_assert_ptr_null(kvga_surface_prepare(&original, 0, &error));
    assert_error(&error, KVGA_ERROR_ARGUMENT, "no sprites");
    const kvga_surface huge = { art[0], INT_MAX, INT_MAX };
    ck_assert_ptr_null(kvga_surface_prepare((kvga_surface[]){ huge, huge, huge }, 3, &error));
    assert_error(&error, KVGA_ERROR_MEMORY, "memory");
    kvga_surface_destroy(NULL);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, prepare_sprite, free_sprite);
    tcase_add_loop_test(tests, drawing_on_it_shows, 0, 3 * WAYS_TO_DRAW);
    tcase_add_test(tests, views_and_edited_structs_show_and_leave_it_prepared);
    tcase_add_test(tests, the_original_is_not_needed);
    tcase_add_test(tests, many_at_once_and_of_any_kind);
    tcase_add_test(tests, what_cannot_be_prepared_is_an_error);
}
