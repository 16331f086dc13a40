#include "runtime/scanout/picture.h"

#include <stdlib.h>
#include <string.h>

#include "runtime/scanout/rows.h"

int kv_frame_row_bytes(const kvga_frame *frame)
{
    static const uint8_t pixel_bytes[] = {
        [KVGA_PIXEL_INDEXED] = 1,
        [KVGA_PIXEL_XRGB8888] = 4,
        [KVGA_PIXEL_RGB565] = 2,
        [KVGA_PIXEL_XRGB1555] = 2,
    };
    return frame->w * pixel_bytes[frame->format];
}

bool kv_picture_suits(const kv_picture *picture, const kvga_frame *frame)
{
    return picture->last.size.w == frame->w && picture->last.size.h == frame->h &&
           picture->last.format == frame->format;
}

void kv_picture_finish(kv_picture *picture)
{
    free(picture->colors);
    free(picture->changed);
    free(picture->spare_row);
    free(picture->last.pixels);
    picture->colors = NULL;
    picture->changed = NULL;
    picture->spare_row = NULL;
    picture->last.pixels = NULL;
    picture->last.size = (kv_size){ 0 };
}

bool kv_picture_resize(kv_picture *picture, const kvga_frame *frame, kvga_error *error)
{
    kv_picture_finish(picture);
    picture->size = kv_turned_size(frame, picture->rotation);
    picture->pitch = kv_row_bytes(picture->size.w) / sizeof(uint32_t);
    picture->colors = kv_allocate_aligned(picture->size.h * kv_row_bytes(picture->size.w), error);
    picture->changed = kv_allocate(picture->size.h, sizeof(bool), error);
    picture->spare_row = kv_allocate_aligned(kv_row_bytes(kv_max(frame->w, frame->h)), error);
    picture->last.pixels = kv_allocate_aligned((size_t)frame->h * kv_frame_row_bytes(frame), error);
    if (!picture->colors || !picture->changed || !picture->spare_row || !picture->last.pixels)
        return false;

    picture->last.size = (kv_size){ frame->w, frame->h };
    picture->last.format = frame->format;
    return true;
}

static uint32_t *row_at(const kv_picture *picture, int y)
{
    return picture->colors + y * picture->pitch;
}

const uint32_t *kv_picture_sample_row(kv_picture *picture, kv_tap tap)
{
    const uint32_t *row = row_at(picture, tap.index);
    if (kv_tap_copies(tap))
        return row;
    const uint32_t *next = tap.second ? row_at(picture, tap.index + 1) : row;
    kv_color_kernels.mix_rows(picture->spare_row, row, next, tap, picture->size.w);
    return picture->spare_row;
}

static bool same_change(const kvga_raster_change *a, const kvga_raster_change *b)
{
    return a->row == b->row && a->target == b->target && a->index == b->index &&
           a->value == b->value;
}

/* Returns whether any row's palette may differ from the last frame's. */
static bool remember_palettes(kv_picture *picture, const kvga_frame *frame)
{
    const kvga_raster *raster = &frame->raster;
    bool differ = raster->count != picture->last.change_count ||
                  raster->count > KV_REMEMBERED_CHANGES ||
                  memcmp(&picture->last.palette, frame->palette, sizeof(kvga_palette)) != 0;

    picture->last.palette = *frame->palette;
    picture->last.change_count = raster->count;
    for (size_t i = 0; i < raster->count && i < KV_REMEMBERED_CHANGES; i++) {
        differ = differ || !same_change(&picture->last.changes[i], &raster->changes[i]);
        picture->last.changes[i] = raster->changes[i];
    }
    return differ;
}

/* Goes down a frame, keeping the palette of the row that it has reached. */
typedef struct frame_beam {
    const kvga_frame *frame;
    ptrdiff_t stride;
    size_t row_bytes;
    bool afresh;
    bool palettes_differ;
    kvga_raster pending;
    kv_color_table table;
} frame_beam;

static ptrdiff_t frame_stride(const kvga_frame *frame)
{
    return frame->stride ? frame->stride : kv_frame_row_bytes(frame);
}

/* One comparison is quicker than one for each row. */
static bool is_packed_and_same(const kv_picture *picture, const kvga_frame *frame)
{
    int row_bytes = kv_frame_row_bytes(frame);
    return frame_stride(frame) == row_bytes &&
           memcmp(picture->last.pixels, frame->pixels, (size_t)row_bytes * frame->h) == 0;
}

/* Returns whether the frame promises that its pixels are the last one's. */
static bool remember_revision(kv_picture *picture, const kvga_frame *frame)
{
    bool same = frame->revision != 0 && frame->revision == picture->last.revision &&
                frame->pixels == picture->last.origin && frame->stride == picture->last.stride;
    picture->last.revision = frame->revision;
    picture->last.origin = frame->pixels;
    picture->last.stride = frame->stride;
    return same;
}

/* False if there is plainly nothing to do. */
static bool start_beam(frame_beam *beam, kv_picture *picture, const kvga_frame *frame, bool afresh)
{
    bool uses_palette = frame->format == KVGA_PIXEL_INDEXED && !picture->keeps_indices;
    beam->palettes_differ = uses_palette && remember_palettes(picture, frame);
    bool promised = remember_revision(picture, frame);
    if (!afresh && !beam->palettes_differ && (promised || is_packed_and_same(picture, frame)))
        return false;

    beam->frame = frame;
    beam->stride = frame_stride(frame);
    beam->row_bytes = kv_frame_row_bytes(frame);
    beam->afresh = afresh;
    beam->pending = uses_palette ? frame->raster : (kvga_raster){ 0 };
    if (uses_palette)
        kv_color_kernels.load_table(&beam->table, frame->palette->colors);
    for (int i = 0; picture->keeps_indices && i < KVGA_COLORS; i++)
        kv_color_table_set(&beam->table, i, i);
    memset(picture->changed, afresh, picture->size.h);
    return true;
}

static void apply_changes(frame_beam *beam, int y)
{
    kvga_raster *pending = &beam->pending;
    for (; pending->count && pending->changes->row <= y; pending->changes++, pending->count--) {
        if (pending->changes->target == KVGA_RASTER_COLOR)
            kv_color_table_set(&beam->table, pending->changes->index, pending->changes->value);
    }
}

static uint8_t *remembered_row(const kv_picture *picture, const frame_beam *beam, int y)
{
    return picture->last.pixels + y * beam->row_bytes;
}

/* Returns whether the row's pixels differ from the last frame's. */
KV_INLINE bool remember_row(kv_picture *picture, const frame_beam *beam, int y)
{
    const uint8_t *row = (const uint8_t *)beam->frame->pixels + y * beam->stride;
    uint8_t *remembered = remembered_row(picture, beam, y);
    if (!beam->afresh && memcmp(remembered, row, beam->row_bytes) == 0)
        return false;
    memcpy(remembered, row, beam->row_bytes);
    return true;
}

KV_INLINE void expand_row(const kv_picture *picture, frame_beam *beam, int y, uint32_t *out)
{
    apply_changes(beam, y);
    kv_color_kernels.expand[beam->frame->format](out, remembered_row(picture, beam, y),
                                                 beam->frame->w, &beam->table);
}

static void reverse(uint32_t *colors, int count)
{
    for (int left = 0, right = count - 1; left < right; left++, right--) {
        uint32_t color = colors[left];
        colors[left] = colors[right];
        colors[right] = color;
    }
}

static void store_row(kv_picture *picture, int y, const uint32_t *colors)
{
    uint32_t *row = row_at(picture, y);
    size_t size = picture->size.w * sizeof(uint32_t);
    if (memcmp(row, colors, size) != 0) {
        memcpy(row, colors, size);
        picture->changed[y] = true;
    }
}

static void store_column(kv_picture *picture, int x, const uint32_t *colors)
{
    uint32_t *column = picture->colors + x;
    bool *changed = picture->changed;
    ptrdiff_t pitch = picture->pitch;
    for (int y = 0, h = picture->size.h; y < h; y++) {
        changed[y] |= column[y * pitch] != colors[y];
        column[y * pitch] = colors[y];
    }
}

/* Puts the spare row, which holds row y of the frame, where the rotation takes it. */
static void store_turned(kv_picture *picture, int y)
{
    kv_size frame = picture->last.size;
    kvga_rotation rotation = picture->rotation;
    if (rotation == KVGA_ROTATE_180 || rotation == KVGA_ROTATE_270)
        reverse(picture->spare_row, frame.w);

    int place = kv_reverses_rows(rotation) ? frame.h - 1 - y : y;
    if (kv_is_sideways(rotation))
        store_column(picture, place, picture->spare_row);
    else
        store_row(picture, place, picture->spare_row);
}

bool kv_picture_update(kv_picture *picture, const kvga_frame *frame, bool afresh)
{
    frame_beam beam;
    if (!start_beam(&beam, picture, frame, afresh))
        return false;
    for (int y = 0; y < frame->h; y++) {
        bool pixels_differ = remember_row(picture, &beam, y);
        if (pixels_differ && picture->rotation == KVGA_ROTATE_0) {
            expand_row(picture, &beam, y, row_at(picture, y));
            picture->changed[y] = true;
        } else if (pixels_differ || beam.palettes_differ) {
            expand_row(picture, &beam, y, picture->spare_row);
            store_turned(picture, y);
        }
    }
    return true;
}

bool kv_picture_update_into(kv_picture *picture, const kvga_frame *frame, bool afresh, uint8_t *out,
                            ptrdiff_t stride)
{
    frame_beam beam;
    if (!start_beam(&beam, picture, frame, afresh))
        return false;
    for (int y = 0; y < frame->h; y++) {
        picture->changed[y] = remember_row(picture, &beam, y) || beam.palettes_differ;
        if (picture->changed[y])
            expand_row(picture, &beam, y, (uint32_t *)(out + y * stride));
    }
    return true;
}
