/* A desktop window. The same scaler draws it as draws a console, so the two look alike. */
#include <linux/input-event-codes.h>
#include <stdlib.h>
#include <string.h>

#include "backends/backend.h"
#include "backends/window/keys.h"
#include "backends/window/sdl.h"
#include "base/utf8.h"

/* A window starts as large a multiple of this, cut to the game's shape, as leaves room round it. */
enum { UNIT_W = 320, UNIT_H = 240, DESKTOP_PERCENT = 90 };

typedef struct window {
    kv_display display;
    kv_sdl sdl;
    kv_window_events events;
    kvga_layout layout;
    bool captures_mouse;
    bool lent;
    SDL_Window *handle;

    kvga_buffer buffer; /* SDL's surface, as it was when the scaler was made. */
    kvga_scaler *scaler;
} window;

static void emit(const window *self, uint16_t type, uint16_t code, int32_t value)
{
    if (self->events.event && (type != EV_KEY || code))
        self->events.event(self->events.user, type, code, value);
}

static void toggle_full_screen(const window *self)
{
    bool full = self->sdl.GetWindowFlags(self->handle) & SDL_WINDOW_FULLSCREEN;
    self->sdl.SetWindowFullscreen(self->handle, full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

static void on_key(const window *self, const SDL_KeyboardEvent *key)
{
    enum { RELEASED, PRESSED, REPEATED };
    int value = key->state == SDL_RELEASED ? RELEASED : key->repeat ? REPEATED : PRESSED;
    bool alt_enter = key->keysym.scancode == SDL_SCANCODE_RETURN && (key->keysym.mod & KMOD_ALT);
    if (alt_enter && value == PRESSED)
        toggle_full_screen(self);
    if (!alt_enter || value == RELEASED)
        emit(self, EV_KEY, kv_key_of_scancode(key->keysym.scancode), value);
}

static void on_text(const window *self, const char *text)
{
    while (*text && self->events.character)
        self->events.character(self->events.user, kv_utf8_next(&text));
}

static void on_motion(const window *self, const SDL_MouseMotionEvent *motion)
{
    emit(self, EV_REL, REL_X, motion->xrel);
    emit(self, EV_REL, REL_Y, motion->yrel);
    if (!self->scaler || self->captures_mouse)
        return;

    kvga_point pixel =
        kv_view_locate(&self->display.status.view, (kvga_point){ motion->x, motion->y });
    emit(self, EV_ABS, ABS_X, pixel.x);
    emit(self, EV_ABS, ABS_Y, pixel.y);
}

static void drop_scaler(window *self)
{
    kvga_scaler_destroy(self->scaler);
    self->scaler = NULL;
}

static void on_window_event(window *self, const SDL_WindowEvent *event)
{
    switch (event->event) {
    case SDL_WINDOWEVENT_FOCUS_GAINED:
    case SDL_WINDOWEVENT_FOCUS_LOST:
        self->display.status.focused = event->event == SDL_WINDOWEVENT_FOCUS_GAINED || self->lent;
        break;
    case SDL_WINDOWEVENT_EXPOSED:
    case SDL_WINDOWEVENT_SIZE_CHANGED:
        self->display.status.wipes++;
        drop_scaler(self);
        break;
    default:
        break;
    }
}

static void on_event(window *self, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_QUIT:
        self->display.status.close_requested = true;
        break;
    case SDL_WINDOWEVENT:
        on_window_event(self, &event->window);
        break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        on_key(self, &event->key);
        break;
    case SDL_TEXTINPUT:
        on_text(self, event->text.text);
        break;
    case SDL_MOUSEMOTION:
        on_motion(self, &event->motion);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        emit(self, EV_KEY, kv_key_of_mouse_button(event->button.button), event->button.state);
        break;
    case SDL_MOUSEWHEEL:
        emit(self, EV_REL, REL_WHEEL, event->wheel.y);
        break;
    default:
        break;
    }
}

/* It stops at a change of focus, which the app must pass on before the keys that follow it. */
static bool window_dispatch(kv_display *display, kvga_error *error)
{
    (void)error;
    window *self = (window *)display;
    bool focused = display->status.focused;
    SDL_Event event;
    while (display->status.focused == focused && self->sdl.PollEvent(&event))
        on_event(self, &event);
    return true;
}

static bool fail_in_sdl(const window *self, const char *action, kvga_error *error)
{
    return kv_fail(error, KVGA_ERROR_IO, "cannot %s: %s", action, self->sdl.GetError());
}

static bool follow_surface(window *self, const SDL_Surface *surface, kvga_error *error)
{
    if (self->scaler && surface->pixels == self->buffer.pixels && surface->w == self->buffer.w &&
        surface->h == self->buffer.h)
        return true;
    uint32_t format = surface->format->format;
    if (format != SDL_PIXELFORMAT_RGB888 && format != SDL_PIXELFORMAT_RGB565)
        return kv_fail(error, KVGA_ERROR_UNSUPPORTED,
                       "the desktop's pixels are neither 16-bit nor 24-bit RGB; set "
                       "SDL_FRAMEBUFFER_ACCELERATION=opengl");
    drop_scaler(self);
    self->buffer = (kvga_buffer){
        .pixels = surface->pixels,
        .w = surface->w,
        .h = surface->h,
        .stride = surface->pitch,
        .format = format == SDL_PIXELFORMAT_RGB565 ? KVGA_BUFFER_RGB565 : KVGA_BUFFER_XRGB8888,
    };
    self->scaler = kvga_scaler_create(&self->buffer, &self->layout, error);
    return self->scaler;
}

static bool window_present(kv_display *display, const kvga_frame *frame, kvga_error *error)
{
    window *self = (window *)display;
    if (self->lent)
        return true;
    SDL_Surface *surface = self->sdl.GetWindowSurface(self->handle);
    if (!surface)
        return fail_in_sdl(self, "draw in the window", error);
    kvga_rect damage;
    if (!follow_surface(self, surface, error) ||
        !kvga_scaler_draw(self->scaler, frame, &damage, error))
        return false;
    display->status.view = kv_view_of(&self->layout, frame, surface->w, surface->h);
    display->status.w = surface->w;
    display->status.h = surface->h;
    /* This fails while the window is being resized, and an event then has it drawn again. */
    if (damage.h > 0)
        self->sdl.UpdateWindowSurfaceRects(
            self->handle, &(SDL_Rect){ damage.x, damage.y, damage.w, damage.h }, 1);
    display->status.flips++;
    return true;
}

static void window_set_layout(kv_display *display, const kvga_layout *layout)
{
    window *self = (window *)display;
    self->layout = *layout;
    drop_scaler(self);
}

static void window_capture_mouse(kv_display *display, bool captured)
{
    window *self = (window *)display;
    self->captures_mouse = captured;
    self->sdl.SetRelativeMouseMode(captured ? SDL_TRUE : SDL_FALSE);
}

static void window_set_title(kv_display *display, const char *title)
{
    window *self = (window *)display;
    self->sdl.SetWindowTitle(self->handle, title);
}

/* The game has a window of its own. The launcher still follows the pads, as it would on a VT. */
static void window_lend(kv_display *display, bool lent)
{
    window *self = (window *)display;
    self->lent = lent;
    display->status.focused = true;
    (lent ? self->sdl.HideWindow : self->sdl.ShowWindow)(self->handle);
}

static void window_close(kv_display *display)
{
    window *self = (window *)display;
    drop_scaler(self);
    if (self->handle)
        self->sdl.DestroyWindow(self->handle);
    self->sdl.QuitSubSystem(SDL_INIT_VIDEO);
    free(self);
}

static kv_mode_request first_size(const window *self, kvga_fixed aspect)
{
    const kvga_frame shape = { .w = UNIT_W, .h = UNIT_H, .aspect = aspect };
    kvga_rect unit = kvga_layout_place(&(kvga_layout){ 0 }, &shape, UNIT_W, UNIT_H);
    SDL_Rect desktop = { 0 };
    self->sdl.GetDisplayUsableBounds(0, &desktop);
    int units = kv_min(desktop.w * DESKTOP_PERCENT / 100 / unit.w,
                       desktop.h * DESKTOP_PERCENT / 100 / unit.h);
    return (kv_mode_request){ kv_max(units, 1) * unit.w, kv_max(units, 1) * unit.h };
}

static bool create_window(window *self, const kv_display_desc *desc, kvga_error *error)
{
    const kv_sdl *sdl = &self->sdl;
    sdl->SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    /* Left to itself, SDL would settle for a window that nobody can see. */
    sdl->SetHint("SDL_VIDEODRIVER", "x11,wayland");
    if (sdl->InitSubSystem(SDL_INIT_VIDEO) != 0)
        return kv_fail(error, KVGA_ERROR_NOT_FOUND, "cannot reach a desktop: %s", sdl->GetError());

    kv_mode_request size = desc->settings->mode;
    if (!size.w)
        size = first_size(self, desc->aspect);
    uint32_t flags =
        SDL_WINDOW_RESIZABLE | (desc->settings->full_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    self->handle = sdl->CreateWindow(desc->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                     size.w, size.h, flags);
    if (!self->handle)
        return fail_in_sdl(self, "open a window", error);
    sdl->ShowCursor(SDL_DISABLE);
    window_capture_mouse(&self->display, desc->captures_mouse);
    return true;
}

kv_display *kv_window_open(const kv_display_desc *desc, kvga_error *error)
{
    static const kv_display_ops ops = {
        .dispatch = window_dispatch,
        .present = window_present,
        .set_layout = window_set_layout,
        .capture_mouse = window_capture_mouse,
        .set_title = window_set_title,
        .lend = window_lend,
        .close = window_close,
    };
    kv_sdl sdl;
    window *self = kv_sdl_load(&sdl, error) ? kv_allocate(1, sizeof *self, error) : NULL;
    if (!self)
        return NULL;
    *self = (window){
        .display = { &ops, { .backend = KV_BACKEND_WINDOW, .focused = true }, .fd = -1 },
        .sdl = sdl,
        .events = desc->window_events,
        .layout = desc->settings->layout,
    };
    if (!create_window(self, desc, error)) {
        window_close(&self->display);
        return NULL;
    }
    return &self->display;
}
