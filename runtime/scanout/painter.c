#include "runtime/scanout/painter.h"

#include <limits.h>
#include <stdlib.h>

#include "runtime/scanout/rows.h"

bool kv_painter_init(kv_painter *painter, const kvga_buffer *buffer, kvga_rotation rotation,
                     kvga_error *error)
{
    painter->picture.rotation = rotation;
    painter->picture.keeps_indices = buffer->format == KVGA_BUFFER_INDEXED;
    painter->bands = kv_allocate(buffer->h + 1, sizeof(kv_band), error);
    return painter->bands && kv_row_scaler_init(&painter->row_scaler, buffer, error);
}

void kv_painter_forget(kv_painter *painter)
{
    kv_picture_finish(&painter->picture);
    free(painter->colors);
    free(painter->above);
    painter->colors = NULL;
    painter->above = NULL;
}

void kv_painter_finish(kv_painter *painter)
{
    kv_painter_forget(painter);
    kv_row_scaler_finish(&painter->row_scaler);
    free(painter->bands);
}

bool kv_painter_resize(kv_painter *painter, const kvga_frame *frame, kvga_error *error)
{
    kv_painter_forget(painter);
    kv_size size = kv_turned_size(frame, painter->picture.rotation);
    painter->pitch = kv_row_bytes(size.w) / sizeof(uint32_t);
    painter->colors = kv_allocate_aligned((size.h + 1) * kv_row_bytes(size.w), error);
    painter->above = kv_allocate(kv_most_spans(size.w), sizeof(kv_span), error);
    if (!painter->colors || !painter->above)
        return false;
    painter->spare_row = painter->colors + size.h * painter->pitch;
    return kv_picture_resize(&painter->picture, frame, error);
}

static void plan_bands(kv_painter *painter, const kv_axis *axis)
{
    kv_band *bands = painter->bands;
    int count = 0;
    painter->mixes_rows = false;
    for (int y = 0; y < axis->screen_size; y++) {
        kv_tap tap = kv_axis_tap(axis, y);
        if (count == 0 || !kv_tap_equal(tap, bands[count - 1].tap))
            bands[count++] = (kv_band){ tap, kv_tap_last(tap), y };
        bands[count - 1].h++;
        painter->mixes_rows |= !kv_tap_copies(tap);
    }
    bands[count] = (kv_band){ .last_row = INT_MAX };
}

/* Whether a kernel can write this plan by repeating pixels. */
static bool only_repeats(const kv_painter *painter, kv_size factor)
{
    const kvga_buffer *buffer = &painter->row_scaler.buffer;
    kv_size size = painter->picture.size;
    bool is_whole = factor.w * size.w == painter->place.w && factor.h * size.h == painter->place.h;
    bool has_words = buffer->format == KVGA_BUFFER_XRGB8888 || buffer->format == KVGA_BUFFER_RGB565;
    int bytes = kv_buffer_pixel_bytes(buffer->format);
    bool aligned = has_words && (((uintptr_t)buffer->pixels | buffer->stride) & (bytes - 1)) == 0;
    bool streams = factor.w > 1 && kv_row_scaler_streams(&painter->row_scaler);
    return is_whole && factor.w <= KV_MOST_REPEATS && !painter->row_scaler.mixes && aligned &&
           !streams;
}

void kv_painter_plan(kv_painter *painter, kvga_rect place, const kv_axis *across,
                     const kv_axis *down)
{
    painter->place = place;
    kv_row_scaler_plan(&painter->row_scaler, across);
    plan_bands(painter, down);
    kv_size factor = { place.w / across->source_size, place.h / down->source_size };
    painter->factor = only_repeats(painter, factor) ? factor : (kv_size){ 0 };
}

/* What has been written, within the picture's place. */
typedef struct bounds {
    int left, top, right, bottom;
} bounds;

/* Painting goes downwards. */
static void include(bounds *written, bounds more)
{
    *written = (bounds){ kv_min(written->left, more.left), kv_min(written->top, more.top),
                         kv_max(written->right, more.right), more.bottom };
}

/* Returns the row of colours that the tap gives, of which only `part` is right. */
static const uint32_t *sample(const kv_painter *painter, const uint32_t *row, kv_tap tap,
                              kv_interval part)
{
    if (kv_tap_copies(tap))
        return row;
    const uint32_t *next = tap.second ? row + painter->pitch : row;
    kv_color_kernels.mix_rows(painter->spare_row + part.start, row + part.start, next + part.start,
                              tap, part.end - part.start);
    return painter->spare_row;
}

/* Repeats the XRGB8888 colours of a span, which must first be shaded or packed. Every row has the
 * same bands as the first. */
KV_NOINLINE void repeat_by_bands(kv_painter *painter, kv_repeat_kernel *repeat, uint8_t *screen,
                                 int count)
{
    ptrdiff_t stride = painter->row_scaler.buffer.stride;
    kv_interval part = { 0, count };
    for (const kv_band *band = painter->bands; band->last_row == 0; band++) {
        const uint32_t *colors = sample(painter, painter->colors, band->tap, part);
        const uint8_t *pixels = kv_row_scaler_pack(&painter->row_scaler, colors, part);
        repeat(screen + band->y * stride, stride, band->h, pixels, count);
    }
}

/* How a span gets to the buffer, where pixels are only repeated. */
typedef enum route { EXPANDED, REPEATED, EXPANDED_AND_REPEATED, BY_BANDS } route;

KV_INLINE void repeat_strip(kv_painter *painter, const kv_strip *strip, route way, bounds *written)
{
    const kv_picture *picture = &painter->picture;
    const kvga_buffer *buffer = &painter->row_scaler.buffer;
    const kv_size factor = painter->factor;
    const int bytes = kv_buffer_pixel_bytes(buffer->format);
    const int run = kv_run_pixels(buffer->format);
    const int step = bytes * factor.w;
    const ptrdiff_t down = buffer->stride * factor.h;
    kv_repeat_kernel *const repeat = kv_pixel_kernels_for(bytes)->repeat[factor.w - 1];
    uint8_t *const corner = kv_buffer_at(buffer, painter->place.x, painter->place.y);

    int left = INT_MAX, right = 0;
    for (const kv_span *span = strip->spans, *last = strip->end; span != last; span++) {
        int start = span->start & -run;
        int end = kv_min((span->end + run - 1) & -run, picture->size.w);
        left = kv_min(left, start);
        right = kv_max(right, end);
        uint8_t *screen = corner + span->y * down + start * step;
        const uint8_t *pixels =
            strip->pixels + span->y * strip->stride + start * picture->pixel_bytes;
        if (way != REPEATED) {
            void *colors = way == EXPANDED ? (void *)screen : painter->colors;
            picture->expand(colors, pixels, end - start, &picture->palettes.table);
            pixels = colors;
        }
        if (way == BY_BANDS)
            repeat_by_bands(painter, repeat, screen, end - start);
        else if (way != EXPANDED)
            repeat(screen, buffer->stride, factor.h, pixels, end - start);
    }
    include(written, (bounds){ left * factor.w, strip->spans->y * factor.h, right * factor.w,
                               (strip->end[-1].y + 1) * factor.h });
}

static void triple_strip(kv_painter *painter, const kv_strip *strip, bounds *written)
{
    const kvga_buffer *buffer = &painter->row_scaler.buffer;
    kv_color_kernels.triple(kv_buffer_at(buffer, painter->place.x, painter->place.y),
                            buffer->stride, strip, &painter->picture.palettes.table);
    int left = INT_MAX, right = 0;
    for (const kv_span *span = strip->spans; span != strip->end; span++) {
        left = kv_min(left, span->start);
        right = kv_max(right, span->end);
    }
    include(written,
            (bounds){ 3 * left, 3 * strip->spans->y, 3 * right, 3 * (strip->end[-1].y + 1) });
}

static bool can_triple(const kv_painter *painter)
{
    const kv_picture *picture = &painter->picture;
    return kv_color_kernels.triple && painter->factor.w == 3 && painter->factor.h == 3 &&
           picture->format == KVGA_PIXEL_INDEXED && !picture->gives_rgb565 &&
           picture->size.w % KV_SPAN_BLOCK == 0;
}

/* Where neither side has gaps between its rows, and nothing is enlarged, a strip is one long row.
 * Returns whether it was. */
static bool paint_as_one_row(kv_painter *painter, const kv_strip *strip, bounds *written)
{
    const kv_picture *picture = &painter->picture;
    const kvga_buffer *buffer = &painter->row_scaler.buffer;
    int w = picture->size.w;
    if (!strip->is_whole || strip->stride != w * picture->pixel_bytes ||
        buffer->stride != w * kv_buffer_pixel_bytes(buffer->format))
        return false;
    uint8_t *screen = kv_buffer_at(buffer, 0, painter->place.y + strip->top);
    const uint8_t *pixels = strip->pixels + strip->top * strip->stride;
    int h = strip->bottom - strip->top;
    if (picture->expand)
        picture->expand(screen, pixels, w * h, &picture->palettes.table);
    else
        memcpy(screen, pixels, strip->stride * h);
    include(written, (bounds){ 0, strip->top, w, strip->bottom });
    return true;
}

static void paint_repeated(kv_painter *painter, bounds *written)
{
    kv_picture *picture = &painter->picture;
    bool packs = painter->row_scaler.buffer.format == KVGA_BUFFER_RGB565 && !picture->gives_rgb565;
    bool triples = can_triple(painter);
    bool is_one_to_one = painter->factor.w == 1 && painter->factor.h == 1;
    for (kv_strip strip = { 0 }; strip.bottom < picture->size.h;) {
        strip = kv_picture_take_strip(picture, strip.bottom);
        if (strip.spans == strip.end)
            continue;
        if (is_one_to_one && !packs && paint_as_one_row(painter, &strip, written))
            continue;
        if (painter->mixes_rows || packs)
            repeat_strip(painter, &strip, BY_BANDS, written);
        else if (triples)
            triple_strip(painter, &strip, written);
        else if (!picture->expand)
            repeat_strip(painter, &strip, REPEATED, written);
        else if (is_one_to_one)
            repeat_strip(painter, &strip, EXPANDED, written);
        else
            repeat_strip(painter, &strip, EXPANDED_AND_REPEATED, written);
    }
}

/* The spans of one row that have yet to be gone through. */
typedef struct row_spans {
    const kv_span *next, *end;
} row_spans;

/* Takes the next pixels that are in either row's spans. Returns false if there are none. */
static bool take_united(row_spans *a, row_spans *b, kv_interval *united)
{
    *united = (kv_interval){ 0 };
    while (a->next != a->end || b->next != b->end) {
        bool a_leads = b->next == b->end || (a->next != a->end && a->next->start < b->next->start);
        row_spans *leader = a_leads ? a : b;
        if (united->end == 0)
            united->start = leader->next->start;
        else if (leader->next->start > united->end)
            break;
        united->end = kv_max(united->end, leader->next++->end);
    }
    return united->end != 0;
}

KV_INLINE void paint_part(kv_painter *painter, const kv_band *band, const kv_row_part *part)
{
    const uint32_t *row = painter->colors + band->tap.index * painter->pitch;
    const uint32_t *colors = sample(painter, row, band->tap, part->source);
    kvga_rect area = { painter->place.x, painter->place.y + band->y, painter->place.w, band->h };
    if (painter->picture.gives_rgb565)
        kv_row_scaler_write(&painter->row_scaler, &area, part, (const uint8_t *)colors);
    else
        kv_row_scaler_draw(&painter->row_scaler, &area, part, colors);
}

static void paint_band(kv_painter *painter, const kv_band *band, row_spans above, row_spans below,
                       bounds *written)
{
    if (!band->tap.second)
        above.next = above.end;
    kv_interval changed;
    while (take_united(&above, &below, &changed)) {
        kv_row_part part = kv_row_scaler_find(&painter->row_scaler, changed);
        if (part.screen.start >= part.screen.end)
            continue;
        paint_part(painter, band, &part);
        include(written,
                (bounds){ part.screen.start, band->y, part.screen.end, band->y + band->h });
    }
}

/* All at once, since short bouts of it would break up the stream of writes to the screen. */
static void expand_strip(kv_painter *painter, const kv_strip *strip)
{
    const kv_picture *picture = &painter->picture;
    size_t color_bytes = picture->gives_rgb565 ? sizeof(uint16_t) : sizeof(uint32_t);
    for (const kv_span *span = strip->spans; span != strip->end; span++) {
        uint8_t *colors = (uint8_t *)(painter->colors + span->y * painter->pitch);
        const uint8_t *pixels = strip->pixels + span->y * strip->stride;
        uint8_t *to = colors + span->start * color_bytes;
        const uint8_t *from = pixels + span->start * picture->pixel_bytes;
        int count = span->end - span->start;
        if (picture->expand)
            picture->expand(to, from, count, &picture->palettes.table);
        else
            memcpy(to, from, count * color_bytes);
    }
}

static void paint_all_scaled(kv_painter *painter, bounds *written)
{
    kv_picture *picture = &painter->picture;
    kv_row_part all = kv_row_scaler_find(&painter->row_scaler, (kv_interval){ 0, picture->size.w });
    const kv_band *band = painter->bands;
    for (kv_strip strip = { 0 }; strip.bottom < picture->size.h;) {
        strip = kv_picture_take_strip(picture, strip.bottom);
        expand_strip(painter, &strip);
        for (; band->last_row < strip.bottom; band++)
            paint_part(painter, band, &all);
    }
    *written = (bounds){ 0, 0, painter->place.w, painter->place.h };
}

/* Blends need the colours round a change, so all are kept. */
static void paint_scaled(kv_painter *painter, bounds *written)
{
    kv_picture *picture = &painter->picture;
    const kv_band *band = painter->bands;
    row_spans above = { 0 };
    for (kv_strip strip = { 0 }; strip.bottom < picture->size.h;) {
        strip = kv_picture_take_strip(picture, strip.bottom);
        expand_strip(painter, &strip);
        row_spans row = { strip.spans, strip.spans };
        for (int y = strip.top; y < strip.bottom; y++) {
            row.next = row.end;
            while (row.end != strip.end && row.end->y == y)
                row.end++;
            for (; band->last_row == y; band++)
                paint_band(painter, band, above, row, written);
            above = row;
        }
        ptrdiff_t count = row.end - row.next;
        memcpy(painter->above, row.next, count * sizeof(kv_span));
        above = (row_spans){ painter->above, painter->above + count };
    }
}

kvga_rect kv_painter_paint(kv_painter *painter, const kvga_frame *frame, bool afresh)
{
    bool wants_rgb565 = !painter->row_scaler.mixes && !painter->mixes_rows &&
                        painter->row_scaler.buffer.format == KVGA_BUFFER_RGB565;
    if (!kv_picture_begin(&painter->picture, frame, afresh, wants_rgb565))
        return (kvga_rect){ 0 };

    bounds written = { INT_MAX, INT_MAX };
    if (painter->factor.w)
        paint_repeated(painter, &written);
    else if (painter->picture.afresh)
        paint_all_scaled(painter, &written);
    else
        paint_scaled(painter, &written);
    kv_picture_end(&painter->picture, frame);
    if (written.right == 0)
        return (kvga_rect){ 0 };
    return (kvga_rect){ painter->place.x + written.left, painter->place.y + written.top,
                        written.right - written.left, written.bottom - written.top };
}
