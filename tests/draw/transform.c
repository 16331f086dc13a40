/* Scaled and rotated blits on every tier, against a division for each pixel. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/draw/affine.h"
#include "tests/draw/plain.h"

enum { ALL_FLAGS = 2 * KVGA_BLIT_MIRROR_Y };

typedef struct scene {
    picture target, sprite;
    const picture *owner; /* Of the source's pixels: sometimes the target itself. */
    kvga_surface source;
    kvga_blit_flags flags;
} scene;

static void scene_init(scene *s, uint64_t *random, int case_number)
{
    int most = case_number % 40 < 38 ? 48 : 300;
    s->target =
        target_create(random, random_between(random, 1, 2 * most), random_between(random, 1, most));
    int w = random_between(random, 1, most), h = random_between(random, 1, most);
    s->sprite = case_number % 2 ? sprite_create(random, w, h) : picture_create(random, w, h);
    s->owner = case_number % 3 ? &s->sprite : &s->target;
    s->source = s->owner->surface;
    s->flags = random_next(random) % ALL_FLAGS;
    if (random_next(random) % 2)
        s->flags = (s->flags & ~KV_BLIT_OPERATION) | KVGA_BLIT_KEYED;
}

static void scene_finish(scene *s)
{
    picture_destroy(&s->target);
    picture_destroy(&s->sprite);
}

static void expect(scene *s, int x, int y, int64_t column, int64_t row)
{
    if (column < 0 || column >= s->source.w || row < 0 || row >= s->source.h)
        return;
    uint8_t pixel = plain_source(s->owner, &s->source, (int)column, (int)row, s->flags);
    plain_put(&s->target, x, y, s->flags, pixel, s->source.key, pixel);
}

static int64_t floor_quotient(int64_t a, int64_t b)
{
    return a / b - (a % b != 0 && (a < 0) != (b < 0));
}

static void random_stretch(uint64_t *random, int target_size, int *start, int *size)
{
    bool huge = random_next(random) % 8 == 0;
    *size = random_between(random, huge ? 1 : -1, huge ? INT_MAX : 2 * target_size);
    *start = random_coordinate(random, target_size / 2, kv_max(*size / 2, 0));
    if (huge && random_next(random) % 2) /* Puts the middle, where pixels may meet, in view. */
        *start = target_size / 2 - *size / 2;
}

START_TEST(scaled_takes_the_pixel_under_each_centre)
{
    uint64_t random = 1;
    for (int i = 0; i < 1200; i++) {
        scene s;
        scene_init(&s, &random, i);
        kvga_rect area;
        random_stretch(&random, s.target.surface.w, &area.x, &area.w);
        random_stretch(&random, s.target.surface.h, &area.y, &area.h);
        for (int y = 0; area.w > 0 && area.h > 0 && y < s.target.surface.h; y++)
            for (int x = 0; x < s.target.surface.w; x++)
                expect(&s, x, y,
                       floor_quotient((2 * ((int64_t)x - area.x) + 1) * s.source.w, 2LL * area.w),
                       floor_quotient((2 * ((int64_t)y - area.y) + 1) * s.source.h, 2LL * area.h));
        for (int tier = -1; next_tier(&s.target, &tier);) {
            kvga_blit_scaled(&s.target.surface, area, &s.source, s.flags);
            assert_as_expected(&s.target, i);
        }
        scene_finish(&s);
    }
}
END_TEST

/* Rounding is closest with the largest sizes that a shrunk sprite's own arithmetic takes. */
START_TEST(shrinking_is_exact_at_every_size)
{
    enum { LONGEST = INT16_MAX + 2, MOST = 140 };
    static uint8_t line[LONGEST];
    for (int i = 0; i < LONGEST; i++)
        line[i] = (uint8_t)i;
    uint64_t random = 5;
    int wrong = 0;
    for (int i = 0; i < MOST * 100; i++) {
        int size = i % MOST + 1, from = random_between(&random, size, i % 3 ? 4 * size : LONGEST);
        if (i < 4 * MOST)
            from = LONGEST - i / MOST;
        bool mirror = random_next(&random) % 2;
        uint8_t across[MOST], down[MOST];
        kvga_blit_scaled(&(kvga_surface){ across, size, 1 }, (kvga_rect){ 0, 0, size, 1 },
                         &(kvga_surface){ line, from, 1 }, KVGA_BLIT(COPY, mirror, false));
        kvga_blit_scaled(&(kvga_surface){ down, 1, size }, (kvga_rect){ 0, 0, 1, size },
                         &(kvga_surface){ line, 1, from }, KVGA_BLIT(COPY, false, mirror));
        for (int x = 0; x < size; x++) {
            int centre = (2 * x + 1) * from / (2 * size);
            uint8_t expected = line[mirror ? from - 1 - centre : centre];
            wrong += across[x] != expected || down[x] != expected;
        }
    }
    ck_assert_int_eq(wrong, 0);
}
END_TEST

/* Both pictures are exactly as large as the blit, so one byte too many meets a guard page. */
START_TEST(every_width_scales_to_every_narrow_one)
{
    enum { WIDEST = 80, NARROW = 20, H = 3 };
    uint64_t random = 6;
    for (int i = 0; i < WIDEST * NARROW; i++) {
        int from_w = i / NARROW + 1, w = i % NARROW + 1;
        scene s = { picture_create(&random, w, H), picture_create(&random, from_w, H) };
        s.owner = &s.sprite;
        s.source = s.sprite.surface;
        s.flags = KVGA_BLIT(KEYED, random_next(&random) % 2, false);
        for (int y = 0; y < H; y++)
            for (int x = 0; x < w; x++)
                expect(&s, x, y, (2 * x + 1) * from_w / (2 * w), y);
        for (int tier = -1; next_tier(&s.target, &tier);) {
            kvga_blit_scaled(&s.target.surface, (kvga_rect){ 0, 0, w, H }, &s.source, s.flags);
            assert_as_expected(&s.target, i);
        }
        scene_finish(&s);
    }
}
END_TEST

static kvga_fixed random_scale(uint64_t *random)
{
    static const kvga_fixed special[] = { 0, 0, 0, 1, INT32_MAX, INT32_MIN, -KVGA_FIXED_ONE };
    switch (random_between(random, 0, 7)) {
    case 0:
    case 1:
        return special[random_next(random) % KV_COUNT(special)];
    case 2:
        return random_between(random, INT32_MIN, INT32_MAX) >> random_between(random, 0, 20);
    default:
        return random_between(random, KVGA_FIXED_ONE / 4, 4 * KVGA_FIXED_ONE);
    }
}

static void expect_rotated(scene *s, int at_x, int at_y, kvga_transform t)
{
    int64_t sine = kvga_sin(t.angle), cosine = kvga_cos(t.angle);
    int64_t scale_x = t.scale_x ? t.scale_x : KVGA_FIXED_ONE;
    int64_t scale_y = t.scale_y ? t.scale_y : KVGA_FIXED_ONE;
    if (llabs(scale_x) == 1 || llabs(scale_y) == 1)
        return;
    for (int y = 0; y < s->target.surface.h; y++) {
        for (int x = 0; x < s->target.surface.w; x++) {
            int64_t dx = 2 * ((int64_t)x - at_x) + 1, dy = 2 * ((int64_t)y - at_y) + 1;
            expect(s, x, y, t.pivot.x + floor_quotient(dx * cosine + dy * sine, 2 * scale_x),
                   t.pivot.y + floor_quotient(dy * cosine - dx * sine, 2 * scale_y));
        }
    }
}

START_TEST(rotated_takes_the_pixel_under_each_centre)
{
    uint64_t random = 2;
    for (int i = 0; i < 3000; i++) {
        scene s;
        scene_init(&s, &random, i);
        kvga_transform t = { .angle = random_next(&random) };
        t.pivot.x = random_coordinate(&random, s.source.w, 4);
        t.pivot.y = random_coordinate(&random, s.source.h, 4);
        t.scale_x = random_scale(&random);
        t.scale_y = random_scale(&random);
        if (i % 5 < 2) /* At its own size, a sprite has kernels of its own. */
            t.scale_x = t.scale_y = i % 7 ? 0 : -KVGA_FIXED_ONE;
        if (i % 4 == 0)
            t.angle -= t.angle % KVGA_QUARTER_TURN;
        int x = random_coordinate(&random, s.target.surface.w, 4);
        int y = random_coordinate(&random, s.target.surface.h, 4);
        expect_rotated(&s, x, y, t);
        for (int tier = -1; next_tier(&s.target, &tier);) {
            kvga_blit_transformed(&s.target.surface, x, y, &s.source, s.flags, &t);
            assert_as_expected(&s.target, i);
        }
        scene_finish(&s);
    }
}
END_TEST

/* The picture swings into view on the end of an arm a billion pixels long. */
START_TEST(far_pivots_keep_every_pixel)
{
    uint64_t random = 3;
    for (int i = 0; i < 100; i++) {
        scene s;
        scene_init(&s, &random, 1);
        kvga_transform t = { { 1 << 30, 0 }, .angle = random_next(&random) };
        double sine = kvga_sin(t.angle), cosine = kvga_cos(t.angle);
        double arm = t.pivot.x * (double)KVGA_FIXED_ONE / (sine * sine + cosine * cosine);
        int x = (int)(arm * cosine) + s.target.surface.w / 2;
        int y = (int)(arm * sine) + s.target.surface.h / 2;
        expect_rotated(&s, x, y, t);
        kvga_blit_transformed(&s.target.surface, x, y, &s.source, s.flags, &t);
        assert_as_expected(&s.target, i);
        scene_finish(&s);
    }
}
END_TEST

START_TEST(a_quarter_turn_is_clockwise)
{
    uint8_t from[] = { 1, 2, 3, 4, 5, 6 }, to[6] = { 0 };
    kvga_blit_transformed(&(kvga_surface){ to, 2, 3 }, 2, 0, &(kvga_surface){ from, 3, 2 },
                          KVGA_BLIT_COPY, &(kvga_transform){ .angle = KVGA_QUARTER_TURN });
    ck_assert_mem_eq(to, ((uint8_t[]){ 4, 1, 5, 2, 6, 3 }), sizeof(to));
}
END_TEST

/* What a collision test samples is what is drawn, and recolouring applies to the same pixels. */
START_TEST(samples_match_recoloured_drawing)
{
    enum { SIZE = 100, OFFSET = 16 };
    uint64_t random = 4;
    for (int i = 0; i < 100; i++) {
        picture sprite = picture_create(&random, random_between(&random, 1, 40), 20);
        kvga_transform t = { { 9, 9 }, i % 2 ? random_next(&random) : 0, 99999, 77777 };
        if (i % 3 == 0)
            t.scale_x = t.scale_y = 0;
        kv_affine affine = kv_affine_rotated(&sprite.surface, 50, 50, KVGA_BLIT_MIRROR_X, &t);
        uint8_t key = sprite.surface.key, sampled[SIZE * SIZE], drawn[SIZE * SIZE];
        kv_affine_sample(&affine, (kvga_rect){ 0, 0, SIZE, SIZE }, sampled, SIZE);
        for (size_t at = 0; at < sizeof(sampled); at++)
            sampled[at] += sampled[at] == key ? 0 : OFFSET;

        memset(drawn, key, sizeof(drawn));
        kv_canvas canvas = kv_canvas_of(&(kvga_surface){ drawn, SIZE, SIZE });
        kv_affine_draw(&canvas, &affine, &(kv_paint){ KVGA_BLIT_KEYED, .offset = OFFSET });
        ck_assert_int_eq(memcmp(sampled, drawn, sizeof(drawn)), 0);
        picture_destroy(&sprite);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, scaled_takes_the_pixel_under_each_centre);
    tcase_add_test(tests, shrinking_is_exact_at_every_size);
    tcase_add_test(tests, every_width_scales_to_every_narrow_one);
    tcase_add_test(tests, rotated_takes_the_pixel_under_each_centre);
    tcase_add_test(tests, far_pivots_keep_every_pixel);
    tcase_add_test(tests, a_quarter_turn_is_clockwise);
    tcase_add_test(tests, samples_match_recoloured_drawing);
}
