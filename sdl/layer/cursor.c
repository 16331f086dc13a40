/* Cursors, which the offscreen driver lacks. The host draws the one that is set. */
#include <stdlib.h>

#include "sdl/layer/layer.h"

struct SDL_Cursor {
    SDL_Surface *image; /* ARGB, or NULL for the arrow. */
    kvga_point hot_spot;
};

static SDL_Cursor arrow, *current = &arrow;

/* It takes the image over. */
static SDL_Cursor *cursor_of(SDL_Surface *image, int hot_x, int hot_y)
{
    SDL_Cursor *cursor = image ? malloc(sizeof *cursor) : NULL;
    if (cursor)
        *cursor = (SDL_Cursor){ image, { hot_x, hot_y } };
    else
        sdl.FreeSurface(image);
    return cursor;
}

static SDL_Cursor *create_in_color(SDL_Surface *image, int hot_x, int hot_y)
{
    if (!image)
        return NULL;
    return cursor_of(sdl.ConvertSurfaceFormat(image, SDL_PIXELFORMAT_ARGB8888, 0), hot_x, hot_y);
}

static SDL_Cursor *create_from_bits(const Uint8 *data, const Uint8 *mask, int w, int h, int hot_x,
                                    int hot_y)
{
    static const uint32_t black = 0xff000000, white = 0xffffffff;
    w = (w + 7) & ~7;
    SDL_Surface *image = sdl.CreateRGBSurfaceWithFormat(0, w, h, 0, SDL_PIXELFORMAT_ARGB8888);
    for (int i = 0; image && i < w * h; i++) {
        int bit = 0x80 >> i % 8;
        ((uint32_t *)image->pixels)[i] = data[i / 8] & bit ? black : mask[i / 8] & bit ? white : 0;
    }
    return cursor_of(image, hot_x, hot_y);
}

static SDL_Cursor *get_arrow(void)
{
    return &arrow;
}

static SDL_Cursor *create_of_system(SDL_SystemCursor kind)
{
    (void)kind;
    return &arrow;
}

static SDL_Cursor *get(void)
{
    return current;
}

static void set(SDL_Cursor *cursor)
{
    if (!cursor || cursor == current)
        return;
    current = cursor;
    if (!shared || !link_lock(shared))
        return;
    const SDL_Surface *image = cursor->image;
    link_cursor *sent = &shared->cursor;
    sent->w = image ? kv_min(image->w, LINK_CURSOR_SIZE) : 0;
    sent->h = image ? kv_min(image->h, LINK_CURSOR_SIZE) : 0;
    sent->hot_spot = cursor->hot_spot;
    for (ptrdiff_t y = 0; image && y < sent->h; y++)
        memcpy(sent->argb[y], (uint8_t *)image->pixels + y * image->pitch,
               sent->w * sizeof(uint32_t));
    link_unlock(shared);
}

static void destroy(SDL_Cursor *cursor)
{
    if (!cursor || cursor == &arrow)
        return;
    if (cursor == current)
        set(&arrow);
    sdl.FreeSurface(cursor->image);
    free(cursor);
}

static int show(int toggle)
{
    int before = sdl.ShowCursor(toggle);
    if (shared)
        shared->hides_cursor = !sdl.ShowCursor(SDL_QUERY);
    return before;
}

void cursor_hook(sdl_functions *hooks)
{
    hooks->CreateCursor = create_from_bits;
    hooks->CreateColorCursor = create_in_color;
    hooks->CreateSystemCursor = create_of_system;
    hooks->GetDefaultCursor = get_arrow;
    hooks->GetCursor = get;
    hooks->SetCursor = set;
    hooks->FreeCursor = destroy;
    hooks->ShowCursor = show;
}
