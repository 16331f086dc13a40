/* Handing pictures to the host.
 *
 * SDL 2 shows only true colour, so an 8-bit screen is always blitted to it first, by the program
 * or by sdl12-compat. Such blits are mirrored here. Where the picture proves to be the mirror
 * through its palette, pixel for pixel, the mirror is sent instead. */
#include <stdlib.h>

#include "sdl/layer/layer.h"

enum { RGB_BITS = 0xffffff, SMALLEST_SCREEN = 16 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static _Atomic(const void *) locked_pixels;
static SDL_Surface *converted;
static picture last;

static struct {
    SDL_Surface *indices;
    kvga_palette palette;
    bool may_match;
} mirror;

bool picture_have_surface(SDL_Surface **surface, int w, int h, Uint32 format)
{
    if (*surface && (*surface)->w == w && (*surface)->h == h)
        return true;
    sdl.FreeSurface(*surface);
    *surface = sdl.CreateRGBSurfaceWithFormat(0, w, h, 0, format);
    return *surface;
}

picture picture_of(const SDL_Surface *surface, SDL_Rect area)
{
    return (picture){ surface->pixels,         surface->w, surface->h, surface->pitch,
                      surface->format->format, area };
}

static const uint8_t *row_of(const picture *source, int y)
{
    return (const uint8_t *)source->pixels + (ptrdiff_t)y * source->pitch;
}

static bool is_screen_blit(const SDL_Surface *from, const SDL_Surface *to)
{
    return from->format->format == SDL_PIXELFORMAT_INDEX8 && from->pixels &&
           from->format->palette && to->format->BytesPerPixel == 4 &&
           kv_min(from->w, from->h) >= SMALLEST_SCREEN &&
           ((from->w == to->w && from->h == to->h) || to->pixels == locked_pixels);
}

static void mirror_blit(const SDL_Surface *from, const SDL_Rect *part, const SDL_Surface *to)
{
    SDL_Rect all = { 0, 0, from->w, from->h }, rect;
    if (!is_screen_blit(from, to) || !sdl.IntersectRect(part ? part : &all, &all, &rect))
        return;
    pthread_mutex_lock(&lock);
    mirror.may_match =
        picture_have_surface(&mirror.indices, from->w, from->h, SDL_PIXELFORMAT_INDEX8);
    for (ptrdiff_t y = rect.y; mirror.may_match && y < rect.y + rect.h; y++)
        memcpy((uint8_t *)mirror.indices->pixels + y * mirror.indices->pitch + rect.x,
               (const uint8_t *)from->pixels + y * from->pitch + rect.x, rect.w);
    const SDL_Palette *palette = from->format->palette;
    for (int i = 0; i < kv_min(palette->ncolors, KV_COUNT(mirror.palette.colors)); i++) {
        SDL_Color color = palette->colors[i];
        mirror.palette.colors[i] = (kvga_rgb)color.r << 16 | color.g << 8 | color.b;
    }
    pthread_mutex_unlock(&lock);
}

static int upper_blit(SDL_Surface *from, const SDL_Rect *part, SDL_Surface *to, SDL_Rect *place)
{
    int result = sdl.UpperBlit(from, part, to, place);
    if (result == 0)
        mirror_blit(from, part, to);
    return result;
}

static int lower_blit(SDL_Surface *from, SDL_Rect *part, SDL_Surface *to, SDL_Rect *place)
{
    int result = sdl.LowerBlit(from, part, to, place);
    if (result == 0)
        mirror_blit(from, part, to);
    return result;
}

void picture_hook(sdl_functions *hooks)
{
    hooks->UpperBlit = upper_blit;
    hooks->LowerBlit = lower_blit;
}

void picture_note_lock(const void *pixels)
{
    locked_pixels = pixels;
}

static bool matches_mirror(const picture *source)
{
    if (!mirror.may_match || mirror.indices->w != source->w || mirror.indices->h != source->h)
        return false;
    picture indexed = picture_of(mirror.indices, source->area);
    uint32_t difference = 0;
    for (int y = 0; y < source->h && mirror.may_match; y++) {
        const uint32_t *colors = (const uint32_t *)row_of(source, y);
        const uint8_t *indices = row_of(&indexed, y);
        for (int x = 0; x < source->w; x++)
            difference |= colors[x] ^ mirror.palette.colors[indices[x]];
        mirror.may_match = !(difference & RGB_BITS);
    }
    return mirror.may_match;
}

/* Makes it a picture that the host knows. */
static bool adapt(picture *source, kvga_pixel_format *format)
{
    if (source->format == SDL_PIXELFORMAT_RGB565 || source->format == SDL_PIXELFORMAT_RGB555) {
        *format =
            source->format == SDL_PIXELFORMAT_RGB565 ? KVGA_PIXEL_RGB565 : KVGA_PIXEL_XRGB1555;
        return true;
    }
    if (source->format != SDL_PIXELFORMAT_RGB888 && source->format != SDL_PIXELFORMAT_ARGB8888) {
        if (!picture_have_surface(&converted, source->w, source->h, SDL_PIXELFORMAT_RGB888) ||
            sdl.ConvertPixels(source->w, source->h, source->format, source->pixels, source->pitch,
                              SDL_PIXELFORMAT_RGB888, converted->pixels, converted->pitch) < 0)
            return false;
        *source = picture_of(converted, source->area);
    }
    *format = matches_mirror(source) ? KVGA_PIXEL_INDEXED : KVGA_PIXEL_XRGB8888;
    if (*format == KVGA_PIXEL_INDEXED)
        *source = picture_of(mirror.indices, source->area);
    return true;
}

/* The PC's own modes filled a 4:3 monitor, though their pixels were not square. */
static kvga_fixed aspect_of(const picture *source)
{
    static const SDL_Point pc_modes[] = { { 320, 200 }, { 320, 400 }, { 640, 200 },
                                          { 640, 350 }, { 640, 400 }, { 720, 400 } };
    kvga_fixed own = (kvga_fixed)((int64_t)source->w * KVGA_FIXED_ONE / source->h);
    kvga_fixed shown = (kvga_fixed)((int64_t)source->area.w * KVGA_FIXED_ONE / source->area.h);
    if (abs(shown - own) > own / 100)
        return shown;
    for (size_t i = 0; i < KV_COUNT(pc_modes); i++)
        if (source->w == pc_modes[i].x && source->h == pc_modes[i].y)
            return 0;
    return own;
}

/* Returns how many rows were new. */
static int copy_rect(const picture *source, SDL_Rect rect)
{
    link_picture *sent = &shared->picture;
    size_t pixel_size = link_pixel_size(sent->format), size = rect.w * pixel_size;
    int changed = 0;
    for (int y = rect.y; y < rect.y + rect.h; y++) {
        const uint8_t *from = row_of(source, y) + rect.x * pixel_size;
        uint8_t *to = shared->pixels + ((size_t)y * sent->w + rect.x) * pixel_size;
        if (memcmp(to, from, size) == 0)
            continue;
        memcpy(to, from, size);
        sent->top = kv_min(sent->top, y);
        sent->bottom = kv_max(sent->bottom, y + 1);
        changed++;
    }
    return changed;
}

/* Returns whether much of it is new. */
static bool send_picture(const picture *source, kvga_pixel_format format, const SDL_Rect *rects,
                         int count)
{
    link_picture *sent = &shared->picture;
    SDL_Rect all = { 0, 0, kv_min(source->w, KVGA_FRAME_MAX_SIZE),
                     kv_min(source->h, KVGA_FRAME_MAX_SIZE) };
    bool is_new_mode = sent->w != all.w || sent->h != all.h || sent->format != format;
    if (is_new_mode)
        *sent = (link_picture){ all.w, all.h, format, .bottom = all.h };
    if (is_new_mode || !rects) {
        rects = &all;
        count = 1;
    }
    sent->aspect = aspect_of(source);
    if (format == KVGA_PIXEL_INDEXED)
        sent->palette = mirror.palette;
    int changed = 0;
    for (int i = 0; i < count; i++) {
        SDL_Rect rect;
        if (sdl.IntersectRect(&rects[i], &all, &rect))
            changed += copy_rect(source, rect);
    }
    shared->updates++;
    shared->lacks_gl = false;
    return is_new_mode || changed > all.h / 2;
}

void picture_show(const picture *source, update_kind kind, const SDL_Rect *rects, int count)
{
    if (!session_is_open())
        return;
    pace_before_update(kind);
    pthread_mutex_lock(&lock);
    last = *source;
    kvga_pixel_format format;
    bool changed_much = false;
    if (adapt(&last, &format) && link_lock(shared)) {
        changed_much = send_picture(&last, format, rects, count);
        link_unlock(shared);
    }
    pthread_mutex_unlock(&lock);
    pace_after_update(kind, changed_much);
}

static int scaled(int value, int to, int from)
{
    return kv_clamp((int64_t)value * to / from, INT16_MIN, INT16_MAX);
}

kvga_point picture_to_window(kvga_point point, int w, int h)
{
    pthread_mutex_lock(&lock);
    SDL_Rect area = last.area;
    pthread_mutex_unlock(&lock);
    if (!area.w || !w || !h)
        return point;
    /* By the pixel's centre, which stays within it when the program scales it back. */
    return (kvga_point){ area.x + scaled(2 * point.x + 1, area.w, 2 * w),
                         area.y + scaled(2 * point.y + 1, area.h, 2 * h) };
}

kvga_point picture_from_window(kvga_point point)
{
    pthread_mutex_lock(&lock);
    picture shown = last;
    pthread_mutex_unlock(&lock);
    if (!shown.area.w)
        return point;
    return (kvga_point){ scaled(point.x - shown.area.x, shown.w, shown.area.w),
                         scaled(point.y - shown.area.y, shown.h, shown.area.h) };
}
