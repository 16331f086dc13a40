/* A zeroed field asks for a default, but a result that happens to be nothing must stay nothing. */
#include <kmsvga/kmsvga.h>

#include "tests/support/suite.h"

enum { SIDE = 16, AREA = SIDE * SIDE };

static uint8_t ink[AREA], paper[AREA];
static const kvga_surface picture = { ink, SIDE, SIDE }, target = { paper, SIDE, SIDE };

static kvga_engine *engine;
static kvga_scene *scene;
static kvga_tileset *tileset;

static void set_up(void)
{
    memset(ink, 1, sizeof ink);
    engine = kvga_engine_create(NULL);
    scene = kvga_engine_scene(engine);
    tileset = kvga_tileset_create(&(kvga_tileset_desc){ .sheet = picture }, NULL);
}

static void tear_down(void)
{
    kvga_tileset_destroy(tileset);
    kvga_engine_destroy(engine);
}

static kvga_layer *add_endless_layer(void)
{
    static kvga_cell cell;
    scene->layers[0] = (kvga_layer){ tileset, &cell, 1, 1, KVGA_EDGE_WRAP, KVGA_EDGE_WRAP };
    return &scene->layers[0];
}

/* Counts them, and wipes the target. */
static int pixels_drawn(void)
{
    int count = 0;
    for (int i = 0; i < AREA; i++)
        count += paper[i] != 0;
    memset(paper, 0, sizeof paper);
    return count;
}

static int pixels_of_scene(void)
{
    kvga_engine_draw(engine, &target, (kvga_raster){ 0 });
    return pixels_drawn();
}

static kvga_rect nothing(int way)
{
    const kvga_rect ways[] = {
        kvga_rect_intersect((kvga_rect){ 0, 0, 4, 4 }, (kvga_rect){ 8, 8, 4, 4 }),
        kvga_rect_intersect((kvga_rect){ -4, -4, 4, 4 }, (kvga_rect){ 0, 0, 4, 4 }),
        kvga_rect_intersect((kvga_rect){ 0 }, (kvga_rect){ 0 }),
        kvga_sprite_box(scene, &(kvga_sprite){ 0 }),
    };
    ck_assert(ways[way].w == 0 && ways[way].h == 0);
    return ways[way];
}

START_TEST(an_empty_clip_takes_no_drawing)
{
    kvga_surface clipped = target;
    clipped.clip = nothing(_i);
    kvga_surface view = kvga_surface_view(&clipped, (kvga_rect){ 1, 1, 8, 8 });
    kvga_clear(&clipped, 1);
    kvga_clear(&view, 1);
    kvga_blit(&clipped, 0, 0, &picture, KVGA_BLIT_COPY);
    kvga_line(&clipped, 0, 0, SIDE, SIDE, 1);
    kvga_text(&clipped, 0, 0, &kvga_font_8x8, "#", 1);
    ck_assert_int_eq(pixels_drawn(), 0);
}
END_TEST

START_TEST(an_empty_window_or_viewport_shows_nothing)
{
    kvga_layer *layer = add_endless_layer();
    ck_assert_int_eq(pixels_of_scene(), AREA);
    layer->window = nothing(_i);
    ck_assert_int_eq(pixels_of_scene(), 0);
    layer->window = (kvga_rect){ 0 };
    scene->viewport = nothing(_i);
    ck_assert_int_eq(pixels_of_scene(), 0);
}
END_TEST

START_TEST(an_empty_hitbox_hits_nothing)
{
    kvga_sprite whole = { &picture }, empty = { &picture, .hitbox = nothing(_i) };
    ck_assert(kvga_sprites_collide(scene, &whole, &whole, KVGA_BY_BOX));
    ck_assert(!kvga_sprites_collide(scene, &whole, &empty, KVGA_BY_BOX));
}
END_TEST

/* At an eighth of a turn, pixels' centres lie on the very line that the picture shrinks to. */
START_TEST(a_scale_of_exactly_zero_shows_nothing)
{
    kvga_transform transform = { { SIDE / 2, SIDE / 2 }, _i / 2 * KVGA_QUARTER_TURN / 2 };
    *(_i % 2 ? &transform.scale_x : &transform.scale_y) = kvga_exactly(0);
    kvga_blit_transformed(&target, SIDE / 2, SIDE / 2, &picture, KVGA_BLIT_COPY, &transform);
    ck_assert_int_eq(pixels_drawn(), 0);

    kvga_sprite sprite = { &picture, .x = SIDE / 2, .y = SIDE / 2, .transform = transform };
    ck_assert(!kvga_sprites_collide(scene, &sprite, &(kvga_sprite){ &picture }, KVGA_BY_BOX));
    scene->sprites = &sprite;
    scene->sprite_count = 1;
    add_endless_layer()->transform = transform;
    ck_assert_int_eq(pixels_of_scene(), 0);
}
END_TEST

START_TEST(other_scales_keep_their_meaning)
{
    kvga_transform transform = { .scale_x = kvga_exactly(KVGA_FIXED_ONE / 2) };
    kvga_blit_transformed(&target, 0, 0, &picture, KVGA_BLIT_COPY, &transform);
    ck_assert_int_eq(pixels_drawn(), AREA / 2);
}
END_TEST

START_TEST(flags_come_from_one_operation_and_two_conditions)
{
    ck_assert_int_eq(KVGA_BLIT(COPY, 0, 0), KVGA_BLIT_COPY);
    ck_assert_int_eq(KVGA_BLIT(KEYED, 2, 0), KVGA_BLIT_KEYED | KVGA_BLIT_MIRROR_X);
    ck_assert_int_eq(KVGA_BLIT(XOR, 0, 1), KVGA_BLIT_XOR | KVGA_BLIT_MIRROR_Y);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, an_empty_clip_takes_no_drawing, 0, 4);
    tcase_add_loop_test(tests, an_empty_window_or_viewport_shows_nothing, 0, 4);
    tcase_add_loop_test(tests, an_empty_hitbox_hits_nothing, 0, 4);
    tcase_add_loop_test(tests, a_scale_of_exactly_zero_shows_nothing, 0, 6);
    tcase_add_test(tests, other_scales_keep_their_meaning);
    tcase_add_test(tests, flags_come_from_one_operation_and_two_conditions);
}
