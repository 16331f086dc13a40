#include "sdl/host/screen.h"

#include <stdlib.h>

#include "app/host.h"
#include "sdl/host/gamma.h"

static uint8_t *pixel_at(const sdl_screen *self, int x, int y)
{
    return self->pixels.items +
           ((size_t)y * self->frame.w + x) * link_pixel_size(self->frame.format);
}

static void note_change(sdl_screen *self)
{
    self->frame.revision = self->frame.revision % UINT32_MAX + 1;
}

/* A program that is crashing may have written anything there. */
static bool is_sound(const link_picture *picture)
{
    return picture->w > 0 && picture->w <= KVGA_FRAME_MAX_SIZE && picture->h > 0 &&
           picture->h <= KVGA_FRAME_MAX_SIZE && (unsigned)picture->format <= KVGA_PIXEL_XRGB1555;
}

static bool copy_picture(sdl_screen *self, sdl_link *link, kvga_error *error)
{
    link_picture sent = link->picture;
    if (!is_sound(&sent))
        return true;
    size_t row_size = sent.w * link_pixel_size(sent.format);
    int top = kv_max(sent.top, 0), bottom = kv_min(sent.bottom, sent.h);
    if (sent.w != self->frame.w || sent.h != self->frame.h || sent.format != self->frame.format) {
        if (!kv_array_reserve(&self->pixels, row_size * sent.h))
            return kv_fail_memory(error);
        top = 0;
        bottom = sent.h;
    }
    self->palette = sent.palette;
    self->frame = (kvga_frame){
        self->pixels.items,
        sent.w,
        sent.h,
        .format = sent.format,
        .palette = &self->palette,
        .aspect = kv_max(sent.aspect, 0),
        .revision = self->frame.revision,
    };
    if (top < bottom) {
        memcpy(pixel_at(self, 0, top), link->pixels + top * row_size, (bottom - top) * row_size);
        note_change(self);
    }
    if (sent.format == KVGA_PIXEL_INDEXED)
        sdl_gamma_apply(&link->gamma, KVGA_PIXEL_XRGB8888, self->palette.colors,
                        KV_COUNT(self->palette.colors));
    else if (top < bottom)
        sdl_gamma_apply(&link->gamma, sent.format, pixel_at(self, 0, top),
                        (size_t)(bottom - top) * sent.w);
    link->picture.top = sent.h;
    link->picture.bottom = 0;
    return true;
}

static void put_pixel(const sdl_screen *self, uint8_t *pixel, kvga_rgb color)
{
    unsigned red = color >> 19 & 0x1f, green = color >> 10 & 0x3f, blue = color >> 3 & 0x1f;
    uint16_t word = self->frame.format == KVGA_PIXEL_RGB565 ? red << 11 | green << 5 | blue
                                                            : red << 10 | green >> 1 << 5 | blue;
    if (self->frame.format == KVGA_PIXEL_INDEXED)
        *pixel = kvga_palette_nearest(&self->palette, color);
    else if (self->frame.format == KVGA_PIXEL_XRGB8888)
        memcpy(pixel, &color, sizeof color);
    else
        memcpy(pixel, &word, sizeof word);
}

/* As ARGB. */
static uint32_t cursor_color(const link_cursor *cursor, int x, int y)
{
    static const uint32_t of_arrow[] = {
        [KV_ARROW_EDGE] = 0xff000000, [KV_ARROW_BODY] = 0xffffffff
    };
    return cursor->w ? cursor->argb[y][x] : of_arrow[kv_arrow.pixels[y * kv_arrow.w + x]];
}

static void draw_cursor(sdl_screen *self, const link_cursor *cursor, kvga_point pointer)
{
    static const uint32_t half_opaque = 0x80000000, rgb_bits = 0xffffff;
    kvga_rect place = { pointer.x, pointer.y, kv_arrow.w, kv_arrow.h };
    if (cursor->w)
        place = (kvga_rect){
            pointer.x - kv_clamp(cursor->hot_spot.x, 0, LINK_CURSOR_SIZE),
            pointer.y - kv_clamp(cursor->hot_spot.y, 0, LINK_CURSOR_SIZE),
            kv_min(cursor->w, LINK_CURSOR_SIZE),
            kv_min(cursor->h, LINK_CURSOR_SIZE),
        };
    kvga_rect seen = kvga_rect_intersect(place, (kvga_rect){ 0, 0, self->frame.w, self->frame.h });
    for (int y = seen.y; y < seen.y + seen.h; y++) {
        memcpy(self->under[y - seen.y], pixel_at(self, seen.x, y),
               seen.w * link_pixel_size(self->frame.format));
        for (int x = seen.x; x < seen.x + seen.w; x++) {
            uint32_t argb = cursor_color(cursor, x - place.x, y - place.y);
            if (argb >= half_opaque)
                put_pixel(self, pixel_at(self, x, y), argb & rgb_bits);
        }
    }
    self->covered = seen;
    note_change(self);
}

static void erase_cursor(sdl_screen *self)
{
    kvga_rect covered = self->covered;
    for (int y = 0; y < covered.h; y++)
        memcpy(pixel_at(self, covered.x, covered.y + y), self->under[y],
               covered.w * link_pixel_size(self->frame.format));
    if (covered.h)
        note_change(self);
    self->covered = (kvga_rect){ 0 };
}

bool sdl_screen_update(sdl_screen *self, sdl_link *link, const kvga_point *pointer,
                       kvga_error *error)
{
    erase_cursor(self);
    if (!copy_picture(self, link, error))
        return false;
    if (pointer && self->frame.w)
        draw_cursor(self, &link->cursor, *pointer);
    return true;
}

const kvga_frame *sdl_screen_frame(const sdl_screen *self)
{
    enum { W = 320, H = 240 };
    static uint8_t pixels[W * H];
    static kvga_palette palette;
    static const kvga_frame black = { pixels, W, H, .palette = &palette };
    return self->frame.w ? &self->frame : &black;
}

void sdl_screen_finish(sdl_screen *self)
{
    free(self->pixels.items);
}
