/* Starting a core, and its calls for picture, sound and input. */
#include <stdlib.h>

#include "console/retro/environment.h"
#include "console/retro/host.h"

enum {
    POINTING_DEVICES =
        1 << RETRO_DEVICE_MOUSE | 1 << RETRO_DEVICE_LIGHTGUN | 1 << RETRO_DEVICE_POINTER
};

static void on_video(const void *pixels, unsigned w, unsigned h, size_t pitch)
{
    bool same_again = !pixels || pixels == RETRO_HW_FRAME_BUFFER_VALID || w == 0 || h == 0;
    if (!same_again)
        video_take(&the_host->video, pixels, w, h, pitch, &the_host->failure);
}

static size_t on_sound(const int16_t *samples, size_t frames)
{
    sound_take(&the_host->sound, samples, frames);
    return frames;
}

static void on_sound_frame(int16_t left, int16_t right)
{
    on_sound((const int16_t[]){ left, right }, 1);
}

/* The input is one snapshot for the whole tick. */
static void on_input_poll(void)
{
}

static int16_t pointing_state(retro_host *host, unsigned port, unsigned kind, unsigned index,
                              unsigned id)
{
    retro_pointer idle = { .mouse.flags = KVGA_POINTER_OUTSIDE };
    int chosen = ports_find(&host->ports, POINTING_DEVICES);
    retro_pointer *pointer = pointer_serves(&host->pointer, port, chosen) ? &host->pointer : &idle;
    if (kind == RETRO_DEVICE_MOUSE)
        return pointer_as_mouse(pointer, id);
    if (kind == RETRO_DEVICE_POINTER)
        return pointer_as_touch(pointer, index, id);
    return pointer_as_gun(pointer, &host->controls.pads[port], id);
}

static int16_t on_input_state(unsigned port, unsigned device, unsigned index, unsigned id)
{
    retro_host *host = the_host;
    unsigned kind = device & RETRO_DEVICE_MASK;
    if (port >= KVGA_PLAYERS)
        return 0;
    switch (kind) {
    case RETRO_DEVICE_JOYPAD:
        return controls_joypad(&host->controls.pads[port], id);
    case RETRO_DEVICE_ANALOG:
        return controls_analog(&host->controls.pads[port], index, id);
    case RETRO_DEVICE_KEYBOARD:
        return keyboard_state(&host->keyboard, id);
    case RETRO_DEVICE_MOUSE:
    case RETRO_DEVICE_POINTER:
    case RETRO_DEVICE_LIGHTGUN:
        return pointing_state(host, port, kind, index, id);
    default:
        return 0;
    }
}

void host_start(retro_host *host)
{
    the_host = host;
    host->tick_frames = 1;
    if (!preferences_declare(&host->options) || !controls_declare(&host->options, NULL))
        kv_error_set(&host->failure, KVGA_ERROR_MEMORY, "out of memory");

    const plugin *core = &host->core;
    core->set_environment(on_environment);
    core->init();
    core->set_video_refresh(on_video);
    core->set_audio_sample(on_sound_frame);
    core->set_audio_sample_batch(on_sound);
    core->set_input_poll(on_input_poll);
    core->set_input_state(on_input_state);
}

void host_stop(retro_host *host)
{
    host->core.deinit();
    video_finish(&host->video);
    free(host->unanswered.items);
}
