/* The display as a program sees it: the usual modes, no GL, and no dialogs. */
#include <stdio.h>
#include <stdlib.h>

#include "sdl/layer/layer.h"

/* From the offscreen driver's desktop down. A window may be of any size. */
static const SDL_Point sizes[] = { { 1024, 768 }, { 800, 600 }, { 640, 480 }, { 640, 400 },
                                   { 512, 384 },  { 400, 300 }, { 320, 240 }, { 320, 200 } };

static bool is_measured;

static SDL_DisplayMode mode_of(int w, int h)
{
    return (SDL_DisplayMode){ SDL_PIXELFORMAT_RGB888, w, h, LINK_TICKS_A_SECOND };
}

static int count_modes(int display)
{
    return sdl.GetNumDisplayModes(display) < 0 ? -1 : (int)KV_COUNT(sizes);
}

static int get_mode(int display, int index, SDL_DisplayMode *mode)
{
    if (index < 0 || index >= count_modes(display))
        return sdl.SetError("no such display mode");
    if (mode)
        *mode = mode_of(sizes[index].x, sizes[index].y);
    return 0;
}

static int get_desktop_mode(int display, SDL_DisplayMode *mode)
{
    is_measured = true;
    return get_mode(display, 0, mode);
}

static int get_bounds(int display, SDL_Rect *bounds)
{
    is_measured = true;
    return sdl.GetDisplayBounds(display, bounds);
}

SDL_Point display_full_screen_size(SDL_Point asked, Uint32 flags)
{
    if (asked.x <= 1 || asked.y <= 1)
        return sizes[0];
    size_t choices = flags == SDL_WINDOW_FULLSCREEN_DESKTOP ? 1 : KV_COUNT(sizes);
    SDL_Point size = asked;
    for (size_t i = 0; i < choices && is_measured; i++)
        if (asked.x <= sizes[i].x && asked.y <= sizes[i].y)
            size = sizes[i];
    return size;
}

static SDL_DisplayMode *get_closest_mode(int display, const SDL_DisplayMode *wanted,
                                         SDL_DisplayMode *closest)
{
    if (!wanted || !closest)
        return sdl.GetClosestDisplayMode(display, wanted, closest);
    *closest = mode_of(wanted->w ? wanted->w : sizes[0].x, wanted->h ? wanted->h : sizes[0].y);
    return closest;
}

static int get_window_mode(SDL_Window *window, SDL_DisplayMode *mode)
{
    if (!window || !mode)
        return sdl.GetWindowDisplayMode(window, mode);
    *mode = mode_of(0, 0);
    sdl.GetWindowSize(window, &mode->w, &mode->h);
    return 0;
}

/* Many a program can do without, so the host speaks up only if no picture follows. */
static int refuse_gl(const char *path)
{
    (void)path;
    if (shared)
        shared->lacks_gl = true;
    return sdl.SetError("kmsvga run has no OpenGL or Vulkan");
}

static SDL_GLContext create_context(SDL_Window *window)
{
    (void)window;
    refuse_gl(NULL);
    return NULL;
}

/* It has taken no notice of the refusal, and would run on with a black screen. */
static void swap_window(SDL_Window *window)
{
    (void)window;
    refuse_gl(NULL);
    exit(EXIT_FAILURE);
}

static int show_simple_message(Uint32 flags, const char *title, const char *text,
                               SDL_Window *window)
{
    (void)flags;
    (void)window;
    fprintf(stderr, "%s: %s\n", title ? title : "", text ? text : "");
    return 0;
}

/* As if it had been closed with no button pressed. */
static int show_message(const SDL_MessageBoxData *box, int *button)
{
    if (button)
        *button = -1;
    return box ? show_simple_message(0, box->title, box->message, NULL) : -1;
}

void display_hook(sdl_functions *hooks)
{
    hooks->GetNumDisplayModes = count_modes;
    hooks->GetDisplayMode = get_mode;
    hooks->GetDesktopDisplayMode = get_desktop_mode;
    hooks->GetCurrentDisplayMode = get_desktop_mode;
    hooks->GetDisplayBounds = get_bounds;
    hooks->GetClosestDisplayMode = get_closest_mode;
    hooks->GetWindowDisplayMode = get_window_mode;
    hooks->GL_LoadLibrary = refuse_gl;
    hooks->Vulkan_LoadLibrary = refuse_gl;
    hooks->GL_CreateContext = create_context;
    hooks->GL_SwapWindow = swap_window;
    hooks->ShowSimpleMessageBox = show_simple_message;
    hooks->ShowMessageBox = show_message;
}
