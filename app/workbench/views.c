#include "app/workbench/views.h"

#include <stdio.h>

#include "app/overlay.h"
#include "runtime/vga/state.h"

enum {
    GROUND = 0x404040,
    GAP = 4,
    TEXT_SHARE = 5, /* A fifth of the height is added, for two lines of lettering. */
    SWATCHES = 16,  /* Each way. */
    SWATCH_W = 30,
    SWATCH_H = 20,
    MIN_PITCH = 64,
    MAX_COLUMNS = 16,
    NOTHING = -1,
};

static kvga_frame start_view(kv_view_pixels *pixels, int w, int h)
{
    h += kv_max(h / TEXT_SHARE, 36);
    size_t count = (size_t)w * h;
    if (!kv_array_reserve(pixels, count))
        return (kvga_frame){ 0 };
    for (size_t i = 0; i < count; i++)
        pixels->items[i] = GROUND;
    return (kvga_frame){ pixels->items, w, h, .format = KVGA_PIXEL_XRGB8888,
                         .aspect = w * KVGA_FIXED_ONE / h };
}

static void label(kv_view_pixels *pixels, const kvga_frame *view, kvga_point pointer,
                  const char *text)
{
    const kv_overlay target = { (uint8_t *)pixels->items, view->w, view->h, sizeof(kvga_rgb) };
    kv_overlay_text(&target, text);
    kv_overlay_sight(&target, pointer);
}

static int entry_at(int x, int y)
{
    bool inside = x >= 0 && x < SWATCHES * SWATCH_W && y >= 0 && y < SWATCHES * SWATCH_H;
    return inside ? y / SWATCH_H * SWATCHES + x / SWATCH_W : NOTHING;
}

kvga_frame kv_view_palette(kv_view_pixels *pixels, const kvga_palette *palette, kvga_point pointer)
{
    kvga_frame view = start_view(pixels, SWATCHES * SWATCH_W, SWATCHES * SWATCH_H);
    if (!view.pixels)
        return view;
    for (int y = 0; y < SWATCHES * SWATCH_H; y++)
        for (int x = 0; x < view.w; x++)
            if (x % SWATCH_W && y % SWATCH_H)
                pixels->items[y * view.w + x] = palette->colors[entry_at(x, y)];

    char text[64] = "Palette";
    int entry = entry_at(pointer.x, pointer.y);
    if (entry != NOTHING)
        snprintf(text, sizeof text, "Palette\nColour %d is #%06x", entry,
                 (unsigned)palette->colors[entry]);
    label(pixels, &view, pointer, text);
    return view;
}

/* Memory in rows as the screen fetches them, cut into columns so as to fit a window. */
typedef struct memory_layout {
    int pitch, columns, height;
    int first_rows[MAX_COLUMNS + 1]; /* Of each column, and then the end. */
} memory_layout;

static memory_layout lay_out(kvga_vga *vga)
{
    memory_layout layout = { kv_clamp(vga->geometry.pitch, MIN_PITCH, KVGA_VGA_MAX_VIRTUAL_W), 1 };
    int rows = (KV_VGA_MEMORY + layout.pitch - 1) / layout.pitch;
    while (layout.columns * layout.pitch < rows / layout.columns)
        layout.columns++;
    /* Where there are pages, a column holds whole ones. */
    int pages = kvga_vga_page_count(vga);
    bool by_pages = pages >= layout.columns && kvga_vga_page(vga, 0).stride == layout.pitch;
    for (int column = 1; column < layout.columns; column++) {
        layout.first_rows[column] = rows * column / layout.columns;
        if (by_pages) {
            const uint8_t *start = kvga_vga_page(vga, pages * column / layout.columns).pixels;
            layout.first_rows[column] = (int)(start - vga->memory) / layout.pitch;
        }
    }
    layout.first_rows[layout.columns] = rows;
    for (int i = 0; i < layout.columns; i++)
        layout.height = kv_max(layout.height, layout.first_rows[i + 1] - layout.first_rows[i]);
    return layout;
}

static int offset_at(const memory_layout *layout, int x, int y)
{
    int column = x / (layout->pitch + GAP), across = x % (layout->pitch + GAP);
    if (x < 0 || y < 0 || y >= layout->height || column >= layout->columns ||
        across >= layout->pitch)
        return NOTHING;
    int row = layout->first_rows[column] + y, offset = row * layout->pitch + across;
    return row < layout->first_rows[column + 1] && offset < KV_VGA_MEMORY ? offset : NOTHING;
}

kvga_frame kv_view_memory(kv_view_pixels *pixels, kvga_vga *vga, const kvga_palette *palette,
                          kvga_point pointer)
{
    memory_layout layout = lay_out(vga);
    kvga_frame view =
        start_view(pixels, layout.columns * (layout.pitch + GAP) - GAP, layout.height);
    if (!view.pixels)
        return view;
    for (int y = 0; y < layout.height; y++) {
        for (int x = 0; x < view.w; x++) {
            int offset = offset_at(&layout, x, y);
            if (offset != NOTHING)
                pixels->items[y * view.w + x] = palette->colors[vga->memory[offset]];
        }
    }

    char place[48] = "", text[96];
    int offset = offset_at(&layout, pointer.x, pointer.y);
    if (offset != NOTHING)
        snprintf(place, sizeof place, "%04X, plane %d: colour %d", (unsigned)offset / KV_PLANES,
                 offset % KV_PLANES, vga->memory[offset]);
    snprintf(text, sizeof text, "Memory, shown from %04X\n%s",
             (unsigned)(vga->geometry.start % KV_VGA_MEMORY / KV_PLANES), place);
    label(pixels, &view, pointer, text);
    return view;
}
