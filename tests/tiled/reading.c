/* The ways that a map's files are written, and what is said of those that are wrong. */
#include <stdlib.h>

#include "build_config.h"
#include "tests/tiled/fixture.h"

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
    assert_error(&failure, broken_maps[_i].code, broken_maps[_i].message);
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
        assert_error(&failure, KVGA_ERROR_UNSUPPORTED, "sky.jpg: this build reads no JPEG");
        return;
    }
    ck_assert_msg(loaded, "%s", failure.message);
    uint8_t pixels[2];
    kvga_map_draw(map, &(kvga_surface){ pixels, 2, 1 }, 7, 3);
    ck_assert_uint_eq(map->palette.colors[pixels[0]], 0xc8c8c8);
    ck_assert_uint_eq(map->palette.colors[pixels[1]], 0x404040);
}
END_TEST

START_TEST(a_jpeg_that_is_cut_short_is_refused)
{
    ck_assert(!try_jpeg_map(sizeof two_greys_jpeg - 4 - (size_t)20 * _i));
    assert_error(&failure, KVGA_ERROR_FORMAT, "sky.jpg: not a valid JPEG");
}
END_TEST

START_TEST(a_map_loads_by_path)
{
    scratch_file("sheet.png", files[0].data, files[0].size);
    const char text[] = MAP "><tileset firstgid='1' tilewidth='2' tileheight='2'>"
                            "<image source='sheet.png'/></tileset>" LAYER(CSV("2,1,0,0")) "</map>";
    map = kvga_map_load(scratch_file("level.tmx", text, strlen(text)), &desc, &failure);
    ck_assert_msg(map, "%s", failure.message);
    assert_drawn("efab");
    ck_assert(!kvga_map_recognize(files[0].data, files[0].size));
    ck_assert_ptr_null(kvga_map_load(scratch_path("none.tmx"), NULL, &failure));
    assert_error(&failure, KVGA_ERROR_NOT_FOUND, "none.tmx");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, every_encoding_gives_one_picture, 0, KV_COUNT(same_maps));
    tcase_add_loop_test(tests, what_will_not_look_as_in_tiled_is_a_warning, 0,
                        KV_COUNT(doubtful_maps));
    tcase_add_loop_test(tests, an_error_names_the_file_and_the_place, 0, KV_COUNT(broken_maps));
    if (KV_HAVE_ZSTD)
        tcase_add_loop_test(tests, layers_may_be_packed_with_zstandard, 0, KV_COUNT(zstd_maps));
    tcase_add_test(tests, a_picture_may_be_a_jpeg);
    if (KV_HAVE_JPEG)
        tcase_add_loop_test(tests, a_jpeg_that_is_cut_short_is_refused, 0, 4);
    tcase_add_test(tests, a_map_loads_by_path);
}
