#include "runtime/scanout/picture.h"

#include <stdlib.h>
#include <string.h>

#include "runtime/scanout/pixels.h"
#include "runtime/scanout/rows.h"

bool kv_picture_suits(const kv_picture *picture, const kvga_frame *frame)
{
    const kvga_frame *last = &picture->last;
    return last->w == frame->w && last->h == frame->h && last->format == frame->format;
}

void kv_picture_finish(kv_picture *picture)
{
    free(picture->rows.kept);
    free(picture->turned);
    free(picture->expanded);
    free(picture->spans);
    picture->rows.kept = picture->turned = NULL;
    picture->expanded = NULL;
    picture->spans = NULL;
    picture->last = (kvga_frame){ 0 };
}

static bool uses_palette(const kv_picture *picture, kvga_pixel_format format)
{
    return format == KVGA_PIXEL_INDEXED && !picture->keeps_indices;
}

static ptrdiff_t pitch_for(int w, int pixel_bytes)
{
    return (w * pixel_bytes + sizeof(uint64_t) - 1) & -sizeof(uint64_t);
}

bool kv_picture_resize(kv_picture *picture, const kvga_frame *frame, kvga_error *error)
{
    kv_picture_finish(picture);
    kv_size size = picture->size = kv_turned_size(frame, picture->rotation);
    bool turns = picture->rotation != KVGA_ROTATE_0;
    bool may_expand = turns && uses_palette(picture, frame->format);
    int most_bytes = kv_pixel_bytes(may_expand ? KVGA_PIXEL_XRGB8888 : frame->format);
    size_t bytes = pitch_for(size.w, most_bytes) * size.h;

    picture->rows.kept = kv_allocate_aligned(bytes, error);
    if (turns)
        picture->turned = kv_allocate_aligned(bytes, error);
    if (may_expand)
        picture->expanded = kv_allocate((size_t)size.w * size.h, sizeof(uint32_t), error);
    picture->spans = kv_allocate(KV_STRIP_ROWS * kv_most_spans(size.w), sizeof(kv_span), error);
    if (!picture->rows.kept || (turns && !picture->turned) || (may_expand && !picture->expanded) ||
        !picture->spans)
        return false;

    picture->rows.w = size.w;
    picture->last = (kvga_frame){ .w = frame->w, .h = frame->h, .format = frame->format };
    return true;
}

/* Points `source` at the frame's pixels, turned. */
static void find_source(kv_picture *picture, const kvga_frame *frame)
{
    bool turns = picture->rotation != KVGA_ROTATE_0;
    kvga_frame upright = *frame;
    /* A palette that changes down the frame is no use once the rows have moved. */
    if (turns && uses_palette(picture, frame->format) && kv_frame_changes_colors(frame)) {
        kv_frame_expand(picture->expanded, frame);
        upright =
            (kvga_frame){ picture->expanded, frame->w, frame->h, .format = KVGA_PIXEL_XRGB8888 };
    }

    picture->afresh |= upright.format != picture->format;
    picture->format = upright.format;
    picture->pixel_bytes = kv_pixel_bytes(upright.format);
    picture->rows.kept_stride = pitch_for(picture->size.w, picture->pixel_bytes);
    picture->rows.source = turns ? picture->turned : upright.pixels;
    picture->rows.source_stride = turns ? picture->rows.kept_stride : kv_frame_stride(&upright);
    if (turns)
        kv_frame_turn(picture->turned, picture->rows.kept_stride, &upright, picture->rotation);
}

static bool is_same_revision(const kvga_frame *frame, const kvga_frame *last)
{
    return frame->revision != 0 && frame->revision == last->revision &&
           frame->pixels == last->pixels && frame->stride == last->stride;
}

/* One comparison is quicker than one for each row, but is wasted if it fails. The C
 * library's has vectors only on 64-bit CPUs. */
static bool stays_still(const kv_picture *picture)
{
    ptrdiff_t row_bytes = picture->size.w * picture->pixel_bytes;
    return sizeof(uintptr_t) == sizeof(uint64_t) && picture->was_still &&
           picture->rows.kept_stride == row_bytes && picture->rows.source_stride == row_bytes &&
           memcmp(picture->rows.kept, picture->rows.source, row_bytes * picture->size.h) == 0;
}

static void choose_colors(kv_picture *picture, bool wants_rgb565)
{
    bool is_indexed = picture->format == KVGA_PIXEL_INDEXED;
    picture->gives_rgb565 = wants_rgb565 && (is_indexed || picture->format == KVGA_PIXEL_RGB565);
    picture->expand = kv_color_kernels.expand[picture->format];
    if (picture->gives_rgb565)
        picture->expand = is_indexed ? kv_color_kernels.expand_to_rgb565 : NULL;
}

bool kv_picture_begin(kv_picture *picture, const kvga_frame *frame, bool afresh, bool wants_rgb565)
{
    kv_palettes *palettes = &picture->palettes;
    bool recolored = uses_palette(picture, frame->format) && kv_palettes_differ(palettes, frame);
    if (!afresh && !recolored && is_same_revision(frame, &picture->last))
        return false;

    picture->last = *frame;
    bool all_changes = kv_sampler_take(&picture->sampler, frame, afresh);
    picture->afresh = afresh || all_changes || picture->skips_copies;
    picture->skips_copies = all_changes;
    find_source(picture, frame);
    if (!picture->afresh && !recolored && stays_still(picture))
        return false;

    choose_colors(picture, wants_rgb565);
    if (uses_palette(picture, picture->format))
        kv_palettes_start(palettes, frame, recolored && !picture->afresh, picture->gives_rgb565);
    else
        kv_palettes_start_plain(palettes, picture->keeps_indices);
    picture->was_still = true;
    return true;
}

void kv_picture_end(kv_picture *picture, const kvga_frame *frame)
{
    if (uses_palette(picture, frame->format))
        kv_palettes_remember(&picture->palettes, frame);
}

static void take_whole(kv_picture *picture, kv_strip *strip)
{
    const kv_kept_rows *rows = &picture->rows;
    uintptr_t misalignment =
        ((uintptr_t)rows->source | rows->source_stride) & (picture->pixel_bytes - 1);
    if (picture->skips_copies && !misalignment) {
        strip->pixels = rows->source;
        strip->stride = rows->source_stride;
    } else {
        kvga_frame part = { rows->source + strip->top * rows->source_stride, rows->w,
                            strip->bottom - strip->top, rows->source_stride, picture->format };
        kv_frame_turn(rows->kept + strip->top * rows->kept_stride, rows->kept_stride, &part,
                      KVGA_ROTATE_0);
    }
    kv_span *span = picture->spans;
    for (int y = strip->top; y < strip->bottom; y++)
        *span++ = (kv_span){ y, 0, rows->w };
    strip->end = span;
    strip->is_whole = true;
}

static void take_changes(kv_picture *picture, kv_strip *strip)
{
    const kv_index_set *recolored = &picture->palettes.recolored;
    if (recolored->last >= 0)
        kv_color_kernels.spoil(&picture->rows, strip->top, strip->bottom, recolored);
    const kv_pixel_kernels *kernels = kv_pixel_kernels_for(picture->pixel_bytes);
    strip->end = kernels->take_changes(picture->spans, &picture->rows, strip->top, strip->bottom);
}

kv_strip kv_picture_take_strip(kv_picture *picture, int top)
{
    kv_palettes *palettes = &picture->palettes;
    if (top >= palettes->next_row)
        kv_palettes_advance(palettes, top);
    kv_strip strip = {
        .top = top,
        .bottom = kv_min(kv_min(top + KV_STRIP_ROWS, picture->size.h), palettes->next_row),
        .spans = picture->spans,
        .pixels = picture->rows.kept,
        .stride = picture->rows.kept_stride,
    };
    if (picture->afresh)
        take_whole(picture, &strip);
    else
        take_changes(picture, &strip);
    picture->was_still &= strip.end == strip.spans;
    return strip;
}
