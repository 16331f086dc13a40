/* Draws a layer in bands, between the changes that the raster list makes to its scroll. */
#include "runtime/engine/layer.h"

#include "runtime/engine/effects.h"
#include "runtime/engine/grid.h"

static int origin_of(int scroll, int camera, kvga_fixed lag)
{
    int64_t followed = camera * ((int64_t)KVGA_FIXED_ONE - lag) >> 16;
    return kv_saturate(scroll + followed);
}

static bool is_scaled_to_nothing(const kvga_layer *layer)
{
    const kvga_transform *t = &layer->transform;
    return !layer->lines && (kv_scale_vanishes(t->scale_x) || kv_scale_vanishes(t->scale_y));
}

/* Draws the rows of the band from `top` to just above `bottom`. */
static void draw_rows(kv_band band, kvga_point camera, kvga_point scroll, int top, int bottom)
{
    if (bottom <= top)
        return;
    band.canvas.top = top;
    band.canvas.bottom = bottom;
    band.origin.x = origin_of(scroll.x, camera.x, band.layer->lag_x);
    band.origin.y = origin_of(scroll.y, camera.y, band.layer->lag_y);
    if (!kv_layer_has_effects(band.layer))
        kv_grid_draw(&band);
    else if (!is_scaled_to_nothing(band.layer))
        kv_layer_draw_effects(&band);
}

/* The whole layer as one band. False if none of it shows. */
static bool find_window(kv_band *band, const kvga_scene *scene, const kvga_layer *layer,
                        const kv_canvas *canvas)
{
    kvga_rect window = layer->window;
    *band = (kv_band){
        .layer = layer,
        .canvas = *canvas,
        .paint = { KVGA_BLIT_KEYED, .remap = layer->remap, .blend = layer->blend },
        .viewport = { scene->viewport.x, scene->viewport.y },
        .window_x = (int64_t)scene->viewport.x + window.x,
        .window_y = (int64_t)scene->viewport.y + window.y,
    };
    if (!kv_rect_is_set(window))
        return true;
    window.x = kv_saturate(band->window_x);
    window.y = kv_saturate(band->window_y);
    return kv_canvas_narrow(&band->canvas, window);
}

void kv_layer_draw(const kvga_scene *scene, int index, kv_plane plane, const kv_canvas *canvas,
                   kvga_raster raster)
{
    const kvga_layer *layer = &scene->layers[index];
    kv_band band;
    if (!find_window(&band, scene, layer, canvas))
        return;
    kv_tileset_show(layer->tileset, plane, scene->ticks);

    kvga_point scroll = layer->scroll;
    int top = band.canvas.top, bottom = band.canvas.bottom, row = top;
    for (size_t i = 0; i < raster.count; i++) {
        const kvga_raster_change *change = &raster.changes[i];
        row = kv_max(row, change->row);
        if (row >= bottom)
            break;
        bool is_x = change->target == KVGA_RASTER_LAYER_X;
        if (change->index != index || !(is_x || change->target == KVGA_RASTER_LAYER_Y))
            continue;
        draw_rows(band, scene->camera, scroll, top, row);
        top = row;
        *(is_x ? &scroll.x : &scroll.y) = change->value;
    }
    draw_rows(band, scene->camera, scroll, top, bottom);
}
