/* Keeps one display buffer up to date: the border, and the bands of rows that a frame changes. */
#include "runtime/scanout/scaler.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "runtime/scanout/picture.h"
#include "runtime/scanout/row_scaler.h"

/* Screen rows that are all alike. */
typedef struct row_band {
    kv_tap tap;
    int y, h;
} row_band;

struct kvga_scaler {
    kvga_buffer buffer;
    kvga_layout layout;

    kvga_rect place;
    row_band *bands;
    int band_count;
    kv_row_scaler row_scaler;

    bool drawn; /* The buffer holds the picture and the border. */
    uint32_t border;
    kv_picture picture;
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
    scaler->picture.rotation = layout->rotation;
    if (buffer->format == KVGA_BUFFER_INDEXED) {
        scaler->layout.filter = KVGA_FILTER_NEAREST;
        scaler->layout.scanlines = false;
        scaler->picture.keeps_indices = true;
    }

    scaler->bands = kv_allocate(buffer->h, sizeof(row_band), error);
    if (!scaler->bands || !kv_row_scaler_init(&scaler->row_scaler, &scaler->buffer, error)) {
        kvga_scaler_destroy(scaler);
        return NULL;
    }
    return scaler;
}

void kvga_scaler_destroy(kvga_scaler *scaler)
{
    if (!scaler)
        return;
    kv_picture_finish(&scaler->picture);
    kv_row_scaler_finish(&scaler->row_scaler);
    free(scaler->bands);
    free(scaler);
}

void kvga_scaler_invalidate(kvga_scaler *scaler)
{
    scaler->drawn = false;
}

void kv_scaler_forget(kvga_scaler *scaler)
{
    kv_picture_finish(&scaler->picture);
}

static void plan_bands(kvga_scaler *scaler, const kv_axis *axis)
{
    int count = 0;
    for (int y = 0; y < axis->screen_size; y++) {
        kv_tap tap = kv_axis_tap(axis, y);
        if (count == 0 || !kv_tap_equal(tap, scaler->bands[count - 1].tap))
            scaler->bands[count++] = (row_band){ tap, scaler->place.y + y, 0 };
        scaler->bands[count - 1].h++;
    }
    scaler->band_count = count;
}

static void plan(kvga_scaler *scaler, kvga_rect place)
{
    const kvga_layout *layout = &scaler->layout;
    kv_axis across = { scaler->picture.size.w, place.w, layout->filter };
    kv_axis down = { scaler->picture.size.h, place.h, layout->filter };
    if (layout->scanlines) {
        /* They turn with the frame: the lower half of each of its rows is the dark one. */
        kv_axis *crossing = kv_is_sideways(layout->rotation) ? &across : &down;
        crossing->shade =
            kv_reverses_rows(layout->rotation) ? KV_SHADE_FIRST_HALF : KV_SHADE_SECOND_HALF;
    }

    scaler->place = place;
    kv_row_scaler_plan(&scaler->row_scaler, &across);
    plan_bands(scaler, &down);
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
    kvga_rect place = scaler->place;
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
        kv_row_scaler_fill(&scaler->row_scaler, sides[i], scaler->border);
}

static bool band_changed(const kvga_scaler *scaler, const row_band *band)
{
    const bool *changed = scaler->picture.changed + band->tap.index;
    return changed[0] || (band->tap.second && changed[1]);
}

static void draw_band(kvga_scaler *scaler, const row_band *band)
{
    const uint32_t *colors = kv_picture_sample_row(&scaler->picture, band->tap);
    kvga_rect area = { scaler->place.x, band->y, scaler->place.w, band->h };
    kv_row_scaler_draw(&scaler->row_scaler, area, colors);
}

/* Whether the frame's colours can go straight to the buffer, as for a display that scales. */
static bool is_one_to_one(const kvga_scaler *scaler)
{
    const kvga_buffer *buffer = &scaler->buffer;
    bool aligned = ((uintptr_t)buffer->pixels | buffer->stride) % sizeof(uint32_t) == 0;
    return buffer->format == KVGA_BUFFER_XRGB8888 && aligned &&
           scaler->layout.rotation == KVGA_ROTATE_0 && scaler->place.w == scaler->picture.size.w &&
           scaler->place.h == scaler->picture.size.h;
}

static bool update_picture(kvga_scaler *scaler, const kvga_frame *frame, bool direct)
{
    bool afresh = !scaler->drawn;
    if (!direct)
        return kv_picture_update(&scaler->picture, frame, afresh);
    uint8_t *corner = kv_buffer_at(&scaler->buffer, scaler->place.x, scaler->place.y);
    return kv_picture_update_into(&scaler->picture, frame, afresh, corner, scaler->buffer.stride);
}

/* Returns the bounds of what it wrote. */
static kvga_rect draw_picture(kvga_scaler *scaler, const kvga_frame *frame)
{
    bool direct = is_one_to_one(scaler);
    if (!update_picture(scaler, frame, direct))
        return (kvga_rect){ 0 };

    kvga_rect place = scaler->place;
    kvga_rect damage = { 0 };
    for (int i = 0; i < scaler->band_count; i++) {
        const row_band *band = &scaler->bands[i];
        if (!band_changed(scaler, band))
            continue;
        if (!direct)
            draw_band(scaler, band);
        int top = damage.h ? damage.y : band->y;
        damage = (kvga_rect){ place.x, top, place.w, band->y + band->h - top };
    }
    return damage;
}

bool kvga_scaler_draw(kvga_scaler *scaler, const kvga_frame *frame, kvga_rect *damage,
                      kvga_error *error)
{
    if (!check_frame(scaler, frame, error))
        return false;
    bool resized = !kv_picture_suits(&scaler->picture, frame);
    if (resized && !kv_picture_resize(&scaler->picture, frame, error))
        return false;

    kvga_rect whole = { 0, 0, scaler->buffer.w, scaler->buffer.h };
    kvga_rect place = kvga_layout_place(&scaler->layout, frame, whole.w, whole.h);
    if (resized || memcmp(&place, &scaler->place, sizeof(place)) != 0)
        plan(scaler, place);

    uint32_t border = border_color(scaler, frame);
    bool has_border = place.w < whole.w || place.h < whole.h;
    bool draws_border = has_border && (!scaler->drawn || border != scaler->border);
    scaler->border = border;
    if (draws_border)
        draw_border(scaler);
    kvga_rect picture_damage = draw_picture(scaler, frame);
    kv_row_scaler_flush(&scaler->row_scaler);
    scaler->drawn = true;

    if (damage)
        *damage = draws_border ? whole : picture_damage;
    return true;
}
