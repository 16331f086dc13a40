/* Maps from the Tiled editor, in TMX or JSON. docs/maps.md says how Tiled's features carry over. */
#ifndef KMSVGA_MAP_H
#define KMSVGA_MAP_H

#include <kmsvga/engine.h>

KVGA_BEGIN_API

/* Past these, and those of a tileset, loading fails with KVGA_ERROR_LIMIT. */
enum {
    KVGA_MAP_MAX_FILE = 16 << 20,    /* Bytes of a map, a tileset or a template. */
    KVGA_MAP_MAX_REFERENCES = 8192,  /* Files that a map refers to, pictures included. */
    KVGA_MAP_MAX_MEMORY = 256 << 20, /* Bytes of cells, objects and decoded pictures. */
    KVGA_MAP_MAX_SIZE = 1 << 16,     /* Cells, each way. */
    KVGA_MAP_MAX_GID = 1 << 20,
    KVGA_MAP_MAX_NESTING = 32,    /* Of groups, and of class properties. */
    KVGA_MAP_MAX_RECOLORED = 256, /* Layers that are tinted or translucent. */
};

/* The colours that tints and translucency add stop this far short of a palette's end. */
enum { KVGA_MAP_SPARE_COLORS = 16 };

typedef struct kvga_property {
    const char *name; /* A member of a class is "outer.inner", and of a list "outer.0". */
    const char *text; /* Any value, as Tiled writes it: "12", "true", "#ff2080c0". */
    int integer;      /* A number, rounded; 1 for true; otherwise 0. */
    kvga_fixed fixed; /* The same with its fraction. */
    uintptr_t reserved[1];
} kvga_property;

typedef struct kvga_properties {
    const kvga_property *items;
    int count;
    const struct kvga_properties *inherited; /* Where to look next, or NULL. */
} kvga_properties;

/* Looks among the inherited ones too. NULL if there is none of that name. */
const kvga_property *kvga_property_find(const kvga_properties *properties, const char *name);

/* That property's `integer` or `text`, or else the fallback. */
int kvga_property_int(const kvga_properties *properties, const char *name, int fallback);
const char *kvga_property_text(const kvga_properties *properties, const char *name,
                               const char *fallback);

typedef enum kvga_shape {
    KVGA_SHAPE_RECTANGLE,
    KVGA_SHAPE_ELLIPSE,
    KVGA_SHAPE_POINT,
    KVGA_SHAPE_POLYGON,
    KVGA_SHAPE_POLYLINE,
    KVGA_SHAPE_TILE,
    KVGA_SHAPE_TEXT,
} kvga_shape;

/* Here and below, a string that the file does not give is empty, never NULL. */
typedef struct kvga_map_object {
    int id;
    const char *name;
    const char *type; /* Its class. */
    kvga_shape shape;
    kvga_rect box;    /* In the world, before rotation; (x, y) is the top left for tiles too. */
    kvga_point pivot; /* What Tiled calls its position. */
    kvga_angle angle;
    bool hidden;
    kvga_cell cell;           /* A tile object's tile and mirrors. */
    const kvga_point *points; /* A polygon's or a polyline's, from the pivot. */
    int point_count;
    const char *text;
    kvga_properties properties; /* It inherits its template's, then its tile's. */
    kvga_fixed opacity;         /* Its own, which its layer's `blend` does not include. */
    uintptr_t reserved[1];
} kvga_map_object;

typedef struct kvga_map_tile {
    uint32_t gid;
    const char *type;         /* Its class. */
    kvga_surface image;       /* For a sprite to show. Alpha below a half is clear. */
    kvga_animation animation; /* Likewise; its count is 0 if the tile is not animated. */
    kvga_tile_flags flags;
    const kvga_map_object *shapes; /* From the collision editor, relative to the image. */
    int shape_count;
    kvga_properties properties; /* It inherits its tileset's. */
    uintptr_t reserved[4];
} kvga_map_tile;

typedef enum kvga_map_layer_kind {
    KVGA_MAP_TILES,
    KVGA_MAP_IMAGE,
    KVGA_MAP_OBJECTS,
} kvga_map_layer_kind;

/* Groups are dissolved: their offset, parallax, visibility, opacity, tint and properties pass to
 * their layers. */
typedef struct kvga_map_layer {
    kvga_map_layer_kind kind;
    const char *name;
    const char *type; /* Its class. */
    /* Its index in a scene's layers. For an object layer, the `behind` to give its sprites. */
    int slot;
    /* Ready to draw and to collide with. A game may change its cells. Its `remap` and `blend` show
     * the opacity, the tint, the blend mode and half-clear pixels; an object layer has them too,
     * for its sprites. */
    kvga_layer layer;
    kvga_fixed opacity; /* The tint's alpha is part of it. */
    const kvga_map_object *objects;
    int object_count;
    kvga_properties properties;
    kvga_rgb tint; /* Multiplies its colours: white if it has none. */
    uintptr_t reserved[4];
} kvga_map_layer;

/* A loaded map owns all that it points to. */
typedef struct kvga_map {
    int columns, rows;
    int tile_w, tile_h; /* In pixels. */
    kvga_rect bounds;   /* In pixels. Only an infinite map starts anywhere but (0, 0). */
    kvga_point parallax_origin;

    kvga_palette palette; /* Of all its pictures, then its tints and blends. Index 0 is clear. */
    int color_count;      /* The entries from here up are free for the game. */
    kvga_rgb background;  /* Black if the map names none. */

    kvga_map_layer *layers; /* From the back to the front. */
    int layer_count;
    /* By tile number; 0 is the empty tile. A tile's number is its GID, unless the tilesets hold
     * more than a cell can name: then only the tiles in use, or with a class, are numbered. */
    const kvga_map_tile *tiles;
    int tile_count;
    kvga_properties properties;
    /* For a scene's `backdrop`: the entry nearest to `background`, for translucent layers to mix
     * with. It is 0 if no visible layer is translucent. */
    uint8_t backdrop;
    uintptr_t reserved[8];
} kvga_map;

/* Zeroed fields are defaults. */
typedef struct kvga_map_desc {
    /* Pictures take the nearest of these colours, from index 1 up. By default they are given one
     * palette of their own, which is exact if they use at most 255 colours between them, or 207
     * where layers are tinted or translucent. */
    const kvga_palette *palette;
    /* A tile gets a flag if that is its class, or the name of a property of it that is true:
     * "solid", "platform", and these, from KVGA_TILE_USER up. The list ends in NULL. */
    const char *const *flag_names;
    int tick_rate_mhz;  /* The game's, for the lengths of animations. Default 60000. */
    bool no_flips;      /* As in a tileset: for a map that turns no tile, it saves memory. */
    kvga_logger logger; /* Hears of what will not look as in Tiled. Default: stderr. */
    /* By default, a tile that has collision shapes is solid unless it says otherwise, and its flags
     * apply only inside them. With this set, the shapes are only there for the game to read. */
    bool ignore_shapes;
    uintptr_t reserved[5];
} kvga_map_desc;

/* Loads a map and the files that it refers to. Free it with kvga_map_destroy. `desc` may be NULL.
 * An error names the file and the place in it. */
kvga_map *kvga_map_load(const char *path, const kvga_map_desc *desc, kvga_error *error);

/* Supplies a file, or fails with an error that names it. The bytes must last until the next call,
 * or the end of the decoding. The path is the map's own, or is made from it and a reference. */
typedef const void *kvga_map_reader(void *user, const char *path, size_t *size, kvga_error *error);

/* The same as kvga_map_load, with every file from `read`. */
kvga_map *kvga_map_decode(const char *path, kvga_map_reader *read, void *user,
                          const kvga_map_desc *desc, kvga_error *error);

typedef struct kvga_map_file {
    const char *path;
    const void *data;
    size_t size;
} kvga_map_file;

/* A reader for files built into a program: `files` is an array that ends in a NULL path. */
const void *kvga_map_read_embedded(void *files, const char *path, size_t *size, kvga_error *error);

/* Accepts NULL. No scene may draw the map's layers afterwards. */
void kvga_map_destroy(kvga_map *map);

/* Whether a file's bytes look like a map, even a damaged one. */
bool kvga_map_recognize(const void *data, size_t size);

/* Replaces the scene's layers from 1 up with the map's; layer 0 stays the game's own. Parallax is
 * lined up as in Tiled for a viewport of this size. The palette is for the caller to set. Add your
 * colours to the map's palette first, so that its tinted and translucent layers act on them. */
void kvga_map_show(const kvga_map *map, kvga_scene *scene, int view_w, int view_h);

/* Draws the visible tile layers, without parallax, with the world's (x, y) at the target's corner.
 * Where there is no tile, the target stays as it is. */
void kvga_map_draw(const kvga_map *map, const kvga_surface *target, int x, int y);

/* The first of that name, or NULL. */
kvga_map_layer *kvga_map_find_layer(const kvga_map *map, const char *name);
const kvga_map_object *kvga_map_find_object(const kvga_map *map, const char *name);

/* The first tile of that class, or NULL. Its number, for a cell, is its place in `tiles`. */
const kvga_map_tile *kvga_map_find_tile(const kvga_map *map, const char *type);

/* Tiled's number for what a cell holds, with its flip bits; 0 for no tile of the map's. */
uint32_t kvga_map_gid(const kvga_map *map, kvga_cell cell);

KVGA_END_API

#endif
