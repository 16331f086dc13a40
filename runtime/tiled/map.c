/* What there is to do with a map besides decoding it. */
#include "runtime/tiled/map.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "runtime/engine/engine.h"

void kv_owned_release(kv_owned *list)
{
    while (list) {
        kv_owned *next = list->next;
        list->release(list->thing);
        free(list);
        list = next;
    }
}

void kvga_map_destroy(kvga_map *map)
{
    if (map)
        kv_owned_release(((kv_map *)map)->owned);
    free(map);
}

/* White space, NUL, and the Ctrl-Z with which DOS ends a file. */
static bool is_padding(uint8_t c)
{
    return strchr(" \t\r\n\x1a", c) != NULL;
}

kv_bytes kv_map_document(kv_bytes file, int *first_line)
{
    kv_bytes text = kv_text_without_byte_order_mark(file);
    *first_line = 1;
    for (; text.size > 0 && is_padding(text.data[0]); text = kv_bytes_after(text, 1))
        *first_line += text.data[0] == '\n';
    while (text.size > 0 && is_padding(text.data[text.size - 1]))
        text.size--;
    return text;
}

bool kvga_map_recognize(const void *data, size_t size)
{
    int first_line;
    kv_bytes text = kv_map_document((kv_bytes){ data, size }, &first_line);
    if (text.size == 0 || (text.data[0] != '<' && text.data[0] != '{'))
        return false;
    const char *sign = text.data[0] == '<' ? "<map" : "\"layers\"";
    return memmem(text.data, text.size, sign, strlen(sign)) != NULL;
}

const void *kvga_map_read_embedded(void *files, const char *path, size_t *size, kvga_error *error)
{
    for (const kvga_map_file *file = files; file->path; file++) {
        if (strcmp(file->path, path) == 0) {
            *size = file->size;
            return file->data;
        }
    }
    kv_error_set(error, KVGA_ERROR_NOT_FOUND, "%s: no such file is built in", path);
    return NULL;
}

const kvga_property *kvga_property_find(const kvga_properties *properties, const char *name)
{
    for (; properties; properties = properties->inherited)
        for (int i = 0; i < properties->count; i++)
            if (strcmp(properties->items[i].name, name) == 0)
                return &properties->items[i];
    return NULL;
}

int kvga_property_int(const kvga_properties *properties, const char *name, int fallback)
{
    const kvga_property *property = kvga_property_find(properties, name);
    return property ? property->integer : fallback;
}

const char *kvga_property_text(const kvga_properties *properties, const char *name,
                               const char *fallback)
{
    const kvga_property *property = kvga_property_find(properties, name);
    return property ? property->text : fallback;
}

kvga_map_layer *kvga_map_find_layer(const kvga_map *map, const char *name)
{
    for (int i = 0; i < map->layer_count; i++)
        if (strcmp(map->layers[i].name, name) == 0)
            return &map->layers[i];
    return NULL;
}

const kvga_map_object *kvga_map_find_object(const kvga_map *map, const char *name)
{
    for (int i = 0; i < map->layer_count; i++)
        for (int j = 0; j < map->layers[i].object_count; j++)
            if (strcmp(map->layers[i].objects[j].name, name) == 0)
                return &map->layers[i].objects[j];
    return NULL;
}

const kvga_map_tile *kvga_map_find_tile(const kvga_map *map, const char *type)
{
    for (int i = 1; i < map->tile_count; i++)
        if (strcmp(map->tiles[i].type, type) == 0)
            return &map->tiles[i];
    return NULL;
}

uint32_t kvga_map_gid(const kvga_map *map, kvga_cell cell)
{
    int number = cell & KVGA_CELL_TILE;
    if (number >= map->tile_count)
        return 0;
    return map->tiles[number].gid | (uint32_t)(cell - number) << KV_GID_FLIP_SHIFT;
}

/* In Tiled a layer is in its place when the middle of the view is at the parallax origin. */
static int lined_up(int scroll, kvga_fixed lag, int origin, int view_size)
{
    return kv_saturate(scroll + (lag * ((int64_t)origin - view_size / 2) >> 16));
}

static void tint_added_colors(const kvga_map *map)
{
    kv_ink_tables_extend(((const kv_map *)map)->tables, map);
}

void kvga_map_show(const kvga_map *map, kvga_scene *scene, int view_w, int view_h)
{
    tint_added_colors(map);
    for (int slot = 1; slot < KVGA_MAX_LAYERS; slot++)
        scene->layers[slot] = (kvga_layer){ 0 };
    for (int i = 0; i < map->layer_count; i++) {
        if (map->layers[i].kind == KVGA_MAP_OBJECTS)
            continue;
        kvga_layer layer = map->layers[i].layer;
        layer.scroll.x = lined_up(layer.scroll.x, layer.lag_x, map->parallax_origin.x, view_w);
        layer.scroll.y = lined_up(layer.scroll.y, layer.lag_y, map->parallax_origin.y, view_h);
        scene->layers[map->layers[i].slot] = layer;
    }
}

void kvga_map_draw(const kvga_map *map, const kvga_surface *target, int x, int y)
{
    tint_added_colors(map);
    kvga_scene scene = { .camera = { x, y } };
    for (int i = 0; i < map->layer_count; i++) {
        if (map->layers[i].kind != KVGA_MAP_TILES)
            continue;
        kvga_layer *layer = &scene.layers[map->layers[i].slot];
        *layer = map->layers[i].layer;
        layer->lag_x = layer->lag_y = 0;
    }
    kv_scene_draw(&scene, target, (kvga_raster){ 0 });
}
