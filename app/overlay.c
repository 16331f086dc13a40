#include "app/overlay.h"

#include <kmsvga/text.h>

#include "base/text.h"
#include "runtime/draw/wrap.h"
#include "runtime/scanout/pixels.h"

enum {
    BLACK = 0x00,
    WHITE = 0xFF,
    GLYPH = 8,
    PADDING = 2,
    MARGIN = 8, /* From the edges, which a TV may cut off. */
    LINE_H = GLYPH + 2 * PADDING,
    MAX_COLUMNS = 64,
    MAX_LINES = 6,
    SIGHT_ARM = 3,
    SMALL_W = 256, /* All is enlarged on multiples of this picture. */
    SMALL_H = 200,
};

static kvga_point scale_of(const kv_overlay *target)
{
    return (kvga_point){ kv_max(target->w / SMALL_W, 1), kv_max(target->h / SMALL_H, 1) };
}

/* What every byte of such a pixel is. */
static uint8_t byte_of(const kv_overlay *target, uint8_t shade)
{
    if (!target->palette)
        return shade;
    return kvga_palette_nearest(target->palette, kvga_rgb_from_8bit(shade, shade, shade));
}

/* The rectangle is in enlarged pixels. */
static void fill(const kv_overlay *target, kvga_rect area, uint8_t byte)
{
    kvga_point scale = scale_of(target);
    kvga_rect box = { area.x * scale.x, area.y * scale.y, area.w * scale.x, area.h * scale.y };
    kvga_rect seen = kvga_rect_intersect(box, (kvga_rect){ 0, 0, target->w, target->h });
    for (int y = seen.y; y < seen.y + seen.h; y++)
        memset(target->pixels + ((size_t)y * target->w + seen.x) * target->pixel_size, byte,
               (size_t)seen.w * target->pixel_size);
}

static void draw_line(const kv_overlay *target, kv_bytes line, int top)
{
    char text[MAX_COLUMNS * sizeof(uint32_t) + 1];
    kv_text_copy(text, sizeof text, line);
    int w = kv_min(kvga_text_bounds(&kvga_font_8x8, text).w, MAX_COLUMNS * GLYPH);
    uint8_t ink[GLYPH][MAX_COLUMNS * GLYPH] = { 0 };
    const kvga_surface label = { .pixels = ink[0], .w = w, .h = GLYPH, .stride = sizeof ink[0] };
    kvga_text(&label, 0, 0, &kvga_font_8x8, text, WHITE);

    fill(target, (kvga_rect){ MARGIN, top, w + 2 * PADDING, LINE_H }, byte_of(target, BLACK));
    uint8_t white = byte_of(target, WHITE);
    for (int y = 0; y < GLYPH; y++)
        for (int x = 0; x < w; x++)
            if (ink[y][x])
                fill(target, (kvga_rect){ MARGIN + PADDING + x, top + PADDING + y, 1, 1 }, white);
}

void kv_overlay_text(const kv_overlay *target, const char *text)
{
    kvga_point scale = scale_of(target);
    int columns = kv_clamp((target->w / scale.x - 2 * MARGIN) / GLYPH, 1, MAX_COLUMNS);
    kv_bytes lines[MAX_LINES];
    int count = 0;
    while (count < MAX_LINES && text[strspn(text, " \r\n")])
        lines[count++] = kv_take_row(&text, columns * GLYPH, kv_font_measure, &kvga_font_8x8).text;
    int top = target->text_at_top ? MARGIN : target->h / scale.y - MARGIN - count * LINE_H;
    for (int i = 0; i < count; i++)
        draw_line(target, lines[i], top + i * LINE_H);
}

static void draw_cross(const kv_overlay *target, kvga_point at, int border, uint8_t shade)
{
    int arm = SIGHT_ARM + border, length = 2 * arm + 1, thickness = 2 * border + 1;
    fill(target, (kvga_rect){ at.x - arm, at.y - border, length, thickness },
         byte_of(target, shade));
    fill(target, (kvga_rect){ at.x - border, at.y - arm, thickness, length },
         byte_of(target, shade));
}

void kv_overlay_sight(const kv_overlay *target, kvga_point at)
{
    kvga_point scale = scale_of(target);
    at.x = kv_clamp(at.x, 0, target->w - 1) / scale.x;
    at.y = kv_clamp(at.y, 0, target->h - 1) / scale.y;
    draw_cross(target, at, 1, BLACK);
    draw_cross(target, at, 0, WHITE);
}

kv_overlay kv_overlay_copy(kv_frame_copy *copy, kvga_frame *frame)
{
    int row_size = kv_frame_row_bytes(frame);
    if (!kv_array_reserve(copy, (size_t)row_size * frame->h))
        return (kv_overlay){ 0 };
    kv_frame_turn(copy->items, row_size, frame, KVGA_ROTATE_0);
    frame->pixels = copy->items;
    frame->stride = row_size;
    frame->revision = 0;

    const kvga_palette *palette = frame->format == KVGA_PIXEL_INDEXED ? frame->palette : NULL;
    return (kv_overlay){ copy->items, frame->w, frame->h, kv_pixel_bytes(frame->format), palette };
}

void kv_overlay_frame(kv_frame_copy *copy, kvga_frame *frame, const char *text)
{
    kv_overlay target = kv_overlay_copy(copy, frame);
    kv_overlay_text(&target, text);
}
