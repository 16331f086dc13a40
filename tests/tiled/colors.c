/* A map's one palette, with its tints, opacities, blend modes and half-clear pixels. */
#include <stdio.h>
#include <stdlib.h>

#include "tests/tiled/fixture.h"

START_TEST(an_object_has_an_opacity_of_its_own)
{
    load(TMX("<objectgroup opacity='0.5'><object opacity='0.25'/><object/></objectgroup>"));
    ck_assert_int_eq(map->layers[0].objects[0].opacity, KVGA_FIXED_ONE / 4);
    ck_assert_int_eq(map->layers[0].objects[1].opacity, KVGA_FIXED_ONE);
}
END_TEST

START_TEST(opacity_is_a_product_of_the_groups)
{
    load(TMX("<objectgroup/><group opacity='0.5'><objectgroup opacity='0.5'/></group>"));
    ck_assert_int_eq(map->layers[0].opacity, KVGA_FIXED_ONE);
    ck_assert_int_eq(map->layers[1].opacity, KVGA_FIXED_ONE / 4);
}
END_TEST

/* The colour at (x, 0), as a scene shows it over the map's backdrop. */
static kvga_rgb color_shown(int x)
{
    kvga_engine *engine = kvga_engine_create(NULL);
    *kvga_engine_scene(engine) = (kvga_scene){ .camera = { x, 0 }, .backdrop = map->backdrop };
    kvga_map_show(map, kvga_engine_scene(engine), 1, 1);
    uint8_t pixel = 0;
    kvga_engine_draw(engine, &(kvga_surface){ &pixel, 1, 1 }, (kvga_raster){ 0 });
    kvga_engine_destroy(engine);
    ck_assert_int_lt(pixel, map->color_count);
    return map->palette.colors[pixel];
}

/* Tile 1 starts with the grey 0x61, tile 2 with 0x65, and light.png is 0xf0. */
static const struct {
    const char *map;
    kvga_rgb left, right;
} recolored_maps[] = {
    { TMX(LAYER_WITH("tintcolor='#ff8000'", "1,2,0,0")), 0x613100, 0x653300 },
    { JSON(JSON_LAYER("'tintcolor':'#ff8000','data':[1,2,0,0]")), 0x613100, 0x653300 },
    { TMX("<group tintcolor='#80ffff'>" LAYER_WITH("tintcolor='#8000ff'", "1,0,0,0") "</group>"),
      0x180061, 0x000000 },
    { TMX(LAYER_WITH("tintcolor='#00ffffff'", "1,2,0,0")), 0x000000, 0x000000 },
    { TMX(LAYER_WITH("tintcolor='#40ff0000'", "1,0,0,0")), 0x180000, 0x000000 },
    { TMX("<imagelayer tintcolor='#0000ff'><image source='light.png'/></imagelayer>" LAYER_WITH(
          "opacity='0.25'", "1,2,0,0")),
      0x1818cc, 0x191919 },
    { TMX(LAYER(CSV("1,0,0,0")) "<group opacity='0.5'><imagelayer opacity='0.5' repeatx='1'>"
                                "<image source='light.png'/></imagelayer></group>"),
      0x858585, 0x3c3c3c },
    { TMX(LAYER_WITH("opacity='0.5' tintcolor='#ff0000'", "1,1,0,0")
              LAYER_WITH("opacity='0.5' tintcolor='#00ff00'", "0,1,0,0")),
      0x310000, 0x193100 },
    { MAP " backgroundcolor='#2040ff'><tileset firstgid='1' " SHEET
          "</tileset>" LAYER_WITH("opacity='0.5'", "1,0,0,0") "</map>",
      0x4151b0, 0x2040ff },
    { MAP "><tileset firstgid='1' " SHEET
          "<tile id='0'><animation><frame tileid='1' duration='99'/>"
          "</animation></tile></tileset>" LAYER_WITH("tintcolor='#ff0000'", "1,0,0,0") "</map>",
      0x650000, 0x000000 },
};

START_TEST(tints_and_opacities_show_exactly_where_the_palette_has_room)
{
    add_picture("maps/light.png", "\xf0", 1);
    desc.palette = NULL;
    load(recolored_maps[_i].map);
    ck_assert_uint_eq(color_shown(0), recolored_maps[_i].left);
    ck_assert_uint_eq(color_shown(2), recolored_maps[_i].right);
}
END_TEST

START_TEST(a_given_palette_gains_nothing_and_layers_share_tables)
{
    load(TMX(
        LAYER_WITH("opacity='0.5'",
                   "1,2,0,0") "<objectgroup opacity='0.5'/>"
                              "<objectgroup opacity='0.5' tintcolor='#808080'/><objectgroup/>"));
    ck_assert_mem_eq(&map->palette, grey_palette(), sizeof map->palette);
    assert_drawn("HHJJ"); /* Half-way from '.' to each letter. */
    const kvga_map_layer *layers = map->layers;
    ck_assert_ptr_eq(layers[1].layer.blend, layers[0].layer.blend);
    ck_assert_int_eq(layers[2].layer.blend->source[200].to[20], 60);
    ck_assert(!layers[3].layer.blend && !layers[3].layer.remap);
}
END_TEST

START_TEST(an_object_layer_has_a_remap_for_its_sprites)
{
    desc.palette = NULL;
    load(TMX("<objectgroup tintcolor='#00ff00'><object gid='2'/></objectgroup>"));
    const kvga_remap *remap = map->layers[0].layer.remap;
    ck_assert_uint_eq(map->palette.colors[remap->to[map->tiles[2].image.pixels[0]]], 0x006500);
}
END_TEST

START_TEST(colours_that_the_game_adds_are_tinted_and_seen_through)
{
    desc.palette = NULL;
    load(TMX(LAYER_WITH("opacity='0.5'", "1,0,0,0") "<objectgroup tintcolor='#00ff00'/>"
                                                    "<objectgroup opacity='0.5'/>"));
    const kvga_blend before = *map->layers[0].layer.blend;
    int own_count = map->color_count;
    uint8_t coat = kvga_palette_add(&map->palette, &map->color_count, 0xe121a1);
    uint8_t shaded = kvga_palette_add(&map->palette, &map->color_count, 0xa14181);
    uint8_t tinted = kvga_palette_add(&map->palette, &map->color_count, 0x002100);
    uint8_t grey = map->tiles[1].image.pixels[0], pixel = coat;
    if (_i)
        color_shown(0);
    else
        kvga_map_draw(map, &(kvga_surface){ &pixel, 1, 1 }, 0, 0);
    ck_assert_uint_eq(pixel, _i ? coat : shaded);

    const kvga_blend *blend = map->layers[0].layer.blend;
    ck_assert_uint_eq(blend->source[grey].to[coat], shaded);
    ck_assert_uint_eq(map->layers[1].layer.remap->to[coat], tinted);
    ck_assert_uint_eq(map->layers[2].layer.blend->source[coat].to[grey], shaded);
    for (int i = 0; i < own_count; i++)
        ck_assert_mem_eq(&blend->source[i], &before.source[i], own_count);
}
END_TEST

START_TEST(too_many_shades_are_reduced_and_leave_the_game_its_entries)
{
    char greys[65] = "";
    for (int i = 0; i < 64; i++)
        greys[i] = (char)(4 * i + 3);
    add_picture("maps/greys.png", greys, 64);
    desc.palette = NULL;
    load(MAP "><imagelayer><image source='greys.png'/></imagelayer>"
             "<imagelayer opacity='0.5' tintcolor='#ff0000'><image source='greys.png'/>"
             "</imagelayer></map>");
    ck_assert_int_eq(map->color_count, KVGA_COLORS - KVGA_MAP_SPARE_COLORS);
    for (int x = 0; x < 64; x++) {
        kvga_channels shown = kvga_rgb_to_8bit(color_shown(x));
        ck_assert_int_le(abs(shown.red - (uint8_t)greys[x]), 12);
        ck_assert_int_le(abs(shown.green - (uint8_t)greys[x] / 2), 12);
    }
    const kvga_blend *blend = map->layers[1].layer.blend;
    ck_assert_int_eq(blend->source[1].to[250], 250);
    ck_assert_int_eq(blend->source[250].to[1], 250);
}
END_TEST

START_TEST(tilesets_of_every_kind_join_one_palette)
{
    add_picture("art/spaced.png", "#######ij#k#", 6);
    add_picture("art/tall.png", "xyz", 1);
    add_text("art/spaced.tsx", "<tileset tilewidth='2' tileheight='1' margin='1' spacing='1'>"
                               "<image source='./spaced.png' trans='232323'/></tileset>");
    add_text("maps/things.json",
             "{'tileoffset':{'x':1},'tiles':[{'id':4,'image':'..\\\\art\\\\tall.png'}]}");
    desc.palette = NULL;
    load(TMX("<tileset firstgid='3' source='../art/spaced.tsx'/>"
             "<tileset firstgid='5' source='things.json'/>" LAYER(CSV("1,3,9,4"))));

    uint8_t pixels[17] = { 0 };
    kvga_map_draw(map, &(kvga_surface){ pixels, 4, 4 }, 0, 0);
    for (int i = 0; i < 16; i++)
        pixels[i] = pixels[i] ? map->palette.colors[pixels[i]] : '.';
    ck_assert_str_eq((char *)pixels, "ab..cxij.y...zk.");
    ck_assert_int_eq(map->color_count, 1 + strlen("abcdefghijkxyz"));
}
END_TEST

static const struct {
    const char *mode;
    kvga_rgb color;
} modes[] = {
    /* 0x61 over 0x20, 0x80 and 0xf0, by the W3C's formulas. */
    { "normal", 0x616161 },     { "add", 0x81e1ff },         { "multiply", 0x0c315b },
    { "screen", 0x75b0f6 },     { "overlay", 0x1862ec },     { "darken", 0x206161 },
    { "lighten", 0x6180f0 },    { "color-dodge", 0x34cfff }, { "color-burn", 0x0000d8 },
    { "hard-light", 0x1861b7 }, { "soft-light", 0x1971ed },  { "difference", 0x411f8f },
    { "exclusion", 0x69809a },
};

START_TEST(a_layer_is_drawn_in_its_blend_mode)
{
    char text[400];
    snprintf(text, sizeof text,
             MAP " backgroundcolor='#2080f0'><tileset firstgid='1' " SHEET
                 "</tileset>" LAYER_WITH("mode='%s'", "1,0,0,0") "</map>",
             modes[_i].mode);
    desc.palette = NULL;
    load(text);
    for (int shift = 0; shift < 24; shift += 8)
        ck_assert_int_le(
            abs((uint8_t)(color_shown(0) >> shift) - (uint8_t)(modes[_i].color >> shift)), 1);
    ck_assert_str_eq(warning, "");
}
END_TEST

/* Tile 3 is a grey of 0x7e at a quarter, and then one of 0x25 at three quarters. */
#define FOG(tiles)                                                                                 \
    "<tileset firstgid='3' tilewidth='2' tileheight='2'><image source='fog.png'/>" tiles           \
    "</tileset>"
#define GROUND LAYER(CSV("1,1,1,1"))

static const struct {
    const char *map;
    kvga_rgb colors[3];
} foggy_maps[] = {
    { TMX(FOG("") GROUND LAYER(CSV("3,2,0,0"))), { 0x686868, 0x343434, 0x656565 } },
    { TMX(FOG("") GROUND LAYER(CSV("2147483651,0,0,0"))), { 0x343434, 0x696969, 0x616161 } },
    { TMX(FOG("") GROUND LAYER_WITH("opacity='0.5'", "3,0,0,0")),
      { 0x656565, 0x4b4b4b, 0x616161 } },
    { TMX(FOG("<tile id='1'><animation><frame tileid='0' duration='99'/></animation></tile>")
              GROUND LAYER(CSV("4,0,0,0"))),
      { 0x686868, 0x343434, 0x616161 } },
    { TMX(GROUND "<imagelayer><image source='fog.png'/></imagelayer>"),
      { 0x686868, 0x343434, 0x7a7a7a } },
};

START_TEST(half_clear_pixels_are_translucent_in_either_palette)
{
    add_picture("maps/fog.png", "~%zz~%zz", 4);
    if (_i % 2)
        desc.palette = NULL;
    load(foggy_maps[_i / 2].map);
    for (int x = 0; x < 3; x++)
        ck_assert_uint_eq(color_shown(x), foggy_maps[_i / 2].colors[x]);
    ck_assert_ptr_null(map->layers[0].layer.blend);
}
END_TEST

START_TEST(a_half_clear_layer_covers_the_games_colours_and_spares_its_sprites)
{
    add_picture("maps/fog.png", "~%zz~%zz", 4);
    desc.palette = NULL;
    load(TMX(FOG("") LAYER(CSV("3,1,0,0"))));
    uint8_t pixels[] = { 250, 250, 250 };
    kvga_map_draw(map, &(kvga_surface){ pixels, 3, 1 }, 0, 0);
    ck_assert_uint_eq(map->palette.colors[pixels[2]], 0x616161);
    ck_assert_int_eq(map->tiles[3].image.pixels[0], 0);
    ck_assert_uint_eq(map->palette.colors[map->tiles[3].image.pixels[1]], 0x252525);
}
END_TEST

/* Every grey from `first` up, in a row. */
static void add_greys(const char *path, int first)
{
    char greys[KVGA_COLORS] = "";
    for (int i = first; i < KVGA_COLORS; i++)
        greys[i - first] = (char)i;
    add_picture(path, greys, KVGA_COLORS - first);
}

#define IMAGE(path) "<imagelayer><image source='" path "'/></imagelayer>"

START_TEST(half_clear_pixels_are_rounded_with_a_warning_if_no_index_is_free)
{
    add_greys("maps/greys.png", 1);
    add_picture("maps/fog.png", "~", 1);
    kvga_palette palette = *grey_palette();
    palette.colors['~'] = palette.colors[0] = 0xff0000;
    add_row("maps/red.png", (kvga_argb[]){ 0xffff0000 }, 1);
    desc.palette = &palette;
    load(MAP ">" IMAGE("red.png") IMAGE("greys.png") IMAGE("fog.png") "</map>");
    ck_assert_ptr_nonnull(strstr(warning, "half-clear pixels are drawn clear or solid"));
    ck_assert_uint_eq(color_shown(0), 0x010101);
}
END_TEST

START_TEST(more_half_clear_colours_than_indices_stay_near)
{
    kvga_argb fade[240];
    for (int x = 0; x < 240; x++)
        fade[x] = (kvga_argb)(x + 8) << 24 | 0xffffff;
    add_row("maps/fade.png", fade, 240);
    add_greys("maps/greys.png", 40);
    load(MAP ">" IMAGE(
        "fade.png") "<imagelayer visible='0'><image source='greys.png'/></imagelayer></map>");
    for (int x = 0; x < 240; x++)
        ck_assert_int_le(abs((uint8_t)color_shown(x) - (x + 8)), 8);
}
END_TEST

START_TEST(colours_that_are_never_drawn_give_way_to_a_translucent_layer)
{
    kvga_argb rich[KVGA_COLORS] = { 0xfff000f0 };
    for (int i = 1; i < KVGA_COLORS; i++)
        rich[i] = 0xff000000 | kvga_rgb_from_8bit(i % 16 * 8 + 60, i / 16 * 8 + 60, 20);
    add_row("maps/rich.png", rich, KVGA_COLORS);
    desc.palette = NULL;
    load(MAP "><tileset firstgid='1' tilewidth='1' tileheight='1'><image "
             "source='rich.png'/><tileoffset y='-1'/></tileset>" LAYER_WITH("opacity='0.4'",
                                                                            "1,0,0,0") "</map>");
    ck_assert_uint_eq(color_shown(0), 0x600060);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, an_object_has_an_opacity_of_its_own);
    tcase_add_test(tests, opacity_is_a_product_of_the_groups);
    tcase_add_loop_test(tests, tints_and_opacities_show_exactly_where_the_palette_has_room, 0,
                        KV_COUNT(recolored_maps));
    tcase_add_test(tests, a_given_palette_gains_nothing_and_layers_share_tables);
    tcase_add_test(tests, an_object_layer_has_a_remap_for_its_sprites);
    tcase_add_loop_test(tests, colours_that_the_game_adds_are_tinted_and_seen_through, 0, 2);
    tcase_add_test(tests, too_many_shades_are_reduced_and_leave_the_game_its_entries);
    tcase_add_test(tests, tilesets_of_every_kind_join_one_palette);
    tcase_add_loop_test(tests, a_layer_is_drawn_in_its_blend_mode, 0, KV_COUNT(modes));
    tcase_add_loop_test(tests, half_clear_pixels_are_translucent_in_either_palette, 0,
                        2 * KV_COUNT(foggy_maps));
    tcase_add_test(tests, a_half_clear_layer_covers_the_games_colours_and_spares_its_sprites);
    tcase_add_test(tests, half_clear_pixels_are_rounded_with_a_warning_if_no_index_is_free);
    tcase_add_test(tests, more_half_clear_colours_than_indices_stay_near);
    tcase_add_test(tests, colours_that_are_never_drawn_give_way_to_a_translucent_layer);
}
