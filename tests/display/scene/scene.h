/* A game for tests to drive. It shows a known picture, and takes commands from a FIFO. */
#pragma once

#include <kmsvga/app.h>

/* The descriptor of the card that the app has open. */
int scene_card(void);

/* The first CRTC of that card. */
uint32_t scene_crtc(int card);

/* Switches the monitor off, as a screen saver would. */
void scene_dpms_off(void);

/* Takes one flip event before the app can see it. */
void scene_lose_flip(void);

/* Plugs in a uinput pad, after unplugging the last. */
void scene_replug_pad(void);

/* Presses a uinput pad's button at random moments, and prints for each press how many vblanks
 * and microseconds passed until the frame that answers it was on show. Each tick does some work. */
void scene_print_latencies(kvga_app *app, const kvga_frame *frame, int presses, int work_us);
