/* Windows. One is in front: it is shown, and has the input. It is never really full screen, since
 * it is the host that fills the screen. */
#include <stdlib.h>

#include "sdl/layer/layer.h"

enum {
    FULL_SCREEN = SDL_WINDOW_FULLSCREEN_DESKTOP, /* Both bits. */
    FOCUS = SDL_WINDOW_INPUT_FOCUS | SDL_WINDOW_MOUSE_FOCUS,
};

static struct {
    SDL_Window *window;
    Uint32 full_screen; /* As the program believes. */
    SDL_Point asked, logical;
    bool surface_is_out;
    int refits;       /* Since the last frame. */
    int restless;     /* How many frames have had more than one logical size. */
    bool keeps_asked; /* Fitting it does not suit this program. */
} front;

static void announce(SDL_WindowEventID what)
{
    events_push(
        &(SDL_Event){ .window = { SDL_WINDOWEVENT, .windowID = window_id(), .event = what } });
}

static void bring_to_front(SDL_Window *window)
{
    if (!window || window == front.window)
        return;
    deferred_settle();
    front = (__typeof__(front)){ window };
    sdl.GetWindowSize(window, &front.asked.x, &front.asked.y);
    gamma_reset();
    announce(SDL_WINDOWEVENT_FOCUS_GAINED);
    announce(SDL_WINDOWEVENT_ENTER);
    announce(SDL_WINDOWEVENT_EXPOSED);
}

void window_forget(void)
{
    deferred_forget(NULL);
    front = (__typeof__(front)){ 0 };
}

SDL_Window *window_in_front(void)
{
    return front.window;
}

Uint32 window_id(void)
{
    return front.window ? sdl.GetWindowID(front.window) : 0;
}

bool window_is_seen(SDL_Window *window)
{
    if (!front.window)
        bring_to_front(window);
    if (window != front.window)
        return false;
    front.restless += front.refits > 1;
    front.refits = 0;
    return true;
}

bool window_surface_is_out(void)
{
    return front.surface_is_out;
}

/* As the program expects it, before any fitting. */
static SDL_Point outer_size(void)
{
    if (!front.full_screen)
        return front.asked;
    return display_full_screen_size(front.asked, front.full_screen);
}

static void resize(void)
{
    SDL_Point size = front.logical, outer = outer_size();
    bool is_smaller = (int64_t)size.x * size.y <= (int64_t)outer.x * outer.y;
    if (size.x <= 0 || size.y <= 0 || !is_smaller || front.keeps_asked || front.surface_is_out)
        size = outer;
    deferred_settle();
    sdl.SetWindowSize(front.window, size.x, size.y);
}

static int set_full_screen(SDL_Window *window, Uint32 flags)
{
    if (!window || window != front.window)
        return 0;
    front.full_screen = flags & FULL_SCREEN;
    resize();
    return 0;
}

/* Many a program asks for OpenGL here, and then uses only the renderer. */
SDL_Window *window_create(const char *title, int x, int y, int w, int h, Uint32 flags)
{
    if (!session_need(SDL_INIT_VIDEO))
        return NULL;
    if (flags & SDL_WINDOW_VULKAN)
        shared->lacks_gl = true;
    SDL_Window *window =
        sdl.CreateWindow(title, x, y, w, h, flags & ~(FULL_SCREEN | SDL_WINDOW_OPENGL));
    if (window && (!front.window || !(flags & SDL_WINDOW_HIDDEN))) {
        bring_to_front(window);
        set_full_screen(window, flags);
    }
    return window;
}

static void destroy(SDL_Window *window)
{
    if (window == front.window)
        window_forget();
    sdl.DestroyWindow(window);
}

static void show(SDL_Window *window)
{
    sdl.ShowWindow(window);
    bring_to_front(window);
}

static void set_size(SDL_Window *window, int w, int h)
{
    if (!window || window != front.window || w <= 0 || h <= 0) {
        sdl.SetWindowSize(window, w, h);
        return;
    }
    front.asked = (SDL_Point){ w, h };
    resize();
}

/* A program that takes a share of its window as its logical size would shrink without end. */
static bool shrinks_in_step(int logical_w)
{
    int outer_w = outer_size().x;
    if (front.logical.x <= 0 || logical_w <= 0 || front.logical.x >= outer_w)
        return false;
    return llabs((int64_t)front.logical.x * front.logical.x / outer_w - logical_w) <= 1;
}

void window_fit(SDL_Window *window, int logical_w, int logical_h)
{
    if (window != front.window || (logical_w == front.logical.x && logical_h == front.logical.y))
        return;
    /* A change of size wipes the window, which is no good to one that switches as it draws. */
    front.refits++;
    front.keeps_asked |= front.restless > 1 || shrinks_in_step(logical_w);
    front.logical = (SDL_Point){ logical_w, logical_h };
    resize();
}

static int set_mode(SDL_Window *window, const SDL_DisplayMode *mode)
{
    if (mode && window == front.window && front.full_screen == SDL_WINDOW_FULLSCREEN)
        set_size(window, mode->w, mode->h);
    return 0;
}

static Uint32 get_flags(SDL_Window *window)
{
    Uint32 flags = sdl.GetWindowFlags(window);
    return window && window == front.window ? flags | FOCUS | front.full_screen : flags;
}

static SDL_Surface *get_surface(SDL_Window *window)
{
    deferred_settle();
    front.surface_is_out |= window == front.window;
    return sdl.GetWindowSurface(window);
}

void window_show_surface(SDL_Window *window, update_kind kind, const SDL_Rect *rects, int count)
{
    deferred_settle();
    const SDL_Surface *surface = sdl.GetWindowSurface(window);
    if (!surface)
        return;
    picture source = picture_of(surface, (SDL_Rect){ 0, 0, surface->w, surface->h });
    picture_show(&source, kind, rects, count);
}

static int update_rects(SDL_Window *window, const SDL_Rect *rects, int count)
{
    if (sdl.UpdateWindowSurfaceRects(window, rects, count) < 0)
        return -1;
    int w, h;
    sdl.GetWindowSize(window, &w, &h);
    bool is_whole = count == 1 && rects && rects->w >= w && rects->h >= h;
    if (rects && window_is_seen(window))
        window_show_surface(window, is_whole ? UPDATE_WHOLE : UPDATE_PART, rects, count);
    return 0;
}

static int update(SDL_Window *window)
{
    SDL_Rect all = { 0 };
    sdl.GetWindowSize(window, &all.w, &all.h);
    return update_rects(window, &all, 1);
}

void window_hook(sdl_functions *hooks)
{
    hooks->CreateWindow = window_create;
    hooks->DestroyWindow = destroy;
    hooks->ShowWindow = show;
    hooks->SetWindowSize = set_size;
    hooks->SetWindowFullscreen = set_full_screen;
    hooks->SetWindowDisplayMode = set_mode;
    hooks->GetWindowFlags = get_flags;
    hooks->GetKeyboardFocus = window_in_front;
    hooks->GetMouseFocus = window_in_front;
    hooks->GetWindowSurface = get_surface;
    hooks->UpdateWindowSurface = update;
    hooks->UpdateWindowSurfaceRects = update_rects;
}
