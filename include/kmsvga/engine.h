/* The sprite engine: tile layers and a queue of sprites. A game fills in its scene once, and from
 * then on only changes numbers. Any int is a valid position.
 *
 * The camera is the point of the world that shows at the viewport's top left corner. */
#ifndef KMSVGA_ENGINE_H
#define KMSVGA_ENGINE_H

#include <kmsvga/blit.h>
#include <kmsvga/error.h>
#include <kmsvga/raster.h>

KVGA_BEGIN_API

/* A word of a layer's table: a tile number and any of the flips. */
typedef uint16_t kvga_cell;
enum {
    KVGA_MAX_TILES = 1 << 13,
    KVGA_CELL_TILE = KVGA_MAX_TILES - 1, /* The bits of the tile number. */
    KVGA_CELL_TRANSPOSE = 1 << 13,       /* Rows become columns, before the mirrors apply. */
    KVGA_CELL_MIRROR_Y = 1 << 14,
    KVGA_CELL_MIRROR_X = 1 << 15,
    KVGA_CELL_TURN_RIGHT = KVGA_CELL_TRANSPOSE | KVGA_CELL_MIRROR_X,
    KVGA_CELL_TURN_LEFT = KVGA_CELL_TRANSPOSE | KVGA_CELL_MIRROR_Y,
};

/* What a tile means to collisions. The other bits are the game's own: ladders, spikes, water. */
typedef uint16_t kvga_tile_flags;
enum {
    KVGA_TILE_SOLID = 1 << 0,
    KVGA_TILE_PLATFORM = 1 << 1, /* Stops only what comes down on its top. */
    KVGA_TILE_USER = 1 << 2,     /* The first of the game's bits. */
};

typedef struct kvga_tile_frame {
    int tile;  /* Whose picture shows. */
    int ticks; /* For how long. */
} kvga_tile_frame;

typedef struct kvga_tile {
    /* Its key colour is clear, and so is colour 0. It stands on its cell's bottom left corner, and
     * may be larger than the cell. */
    kvga_surface image;
    kvga_point offset; /* Moves the image from there. */
    kvga_tile_flags flags;
    const kvga_tile_frame *frames; /* A loop of tiles that show in this one's place. */
    int frame_count;
    /* It is drawn after all the layers and sprites, but for KVGA_SPRITE_TOPMOST ones. Like the
     * flags, this holds whichever of its frames shows. */
    bool in_front;
    /* For a slope, or any tile that does not fill its cell: the flags apply only where this is not
     * clear. It stands and flips as an image does. Default: the whole cell. */
    const kvga_surface *shape;
    uintptr_t reserved[3];
} kvga_tile;

enum {
    KVGA_TILE_MAX_SIZE = 4096,        /* Pixels each way, for a cell, an image and an offset. */
    KVGA_TILESET_MAX_PIXELS = 1 << 24 /* Of all its tiles together. */
};

/* Zeroed fields are defaults. The tileset copies all that this points to. */
typedef struct kvga_tileset_desc {
    int tile_w, tile_h; /* The size of a cell. Default 16x16. */
    /* Tiles in rows, from number 0. It gives the image of each tile that has none of its own. */
    kvga_surface sheet;
    const kvga_tile *tiles; /* The details of tiles 0 to tile_count - 1. */
    int tile_count;
    bool no_flips; /* Cells' flips are ignored, and the tileset takes an eighth of the memory. */
    uintptr_t reserved[4];
} kvga_tileset_desc;

/* Tiles made ready to draw. Only one thread at a time may draw with a tileset. */
typedef struct kvga_tileset kvga_tileset;

/* Fails past the limits above, or if a frame names no tile or has a negative length. */
kvga_tileset *kvga_tileset_create(const kvga_tileset_desc *desc, kvga_error *error);

/* Accepts NULL. */
void kvga_tileset_destroy(kvga_tileset *tileset);

/* What lies past the edge of a layer's table. */
typedef enum kvga_edge {
    KVGA_EDGE_CLEAR, /* Nothing. */
    KVGA_EDGE_WRAP,  /* The table again. */
    KVGA_EDGE_CLAMP, /* The outermost cells, over and over. */
} kvga_edge;

/* A path across a layer, which one row of the screen shows. */
typedef struct kvga_layer_line {
    kvga_fixed x, y;   /* What the viewport's first column shows, from the scrolled position. */
    kvga_fixed dx, dy; /* The step to the next column. */
} kvga_layer_line;

/* How far away in the layer the pixel is that shows in place of the usual one. */
typedef struct kvga_pixel_offset {
    int16_t dx, dy;
} kvga_pixel_offset;

/* Describes a background, and owns nothing that it points to. Zeroed fields are defaults. */
typedef struct kvga_layer {
    kvga_tileset *tileset; /* NULL for a layer that is not in use. */
    kvga_cell *cells;      /* Row after row. A number past the tileset's last is an empty cell. */
    int columns, rows;
    kvga_edge edge_x, edge_y;
    bool hidden; /* Collisions still see it. */

    /* The viewport's corner shows the layer's pixel at scroll + camera * (1 - lag). */
    kvga_point scroll;
    kvga_fixed lag_x, lag_y; /* Parallax: 0 moves with the world, KVGA_FIXED_ONE stays still. */

    kvga_rect window; /* The part of the viewport that it shows in. Default: all of it. */
    const kvga_remap *remap;
    const kvga_blend *blend; /* Applies after the remap. */

    /* With any of the effects below, a tile's image is cut off at the edges of its cell. */
    kvga_transform transform;     /* The pivot is a point of the viewport, and stays still. */
    const kvga_layer_line *lines; /* Instead of the transform: one for each row of the window. */
    int line_count;               /* Rows past the last line are not drawn. */
    const int *column_scroll;     /* For each of the table's columns, a further scroll in Y. */
    int mosaic;                   /* Blocks of this many pixels each way take one colour. */
    /* A lens or a tunnel: one for each pixel of `offset_area`, row after row. They apply after the
     * transform or the lines. */
    const kvga_pixel_offset *offsets;
    kvga_rect offset_area; /* A part of the viewport. The rest has no offsets. */

    /* The order of drawing, which shows where tiles overhang: along each row, and of the rows. */
    bool right_to_left, bottom_to_top;
    uintptr_t reserved[4];
} kvga_layer;

/* An eye above a flat layer, as in the SNES's Mode 7. Lengths are in the layer's pixels. */
typedef struct kvga_perspective {
    kvga_fixed x, y, height;
    kvga_angle heading;
    int center;       /* The column of the viewport that looks straight ahead. */
    int horizon;      /* How many rows above the first line the horizon is. */
    int focal_length; /* In screen pixels. Default: `center`, for a view 90 degrees wide. */
    uintptr_t reserved[2];
} kvga_perspective;

/* Fills `count` lines with the ground that the eye sees, from the farthest to the nearest. */
void kvga_perspective_lines(kvga_layer_line *lines, int count, const kvga_perspective *eye);

/* Describes a sequence of pictures, and does not own them. */
typedef struct kvga_animation {
    const kvga_surface *frames;
    int count;
    int frame_ticks;           /* How long each frame shows. Default 1. */
    const int *ticks_by_frame; /* If not NULL, each frame's own, in place of that. */
    bool once;                 /* It stays on its last frame. By default it loops. */
    uintptr_t reserved[3];
} kvga_animation;

/* A `behind` for a cursor or a score, which not even the tiles that are `in_front` cover. */
enum { KVGA_SPRITE_TOPMOST = UINT8_MAX };

/* An entry of the queue. It owns nothing that it points to. Zeroed fields are defaults, and a
 * sprite with no picture is a free entry. */
typedef struct kvga_sprite {
    const kvga_surface *image;       /* Its key colour is clear. */
    const kvga_animation *animation; /* Shows instead of the image. */
    int x, y;                        /* Where its pivot is: by default, its top left corner. */
    kvga_transform transform;
    bool mirror_x, mirror_y;
    bool on_screen; /* x and y count from the viewport's corner, not from the world's. */
    bool hidden;    /* Collisions still see it. */
    uint8_t behind; /* The number of the layer that it lies just behind. 0: in front of all. */

    uint8_t color_offset; /* Added to each colour, modulo 256, before the remap and the blend. */
    const kvga_remap *remap;
    const kvga_blend *blend;

    uint32_t age;     /* The ticks that its animation has run. */
    uint32_t groups;  /* A bit for each group that it collides as. */
    kvga_rect hitbox; /* From (x, y); neither mirrored nor transformed. Default: its picture's. */
    int id;           /* The game's own. */
    bool masked; /* It does not show inside the scene's `sprite_mask`. Collisions still see it. */
    uintptr_t reserved[2];
} kvga_sprite;

/* Starts an animation from its first frame, unless it is the one that the sprite already has. */
void kvga_sprite_play(kvga_sprite *sprite, const kvga_animation *animation);

/* Whether its animation has run through at least once; true if it has none. */
bool kvga_sprite_finished(const kvga_sprite *sprite);

/* What it shows now, before any mirror or transform; NULL for nothing. */
const kvga_surface *kvga_sprite_picture(const kvga_sprite *sprite);

/* Makes a scene's `sprite_order`, so that sprites lower in the world are drawn in front. `order`
 * gets `count` places in the queue. A sprite stands at the bottom of its hitbox, or else of its
 * picture or first frame. Those that are `on_screen` come last, and ties keep the queue's order. */
void kvga_sprites_sort_by_y(const kvga_sprite *sprites, int count, int *order);

enum { KVGA_MAX_LAYERS = 64 };

/* All that an engine draws. It starts out zeroed, which is empty. */
typedef struct kvga_scene {
    kvga_rect viewport; /* The part of the target to draw on. Default: all of it. */
    kvga_point camera;
    uint8_t backdrop; /* Fills the viewport first. With 0, what is on the target shows through. */
    kvga_layer layers[KVGA_MAX_LAYERS]; /* From the back to the front. */
    kvga_sprite *sprites;               /* The game's own array. Later entries are on top. */
    int sprite_count;
    uint32_t ticks; /* The clock of animated tiles. */
    /* The part of the viewport that hides `masked` sprites. Default: none. */
    kvga_rect sprite_mask;
    /* `sprite_count` places in the queue, in the order to draw them. Default: the queue's own. */
    const int *sprite_order;
    uintptr_t reserved[7];
} kvga_scene;

typedef struct kvga_engine kvga_engine;

/* Fails only for lack of memory. */
kvga_engine *kvga_engine_create(kvga_error *error);

/* Frees nothing that the scene points to. Accepts NULL. */
void kvga_engine_destroy(kvga_engine *engine);

/* The engine's scene, to change at will. It lasts as long as the engine. */
kvga_scene *kvga_engine_scene(kvga_engine *engine);

/* Draws the scene, and allocates nothing. The raster list may be empty: its KVGA_RASTER_LAYER_X and
 * _Y changes stand in for a layer's `scroll` from their row of the target down. */
void kvga_engine_draw(kvga_engine *engine, const kvga_surface *target, kvga_raster raster);

/* Advances the scene's clock and every sprite's animation by one tick. */
void kvga_engine_tick(kvga_engine *engine);

KVGA_END_API

#endif
