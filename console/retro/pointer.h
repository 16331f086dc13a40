/* Our one mouse, touch screen or gun, as libretro's mouse, pointer and light gun. */
#pragma once

#include "console/retro/controls.h"
#include "console/retro/video.h"

/* Zeroed, it is idle. */
typedef struct retro_pointer {
    kvga_mouse mouse;
    kvga_stick place;     /* On the core's own picture, before any turn. */
    unsigned asked_ports; /* A bit for each port on which the core has looked for it. */
    bool touched;         /* Until then it is in the middle. */
    bool reads_motion, reads_place;
} retro_pointer;

/* Takes a tick's input. */
void pointer_update(retro_pointer *self, const kvga_mouse *mouse, const retro_video *video);

/* Movement counts once, however many frames a tick has. */
void pointer_end_frame(retro_pointer *self);

/* Whether it belongs to this port. `chosen` is the port that has such a device; with -1, it goes to
 * the first on which the core looks. */
bool pointer_serves(retro_pointer *self, unsigned port, int chosen);

/* These answer retro_input_state_t. A gun's other buttons are on its player's pad. */
int16_t pointer_as_mouse(retro_pointer *self, unsigned id);
int16_t pointer_as_touch(retro_pointer *self, unsigned index, unsigned id);
int16_t pointer_as_gun(retro_pointer *self, const retro_pad *pad, unsigned id);
