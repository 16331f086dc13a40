#include "console/ui/canvas.h"

#include <sys/mman.h>

enum { REFLECTION_SHARE = 72, FRACTION_BITS = 16 };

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
    canvas->pixels = NULL;
}

void canvas_forget(const rgb_canvas *canvas)
{
    madvise(canvas->pixels, size_of(canvas), MADV_DONTNEED);
}

/* Compilers make vector stores of a loop whose length they know. */
static void fill_row(kvga_rgb *row, int w, kvga_rgb color)
{
    enum { BLOCK = 16 };
    for (; w >= BLOCK; w -= BLOCK, row += BLOCK)
        for (int x = 0; x < BLOCK; x++)
            row[x] = color;
    for (int x = 0; x < w; x++)
        row[x] = color;
}

void canvas_shade(const rgb_canvas *canvas, kvga_rect area, kvga_rgb top, kvga_rgb bottom)
{
    kvga_rect seen = clip(canvas, area);
    for (int y = seen.y; y < seen.y + seen.h; y++) {
        kvga_rgb color = rgb_mix(top, bottom, (y - area.y) * WHOLE / area.h);
        fill_row(row_of(canvas, y) + seen.x, seen.w, color);
    }
}

void canvas_fill(const rgb_canvas *canvas, kvga_rect area, kvga_rgb color)
{
    kvga_rect seen = clip(canvas, area);
    for (int y = seen.y; y < seen.y + seen.h; y++)
        fill_row(row_of(canvas, y) + seen.x, seen.w, color);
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
    for (int y = seen.y; seen.w > 0 && y < seen.y + seen.h; y++) {
        const kvga_rgb *source = row_of(picture, (y - place.y) * picture->h / place.h);
        kvga_rgb *row = row_of(canvas, y) + seen.x;
        if (place.w == picture->w && brightness == WHOLE) {
            memcpy(row, source + (seen.x - place.x), seen.w * sizeof *row);
            continue;
        }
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
