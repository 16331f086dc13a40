/* Gamma ramps, which the offscreen driver lacks. The host applies them, so a game that fades with
 * them need not draw again. */
#include "sdl/layer/layer.h"

enum { TO_16_BITS = 0x101 };

static Uint16 ramps[LINK_CHANNELS][LINK_LEVELS];
static float brightness = 1;

static void send_ramps(void)
{
    if (!link_lock(shared))
        return;
    shared->gamma.bends = false;
    for (int channel = 0; channel < LINK_CHANNELS; channel++) {
        for (int level = 0; level < LINK_LEVELS; level++) {
            uint8_t shown = ramps[channel][level] >> 8;
            shared->gamma.ramps[channel][level] = shown;
            shared->gamma.bends |= shown != level;
        }
    }
    shared->picture.top = 0;
    shared->picture.bottom = shared->picture.h;
    link_unlock(shared);
}

void gamma_reset(void)
{
    brightness = 1;
    for (int channel = 0; channel < LINK_CHANNELS; channel++)
        for (int level = 0; level < LINK_LEVELS; level++)
            ramps[channel][level] = level * TO_16_BITS;
    send_ramps();
}

static int set_ramps(SDL_Window *window, const Uint16 *red, const Uint16 *green, const Uint16 *blue)
{
    if (!window || window != window_in_front())
        return sdl.SetWindowGammaRamp(window, red, green, blue);
    const Uint16 *given[LINK_CHANNELS] = { red, green, blue };
    for (int channel = 0; channel < LINK_CHANNELS; channel++)
        if (given[channel])
            memcpy(ramps[channel], given[channel], sizeof ramps[channel]);
    send_ramps();
    pace_after_update(UPDATE_PART, false);
    return 0;
}

static int get_ramps(SDL_Window *window, Uint16 *red, Uint16 *green, Uint16 *blue)
{
    if (!window || window != window_in_front())
        return sdl.GetWindowGammaRamp(window, red, green, blue);
    Uint16 *wanted[LINK_CHANNELS] = { red, green, blue };
    for (int channel = 0; channel < LINK_CHANNELS; channel++)
        if (wanted[channel])
            memcpy(wanted[channel], ramps[channel], sizeof ramps[channel]);
    return 0;
}

static int set_brightness(SDL_Window *window, float wanted)
{
    if (wanted < 0)
        return sdl.SetError("the brightness cannot be negative");
    Uint16 ramp[LINK_LEVELS];
    sdl.CalculateGammaRamp(wanted, ramp);
    if (set_ramps(window, ramp, ramp, ramp) < 0)
        return -1;
    brightness = wanted;
    return 0;
}

static float get_brightness(SDL_Window *window)
{
    return window == window_in_front() ? brightness : 1;
}

void gamma_hook(sdl_functions *hooks)
{
    hooks->SetWindowGammaRamp = set_ramps;
    hooks->GetWindowGammaRamp = get_ramps;
    hooks->SetWindowBrightness = set_brightness;
    hooks->GetWindowBrightness = get_brightness;
}
