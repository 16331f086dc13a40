/* Where the tiles and pictures of a map's layers are drawn. */
#include "tests/tiled/fixture.h"

static void assert_box(const kvga_map_object *object, kvga_rect expected)
{
    ck_assert_mem_eq(&object->box, &expected, sizeof expected);
}

#define TALL_SET(gid)                                                                              \
    "<tileset firstgid='" gid "'><tile id='0' class='tree'><image source='../art/tall.png'/>"      \
    "</tile></tileset>"

static const struct {
    const char *map, *drawn;
} maps_with_trees[] = {
    { TMX(TALL_SET("3") LAYER(CSV("0,1,0,0"))), "..ab..cdy...z..." },
    { TMX(TALL_SET("9000") LAYER(CSV("0,1,0,0"))), "..ab..cdy...z..." },
    { TMX(TALL_SET("3") LAYER(CSV("0,1,3,0"))), "..abx.cdy...z..." },
    { TMX(TALL_SET("3") LAYER(CSV("0,0,0,0"))), "....x...y...z..." },
};

START_TEST(a_set_that_is_only_for_sprites_keeps_inside_its_cells)
{
    add_picture("art/tall.png", "xyz", 1);
    load(maps_with_trees[_i].map);
    ck_assert_ptr_null(kvga_map_find_tile(map, "bush"));
    const kvga_map_tile *tree = kvga_map_find_tile(map, "tree");
    ck_assert(tree && tree->image.h == 3);
    map->layers[0].layer.cells[2] = (kvga_cell)(tree - map->tiles);
    assert_drawn(maps_with_trees[_i].drawn);
}
END_TEST

/* Tiles of 3x3, each in one letter, so that all four meet at the third pixel of the second row. */
#define IN_ORDER(order)                                                                            \
    MAP " renderorder='" order "'><tileset firstgid='1' tilewidth='3' tileheight='3'>"             \
        "<image source='big.png'/></tileset>" LAYER(CSV("1,2,3,4")) "</map>"

#define WIDE_TILE "<tile id='0'><image source='wide.png'/></tile>"
#define FIT "fillmode='preserve-aspect-fit'"

static const struct {
    const char *map, *drawn;
} maps_with_odd_tiles[] = {
    { IN_ORDER("right-down"), "aabbccddccddccdd" },
    { IN_ORDER("left-down"), "aaabcccdcccdcccd" },
    { IN_ORDER("right-up"), "aabbaabbccddccdd" },
    { IN_ORDER("left-up"), "aaabaaabcccdcccd" },
    { ON_GRID("", WIDE_TILE, "1"), "xxyyxxyyxxyyxxyy" },
    { ON_GRID("", "<tileoffset x='1' y='0'/>" WIDE_TILE, "1"), "..xx..xx..xx..xx" },
    { ON_GRID(FIT, WIDE_TILE, "1"), "....xxyyxxyy...." },
    { ON_GRID(FIT, WIDE_TILE, "536870913"), ".xx..xx..yy..yy." },
    { ON_GRID(FIT, "<tile id='0'><image source='big.png'/></tile>", "1"), "....abcd........" },
};

START_TEST(render_order_and_render_size_place_tiles)
{
    add_picture("maps/big.png", "aaabbbcccdddaaabbbcccdddaaabbbcccddd", 12);
    add_picture("maps/wide.png", "xy", 2);
    load(maps_with_odd_tiles[_i].map);
    assert_drawn(maps_with_odd_tiles[_i].drawn);
}
END_TEST

START_TEST(a_property_puts_a_tile_in_front)
{
    load(MAP
         "><tileset firstgid='1' " SHEET "<tile id='0'><properties>"
         "<property name='in_front' type='bool' value='true'/></properties></tile></tileset>" LAYER(
             CSV("1,2,0,0")) LAYER(CSV("2,2147483650,0,0")) "</map>");
    assert_shown((kvga_point){ 0 }, 0, "abfe");
}
END_TEST

START_TEST(only_tiles_in_use_are_numbered_when_there_are_many)
{
    load(TMX("<tileset firstgid='50000' " SHEET "</tileset>" LAYER(CSV("50001,1,0,50001"))));
    ck_assert_int_eq(map->tile_count, 3);
    ck_assert_uint_eq(kvga_map_gid(map, map->layers[0].layer.cells[0]), 50001);
    assert_drawn("efabghcd..ef..gh");
}
END_TEST

START_TEST(groups_pass_on_offset_parallax_visibility_and_properties)
{
    load(TMX("<group offsetx='1' parallaxx='0.25'><properties><property name='p' "
             "value='7'/></properties>"
             "<group parallaxx='2'>" LAYER(
                 CSV("1,2,0,0")) "</group><objectgroup name='O' offsety='3'>"
                                 "<object name='o' x='5' y='6'/></objectgroup></group>"
                                 "<group visible='0'>" LAYER(CSV("2,2,2,2")) "</group>"));
    assert_drawn(".abe.cdg........");
    assert_shown((kvga_point){ -2, 0 }, 0, "...a"); /* The view's middle is at the origin. */
    assert_shown((kvga_point){ 4, 0 }, 0, "abef");
    ck_assert_int_eq(kvga_property_int(&map->layers[0].properties, "p", 0), 7);
    ck_assert_int_eq(kvga_map_find_layer(map, "O")->slot, 2);
    ck_assert_int_eq(map->layers[2].slot, 2);
    assert_box(kvga_map_find_object(map, "o"), (kvga_rect){ 6, 9 });
}
END_TEST

START_TEST(image_layers_repeat_and_are_left_out_of_a_drawing)
{
    add_picture("maps/sky.png", "sky", 3);
    load(JSON("{'type':'imagelayer','image':'sky.png','repeatx':true,'offsetx':1},"
              "{'type':'imagelayer','image':''}"));
    assert_shown((kvga_point){ 300, 0 }, 0, "ysky");
    assert_drawn("....");
}
END_TEST

static const char *const maps_with_lists[] = {
    MAP "><properties><property name='l' type='list'><item type='int' value='7'/><item "
        "value='\xc3\xa9\xf0\x9f\x8e\xae'/></property></properties>"
        "<imagelayer x='3' y='4'/></map>",
    JSON_MAP "'properties':[{'name':'l','type':'list','value':[{'type':'int','value':7},{'value':'"
             "\\u00e9\\ud83c\\udfae'}]}],"
             "'layers':[{'type':'imagelayer','x':3,'y':4}]}",
};

START_TEST(lists_and_the_places_of_old_image_layers_are_kept)
{
    load(maps_with_lists[_i]);
    ck_assert_int_eq(kvga_property_int(&map->properties, "l.0", 0), 7);
    ck_assert_str_eq(kvga_property_text(&map->properties, "l.1", ""), "\xc3\xa9\xf0\x9f\x8e\xae");
    ck_assert_int_eq(map->layers[0].layer.scroll.y, -4);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, a_set_that_is_only_for_sprites_keeps_inside_its_cells, 0,
                        KV_COUNT(maps_with_trees));
    tcase_add_loop_test(tests, render_order_and_render_size_place_tiles, 0,
                        KV_COUNT(maps_with_odd_tiles));
    tcase_add_test(tests, a_property_puts_a_tile_in_front);
    tcase_add_test(tests, only_tiles_in_use_are_numbered_when_there_are_many);
    tcase_add_test(tests, groups_pass_on_offset_parallax_visibility_and_properties);
    tcase_add_test(tests, image_layers_repeat_and_are_left_out_of_a_drawing);
    tcase_add_loop_test(tests, lists_and_the_places_of_old_image_layers_are_kept, 0,
                        KV_COUNT(maps_with_lists));
}
