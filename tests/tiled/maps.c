#include <kmsvga/asset.h>
#include <kmsvga/collide.h>
#include <kmsvga/map.h>

#include <stdio.h>
#include <stdlib.h>

#include "build_config.h"
#include "tests/support/suite.h"
#include "tests/tiled/picture.h"

/* Maps of 2x2 cells of 2x2 pixels. Tile 1 is "ab" over "cd", and tile 2 is "ef" over "gh". The JSON
 * here has ' for its quotation marks. */
#define MAP "<map width='2' height='2' tilewidth='2' tileheight='2'"
#define SHEET "tilewidth='2' tileheight='2'><image source='../art/sheet.png'/>"
#define TMX(content) MAP ">\n<tileset firstgid='1' " SHEET "</tileset>\n" content "</map>"
#define LAYER(data) "<layer name='L' width='2' height='2'>" data "</layer>"
#define CSV(cells) "<data encoding='csv'>" cells "</data>"
#define PACKED(how, text) LAYER("<data encoding='base64' compression='" how "'>" text "</data>")
#define JSON_MAP "{'width':2,'height':2,'tilewidth':2,'tileheight':2,"
#define JSON_SHEET "'tilewidth':2,'tileheight':2,'image':'../art/sheet.png'"
#define JSON(layers) JSON_MAP "'tilesets':[{'firstgid':1," JSON_SHEET "}],\n'layers':[" layers "]}"
#define JSON_LAYER(data) "{'type':'tilelayer','name':'L','width':2,'height':2," data "}"

enum { MAX_FILES = 10 };

static kvga_map_file files[MAX_FILES + 1];
static int file_count;
static kvga_map_desc desc;
static kvga_map *map;
static kvga_error error;
static char warning[sizeof error.message];

static void note_warning(void *user, kvga_log_level level, const char *message)
{
    (void)user, (void)level;
    snprintf(warning, sizeof warning, "%s", message);
}

static void add_text(const char *path, const char *text)
{
    char *copy = strdup(text);
    for (char *quote = copy; (quote = strchr(quote, '\''));)
        *quote = '"';
    files[file_count++] = (kvga_map_file){ path, copy, strlen(text) };
}

static void add_picture(const char *path, const char *letters, int w)
{
    kvga_map_file *file = &files[file_count++];
    file->path = path;
    file->data = letter_picture(letters, w, &file->size);
    ck_assert_ptr_nonnull(file->data);
}

/* One row, of at most 256 colours. */
static void add_row(const char *path, const kvga_argb *colors, int count)
{
    uint8_t pixels[KVGA_COLORS];
    kvga_asset row = { .pictures = &(kvga_surface){ pixels, count, 1 },
                       .count = 1,
                       .color_count = count };
    for (int i = 0; i < count; i++) {
        pixels[i] = (uint8_t)i;
        row.palette.colors[i] = colors[i] & 0xffffff;
        row.transparency[i] = (uint8_t)(~colors[i] >> 24);
    }
    kvga_map_file *file = &files[file_count++];
    file->path = path;
    file->data = kvga_asset_encode(&row, "", KVGA_FILE_PNG, &file->size, NULL);
}

static void set_up(void)
{
    desc = (kvga_map_desc){ .palette = grey_palette(), .logger = { note_warning } };
    *warning = '\0';
    add_picture("art/sheet.png", "abefcdgh", 4);
}

static void tear_down(void)
{
    kvga_map_destroy(map);
    map = NULL;
    while (file_count > 0) {
        free((void *)files[--file_count].data);
        files[file_count] = (kvga_map_file){ 0 };
    }
}

static bool try_load(const char *text)
{
    add_text("maps/m", text);
    map = kvga_map_decode("maps/m", kvga_map_read_embedded, files, &desc, &error);
    return map != NULL;
}

static void load(const char *text)
{
    ck_assert_msg(try_load(text), "%s", error.message);
}

/* Rows of four pixels, with dots where nothing is drawn. */
static void assert_drawn(const char *expected)
{
    char pixels[64] = "";
    memset(pixels, '.', strlen(expected));
    kvga_surface target = { (uint8_t *)pixels, 4, (int)strlen(expected) / 4 };
    kvga_map_draw(map, &target, map->bounds.x, map->bounds.y);
    ck_assert_str_eq(pixels, expected);
}

static void assert_shown(kvga_point camera, uint32_t ticks, const char *expected)
{
    kvga_engine *engine = kvga_engine_create(NULL);
    *kvga_engine_scene(engine) = (kvga_scene){ .camera = camera, .ticks = ticks };
    kvga_map_show(map, kvga_engine_scene(engine), 4, 1);
    char pixels[] = "....";
    kvga_engine_draw(engine, &(kvga_surface){ (uint8_t *)pixels, 4, 1 }, (kvga_raster){ 0 });
    kvga_engine_destroy(engine);
    ck_assert_str_eq(pixels, expected);
}

static void assert_box(const kvga_map_object *object, kvga_rect expected)
{
    ck_assert_mem_eq(&object->box, &expected, sizeof expected);
}

static const char *const same_maps[] = {
    TMX(LAYER(CSV("\r\n1, 2,\r\n0,2147483649\r\n"))),
    TMX(LAYER("<data><tile gid='1'/><tile gid='2'/><tile/><tile gid='2147483649'/></data>")),
    TMX(PACKED("", "\n  AQAAAAIAAAAAAAAAAQAAgA==\n")),
    TMX(PACKED("zlib", "eJxjZGBgYGKAAEYGhgYAALwAhQ==")),
    TMX(PACKED("gzip", "H4sIAAAAAAACA2NkYGBgYoAARgaGBgAeoOz7EAAAAA==")),
    "\xef\xbb\xbf\n<?xml version='1.0'?>" TMX(LAYER(CSV("1,2,999,2147483649"))) "\n\x1a",
    JSON(JSON_LAYER("'data':[1,2,0,2147483649]")),
    "\xef\xbb\xbf" JSON(JSON_LAYER(
        "'encoding':'base64','compression':'zlib','data':'eJxjZGBgYGKAAEYGhgYAALwAhQ=='")) "\r\n",
    MAP " infinite='1'><tileset firstgid='1' " SHEET "</tileset><layer><data encoding='csv'>"
        "<chunk x='-9' y='-4' width='2' height='1'>1,2</chunk>"
        "<chunk x='-8' y='-3' width='1' height='1'>2147483649</chunk></data></layer></map>",
    MAP " infinite='1'><tileset firstgid='1' " SHEET "</tileset>" LAYER(CSV("1,2,0,2147483649"))
        LAYER(CSV("\n")) "</map>",
    JSON("{'type':'tilelayer','chunks':[{'x':0,'y':0,'width':2,'height':1,'data':[1,2]},"
         "{'x':1,'y':1,'width':1,'height':1,'data':[2147483649]}]}"),
};

START_TEST(every_encoding_gives_one_picture)
{
    load(same_maps[_i]);
    ck_assert(kvga_map_recognize(files[1].data, files[1].size));
    ck_assert_int_eq(map->columns, 2);
    ck_assert_int_eq(map->bounds.h, 4);
    assert_drawn("abefcdgh..ba..dc");
    ck_assert_uint_eq(kvga_map_gid(map, map->layers[0].layer.cells[3]), 0x80000001);
}
END_TEST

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

#define ON_GRID(attributes, content, cells)                                                        \
    "<map width='1' height='1' tilewidth='4' tileheight='4'><tileset firstgid='1' "                \
    "tilerendersize='grid' " attributes ">" content                                                \
    "</tileset><layer width='1' height='1'>" CSV(cells) "</layer></map>"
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

#define LAYER_WITH(attributes, cells)                                                              \
    "<layer width='2' height='2' " attributes ">" CSV(cells) "</layer>"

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

static const struct {
    const char *map, *warning;
} doubtful_maps[] = {
    { TMX("<objectgroup name='O' mode='hue'/>"),
      "maps/m: layer \"O\" is drawn without its blend mode, \"hue\"" },
    { TMX("<group name='G' mode='add'/>"), "group \"G\" is drawn without" },
    { TMX(LAYER(CSV("1,77,0,0"))), "tile 77 is in no tileset" },
    { TMX("<tileset firstgid='9' " SHEET "</tileset>" LAYER(CSV("1,5,0,0"))), "tile 5 is in no" },
    { TMX("<objectgroup><object id='3'><capsule/></object></objectgroup>"),
      "object 3, like any capsule" },
};

START_TEST(what_will_not_look_as_in_tiled_is_a_warning)
{
    load(doubtful_maps[_i].map);
    ck_assert_msg(strstr(warning, doubtful_maps[_i].warning), "it is: %s", warning);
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

static const char *const maps_with_details[] = {
    MAP " backgroundcolor='#80102030'><properties><property name='note'>two\nlines</property>"
        "<property name='c' type='class'><properties><property name='speed' value='2.5'/>"
        "</properties></property></properties>"
        "<tileset firstgid='1' " SHEET "<tile id='0' type='solid'>"
        "<animation><frame tileid='0' duration='50'/><frame tileid='1' duration='100'/></animation>"
        "<objectgroup><object x='1' width='1' height='2'/></objectgroup></tile>"
        "<tile id='1' class='coin'><properties><property name='hurts' value='true'/>"
        "<property name='platform' value='false'/></properties></tile></tileset>"
        "<layer width='2' height='2'><data encoding='csv'>1,2,0,0</data></layer>"
        "<objectgroup><object id='4' name='tile' gid='2147483650' x='10' y='20' rotation='-90'/>"
        "<object x='1.6' y='2'><polygon points='0,0 3,-4.2'/></object>"
        "<object width='3' height='4'><ellipse/></object><object><point/></object>"
        "<object><text wrap='1'>a &amp; b</text></object></objectgroup></map>",

    JSON_MAP "'backgroundcolor':'#80102030','properties':[{'name':'note','value':'two\\nlines'},"
             "{'name':'c','value':{'speed':2.5}}],"
             "'tilesets':[{'firstgid':1," JSON_SHEET ",'tiles':[{'id':0,'type':'solid',"
             "'animation':[{'tileid':0,'duration':50},{'tileid':1,'duration':100}],"
             "'objectgroup':{'objects':[{'x':1,'width':1,'height':2}]}},"
             "{'id':1,'class':'coin','properties':[{'name':'hurts','value':true},"
             "{'name':'platform','value':false}]}]}],"
             "'layers':[{'type':'tilelayer','width':2,'height':2,'data':[1,2,0,0]},"
             "{'type':'objectgroup','objects':["
             "{'id':4,'name':'tile','gid':2147483650,'x':10,'y':20,'rotation':-90},"
             "{'x':1.6,'y':2,'polygon':[{'x':0,'y':0},{'x':3,'y':-4.2}]},"
             "{'width':3,'height':4,'ellipse':true},{'point':true},{'text':{'text':'"
             "a & b'}}]}]}",

    /* As Tiled saved it before 1.2. */
    JSON_MAP "'backgroundcolor':'#80102030','properties':{'note':'two\\nlines','c.speed':2.5},"
             "'tilesets':[{'firstgid':1," JSON_SHEET ",'tiles':{'0':{'type':'solid',"
             "'animation':[{'tileid':0,'duration':50},{'tileid':1,'duration':100}],"
             "'objectgroup':{'objects':[{'x':1,'width':1,'height':2}]}},'1':{'type':'coin'}},"
             "'tileproperties':{'1':{'hurts':true,'platform':'false'}}}],"
             "'layers':[{'type':'tilelayer','width':2,'height':2,'data':[1,2.0,0e0,0]},"
             "{'type':'objectgroup','objects':["
             "{'id':4,'name':'tile','gid':2147483650,'x':10,'y':20,'rotation':-9e1},"
             "{'x':16E-1,'y':2,'polygon':[{'x':0,'y':0},{'x':3,'y':-4.2}]},"
             "{'width':3,'height':4,'ellipse':true},{'point':true},{'text':{'text':'"
             "a \\u0026 b'}}]}]}",
};

START_TEST(properties_keep_their_values)
{
    load(maps_with_details[_i]);
    ck_assert_uint_eq(map->background, 0x102030);
    ck_assert_str_eq(kvga_property_text(&map->properties, "note", ""), "two\nlines");
    const kvga_property *speed = kvga_property_find(&map->properties, "c.speed");
    ck_assert_str_eq(speed->text, "2.5");
    ck_assert_int_eq(speed->fixed, 5 * KVGA_FIXED_ONE / 2);
    ck_assert_int_eq(kvga_property_int(&map->properties, "c", -1), -1);
}
END_TEST

START_TEST(tiles_have_flags_shapes_and_animations)
{
    desc.flag_names = (const char *[]){ "ladder", "hurts", NULL };
    load(maps_with_details[_i]);
    const kvga_layer *layer = &map->layers[0].layer;
    ck_assert_int_eq(kvga_layer_flags(layer, (kvga_rect){ 0, 0, 2, 2 }), KVGA_TILE_SOLID);
    ck_assert_int_eq(kvga_layer_flags(layer, (kvga_rect){ 2, 0, 2, 2 }), KVGA_TILE_USER << 1);
    assert_box(map->tiles[1].shapes, (kvga_rect){ 1, 0, 1, 2 });

    assert_shown((kvga_point){ 0 }, 2, "abef");
    assert_shown((kvga_point){ 0 }, 3, "efef");
    assert_shown((kvga_point){ 0 }, 9, "abef");
    kvga_sprite sprite = { .animation = &map->tiles[1].animation, .age = 8 };
    ck_assert_int_eq(kvga_sprite_picture(&sprite)->pixels[0], 'e');
}
END_TEST

START_TEST(objects_have_their_shapes)
{
    load(maps_with_details[_i]);
    ck_assert_int_eq(map->layers[1].object_count, 5);
    const kvga_map_object *o = map->layers[1].objects;
    assert_box(&o[0], (kvga_rect){ 10, 18, 2, 2 });
    ck_assert(o[0].id == 4 && o[0].shape == KVGA_SHAPE_TILE);
    ck_assert_int_eq(o[0].cell, 2 | KVGA_CELL_MIRROR_X);
    ck_assert_int_eq(o[0].angle, 3 * KVGA_QUARTER_TURN);
    ck_assert_str_eq(o[0].type, "coin");
    ck_assert_int_eq(kvga_property_int(&o[0].properties, "hurts", 0), 1);

    ck_assert(o[1].shape == KVGA_SHAPE_POLYGON && o[1].pivot.x == 2 && o[1].point_count == 2);
    ck_assert(o[1].points[1].x == 3 && o[1].points[1].y == -4);
    ck_assert(o[2].shape == KVGA_SHAPE_ELLIPSE && o[3].shape == KVGA_SHAPE_POINT);
    ck_assert_str_eq(o[4].text, "a & b");
}
END_TEST

START_TEST(a_template_fills_in_what_an_object_leaves_out)
{
    add_text("art/set.tsx", "<tileset objectalignment='center' " SHEET "</tileset>");
    add_text("art/bat.tx", "<template><tileset firstgid='1' source='set.tsx'/>"
                           "<object name='bat' type='foe' gid='2' width='8' height='6'><properties>"
                           "<property name='hp' value='3'/><property name='pay' "
                           "value='5'/></properties></object></template>");
    load(JSON_MAP "'tilesets':[{'firstgid':11,'source':'../art/set.tsx'}],"
                  "'layers':[{'type':'objectgroup','objects':[{'template':'../art/"
                  "bat.tx','x':20,'y':30,'width':4,"
                  "'properties':[{'name':'hp','value':9}]}]}]}");
    const kvga_map_object *bat = kvga_map_find_object(map, "bat");
    assert_box(bat, (kvga_rect){ 18, 27, 4, 6 });
    ck_assert_int_eq(bat->cell, 12);
    ck_assert_str_eq(bat->type, "foe");
    ck_assert_int_eq(kvga_property_int(&bat->properties, "hp", 0), 9);
    ck_assert_int_eq(kvga_property_int(&bat->properties, "pay", 0), 5);
}
END_TEST

#define TIMES_8(text) text text text text text text text text

static const struct {
    const char *text;
    kvga_error_code code;
    const char *message;
} broken_maps[] = {
    { " \n", KVGA_ERROR_FORMAT, "maps/m: the file is empty" },
    { "{'__header__':{'fileType':'LDtk Project JSON'},'defs':{'layers':[]}}",
      KVGA_ERROR_UNSUPPORTED, "maps/m: it is an LDtk project" },
    { "GIF89a", KVGA_ERROR_FORMAT, "it is a GIF picture, not a Tiled map" },
    { "<html/>", KVGA_ERROR_FORMAT, "line 1: this XML is not a Tiled map" },
    { MAP "><lay", KVGA_ERROR_FORMAT, "maps/m: line 1: truncated" },
    { JSON_MAP "'layers':[", KVGA_ERROR_FORMAT, "seems to be truncated" },
    { "<tileset/>", KVGA_ERROR_FORMAT, "it is a tileset, not a map" },
    { "\n\n" TMX("<layer>"), KVGA_ERROR_FORMAT, "maps/m: line 5: mismatched tag" },
    { JSON("{'a' 1}"), KVGA_ERROR_FORMAT, "maps/m: line 2, column 16:" },
    { JSON("{'a':'\\ud800'}"), KVGA_ERROR_FORMAT, "not valid JSON" },
    { JSON("{'a':[1,]}"), KVGA_ERROR_FORMAT, "line 2, column 19:" },
    { JSON(TIMES_8(TIMES_8("[[[["))), KVGA_ERROR_LIMIT, "nested too deeply" },
    { JSON_MAP "'tilesets':[{'firstgid':1,'tiles':{'one':{}}}]}", KVGA_ERROR_FORMAT,
      "\"one\" is not a tile's ID" },
    { TMX("<objectgroup><object><polygon points='0,0 1'/></object></objectgroup>"),
      KVGA_ERROR_FORMAT, "point 2 is not" },
    { JSON("") "x", KVGA_ERROR_FORMAT, "line 2, column 13:" },
    { "<!DOCTYPE map [<!ENTITY a 'b'>]>" TMX(""), KVGA_ERROR_UNSUPPORTED, "DOCTYPE" },
    { MAP " orientation='isometric'/>", KVGA_ERROR_UNSUPPORTED, "isometric maps are not" },
    { JSON_MAP "'orientation':'hexagonal'}", KVGA_ERROR_UNSUPPORTED, "hexagonal maps are not" },
    { MAP " renderorder='inwards'/>", KVGA_ERROR_UNSUPPORTED, "renderorder \"inwards\" is not" },
    { ON_GRID("fillmode='crop'", "", "0"), KVGA_ERROR_UNSUPPORTED, "fillmode \"crop\" is not" },
    { "<map width='2'/>", KVGA_ERROR_FORMAT, "line 1: \"height\" is missing" },
    { "<map width='two'/>", KVGA_ERROR_FORMAT, "\"width\" is not a number" },
    { "<map width='70000'/>", KVGA_ERROR_LIMIT, "must be from 1 to 65536" },
    { TMX(LAYER(CSV("1,2,x,1"))), KVGA_ERROR_FORMAT,
      "maps/m: layer \"L\": line 3: column 0, row 1:" },
    { TMX(LAYER(CSV("1,,2,1"))), KVGA_ERROR_FORMAT, "column 1, row 0: this is not a tile" },
    { TMX(LAYER(CSV("1,2,1"))), KVGA_ERROR_FORMAT, "column 1, row 1: the data ends here" },
    { JSON(JSON_LAYER("'data':[1,-2]")), KVGA_ERROR_FORMAT,
      "layer \"L\": line 2: column 1, row 0:" },
    { TMX(PACKED("", "AQ*A")), KVGA_ERROR_FORMAT, "character 3 of the data is not Base64" },
    { TMX(PACKED("zlib", "eJxjZGBgYGKAAEYGhgYAAA==")), KVGA_ERROR_FORMAT,
      "damaged: it is truncated" },
    { TMX(PACKED("zlib", "eJztwTEBAAAAwqD1T20KP6AAAAAAgLcBE4gAAQ==")), KVGA_ERROR_FORMAT,
      "more than 2x2 cells" },
    { TMX(PACKED("lz4", "AAAA")), KVGA_ERROR_UNSUPPORTED, "lz4 compression is not" },
#if KV_HAVE_ZSTD
    { TMX(PACKED("zstd", "AAAAAAAAAAAA")), KVGA_ERROR_FORMAT, "data is damaged" },
    { TMX(PACKED("zstd", "KLUv/QBYZQAAMAIAAAABAAEA")), KVGA_ERROR_FORMAT,
      "damaged: it is truncated" },
    { TMX(PACKED("zstd", "KLUv/QBYVQAAEAAAAQCbhjnAAg==")), KVGA_ERROR_FORMAT,
      "more than 2x2 cells" },
#else
    { TMX(PACKED("zstd", "AAAA")), KVGA_ERROR_UNSUPPORTED, "reads no Zstandard" },
#endif
    { TMX("<layer width='60000' height='60000'/>"), KVGA_ERROR_LIMIT, "256 MB" },
    { TMX(TIMES_8(TIMES_8("<imagelayer/>"))), KVGA_ERROR_LIMIT, "layers is 63" },
    { TMX(TIMES_8(TIMES_8("<group>")) TIMES_8(TIMES_8("</group>"))), KVGA_ERROR_LIMIT, "32 deep" },
    { TMX("<group opacity='0.5'>" TIMES_8(TIMES_8("<objectgroup/><objectgroup/><objectgroup/>"
                                                  "<objectgroup/>")) "<objectgroup/></group>"),
      KVGA_ERROR_LIMIT, "translucent layers is 256" },
    { TMX("<group name='G' tintcolor='red'/>"), KVGA_ERROR_FORMAT, "\"G\": line 3: \"tintcolor\"" },
    { TMX("<tileset firstgid='3' source='../../x.tsx'/>"), KVGA_ERROR_NOT_FOUND,
      "maps/m: ../x.tsx:" },
    { TMX("<tileset firstgid='3' source='m'/>"), KVGA_ERROR_FORMAT, "a map, not a tileset" },
    { TMX("<imagelayer name='I'><image source='m'/></imagelayer>"), KVGA_ERROR_FORMAT,
      "layer \"I\": maps/m:" },
    { TMX("<imagelayer><image format='png'/></imagelayer>"), KVGA_ERROR_UNSUPPORTED, "embedded" },
    { TMX("<objectgroup><object id='7' x='?'/></objectgroup>"), KVGA_ERROR_FORMAT,
      "object 7: line 3: \"x\"" },
};

START_TEST(an_error_names_the_file_and_the_place)
{
    ck_assert(!try_load(broken_maps[_i].text));
    assert_error(&error, broken_maps[_i].code, broken_maps[_i].message);
    ck_assert_ptr_null(kvga_map_decode("maps/m", kvga_map_read_embedded, files, NULL, NULL));
}
END_TEST

/* In one frame, and in two that part inside a cell. */
static const char *const zstd_maps[] = {
    TMX(PACKED("zstd", "KLUv/QBYZQAAMAIAAAABAAEAGygC")),
    JSON(JSON_LAYER("'encoding':'base64','compression':'zstd',"
                    "'data':'KLUv/QBYMQAAAgAAAAEAKLUv/QBYUQAAAAAAAAAAAAAAAA=='")),
};

START_TEST(layers_may_be_packed_with_zstandard)
{
    load(zstd_maps[_i]);
    assert_drawn("efabghcd");
}
END_TEST

/* 16x8 pixels: a square of grey 64 beside one of grey 200. */
static const uint8_t two_greys_jpeg[] = {
    255, 216, 255, 219, 0,   67, 0,  1, 1,   1,   1, 1,  1, 1,  1,   1,  1,  1,   1,  1,  1,
    1,   1,   1,   1,   1,   1,  1,  1, 1,   1,   1, 1,  1, 1,  1,   1,  1,  1,   1,  1,  1,
    1,   1,   1,   1,   1,   1,  1,  1, 1,   1,   1, 1,  1, 1,  1,   1,  1,  1,   1,  1,  1,
    1,   1,   1,   1,   1,   1,  1,  1, 255, 192, 0, 11, 8, 0,  8,   0,  16, 1,   1,  17, 0,
    255, 196, 0,   21,  0,   1,  1,  0, 0,   0,   0, 0,  0, 0,  0,   0,  0,  0,   0,  0,  0,
    10,  11,  255, 196, 0,   20, 16, 1, 0,   0,   0, 0,  0, 0,  0,   0,  0,  0,   0,  0,  0,
    0,   0,   0,   255, 218, 0,  8,  1, 1,   0,   0, 63, 0, 63, 234, 32, 63, 255, 217
};

static bool try_jpeg_map(size_t size)
{
    files[file_count++] =
        (kvga_map_file){ "maps/sky.jpg", memcpy(malloc(size), two_greys_jpeg, size), size };
    desc.palette = NULL;
    return try_load(
        "<map width='2' height='1' tilewidth='8' tileheight='8'>"
        "<tileset firstgid='1' tilewidth='8' tileheight='8'><image source='sky.jpg'/></tileset>"
        "<layer width='2' height='1'>" CSV("2,1") "</layer></map>");
}

START_TEST(a_picture_may_be_a_jpeg)
{
    bool loaded = try_jpeg_map(sizeof two_greys_jpeg);
    if (!KV_HAVE_JPEG) {
        ck_assert(!loaded);
        assert_error(&error, KVGA_ERROR_UNSUPPORTED, "sky.jpg: this build reads no JPEG");
        return;
    }
    ck_assert_msg(loaded, "%s", error.message);
    uint8_t pixels[2];
    kvga_map_draw(map, &(kvga_surface){ pixels, 2, 1 }, 7, 3);
    ck_assert_uint_eq(map->palette.colors[pixels[0]], 0xc8c8c8);
    ck_assert_uint_eq(map->palette.colors[pixels[1]], 0x404040);
}
END_TEST

START_TEST(a_jpeg_that_is_cut_short_is_refused)
{
    ck_assert(!try_jpeg_map(sizeof two_greys_jpeg - 4 - (size_t)20 * _i));
    assert_error(&error, KVGA_ERROR_FORMAT, "sky.jpg: not a valid JPEG");
}
END_TEST

#define SHAPED(tile, objects)                                                                      \
    "<map width='1' height='1' tilewidth='4' tileheight='2'>"                                      \
    "<tileset firstgid='1' tilewidth='4' tileheight='2'><image source='../art/sheet.png'/>"        \
    "<tile id='0' " tile "<objectgroup>" objects "</objectgroup></tile></tileset>"                 \
    "<layer width='1' height='1'>" CSV("1") "</layer></map>"
#define LEFT_HALF "x='0' y='0' width='2' height='2'/>"

/* The flags of each pixel, as digits. */
static const struct {
    const char *map, *flags;
    bool ignore_shapes;
} shaped_maps[] = {
    { SHAPED(">", "<object " LEFT_HALF), "11001100" },
    { SHAPED(">", "<object " LEFT_HALF), "00000000", true },
    { SHAPED("class='solid'>", "<object " LEFT_HALF), "11111111", true },
    { SHAPED("class='platform'>", "<object " LEFT_HALF), "22002200" },
    { SHAPED(">", "<object class='platform' " LEFT_HALF), "22002200" },
    { SHAPED(">", "<object class='hitbox' " LEFT_HALF), "00000000" },
    { SHAPED("class='solid'>", "<object x='1' y='1'><point/></object>"), "11111111" },
    { SHAPED("><properties><property name='solid' type='bool' value='false'/></properties>",
             "<object " LEFT_HALF),
      "00000000" },
    { SHAPED(">", "<object x='4' y='0' width='2' height='1' rotation='90'/>"), "00010001" },
    { SHAPED(">", "<object x='0' y='2'><polygon points='0,0 4,-4 4,0'/></object>"), "00110111" },
    { SHAPED(">", "<object x='0' y='2'><polyline points='0,0 4,0'/></object>"), "00001111" },
    { SHAPED(">", "<object x='-15' y='-7' width='16' height='16'><ellipse/></object>"),
      "10001000" },
};

START_TEST(collision_shapes_say_where_flags_apply)
{
    desc.ignore_shapes = shaped_maps[_i].ignore_shapes;
    load(shaped_maps[_i].map);
    char flags[9] = "";
    for (int i = 0; i < 8; i++)
        flags[i] =
            (char)('0' + kvga_layer_flags(&map->layers->layer, (kvga_rect){ i % 4, i / 4, 1, 1 }));
    ck_assert_str_eq(flags, shaped_maps[_i].flags);
}
END_TEST

START_TEST(a_map_loads_by_path)
{
    scratch_file("sheet.png", files[0].data, files[0].size);
    const char text[] = MAP "><tileset firstgid='1' tilewidth='2' tileheight='2'>"
                            "<image source='sheet.png'/></tileset>" LAYER(CSV("2,1,0,0")) "</map>";
    map = kvga_map_load(scratch_file("level.tmx", text, strlen(text)), &desc, &error);
    ck_assert_msg(map, "%s", error.message);
    assert_drawn("efab");
    ck_assert(!kvga_map_recognize(files[0].data, files[0].size));
    ck_assert_ptr_null(kvga_map_load(scratch_path("none.tmx"), NULL, &error));
    assert_error(&error, KVGA_ERROR_NOT_FOUND, "none.tmx");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, every_encoding_gives_one_picture, 0, KV_COUNT(same_maps));
    tcase_add_loop_test(tests, a_set_that_is_only_for_sprites_keeps_inside_its_cells, 0,
                        KV_COUNT(maps_with_trees));
    tcase_add_loop_test(tests, render_order_and_render_size_place_tiles, 0,
                        KV_COUNT(maps_with_odd_tiles));
    tcase_add_test(tests, a_property_puts_a_tile_in_front);
    tcase_add_test(tests, opacity_is_a_product_of_the_groups);
    tcase_add_loop_test(tests, tints_and_opacities_show_exactly_where_the_palette_has_room, 0,
                        KV_COUNT(recolored_maps));
    tcase_add_test(tests, a_given_palette_gains_nothing_and_layers_share_tables);
    tcase_add_test(tests, an_object_layer_has_a_remap_for_its_sprites);
    tcase_add_loop_test(tests, colours_that_the_game_adds_are_tinted_and_seen_through, 0, 2);
    tcase_add_test(tests, too_many_shades_are_reduced_and_leave_the_game_its_entries);
    tcase_add_test(tests, tilesets_of_every_kind_join_one_palette);
    tcase_add_test(tests, only_tiles_in_use_are_numbered_when_there_are_many);
    tcase_add_test(tests, groups_pass_on_offset_parallax_visibility_and_properties);
    tcase_add_test(tests, image_layers_repeat_and_are_left_out_of_a_drawing);
    tcase_add_loop_test(tests, properties_keep_their_values, 0, KV_COUNT(maps_with_details));
    tcase_add_loop_test(tests, tiles_have_flags_shapes_and_animations, 0,
                        KV_COUNT(maps_with_details));
    tcase_add_loop_test(tests, objects_have_their_shapes, 0, KV_COUNT(maps_with_details));
    tcase_add_test(tests, a_template_fills_in_what_an_object_leaves_out);
    tcase_add_loop_test(tests, an_error_names_the_file_and_the_place, 0, KV_COUNT(broken_maps));
    tcase_add_test(tests, a_map_loads_by_path);
    if (KV_HAVE_ZSTD)
        tcase_add_loop_test(tests, layers_may_be_packed_with_zstandard, 0, KV_COUNT(zstd_maps));
    tcase_add_test(tests, a_picture_may_be_a_jpeg);
    if (KV_HAVE_JPEG)
        tcase_add_loop_test(tests, a_jpeg_that_is_cut_short_is_refused, 0, 4);
    tcase_add_loop_test(tests, collision_shapes_say_where_flags_apply, 0, KV_COUNT(shaped_maps));
    tcase_add_test(tests, an_object_has_an_opacity_of_its_own);
    tcase_add_test(tests, half_clear_pixels_are_rounded_with_a_warning_if_no_index_is_free);
    tcase_add_test(tests, more_half_clear_colours_than_indices_stay_near);
    tcase_add_loop_test(tests, a_layer_is_drawn_in_its_blend_mode, 0, KV_COUNT(modes));
    tcase_add_loop_test(tests, what_will_not_look_as_in_tiled_is_a_warning, 0,
                        KV_COUNT(doubtful_maps));
    tcase_add_loop_test(tests, half_clear_pixels_are_translucent_in_either_palette, 0,
                        2 * KV_COUNT(foggy_maps));
    tcase_add_test(tests, a_half_clear_layer_covers_the_games_colours_and_spares_its_sprites);
    tcase_add_test(tests, colours_that_are_never_drawn_give_way_to_a_translucent_layer);
    tcase_add_loop_test(tests, lists_and_the_places_of_old_image_layers_are_kept, 0,
                        KV_COUNT(maps_with_lists));
}
