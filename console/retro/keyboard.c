#include "console/retro/keyboard.h"

#include "base/core.h"

/* An emulated machine looks at its keys once a frame, and may want to see one twice. */
enum { SETTLE_FRAMES = 3 };

/* Both name a key for what its place has on a US keyboard. */
#define KEY(ours, theirs) [KVGA_KEYCODE_##ours] = RETROK_##theirs
#define SAME(name) [KVGA_KEYCODE_##name] = RETROK_##name
/* clang-format off */
static const uint16_t codes[] = {
    KEY(A, a), KEY(B, b), KEY(C, c), KEY(D, d), KEY(E, e), KEY(F, f), KEY(G, g), KEY(H, h),
    KEY(I, i), KEY(J, j), KEY(K, k), KEY(L, l), KEY(M, m), KEY(N, n), KEY(O, o), KEY(P, p),
    KEY(Q, q), KEY(R, r), KEY(S, s), KEY(T, t), KEY(U, u), KEY(V, v), KEY(W, w), KEY(X, x),
    KEY(Y, y), KEY(Z, z),
    SAME(0), SAME(1), SAME(2), SAME(3), SAME(4), SAME(5), SAME(6), SAME(7), SAME(8), SAME(9),
    SAME(MINUS), SAME(BACKSPACE), SAME(TAB), SAME(SPACE), SAME(COMMA), SAME(SLASH), SAME(SEMICOLON),
    SAME(BACKSLASH), SAME(UP), SAME(DOWN), SAME(LEFT), SAME(RIGHT), SAME(INSERT), SAME(DELETE),
    SAME(HOME), SAME(END), SAME(PAGEUP), SAME(PAGEDOWN), SAME(CAPSLOCK), SAME(NUMLOCK), SAME(PAUSE),
    SAME(POWER), SAME(F1), SAME(F2), SAME(F3), SAME(F4), SAME(F5), SAME(F6), SAME(F7), SAME(F8),
    SAME(F9), SAME(F10), SAME(F11), SAME(F12), SAME(KP0), SAME(KP1), SAME(KP2), SAME(KP3),
    SAME(KP4), SAME(KP5), SAME(KP6), SAME(KP7), SAME(KP8), SAME(KP9),
    KEY(ESC, ESCAPE), KEY(EQUAL, EQUALS), KEY(LEFTBRACE, LEFTBRACKET),
    KEY(RIGHTBRACE, RIGHTBRACKET), KEY(ENTER, RETURN), KEY(APOSTROPHE, QUOTE),
    KEY(GRAVE, BACKQUOTE), KEY(DOT, PERIOD), KEY(LEFTCTRL, LCTRL), KEY(RIGHTCTRL, RCTRL),
    KEY(LEFTSHIFT, LSHIFT), KEY(RIGHTSHIFT, RSHIFT), KEY(LEFTALT, LALT), KEY(RIGHTALT, RALT),
    KEY(LEFTMETA, LSUPER), KEY(RIGHTMETA, RSUPER), KEY(COMPOSE, MENU), KEY(SCROLLLOCK, SCROLLOCK),
    KEY(SYSRQ, PRINT), KEY(KPDOT, KP_PERIOD), KEY(KPENTER, KP_ENTER), KEY(KPPLUS, KP_PLUS),
    KEY(KPMINUS, KP_MINUS), KEY(KPASTERISK, KP_MULTIPLY), KEY(KPSLASH, KP_DIVIDE),
    KEY(KPEQUAL, KP_EQUALS), KEY(102ND, OEM_102),
};
/* clang-format on */

static const struct {
    uint16_t code, modifier;
    bool locks;
} modifiers[] = {
    { RETROK_LSHIFT, RETROKMOD_SHIFT },
    { RETROK_RSHIFT, RETROKMOD_SHIFT },
    { RETROK_LCTRL, RETROKMOD_CTRL },
    { RETROK_RCTRL, RETROKMOD_CTRL },
    { RETROK_LALT, RETROKMOD_ALT },
    { RETROK_RALT, RETROKMOD_ALT },
    { RETROK_LSUPER, RETROKMOD_META },
    { RETROK_RSUPER, RETROKMOD_META },
    { RETROK_NUMLOCK, RETROKMOD_NUMLOCK, true },
    { RETROK_CAPSLOCK, RETROKMOD_CAPSLOCK, true },
    { RETROK_SCROLLOCK, RETROKMOD_SCROLLOCK, true },
};

static void tell_core(const retro_keyboard *self, bool down, unsigned code, uint32_t character)
{
    uint16_t state = self->locks ^ RETROKMOD_NUMLOCK;
    for (size_t i = 0; i < KV_COUNT(modifiers); i++)
        if (!modifiers[i].locks && self->down[modifiers[i].code])
            state |= modifiers[i].modifier;
    if (self->callback)
        self->callback(down, code, character, state);
}

static void move_key(retro_keyboard *self, unsigned code, bool down, uint32_t character)
{
    self->down[code] = down;
    self->settles_at[code] = self->frame + SETTLE_FRAMES;
    for (size_t i = 0; down && i < KV_COUNT(modifiers); i++)
        if (modifiers[i].locks && modifiers[i].code == code)
            self->locks ^= modifiers[i].modifier;
    tell_core(self, down, code, character);
}

/* False if it must wait. A machine repeats a held key for itself, so a repeat is only text. */
static bool deliver(retro_keyboard *self, const kvga_key_event *event)
{
    unsigned code = event->key < KV_COUNT(codes) ? codes[event->key] : RETROK_UNKNOWN;
    bool down = event->action != KVGA_KEY_UP;
    if (code == RETROK_UNKNOWN || event->action == KVGA_KEY_REPEAT || self->down[code] == down) {
        if (down && event->character)
            tell_core(self, true, RETROK_UNKNOWN, event->character);
        return true;
    }
    if (self->frame < self->settles_at[code])
        return false;
    move_key(self, code, down, event->character);
    return true;
}

void keyboard_send(retro_keyboard *self, kvga_key_event event)
{
    /* To drop only this one could leave a key down for ever. */
    if (self->queued == KEYBOARD_QUEUE)
        keyboard_release(self);
    self->queue[self->queued++] = event;
}

void keyboard_deliver(retro_keyboard *self)
{
    self->frame++;
    int done = 0;
    while (done < self->queued && deliver(self, &self->queue[done]))
        done++;
    self->queued -= done;
    memmove(self->queue, self->queue + done, self->queued * sizeof *self->queue);
}

void keyboard_release(retro_keyboard *self)
{
    self->queued = 0;
    for (unsigned code = 0; code < RETROK_LAST; code++)
        if (self->down[code])
            move_key(self, code, false, 0);
}

int16_t keyboard_state(retro_keyboard *self, unsigned id)
{
    self->wanted = true;
    return id < RETROK_LAST && self->down[id];
}
