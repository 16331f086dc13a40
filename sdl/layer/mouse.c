/* The mouse. SDL has no calls that feed its own state, so the layer keeps that. */
#include <stdlib.h>

#include "sdl/layer/layer.h"

static kvga_point position, travel;
static Uint32 buttons;

static SDL_bool is_relative(void)
{
    return shared && shared->is_relative;
}

static void move(kvga_point to, kvga_point step)
{
    int w = INT16_MAX, h = INT16_MAX;
    if (window_in_front())
        sdl.GetWindowSize(window_in_front(), &w, &h);
    position = (kvga_point){ kv_clamp(to.x, 0, w - 1), kv_clamp(to.y, 0, h - 1) };
    if (!step.x && !step.y)
        return;
    travel.x = kv_clamp((int64_t)travel.x + step.x, INT16_MIN, INT16_MAX);
    travel.y = kv_clamp((int64_t)travel.y + step.y, INT16_MIN, INT16_MAX);
    events_push(&(SDL_Event){ .motion = { SDL_MOUSEMOTION, .windowID = window_id(),
                                          .state = buttons, .x = position.x, .y = position.y,
                                          .xrel = step.x, .yrel = step.y } });
}

static void move_to(kvga_point to)
{
    move(to, (kvga_point){ to.x - position.x, to.y - position.y });
}

static void take_motion(const link_event *event)
{
    kvga_point step = event->counts;
    if (is_relative())
        move((kvga_point){ position.x + step.x, position.y + step.y }, step);
    else
        move_to(picture_to_window(event->pointer, event->w, event->h));
}

static Uint8 count_clicks(const link_event *event)
{
    enum { DOUBLE_CLICK_MS = 500, NEAR = 4 };
    static struct {
        int button;
        Uint64 ms;
        kvga_point place;
        Uint8 count;
    } last;
    if (event->down) {
        Uint64 now_ms = sdl.GetTicks64();
        bool is_again = event->code == last.button && now_ms - last.ms <= DOUBLE_CLICK_MS &&
                        abs(position.x - last.place.x) + abs(position.y - last.place.y) <= NEAR;
        last = (__typeof__(last)){ event->code, now_ms, position, is_again ? last.count + 1 : 1 };
    }
    return last.count;
}

static void take_button(const link_event *event)
{
    buttons = event->down ? buttons | SDL_BUTTON(event->code) : buttons & ~SDL_BUTTON(event->code);
    events_push(&(SDL_Event){ .button = { event->down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                                          .windowID = window_id(), .button = event->code,
                                          .state = event->down, .clicks = count_clicks(event),
                                          .x = position.x, .y = position.y } });
}

static void take_wheel(int notches)
{
    events_push(&(SDL_Event){ .wheel = { SDL_MOUSEWHEEL, .windowID = window_id(), .y = notches,
                                         .preciseY = (float)notches, .mouseX = position.x,
                                         .mouseY = position.y } });
}

void mouse_take(const link_event *event)
{
    if (event->kind == LINK_MOTION)
        take_motion(event);
    else if (event->kind == LINK_BUTTON)
        take_button(event);
    else
        take_wheel(event->code);
}

static Uint32 tell(kvga_point point, int *x, int *y)
{
    if (x)
        *x = point.x;
    if (y)
        *y = point.y;
    return buttons;
}

static Uint32 get_state(int *x, int *y)
{
    return tell(position, x, y);
}

static Uint32 get_relative_state(int *x, int *y)
{
    kvga_point since = travel;
    travel = (kvga_point){ 0 };
    return tell(since, x, y);
}

static void place_pointer(void)
{
    kvga_point place = picture_from_window(position);
    if (!shared || !link_lock(shared))
        return;
    shared->warps = true;
    shared->warp = place;
    link_unlock(shared);
}

static int warp_anywhere(int x, int y)
{
    kvga_point to = { kv_clamp(x, 0, INT16_MAX), kv_clamp(y, 0, INT16_MAX) };
    if (is_relative())
        move(to, (kvga_point){ 0 });
    else
        move_to(to);
    place_pointer();
    return 0;
}

static void warp(SDL_Window *window, int x, int y)
{
    (void)window;
    warp_anywhere(x, y);
}

static int set_relative(SDL_bool on)
{
    if (!shared)
        return sdl.SetRelativeMouseMode(on);
    if (is_relative() && !on)
        place_pointer();
    shared->is_relative = on;
    return 0;
}

static int capture(SDL_bool on)
{
    (void)on;
    return 0;
}

void mouse_hook(sdl_functions *hooks)
{
    hooks->GetMouseState = get_state;
    hooks->GetGlobalMouseState = get_state;
    hooks->GetRelativeMouseState = get_relative_state;
    hooks->WarpMouseInWindow = warp;
    hooks->WarpMouseGlobal = warp_anywhere;
    hooks->SetRelativeMouseMode = set_relative;
    hooks->GetRelativeMouseMode = is_relative;
    hooks->CaptureMouse = capture;
}
