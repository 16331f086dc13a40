/* Keys, their state and their text. */
#include "sdl/layer/layer.h"

static SDL_Keymod modifiers_after(const link_event *key)
{
    static const struct {
        int scancode;
        SDL_Keymod bit;
        bool locks;
    } modifiers[] = {
        { SDL_SCANCODE_LSHIFT, KMOD_LSHIFT },       { SDL_SCANCODE_RSHIFT, KMOD_RSHIFT },
        { SDL_SCANCODE_LCTRL, KMOD_LCTRL },         { SDL_SCANCODE_RCTRL, KMOD_RCTRL },
        { SDL_SCANCODE_LALT, KMOD_LALT },           { SDL_SCANCODE_RALT, KMOD_RALT },
        { SDL_SCANCODE_LGUI, KMOD_LGUI },           { SDL_SCANCODE_RGUI, KMOD_RGUI },
        { SDL_SCANCODE_CAPSLOCK, KMOD_CAPS, true }, { SDL_SCANCODE_NUMLOCKCLEAR, KMOD_NUM, true },
    };
    unsigned held = sdl.GetModState();
    for (size_t i = 0; i < KV_COUNT(modifiers) && !key->repeats; i++) {
        if (modifiers[i].scancode != key->code)
            continue;
        if (!modifiers[i].locks)
            held = key->down ? held | modifiers[i].bit : held & ~modifiers[i].bit;
        else if (key->down)
            held ^= modifiers[i].bit;
    }
    return (SDL_Keymod)held;
}

static void press(const link_event *key)
{
    Uint8 state = key->down ? SDL_PRESSED : SDL_RELEASED;
    /* SDL has no call that sets it, but this is its own array, which programs keep pointers to. */
    Uint8 *states = (Uint8 *)sdl.GetKeyboardState(NULL);
    states[key->code] = state;
    SDL_Keymod modifiers = modifiers_after(key);
    sdl.SetModState(modifiers);
    events_push(
        &(SDL_Event){ .key = {
                          .type = key->down ? SDL_KEYDOWN : SDL_KEYUP,
                          .windowID = window_id(),
                          .state = state,
                          .repeat = key->repeats,
                          .keysym = { key->code, sdl.GetKeyFromScancode(key->code), modifiers },
                      } });
}

static void type(uint32_t character)
{
    static const uint8_t leads[] = { 0x00, 0xc0, 0xe0, 0xf0 };
    SDL_Event event = { 0 };
    event.type = SDL_TEXTINPUT;
    event.text.windowID = window_id();
    int more = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    for (int i = more; i > 0; i--, character >>= 6)
        event.text.text[i] = (char)(0x80 | (character & 0x3f));
    event.text.text[0] = (char)(leads[more] | character);
    events_push(&event);
}

void keyboard_take(const link_event *event)
{
    if (event->code)
        press(event);
    if (event->character)
        type(event->character);
}
