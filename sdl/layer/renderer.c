/* The 2D renderer, which is always SDL's software one, whatever the program asks for. */
#include "sdl/layer/layer.h"

enum { LARGEST_TEXTURE = 16384 };

static bool is_synced;

static SDL_Renderer *create(SDL_Window *window, int driver, Uint32 flags)
{
    (void)driver;
    is_synced = sdl.GetHintBoolean(SDL_HINT_RENDER_VSYNC, !!(flags & SDL_RENDERER_PRESENTVSYNC));
    return sdl.CreateRenderer(window, -1, SDL_RENDERER_SOFTWARE);
}

static int create_with_window(int w, int h, Uint32 flags, SDL_Window **window,
                              SDL_Renderer **renderer)
{
    *window = window_create(NULL, SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, w, h, flags);
    *renderer = *window ? create(*window, -1, 0) : NULL;
    return *renderer ? 0 : -1;
}

static void destroy(SDL_Renderer *renderer)
{
    if (renderer) {
        deferred_forget(renderer);
        window_fit(sdl.RenderGetWindow(renderer), 0, 0);
    }
    sdl.DestroyRenderer(renderer);
}

/* SDL gives 0 for "no limit", which some programs take literally. */
static int get_info(SDL_Renderer *renderer, SDL_RendererInfo *info)
{
    if (sdl.GetRendererInfo(renderer, info) < 0)
        return -1;
    info->max_texture_width = info->max_texture_height = LARGEST_TEXTURE;
    info->flags &= ~SDL_RENDERER_PRESENTVSYNC;
    info->flags |= SDL_RENDERER_ACCELERATED | (is_synced ? SDL_RENDERER_PRESENTVSYNC : 0);
    return 0;
}

static int set_vsync(SDL_Renderer *renderer, int vsync)
{
    (void)renderer;
    is_synced = vsync;
    return 0;
}

static int set_logical_size(SDL_Renderer *renderer, int w, int h)
{
    deferred_settle();
    if (renderer && !sdl.GetRenderTarget(renderer))
        window_fit(sdl.RenderGetWindow(renderer), w, h);
    return sdl.RenderSetLogicalSize(renderer, w, h);
}

static void present(SDL_Renderer *renderer)
{
    SDL_Window *window = sdl.RenderGetWindow(renderer);
    update_kind kind = is_synced ? UPDATE_SYNCED : UPDATE_WHOLE;
    if (window && window_is_seen(window) && !deferred_show(renderer, kind))
        window_show_surface(window, kind, NULL, 0);
}

void renderer_hook(sdl_functions *hooks)
{
    hooks->CreateRenderer = create;
    hooks->CreateWindowAndRenderer = create_with_window;
    hooks->DestroyRenderer = destroy;
    hooks->GetRendererInfo = get_info;
    hooks->RenderSetVSync = set_vsync;
    hooks->RenderSetLogicalSize = set_logical_size;
    hooks->RenderPresent = present;
}
