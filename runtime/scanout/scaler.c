/* Keeps one display buffer up to date: checks each frame, places it, and draws its border. */
#include "runtime/scanout/scaler.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "runtime/scanout/painter.h"
#include "runtime/scanout/pixels.h"

struct kvga_scaler {
    kvga_buffer buffer;
    kvga_layout layout;
    bool drawn; /* The buffer holds the picture and the border. */
    uint32_t border;
    kv_painter painter;
};

static bool check_size(const char *what, int w, int h, int most, kvga_error *error)
{
    if (w >= 1 && h >= 1 && w <= most && h <= most)
        return true;
    return kv_fail(error, w < 1 || h < 1 ? KVGA_ERROR_ARGUMENT : KVGA_ERROR_LIMIT,
                   "the %s is %dx%d pixels; it must be from 1 to %d each way", what, w, h, most);
}

static bool check_stride(const char *what, ptrdiff_t stride, int row_bytes, kvga_error *error)
{
    if (stride == 0 || stride >= row_bytes || stride <= -row_bytes)
        return true;
    return kv_fail(error, KVGA_ERROR_ARGUMENT,
                   "the %s's stride of %td bytes is less than its rows of %d bytes", what, stride,
                   row_bytes);
}

static bool check_buffer(const kvga_buffer *buffer, kvga_error *error)
{
    if (!buffer->pixels)
        return kv_fail(error, KVGA_ERROR_ARGUMENT, "the display buffer has no pixels");
    if ((unsigned)buffer->format > KVGA_BUFFER_INDEXED)
        return kv_fail(error, KVGA_ERROR_ARGUMENT, "the display buffer's format is unknown");
    return check_size("display buffer", buffer->w, buffer->h, KVGA_BUFFER_MAX_SIZE, error) &&
           check_stride("display buffer", buffer->stride,
                        buffer->w * kv_buffer_pixel_bytes(buffer->format), error);
}

static bool check_layout(const kvga_layout *layout, kvga_error *error)
{
    if ((unsigned)layout->fit > KVGA_FIT_STRETCH ||
        (unsigned)layout->filter > KVGA_FILTER_NEAREST ||
        (unsigned)layout->rotation > KVGA_ROTATE_270)
        return kv_fail(error, KVGA_ERROR_ARGUMENT,
                       "the layout's fit, filter or rotation is none of the named values");
    return true;
}

static bool check_frame(const kvga_scaler *scaler, const kvga_frame *frame, kvga_error *error)
{
    bool indexed = frame->format == KVGA_PIXEL_INDEXED;
    if (!frame->pixels)
        return kv_fail(error, KVGA_ERROR_ARGUMENT, "the frame has no pixels");
    if ((unsigned)frame->format > KVGA_PIXEL_XRGB1555)
        return kv_fail(error, KVGA_ERROR_ARGUMENT, "the frame's format is unknown");
    if (indexed && !frame->palette)
        return kv_fail(error, KVGA_ERROR_ARGUMENT, "the frame is indexed but has no palette");
    if (!indexed && scaler->buffer.format == KVGA_BUFFER_INDEXED)
        return kv_fail(error, KVGA_ERROR_UNSUPPORTED,
                       "a true-colour frame needs a display of 16 bits a pixel or more");
    return check_size("frame", frame->w, frame->h, KVGA_FRAME_MAX_SIZE, error) &&
           check_stride("frame", frame->stride, kv_frame_row_bytes(frame), error);
}

kvga_scaler *kvga_scaler_create(const kvga_buffer *buffer, const kvga_layout *layout,
                                kvga_error *error)
{
    if (!check_buffer(buffer, error) || !check_layout(layout, error))
        return NULL;
    kvga_scaler *scaler = kv_allocate(1, sizeof(*scaler), error);
    if (!scaler)
        return NULL;

    scaler->buffer = *buffer;
    if (!buffer->stride)
        scaler->buffer.stride = buffer->w * kv_buffer_pixel_bytes(buffer->format);
    scaler->layout = *layout;
    if (buffer->format == KVGA_BUFFER_INDEXED) {
        scaler->layout.filter = KVGA_FILTER_NEAREST;
        scaler->layout.scanlines = false;
    }

    if (!kv_painter_init(&scaler->painter, &scaler->buffer, layout->rotation, error)) {
        kvga_scaler_destroy(scaler);
        return NULL;
    }
    return scaler;
}

void kvga_scaler_destroy(kvga_scaler *scaler)
{
    if (!scaler)
        return;
    kv_painter_finish(&scaler->painter);
    free(scaler);
}

void kvga_scaler_invalidate(kvga_scaler *scaler)
{
    scaler->drawn = false;
}

void kv_scaler_forget(kvga_scaler *scaler)
{
    kv_painter_forget(&scaler->painter);
}

static void plan(kvga_scaler *scaler, kvga_rect place)
{
    const kvga_layout *layout = &scaler->layout;
    kv_size size = scaler->painter.picture.size;
    kv_axis across = { size.w, place.w, layout->filter };
    kv_axis down = { size.h, place.h, layout->filter };
    if (layout->scanlines) {
        /* They turn with the frame: the lower half of each of its rows is the dark one. */
        kv_axis *crossing = kv_is_sideways(layout->rotation) ? &across : &down;
        crossing->shade =
            kv_reverses_rows(layout->rotation) ? KV_SHADE_FIRST_HALF : KV_SHADE_SECOND_HALF;
    }

    kv_painter_plan(&scaler->painter, place, &across, &down);
    scaler->drawn = false;
}

static uint32_t border_color(const kvga_scaler *scaler, const kvga_frame *frame)
{
    if (scaler->buffer.format == KVGA_BUFFER_INDEXED)
        return kvga_palette_nearest(frame->palette, frame->border);
    return frame->border & KV_RGB_MASK;
}

static void draw_border(kvga_scaler *scaler)
{
    kvga_rect place = scaler->painter.place;
    int w = scaler->buffer.w;
    int right = place.x + place.w;
    int bottom = place.y + place.h;
    kvga_rect sides[] = {
        { 0, 0, w, place.y },
        { 0, place.y, place.x, place.h },
        { right, place.y, w - right, place.h },
        { 0, bottom, w, scaler->buffer.h - bottom },
    };
    for (size_t i = 0; i < KV_COUNT(sides); i++)
        kv_row_scaler_fill(&scaler->painter.row_scaler, sides[i], scaler->border);
}

bool kvga_scaler_draw(kvga_scaler *scaler, const kvga_frame *frame, kvga_rect *damage,
                      kvga_error *error)
{
    if (!check_frame(scaler, frame, error))
        return false;
    bool resized = !kv_picture_suits(&scaler->painter.picture, frame);
    if (resized && !kv_painter_resize(&scaler->painter, frame, error))
        return false;

    kvga_rect whole = { 0, 0, scaler->buffer.w, scaler->buffer.h };
    kvga_rect place = kvga_layout_place(&scaler->layout, frame, whole.w, whole.h);
    if (resized || memcmp(&place, &scaler->painter.place, sizeof(place)) != 0)
        plan(scaler, place);

    uint32_t border = border_color(scaler, frame);
    bool has_border = place.w < whole.w || place.h < whole.h;
    bool draws_border = has_border && (!scaler->drawn || border != scaler->border);
    scaler->border = border;
    if (draws_border)
        draw_border(scaler);
    kvga_rect picture_damage = kv_painter_paint(&scaler->painter, frame, !scaler->drawn);
    kv_row_scaler_flush(&scaler->painter.row_scaler);
    scaler->drawn = true;

    if (damage)
        *damage = draws_border ? whole : picture_damage;
    return true;
}
