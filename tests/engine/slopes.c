/* Collisions with tiles that have shapes. */
#include <kmsvga/collide.h>

#include <stdlib.h>

#include "tests/support/random.h"
#include "tests/support/suite.h"

enum { SIZE = 8, MOST_CELLS = 64, BOX_W = 4, BOX_H = 6 };
enum { AIR, BLOCK, SLOPE, GENTLE_FOOT, GENTLE_TOP, STAIRS, TREE, TILES };

static uint8_t masks[TILES][2 * SIZE][2 * SIZE];
static kvga_surface shapes[TILES];
static kvga_cell cells[MOST_CELLS];
static kvga_layer layer;

static bool is_in_shape(int tile, int x, int y)
{
    if (tile == TREE)
        return x >= SIZE - 1 && x < SIZE + 3 && y >= 3 && y < 2 * SIZE - 2;
    int height = tile == GENTLE_FOOT ? x / 2 : tile == GENTLE_TOP ? (SIZE + x) / 2 : x;
    return y >= SIZE - height;
}

static void set_up(void)
{
    kvga_tile tiles[TILES] = { [BLOCK].flags = KVGA_TILE_SOLID };
    for (int tile = SLOPE; tile < TILES; tile++) {
        int size = tile == TREE ? 2 * SIZE : SIZE;
        for (int i = 0; i < size * size; i++)
            masks[tile][i / size][i % size] = is_in_shape(tile, i % size, i / size);
        shapes[tile] = (kvga_surface){ masks[tile][0], size, size, 2 * SIZE };
        /* It is drawn as it collides. */
        tiles[tile] = (kvga_tile){ shapes[tile], .shape = &shapes[tile] };
        tiles[tile].flags = tile == STAIRS ? KVGA_TILE_PLATFORM : KVGA_TILE_SOLID;
    }
    memset(masks[BLOCK], 1, sizeof masks[BLOCK]);
    tiles[BLOCK].image = (kvga_surface){ masks[BLOCK][0], SIZE, SIZE };
    kvga_tileset_desc desc = { SIZE, SIZE, .tiles = tiles, TILES };
    layer = (kvga_layer){ kvga_tileset_create(&desc, NULL), cells };
}

static void tear_down(void)
{
    kvga_tileset_destroy(layer.tileset);
}

/* The second of each pair of symbols is the first mirrored. */
static void lay_out(int columns, const char *text)
{
    static const char symbols[] = "  ##/\\.,:;sz";
    layer.columns = columns;
    layer.rows = (int)strlen(text) / columns;
    for (int i = 0; text[i]; i++) {
        int place = (int)(strchr(symbols, text[i]) - symbols);
        cells[i] = place / 2 | (place % 2 ? KVGA_CELL_MIRROR_X : 0);
    }
}

static kvga_sweep move(kvga_rect *box, int dx, int dy)
{
    kvga_sweep sweep = kvga_layer_sweep(&layer, *box, dx, dy);
    box->x += sweep.dx;
    box->y += sweep.dy;
    return sweep;
}

static const char *const hills[] = {
    "            "
    "   /#\\      "
    "  /###\\     "
    "############",
    "            "
    "    .:#;,   "
    "  .:#####;, "
    "############",
    "            "
    "   s#z      "
    "  s   z     "
    "############",
};

START_TEST(a_box_walks_over_a_hill_and_never_leaves_the_ground)
{
    lay_out(12, hills[_i]);
    for (int speed = -7; speed <= 7; speed += 2) {
        kvga_rect box = { speed > 0 ? 0 : 12 * SIZE - BOX_W, 3 * SIZE - BOX_H, BOX_W, BOX_H };
        int highest = box.y;
        for (int i = 0; i < (12 * SIZE - BOX_W) / abs(speed); i++) {
            kvga_sweep sweep = move(&box, speed, 1);
            ck_assert(!sweep.hit_x && sweep.hit_y && sweep.dx == speed);
            ck_assert(!(kvga_layer_flags(&layer, box) & KVGA_TILE_SOLID));
            highest = kv_min(highest, box.y);
        }
        ck_assert_int_eq(highest, SIZE - BOX_H);
        ck_assert_int_eq(box.y, 3 * SIZE - BOX_H);
    }
}
END_TEST

START_TEST(a_box_keeps_to_a_falling_slope_only_while_it_is_pulled_down)
{
    lay_out(12, hills[0]);
    kvga_rect box = { 4 * SIZE, SIZE - BOX_H, BOX_W, BOX_H };
    ck_assert_int_eq(kvga_layer_sweep(&layer, box, 2 * SIZE, 0).dy, 0);
    ck_assert_int_eq(kvga_layer_sweep(&layer, box, 2 * SIZE, 1).dy, SIZE + 1);
}
END_TEST

START_TEST(walls_and_ceilings_stop_a_climb)
{
    lay_out(4, "  # "
               " /#\\"
               "####");
    kvga_rect box = { 0, 2 * SIZE - BOX_H, BOX_W, BOX_H };
    ck_assert(move(&box, 99, 1).hit_x);
    ck_assert_int_eq(box.x, 2 * SIZE - BOX_W);

    cells[1] = BLOCK;
    box = (kvga_rect){ 0, 2 * SIZE - BOX_H, BOX_W, BOX_H };
    ck_assert(move(&box, 99, 1).hit_x);
    ck_assert_int_eq(box.y, SIZE);
}
END_TEST

START_TEST(a_sloping_platform_lets_a_box_up_through_it)
{
    lay_out(1, "s");
    kvga_rect box = { 1, 20, BOX_W, BOX_H };
    ck_assert(!move(&box, 0, -40).hit_y);
    ck_assert(move(&box, 0, 40).hit_y);
    ck_assert_int_eq(box.y + BOX_H, SIZE - BOX_W);
}
END_TEST

START_TEST(a_box_can_leave_a_shape_that_it_starts_in)
{
    lay_out(1, "/");
    kvga_rect box = { SIZE - 2, SIZE - 1, 1, 1 };
    ck_assert_int_eq(kvga_layer_sweep(&layer, box, -20, 0).dx, -20);
    ck_assert_int_eq(kvga_layer_sweep(&layer, box, 0, -20).dy, -20);
}
END_TEST

enum { VIEW = 96, MARGIN = 24 };

static void draw_random_layer(uint64_t *state, const kvga_surface *view)
{
    layer.columns = random_between(state, 1, 6);
    layer.rows = random_between(state, 1, 6);
    layer.edge_x = random_between(state, KVGA_EDGE_CLEAR, KVGA_EDGE_CLAMP);
    layer.edge_y = random_between(state, KVGA_EDGE_CLEAR, KVGA_EDGE_CLAMP);
    layer.scroll = (kvga_point){ -MARGIN, -MARGIN };
    for (int i = 0; i < layer.columns * layer.rows; i++) {
        int tile = random_between(state, -2 * TILES, TILES - 1);
        cells[i] = (tile < 0 || tile == STAIRS ? AIR : tile) +
                   random_between(state, 0, 7) * KVGA_MAX_TILES;
    }
    kvga_engine *engine = kvga_engine_create(NULL);
    kvga_engine_scene(engine)->layers[0] = layer;
    memset(view->pixels, 0, (size_t)VIEW * VIEW);
    kvga_engine_draw(engine, view, (kvga_raster){ 0 });
    kvga_engine_destroy(engine);
}

static bool is_drawn_in(const kvga_surface *view, kvga_rect box)
{
    for (int y = box.y; y < box.y + box.h; y++)
        if (memchr(view->pixels + y * VIEW + box.x, 1, box.w))
            return true;
    return false;
}

START_TEST(shapes_lie_where_their_pictures_do_and_nothing_gets_into_them)
{
    static uint8_t pixels[VIEW * VIEW];
    const kvga_surface view = { pixels, VIEW, VIEW };
    uint64_t state = 1;
    int stops = 0;
    for (int i = 0; i < 20000; i++) {
        if (i % 100 == 0)
            draw_random_layer(&state, &view);
        int n[6];
        for (size_t j = 0; j < KV_COUNT(n); j++)
            n[j] = random_between(&state, 0, VIEW / 2 - 1);
        kvga_rect box = { n[0], n[1], 1 + n[2] / (i % 4 * 3 + 1), 1 + n[3] / (i % 4 * 3 + 1) };
        bool inside = is_drawn_in(&view, box);
        if (inside != (kvga_layer_flags(&layer, box) != 0))
            ck_abort_msg("case %d has the wrong flags", i);
        kvga_sweep sweep = move(&box, n[4] - VIEW / 4, n[5] - VIEW / 4);
        if (!inside && kvga_layer_flags(&layer, box))
            ck_abort_msg("case %d ends inside a tile", i);
        stops += !inside && (sweep.hit_x || sweep.hit_y);
    }
    ck_assert_int_gt(stops, 1000);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, a_box_walks_over_a_hill_and_never_leaves_the_ground, 0,
                        KV_COUNT(hills));
    tcase_add_test(tests, a_box_keeps_to_a_falling_slope_only_while_it_is_pulled_down);
    tcase_add_test(tests, walls_and_ceilings_stop_a_climb);
    tcase_add_test(tests, a_sloping_platform_lets_a_box_up_through_it);
    tcase_add_test(tests, a_box_can_leave_a_shape_that_it_starts_in);
    tcase_add_test(tests, shapes_lie_where_their_pictures_do_and_nothing_gets_into_them);
}
