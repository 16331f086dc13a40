#include "console/ui/canvas.h"

#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

enum { MARGIN = 16, TALLEST_GLYPH = 16, REFLECTION_SHARE = 72, FRACTION_BITS = 16 };

static size_t size_of(const rgb_canvas *canvas)
{
    return (size_t)canvas->w * canvas->h * sizeof *canvas->pixels;
}

static kvga_rgb *row_of(const rgb_canvas *canvas, int y)
{
    return canvas->pixels + (ptrdiff_t)y * canvas->w;
}

static kvga_rect clip(const rgb_canvas *canvas, kvga_rect area)
{
    return kvga_rect_intersect(area, (kvga_rect){ 0, 0, canvas->w, canvas->h });
}

bool canvas_init(rgb_canvas *canvas, int w, int h, kvga_error *error)
{
    *canvas = (rgb_canvas){ .w = w, .h = h };
    void *pixels =
        mmap(NULL, size_of(canvas), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pixels == MAP_FAILED)
        return kv_fail(error, KVGA_ERROR_MEMORY, "out of memory");
    canvas->pixels = pixels;
    return true;
}

void canvas_finish(rgb_canvas *canvas)
{
    if (canvas->pixels)
        munmap(canvas->pixels, size_of(canvas));
}

void canvas_forget(const rgb_canvas *canvas)
{
    madvise(canvas->pixels, size_of(canvas), MADV_DONTNEED);
}

void canvas_shade(const rgb_canvas *canvas, kvga_rect area, kvga_rgb top, kvga_rgb bottom)
{
    kvga_rect seen = clip(canvas, area);
    for (int y = seen.y; y < seen.y + seen.h; y++) {
        kvga_rgb *row = row_of(canvas, y) + seen.x;
        kvga_rgb color = rgb_mix(top, bottom, (y - area.y) * WHOLE / area.h);
        for (int x = 0; x < seen.w; x++)
            row[x] = color;
    }
}

void canvas_fill(const rgb_canvas *canvas, kvga_rect area, kvga_rgb color)
{
    canvas_shade(canvas, area, color, color);
}

void canvas_veil(const rgb_canvas *canvas, kvga_rect area, kvga_rgb color, int share)
{
    kvga_rect seen = clip(canvas, area);
    for (int y = seen.y; y < seen.y + seen.h; y++) {
        kvga_rgb *row = row_of(canvas, y) + seen.x;
        for (int x = 0; x < seen.w; x++)
            row[x] = rgb_mix(row[x], color, share);
    }
}

void canvas_stretch(const rgb_canvas *canvas, kvga_rect place, const rgb_canvas *picture,
                    int brightness)
{
    kvga_rect seen = clip(canvas, place);
    for (int y = seen.y; y < seen.y + seen.h; y++) {
        const kvga_rgb *source = row_of(picture, (y - place.y) * picture->h / place.h);
        kvga_rgb *row = row_of(canvas, y) + seen.x;
        int step = (picture->w << FRACTION_BITS) / place.w;
        for (int x = 0, from = (seen.x - place.x) * step; x < seen.w; x++, from += step)
            row[x] = rgb_mix(0, source[from >> FRACTION_BITS], brightness);
    }
}

void canvas_reflect(const rgb_canvas *canvas, kvga_rect area)
{
    kvga_rect seen = clip(canvas, area);
    for (int depth = 0; depth < kv_min(seen.h, seen.y); depth++) {
        const kvga_rgb *source = row_of(canvas, seen.y - 1 - depth) + seen.x;
        kvga_rgb *row = row_of(canvas, seen.y + depth) + seen.x;
        int share = REFLECTION_SHARE * (area.h - depth) / area.h;
        for (int x = 0; x < seen.w; x++)
            row[x] = rgb_mix(row[x], source[x], share);
    }
}

static int width_of(text_style style, const char *text)
{
    return kvga_text_bounds(style.font, text).w * style.scale;
}

static void paint(const rgb_canvas *canvas, int left, int top, text_style style,
                  const kvga_surface *mask)
{
    for (int y = 0; y < mask->h; y++) {
        kvga_rgb color = rgb_mix(style.top, style.bottom, y * WHOLE / mask->h);
        for (int x = 0; x < mask->w; x++) {
            kvga_rect dot = { left + x * style.scale, top + y * style.scale, style.scale,
                              style.scale };
            if (mask->pixels[y * mask->w + x])
                canvas_fill(canvas, dot, color);
        }
    }
}

void canvas_text(const rgb_canvas *canvas, int x, int y, text_style style, const char *text)
{
    static const char dots[] = "...";
    int columns = kv_min(canvas->w - MARGIN - x, SCREEN_W) / style.scale / style.font->w;
    int room = columns * style.font->w;
    uint8_t pixels[SCREEN_W * TALLEST_GLYPH] = { 0 };
    kvga_surface mask = { pixels, room, style.font->h };
    kvga_surface letters = { pixels, room, style.font->h, .stride = room };
    if (width_of(style, text) > room * style.scale) {
        letters.w -= (int)strlen(dots) * style.font->w;
        kvga_text(&mask, letters.w, 0, style.font, dots, 1);
    }
    kvga_text(&letters, 0, 0, style.font, text, 1);

    text_style shadow = { style.font, style.scale, INK_NIGHT, INK_NIGHT };
    paint(canvas, x + style.scale, y + style.scale, shadow, &mask);
    paint(canvas, x, y, style, &mask);
}

void canvas_text_centred(const rgb_canvas *canvas, int y, text_style style, const char *text)
{
    canvas_text(canvas, kv_max((canvas->w - width_of(style, text)) / 2, MARGIN), y, style, text);
}

static int row_h(text_style style)
{
    return style.font->h * style.scale + 1;
}

/* In bytes. */
static int row_length(kvga_rect area, text_style style, const char *text)
{
    int columns = area.w / (style.font->w * style.scale);
    if (strlen(text) <= (size_t)columns)
        return (int)strlen(text);
    const char *space = memrchr(text, ' ', columns + 1);
    return space ? (int)(space + 1 - text) : columns;
}

int canvas_paragraph_h(kvga_rect area, text_style style, const char *text)
{
    int h = 0;
    for (; *text && h + row_h(style) <= area.h; h += row_h(style))
        text += row_length(area, style, text);
    return h;
}

void canvas_paragraph(const rgb_canvas *canvas, kvga_rect area, text_style style, const char *text)
{
    int last_y = area.y + canvas_paragraph_h(area, style, text) - row_h(style);
    for (int y = area.y; y <= last_y; y += row_h(style)) {
        char row[SCREEN_W];
        int length = y < last_y ? row_length(area, style, text) : (int)strlen(text);
        snprintf(row, sizeof row, "%.*s", length, text);
        canvas_text(canvas, area.x, y, style, row);
        text += length;
    }
}

bool canvas_text_fits(const rgb_canvas *canvas, text_style style, const char *text)
{
    return width_of(style, text) <= canvas->w - 2 * MARGIN;
}
