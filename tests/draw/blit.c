/* Blits and fills on every tier, against plain loops. Those clip each pixel by itself, so these
 * tests also show that a clip only crops, and that nothing outside it changes. */
#include <kmsvga/draw.h>

#include <limits.h>
#include <string.h>

#include "runtime/draw/paint.h"
#include "tests/draw/plain.h"

enum { ALL_FLAGS = 2 * KVGA_BLIT_MIRROR_Y };

static kvga_remap remap;
static kvga_blend blend;

static void make_tables(void)
{
    uint64_t random = 1;
    random_bytes(&random, &remap, sizeof(remap));
    random_bytes(&random, &blend, sizeof(blend));
}

static kv_paint random_paint(uint64_t *random)
{
    kv_paint paint = { .flags = random_next(random) % ALL_FLAGS };
    int kind = random_between(random, 0, 7);
    paint.remap = kind == 0 || kind == 1 ? &remap : NULL;
    paint.blend = kind == 2 ? &blend : NULL;
    paint.offset = kind == 1 || kind == 3 ? random_between(random, 1, 255) : 0;
    return paint;
}

static void plain_blit(picture *target, int x, int y, const picture *owner,
                       const kvga_surface *source, kv_paint paint)
{
    for (int row = 0; row < source->h; row++) {
        for (int column = 0; column < source->w; column++) {
            int64_t to_x = (int64_t)x + column, to_y = (int64_t)y + row;
            if (to_x < 0 || to_x >= target->surface.w || to_y < 0 || to_y >= target->surface.h)
                continue;
            uint8_t pixel = plain_source(owner, source, column, row, paint.flags);
            uint8_t color = pixel + paint.offset;
            if (paint.remap)
                color = remap.to[color];
            if (paint.blend)
                color = blend.source[color].to[kvga_surface_row(&target->expected, to_y)[to_x]];
            plain_put(target, to_x, to_y, paint.flags, pixel, source->key, color);
        }
    }
}

static void blit(const kvga_surface *target, int x, int y, const kvga_surface *source,
                 kv_paint paint)
{
    if (paint.offset) {
        kv_canvas canvas = kv_canvas_of(target);
        kv_canvas_paint(&canvas, x, y, source, &paint);
    } else if (paint.remap) {
        kvga_blit_remapped(target, x, y, source, paint.flags, paint.remap);
    } else if (paint.blend) {
        kvga_blit_blended(target, x, y, source, paint.flags, paint.blend);
    } else {
        kvga_blit(target, x, y, source, paint.flags);
    }
}

static void check_blit(picture *target, int x, int y, const picture *owner,
                       const kvga_surface *source, kv_paint paint, int case_number)
{
    plain_blit(target, x, y, owner, source, paint);
    for (int tier = -1; next_tier(target, &tier);) {
        blit(&target->surface, x, y, source, paint);
        assert_as_expected(target, case_number);
    }
}

/* Keyed and perhaps mirrored. */
static kv_paint inked_paint(uint64_t *random, kv_ink_kind ink)
{
    return (kv_paint){ KVGA_BLIT_KEYED | (random_next(random) % ALL_FLAGS & ~KV_BLIT_OPERATION),
                       ink == KV_INK_OFFSET ? random_between(random, 1, 255) : 0,
                       ink == KV_INK_REMAP ? &remap : NULL, ink == KV_INK_BLEND ? &blend : NULL };
}

/* Both pictures are exactly as large as the blit, so one byte too many meets a guard page. */
START_TEST(every_width_with_every_flag)
{
    uint64_t random = 2;
    for (int w = 1; w <= 132; w++) {
        int h = w <= 16 ? w : random_between(&random, 1, 9);
        picture target = picture_create(&random, w, h), source = picture_create(&random, w, h);
        for (kvga_blit_flags flags = 0; flags < ALL_FLAGS; flags++) {
            memcpy(target.expected_memory, target.before, target.size);
            check_blit(&target, 0, 0, &source, &source.surface, (kv_paint){ .flags = flags }, w);
        }
        picture_destroy(&target);
        picture_destroy(&source);
    }
}
END_TEST

START_TEST(random_blits)
{
    uint64_t random = 3;
    for (int i = 0; i < 1500; i++) {
        int most = i % 50 ? 40 : 200;
        picture target = target_create(&random, random_between(&random, most / 4, 2 * most),
                                       random_between(&random, most / 4, most));
        picture source = picture_create(&random, random_between(&random, 1, 2 * most),
                                        random_between(&random, 1, most));
        source.surface.clip = (kvga_rect){ 1, 1, 1, 1 };
        int x = random_coordinate(&random, target.surface.w, source.surface.w);
        int y = random_coordinate(&random, target.surface.h, source.surface.h);
        check_blit(&target, x, y, &source, &source.surface, random_paint(&random), i);
        picture_destroy(&target);
        picture_destroy(&source);
    }
}
END_TEST

START_TEST(every_width_in_every_ink)
{
    uint64_t random = 6;
    for (int i = 0; i < 70 * 4 * KV_INKS; i++) {
        int w = i / (4 * KV_INKS) + 1, h = random_between(&random, 1, i % 13 ? 6 : 140);
        picture target = picture_create(&random, w, h), source = sprite_create(&random, w, h);
        check_blit(&target, 0, 0, &source, &source.surface, inked_paint(&random, i % KV_INKS), i);
        picture_destroy(&target);
        picture_destroy(&source);
    }
}
END_TEST

START_TEST(prepared_blits)
{
    enum { CASES = 1500 };
    uint64_t random = 7;
    int from_pieces[KVGA_CPU_TIERS][KV_INKS] = { 0 };
    for (int i = 0; i < CASES; i++) {
        int w = random_between(&random, 1, 150), h = random_between(&random, 1, 30);
        picture source = sprite_create(&random, w, h);
        /* Some fit exactly, between guard pages. */
        picture target = i % 5 ? target_create(&random, random_between(&random, w, 2 * w), 2 * h)
                               : picture_create(&random, w, h);
        int x = i % 5 ? random_coordinate(&random, w, w / 2) : 0;
        int y = i % 5 ? random_coordinate(&random, h, h / 2) : 0;
        kv_ink_kind ink = i % KV_INKS;
        kv_paint paint = i % 11 ? inked_paint(&random, ink) : random_paint(&random);
        plain_blit(&target, x, y, &source, &source.surface, paint);
        for (int tier = -1; next_tier(&target, &tier);) {
            kvga_surface *prepared = kvga_surface_prepare(&source.surface, 1, NULL);
            from_pieces[tier][ink] += kv_is_prepared(prepared, ink);
            if (i % 17 == 0)
                kvga_cpu_limit(tier ? KVGA_CPU_PORTABLE : KVGA_CPU_TIERS);
            blit(&target.surface, x, y, prepared, paint);
            assert_as_expected(&target, i);
            kvga_surface_destroy(prepared);
        }
        picture_destroy(&target);
        picture_destroy(&source);
    }
    for (int tier = 0; tier < KVGA_CPU_TIERS; tier++)
        for (int ink = 0; kvga_cpu_supports(tier) && ink < KV_INKS; ink++)
            ck_assert_int_gt(from_pieces[tier][ink], CASES / KV_INKS / 10);
}
END_TEST

/* Small pictures, ones too large for scratch memory, and ones too wide for it. */
START_TEST(overlapping_blits)
{
    static const kv_size sizes[] = { { 70, 20 }, { 150, 120 }, { KV_STAGE_SIZE + 700, 4 } };
    static const int cases[] = { 600, 120, 40 };
    uint64_t random = 4;
    for (int i = 0; i < cases[_i]; i++) {
        kv_size size = sizes[_i];
        picture page = picture_create(&random, size.w, size.h);
        kvga_rect area = { random_between(&random, 0, 40), random_between(&random, 0, 2),
                           size.w - random_between(&random, 0, 60), size.h };
        kvga_surface source = kvga_surface_view(&page.surface, area);
        kv_paint paint = random_paint(&random);
        if (i % 5 == 0)
            paint = inked_paint(&random, i % KV_INKS);
        if (i % 2)
            paint.flags &= KV_BLIT_OPERATION;
        if (i % 7 == 0) {
            source.stride *= 2;
            source.h /= 2;
        }
        int x = area.x + random_between(&random, -40, 40);
        int y = area.y + random_between(&random, -1, 1);
        check_blit(&page, x, y, &page, &source, paint, i);
        picture_destroy(&page);
    }
}
END_TEST

static void check_rect(picture *target, kvga_rect area, bool outline, int case_number)
{
    uint8_t color = (uint8_t)case_number;
    int64_t right = (int64_t)area.x + area.w - 1, bottom = (int64_t)area.y + area.h - 1;
    for (int y = kv_max(area.y, 0); y < target->surface.h && y <= bottom; y++)
        for (int x = kv_max(area.x, 0); x < target->surface.w && x <= right; x++)
            if (!outline || x == area.x || x == right || y == area.y || y == bottom)
                plain_put(target, x, y, KVGA_BLIT_COPY, 0, 0, color);
    for (int tier = -1; next_tier(target, &tier);) {
        (outline ? kvga_outline_rect : kvga_fill_rect)(&target->surface, area, color);
        assert_as_expected(target, case_number);
    }
}

START_TEST(rectangles)
{
    uint64_t random = 5;
    for (int i = 0; i < 1000; i++) {
        int w = random_between(&random, 1, i % 10 ? 80 : 700), h = random_between(&random, 1, 20);
        picture target = target_create(&random, w, h);
        kvga_rect area = { random_coordinate(&random, w, w), random_coordinate(&random, h, h),
                           random_between(&random, -1, 2 * w), random_between(&random, -1, 2 * h) };
        if (i % 9 == 0)
            area.w = INT_MAX;
        if (i % 11 == 0)
            area = (kvga_rect){ 5 - INT_MAX, 5 - INT_MAX, INT_MAX, INT_MAX };
        check_rect(&target, area, i % 2, i);
        picture_destroy(&target);
    }
}
END_TEST

START_TEST(clear_fills_the_clip)
{
    uint64_t random = 6;
    for (int w = 1; w <= 300; w++) {
        picture target = target_create(&random, w, random_between(&random, 1, 12));
        for (int y = 0; y < target.surface.h; y++)
            for (int x = 0; x < w; x++)
                plain_put(&target, x, y, KVGA_BLIT_COPY, 0, 0, 77);
        for (int tier = -1; next_tier(&target, &tier);) {
            kvga_clear(&target.surface, 77);
            assert_as_expected(&target, w);
        }
        picture_destroy(&target);
    }
}
END_TEST

START_TEST(empty_surfaces_draw_nothing)
{
    uint8_t pixel = 9;
    const kvga_surface one = { &pixel, 1, 1 }, none = { 0 }, negative = { NULL, -3, -3 };
    const kvga_surface *pairs[][2] = {
        { &one, &none }, { &none, &one }, { &one, &negative }, { &negative, &one }
    };
    for (size_t i = 0; i < KV_COUNT(pairs); i++) {
        const kvga_surface *target = pairs[i][0], *source = pairs[i][1];
        kvga_blit(target, 0, 0, source, KVGA_BLIT_INVERT);
        kvga_blit_remapped(target, 0, 0, source, KVGA_BLIT_INVERT, &remap);
        kvga_blit_scaled(target, (kvga_rect){ 0, 0, 4, 4 }, source, KVGA_BLIT_INVERT);
        kvga_blit_transformed(target, 0, 0, source, KVGA_BLIT_INVERT,
                              &(kvga_transform){ .angle = 9 });
    }
    kvga_clear(&none, 1);
    kvga_clear(&negative, 1);
    ck_assert_int_eq(pixel, 9);
}
END_TEST

void add_tests(TCase *tests)
{
    make_tables();
    tcase_add_test(tests, every_width_with_every_flag);
    tcase_add_test(tests, random_blits);
    tcase_add_test(tests, every_width_in_every_ink);
    tcase_add_test(tests, prepared_blits);
    tcase_add_loop_test(tests, overlapping_blits, 0, 3);
    tcase_add_test(tests, rectangles);
    tcase_add_test(tests, clear_fills_the_clip);
    tcase_add_test(tests, empty_surfaces_draw_nothing);
}
