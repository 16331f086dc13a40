/* A map that a test writes as text, and loads from files in memory. */
#pragma once

#include <kmsvga/asset.h>
#include <kmsvga/map.h>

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
#define LAYER_WITH(attributes, cells)                                                              \
    "<layer width='2' height='2' " attributes ">" CSV(cells) "</layer>"
#define ON_GRID(attributes, content, cells)                                                        \
    "<map width='1' height='1' tilewidth='4' tileheight='4'><tileset firstgid='1' "                \
    "tilerendersize='grid' " attributes ">" content                                                \
    "</tileset><layer width='1' height='1'>" CSV(cells) "</layer></map>"

enum { MAX_FILES = 10 };

extern kvga_map_file files[MAX_FILES + 1];
extern int file_count;
extern kvga_map_desc desc;
extern kvga_map *map;
extern kvga_error failure;
extern char warning[sizeof failure.message];

void add_text(const char *path, const char *text);
void add_picture(const char *path, const char *letters, int w);

/* One row, of at most 256 colours. */
void add_row(const char *path, const kvga_argb *colors, int count);

void set_up(void);
void tear_down(void);
bool try_load(const char *text);
void load(const char *text);

/* Rows of four pixels, with dots where nothing is drawn. */
void assert_drawn(const char *expected);

void assert_shown(kvga_point camera, uint32_t ticks, const char *expected);
