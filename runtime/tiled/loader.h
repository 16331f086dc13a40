/* The decoder of Tiled's files. TMX is first turned into the tree that Tiled's JSON would have
 * given, with strings for numbers, so that everything else reads one model.
 *
 * A loader remembers its first failure. The functions that read a field then give a harmless value,
 * so a caller reads several and checks once. A file calls only those that are listed above it. */
#pragma once

#include <kmsvga/asset.h>

#include "base/error.h"
#include "runtime/tiled/document.h"
#include "runtime/tiled/map.h"

#define KV_WHITE_SPACE " \t\r\n"

enum { KV_MAX_COORDINATE = 1 << 28 }; /* Pixels, either way: a few of them add up within an int. */

/* The top four bits of a GID are flips, of which the lowest is for hexagonal maps only. */
static inline uint32_t kv_without_flips(uint32_t gid)
{
    return gid & UINT32_MAX >> 4;
}

/* A file that has been read: a document or a picture. */
typedef struct kv_source {
    struct kv_source *next;
    const char *path;
    const kv_node *root;
    kvga_asset *picture;
    int clear_color;            /* Or -1. */
    kvga_properties properties; /* Of a template's object, once they have been read. */
} kv_source;

/* What a Tiled tileset says of one tile. Any of these may be NULL. */
typedef struct kv_set_tile {
    const kv_node *node;
    const kvga_asset *picture;
    const kv_node *properties; /* If they are not in the node. */
} kv_set_tile;

/* A part of a picture, or nothing if that is NULL. */
typedef struct kv_cutout {
    const kvga_asset *picture;
    kvga_surface area;
} kv_cutout;

/* What a layer's colours depend on, besides its tint and opacity. */
typedef struct kv_look {
    kv_mode mode;
    bool half_clear; /* It shows pixels that are. */
} kv_look;

typedef struct kv_veils {
    kvga_argb *by_index; /* 0 for an index that is no veil. It lasts as long as the map. */
    kvga_argb recent_colors[1 << KV_MATCHER_CACHE_BITS];
    uint8_t recent_indices[1 << KV_MATCHER_CACHE_BITS];
} kv_veils;

/* A Tiled tileset. All of a map's go into one kvga_tileset. */
typedef struct kv_set {
    const kv_source *file;
    const char *name;
    int first_gid, count;
    const kvga_asset *sheet;
    kvga_grid grid;
    kvga_point offset;
    kvga_point anchor; /* Of its tile objects, in halves of their size. */
    bool fits_grid;    /* In a layer, its tiles are scaled to the map's cells. */
    bool keeps_aspect; /* When they are. */
    kv_set_tile *tiles;
    kvga_properties properties;
    bool in_layers; /* A tile layer shows one of its tiles. */
} kv_set;

typedef struct kv_loader {
    kvga_map_reader *read;
    void *user;
    kvga_map_desc desc;
    kvga_error *error;
    bool failed;
    const kv_map_codecs *codecs;
    const char *map_path;
    bool warned_of_capsule;

    kvga_map *map;
    kv_owned *kept, *temporary;
    uint8_t *spare; /* The rest of the block from which small things are kept. */
    size_t spare_size;
    size_t memory;
    kv_buffer path; /* The last that was resolved. */
    kv_source *sources;
    int source_count;

    kv_set *sets;
    int set_count;
    bool has_cells; /* Some tile layer is not empty. */
    int gid_count;
    uint32_t stray_gid;   /* One that is used but is in no tileset, or 0. */
    uint16_t *numbers;    /* By GID; 0 for a tile that has no number yet. */
    kvga_map_tile *tiles; /* The map's, with room for every number. */
    kvga_tile *drawn;     /* The same tiles, as layers show them. */
    kvga_tileset *plain_tileset, *veiled_tileset;

    bool infinite;
    bool right_to_left, bottom_to_top;
    kvga_rect area; /* The cells that the tile layers cover. */
    int next_slot;
    int recolored_count;
    kv_look *looks;      /* Of each layer. */
    bool has_half_clear; /* Some picture has such pixels. */
    kv_cutout *cutouts;  /* The parts of the pictures that the map draws. */
    int cutout_count;
    kv_ink_table *tables;
    kv_veils *veils;                            /* NULL if no layer is half clear. */
    const kvga_asset *images[KVGA_MAX_LAYERS];  /* Of image layers, by slot. */
    kvga_surface drawn_images[KVGA_MAX_LAYERS]; /* The same, as they show. */
} kv_loader;

/* fields.c: failures, memory, and the values in a document. */

/* `node` is the object that is at fault, or NULL. */
KV_PRINTF(4, 5)
void kv_loader_reject(kv_loader *l, const kv_node *node, kvga_error_code code, const char *format,
                      ...);
#define kv_reject(...) (kv_loader_reject(__VA_ARGS__), kv_false())

/* For what is loaded, but not as Tiled shows it. */
KV_PRINTF(2, 3) void kv_warn(const kv_loader *l, const char *format, ...);

/* Takes the result of a call that was given the loader's error, and returns it. */
static inline bool kv_succeeded(kv_loader *l, bool result)
{
    l->failed |= !result;
    return result;
}

/* Counts bytes against the map's limit. */
bool kv_spend(kv_loader *l, uint64_t bytes);

/* Adds a thing to a list. If that fails, or the thing is NULL, the result is NULL. */
void *kv_own(kv_loader *l, kv_owned **list, void *thing, void (*release)(void *thing));

/* Zeroed memory that lasts as long as the map; NULL after any failure. */
void *kv_keep(kv_loader *l, uint64_t count, size_t size);
const char *kv_keep_text(kv_loader *l, const char *text);
/* As kv_keep, until the end of the loading. */
void *kv_borrow(kv_loader *l, uint64_t count, size_t size);

/* A number, true or false, or a string that spells one of those. */
bool kv_value_of(const kv_node *item, double *value);

/* A field that is absent gives the fallback, and fails if that is out of range too. */
double kv_number(kv_loader *l, const kv_node *node, const char *key, double fallback, double low,
                 double high);
int kv_integer(kv_loader *l, const kv_node *node, const char *key, int fallback, int low, int high);
bool kv_flag(kv_loader *l, const kv_node *node, const char *key, bool fallback);

/* Rounded to a pixel. Absent means 0. */
kvga_point kv_point(kv_loader *l, const kv_node *node, const char *x_key, const char *y_key);

/* Absent means empty. The string is the document's. */
const char *kv_string(kv_loader *l, const kv_node *node, const char *key);

/* Its place in a list of names that ends in NULL. Absent means the first. */
int kv_choice(kv_loader *l, const kv_node *node, const char *key, const char *const *names);

/* False, with the colour unchanged, if it is absent. Without an alpha it is opaque. */
bool kv_argb(kv_loader *l, const kv_node *node, const char *key, kvga_argb *color);

/* Without its alpha. Absent means -1. */
int kv_color(kv_loader *l, const kv_node *node, const char *key);

/* An array of objects, or NULL. */
const kv_node *kv_list(kv_loader *l, const kv_node *node, const char *key);

/* An object's or a tile's class, which Tiled has called both "type" and "class". */
const char *kv_class(kv_loader *l, const kv_node *node);

/* files.c. A path counts from the folder of `from`, which is NULL for the map itself. Each file is
 * read once. A resolved path lasts until the next. */
const char *kv_resolve_path(kv_loader *l, const kv_source *from, const char *path);
kv_source *kv_open_document(kv_loader *l, const kv_source *from, const char *path,
                            const char *type);
/* The picture that a node names as its "image"; NULL if it names none. */
const kvga_asset *kv_open_picture(kv_loader *l, const kv_source *from, const kv_node *node);

static inline kv_cutout kv_whole(const kvga_asset *picture)
{
    return picture ? (kv_cutout){ picture, *picture->pictures } : (kv_cutout){ 0 };
}

static inline kvga_argb kv_cutout_color(const kv_cutout *cutout, int x, int y)
{
    const uint8_t *pixel = kvga_surface_row(&cutout->area, y) + x;
    return kvga_asset_color(cutout->picture, pixel - cutout->picture->pixels);
}

/* An alpha at either end of the scale is a painter's slip, and not worth a blend. */
static inline bool kv_is_half_clear(kvga_argb color)
{
    return color >> 24 >= 8 && color >> 24 < 248;
}

bool kv_has_half_clear(kv_cutout cutout);

/* properties.c. `entries` is what a node has as its "properties", or NULL. */
kvga_properties kv_read_entries(kv_loader *l, const kv_node *entries,
                                const kvga_properties *inherited);
kvga_properties kv_read_properties(kv_loader *l, const kv_node *node,
                                   const kvga_properties *inherited);
/* The same, in memory of their own, for others to inherit. */
const kvga_properties *kv_keep_properties(kv_loader *l, const kv_node *node,
                                          const kvga_properties *inherited);

/* tilesets.c */
bool kv_read_sets(kv_loader *l, const kv_source *file);
/* The set that has a GID, flips aside; NULL if none has. */
kv_set *kv_set_of(const kv_loader *l, uint32_t gid);
kv_cutout kv_cutout_of(kv_loader *l, const kv_set *set, int id);
/* Numbers the tile if need be. A GID that is in no tileset gives an empty cell. */
kvga_cell kv_cell_of(kv_loader *l, uint32_t gid);

/* cells.c */
/* The least rectangle round two, of which either may be empty. */
kvga_rect kv_enclose(kvga_rect a, kvga_rect b);
/* Gives the layer its table, and `area` the cells that it covers. */
bool kv_read_cells(kv_loader *l, const kv_node *node, kvga_layer *layer, kvga_rect *area);
/* Adds the layer's cells to a count for each tile number. */
void kv_count_cells(uint32_t counts[KVGA_MAX_TILES], const kvga_layer *layer);

/* objects.c */
const kvga_map_object *kv_read_objects(kv_loader *l, const kv_source *file, const kv_node *group,
                                       kvga_point offset, int *count);

/* shapes.c */
/* False for a point, a text, or a shape of no size. */
bool kv_shape_can_collide(const kvga_map_object *shape);
/* Marks the pixels of a shape that can. */
void kv_draw_shape(kv_loader *l, const kvga_surface *mask, const kvga_map_object *shape);

enum { KV_NO_TINT = 0xffffff };

static inline kv_look kv_look_of(const kv_loader *l, const kvga_map_layer *layer)
{
    return l->looks[layer - l->map->layers];
}

/* What is behind it shows. A layer with no opacity at all is hidden instead. */
static inline bool kv_is_translucent(const kv_loader *l, const kvga_map_layer *layer)
{
    kv_look look = kv_look_of(l, layer);
    return layer->opacity > 0 &&
           (layer->opacity < KVGA_FIXED_ONE || look.mode != KV_MODE_NORMAL || look.half_clear);
}

static inline bool kv_is_recolored(const kv_loader *l, const kvga_map_layer *layer)
{
    return kv_is_translucent(l, layer) || layer->tint != KV_NO_TINT;
}

static inline int kv_count_visible(const kv_loader *l,
                                   bool (*test)(const kv_loader *l, const kvga_map_layer *layer))
{
    int count = 0;
    for (int i = 0; i < l->map->layer_count; i++)
        count += !l->map->layers[i].layer.hidden && test(l, &l->map->layers[i]);
    return count;
}

static inline bool kv_any_layer_is_half_clear(const kv_loader *l)
{
    for (int i = 0; i < l->map->layer_count; i++)
        if (l->looks[i].half_clear)
            return true;
    return false;
}

/* colors.c. The layers must have been read. It also finds which of them are half clear. */
bool kv_settle_palette(kv_loader *l);
/* Reports the colours of all the pictures, with more weight for the parts that the map draws. */
typedef void kv_color_visitor(void *user, kvga_argb color, size_t weight);
void kv_visit_colors(const kv_loader *l, kv_color_visitor *visit, void *user);

/* veils.c. The palette must be settled. */
bool kv_choose_veils(kv_loader *l);
/* A copy, until the end of the loading, in which half-clear pixels are veils. */
kvga_surface kv_with_veils(kv_loader *l, kv_cutout cutout);

/* tiles.c */
/* Hands a new tileset to the map. */
kvga_tileset *kv_keep_tileset(kv_loader *l, const kvga_tileset_desc *desc);
/* Fills in the map's tiles, once the layers have been read and the veils are chosen. */
bool kv_build_tilesets(kv_loader *l);

/* layers.c */
bool kv_read_layers(kv_loader *l, const kv_source *file);
bool kv_give_layers_tiles(kv_loader *l);

/* tables.c */
kv_dye kv_dye_of(const kv_loader *l, const kvga_map_layer *layer);
/* The palette must be complete. */
bool kv_give_layers_tables(kv_loader *l);

/* shades.c. The layers must have their tiles. */
bool kv_extend_palette(kv_loader *l);

/* sprites.c. Nothing may read the tiles' pictures afterwards. */
bool kv_prepare_sprites(kv_loader *l);
