/* What a game reads from a map: properties, tiles' flags and shapes, and objects. */
#include <kmsvga/collide.h>

#include "tests/tiled/fixture.h"

static void assert_box(const kvga_map_object *object, kvga_rect expected)
{
    ck_assert_mem_eq(&object->box, &expected, sizeof expected);
}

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

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, properties_keep_their_values, 0, KV_COUNT(maps_with_details));
    tcase_add_loop_test(tests, tiles_have_flags_shapes_and_animations, 0,
                        KV_COUNT(maps_with_details));
    tcase_add_loop_test(tests, objects_have_their_shapes, 0, KV_COUNT(maps_with_details));
    tcase_add_test(tests, a_template_fills_in_what_an_object_leaves_out);
    tcase_add_loop_test(tests, collision_shapes_say_where_flags_apply, 0, KV_COUNT(shaped_maps));
}
