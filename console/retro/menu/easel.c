#include "console/retro/menu/easel.h"

#include <kmsvga/asset.h>

#include "runtime/formats/write/still.h"

bool easel_init(picture_easel *easel, int w, int h, kvga_error *error)
{
    *easel = (picture_easel){ 0 };
    if (!canvas_init(&easel->canvas, w, h, error))
        return false;
    const kvga_buffer buffer = { easel->canvas.pixels, w, h };
    easel->scaler = kvga_scaler_create(&buffer, &(kvga_layout){ 0 }, error);
    if (!easel->scaler)
        easel_finish(easel);
    return easel->scaler;
}

void easel_finish(picture_easel *easel)
{
    kvga_scaler_destroy(easel->scaler);
    canvas_finish(&easel->canvas);
    *easel = (picture_easel){ 0 };
}

void easel_draw(const picture_easel *easel, const kvga_frame *picture)
{
    kvga_scaler_invalidate(easel->scaler);
    if (!kvga_scaler_draw(easel->scaler, picture, NULL, NULL))
        canvas_forget(&easel->canvas);
}

bool easel_draw_png(const picture_easel *easel, kv_bytes png)
{
    const kvga_asset_desc desc = { .format = KVGA_FILE_PNG };
    kvga_asset *asset = kvga_asset_decode(png.data, png.size, &desc, NULL);
    if (!asset)
        return false;
    kvga_frame picture = { asset->pixels, asset->pictures->w, asset->pictures->h,
                           .palette = &asset->palette };
    if (asset->true_colors) {
        picture.pixels = asset->true_colors;
        picture.format = KVGA_PIXEL_XRGB8888;
    }
    easel_draw(easel, &picture);
    kvga_asset_destroy(asset);
    return true;
}

bool easel_encode_png(const picture_easel *easel, kv_buffer *png)
{
    kvga_frame frame = easel_frame(easel);
    kv_still still = { 0 };
    bool ok = kv_still_capture(&still, &frame, NULL) && kv_png_encode_still(png, &still, NULL);
    kv_still_finish(&still);
    return ok;
}

kvga_frame easel_frame(const picture_easel *easel)
{
    const rgb_canvas *canvas = &easel->canvas;
    return (kvga_frame){ canvas->pixels, canvas->w, canvas->h, .format = KVGA_PIXEL_XRGB8888 };
}
