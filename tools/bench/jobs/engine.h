/* What the jobs of engine.c, effects.c and collisions.c draw. */
#pragma once

#include "tools/bench/art/kinds.h"
#include "tools/bench/workload.h"

enum { LAYERS = 2, SMALL_MAP = 64 };

extern struct world {
    kvga_surface page;
    kvga_engine *engine;
    kvga_scene *scene;
    int tile_size;
    /* Each layer's tiles, and then the sprites. The back layer is opaque, and most of the front
     * one's cells are empty. */
    sprite_set pictures[LAYERS + 1];
} world;

/* Makes the engine, with `count` sprites of the set, anywhere in a field. */
void world_create(const kvga_surface *field, int count, sprite_set images);

/* The scenery, cut into tiles of world.tile_size, and repeated over a square table. */
void world_add_layer(int index, int map_size);

void world_rewind(void);

/* Each run is the next frame. */
void world_scroll(void);

/* The table's sizes are powers of two. */
static inline int world_cell(const kvga_layer *layer, int column, int row)
{
    return layer
        ->cells[(row & (layer->rows - 1)) * layer->columns + (column & (layer->columns - 1))];
}

/* Draws the next frame piece by piece: `draw` puts world.pictures[list][n] at (x, y). */
static inline void world_draw(void (*draw)(int list, int n, int x, int y))
{
    world_scroll();
    const kvga_scene *scene = world.scene;
    int size = world.tile_size;
    for (int i = 0; i < LAYERS; i++) {
        const kvga_layer *layer = &scene->layers[i];
        int left = -(layer->scroll.x % size), first_column = layer->scroll.x / size;
        int top = -(layer->scroll.y % size), first_row = layer->scroll.y / size;
        for (int y = top, row = first_row; y < PAGE_H; y += size, row++) {
            for (int x = left, column = first_column; x < PAGE_W; x += size, column++) {
                int n = world_cell(layer, column, row);
                if (n < world.pictures[i].count)
                    draw(i, n, x, y);
            }
        }
    }
    for (int i = 0; i < scene->sprite_count; i++)
        draw(LAYERS, (int)(scene->sprites[i].image - world.pictures[LAYERS].sprites),
             scene->sprites[i].x, scene->sprites[i].y);
}
