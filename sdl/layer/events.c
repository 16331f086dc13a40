/* The host's events become SDL's whenever the program looks for any. */
#include "sdl/layer/layer.h"

enum { WAIT_SLICE_MS = 2, LONGEST_TAP_MS = 40 };

static struct {
    unsigned turn;
    Uint64 ms;
} last_press;

void events_push(SDL_Event *event)
{
    if (sdl.EventState(event->type, SDL_QUERY) == SDL_ENABLE)
        sdl.PushEvent(event);
}

static bool has_press(unsigned from, unsigned to)
{
    for (unsigned i = from; i != to; i++)
        if (shared->events[i % LINK_EVENTS].down)
            return true;
    return false;
}

/* A slow program that reads only what is held would miss a tap that came and went in one frame. */
static bool must_wait(const link_event *event, unsigned read, unsigned written)
{
    return !event->down && event->kind != LINK_MOTION && last_press.turn == pace_turn() &&
           sdl.GetTicks64() - last_press.ms < LONGEST_TAP_MS && !has_press(read, written);
}

static void take_events(void)
{
    static void (*const takers[])(const link_event *) = {
        [LINK_KEY] = keyboard_take, [LINK_MOTION] = mouse_take,  [LINK_BUTTON] = mouse_take,
        [LINK_WHEEL] = mouse_take,  [LINK_PAD] = joysticks_take,
    };
    unsigned written = shared->events_written;
    for (unsigned read = shared->events_read; read != written; read++) {
        link_event event = shared->events[read % LINK_EVENTS];
        if (must_wait(&event, read, written))
            return;
        if (event.down) {
            last_press.turn = pace_turn();
            last_press.ms = sdl.GetTicks64();
        }
        takers[event.kind](&event);
        shared->events_read = read + 1;
    }
}

/* The program's filters run within it, and may call it again, as may its other threads. */
void events_pump(void)
{
    static atomic_flag is_pumping = ATOMIC_FLAG_INIT;
    if (!session_is_open() || atomic_flag_test_and_set(&is_pumping))
        return;
    take_events();
    joysticks_note_controllers();
    atomic_flag_clear(&is_pumping);
    pace_note_poll();
}

static void pump(void)
{
    events_pump();
    sdl.PumpEvents();
}

static int poll_event(SDL_Event *event)
{
    events_pump();
    return sdl.PollEvent(event);
}

/* SDL's own wait polls too, and hears the program's timers and threads. */
static int wait_event_for(SDL_Event *event, int timeout_ms)
{
    if (!session_is_open() || !sdl.WasInit(SDL_INIT_EVENTS))
        return sdl.WaitEventTimeout(event, timeout_ms);
    Uint64 start_ms = sdl.GetTicks64();
    int found = poll_event(event);
    while (!found && (timeout_ms < 0 || sdl.GetTicks64() - start_ms < (Uint64)timeout_ms)) {
        pace_begin_nap();
        events_pump();
        found = sdl.WaitEventTimeout(event, WAIT_SLICE_MS);
        pace_end_nap();
    }
    return found;
}

static int wait_event(SDL_Event *event)
{
    return wait_event_for(event, -1);
}

void events_hook(sdl_functions *hooks)
{
    hooks->PumpEvents = pump;
    hooks->PollEvent = poll_event;
    hooks->WaitEvent = wait_event;
    hooks->WaitEventTimeout = wait_event_for;
}
