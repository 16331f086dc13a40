/* What our own tools may do with an app, beyond the public calls. */
#pragma once

#include <kmsvga/app.h>

#include "app/capture/tape.h"
#include "app/config/config.h"
#include "input/map/panel.h"
#include "os/notify.h"

/* As kvga_app_open, with settings that the caller has loaded. It takes over what they own, whether
 * or not it succeeds. */
kvga_app *kv_app_open_with(const kvga_app_desc *desc, kv_config *config, kvga_error *error);

const kv_config *kv_app_config(const kvga_app *app);
const kvga_logger *kv_app_logger(const kvga_app *app);
const kv_display_status *kv_app_display_status(const kvga_app *app);
const kv_notifier *kv_app_notifier(const kvga_app *app);
uint64_t kv_app_missed_vblanks(const kvga_app *app);
kv_panel *kv_app_panel(kvga_app *app);
kv_tape *kv_app_tape(kvga_app *app);

/* These last until the program ends. kv_config_store makes them last longer. */
void kv_app_set_layout(kvga_app *app, const kvga_layout *layout);
void kv_app_set_volume(kvga_app *app, int percent);
void kv_app_show_timing(kvga_app *app, bool on);

/* Whether visitors play here, as the launcher tells its games. Ctrl-C then ends nothing. */
bool kv_app_is_in_kiosk(const kvga_app *app);

/* While on, KVGA_INPUT_KEYS_APART passes over arcade encoders: their keys go on pressing the pads,
 * and those that do so no longer arrive as keys. */
void kv_app_keep_encoders_as_pads(kvga_app *app, bool on);

/* Whether the loop has ended, or will at the end of this tick. */
bool kv_app_is_ending(const kvga_app *app);

/* While it is held, a supervisor hears no pulse. It is for a host whose program has hung. */
void kv_app_hold_pulse(kvga_app *app, bool held);

/* The mouse pointer's own picture. Colour 0 is clear. */
enum { KV_ARROW_EDGE = 1, KV_ARROW_BODY };
extern const kvga_surface kv_arrow;

/* A tick that shows nothing and lasts this long, even headless. Otherwise as kvga_app_frame. */
bool kv_app_rest(kvga_app *app, int64_t duration_ns);

/* Shows a frame between rests, and does not wait. False if the display is not ready for one. */
bool kv_app_show(kvga_app *app, const kvga_frame *frame);

/* Lending the screen, the keyboards and the sound card to another program. The app keeps the VT,
 * and goes on hearing the players. */

typedef struct kv_lender_desc {
    bool holds_vt; /* Nothing may switch away from it. */
    bool may_quit; /* By Ctrl-C, while nothing is lent. */
} kv_lender_desc;

void kv_app_become_lender(kvga_app *app, const kv_lender_desc *desc);

/* A lender calls it once a tick. It guards the console, and returns whether a player has worked a
 * control that the snapshot does not show, or could have done so unheard. */
bool kv_app_keep_watch(kvga_app *app);

/* Returns whether the borrower is to share the keyboards. If not, it must grab them. */
bool kv_app_lend(kvga_app *app);

/* It does nothing unless they are lent. */
void kv_app_take_back(kvga_app *app);

/* Whether the borrower has grabbed a device, so that a player would go unheard. The only way to
 * tell is to try a grab, which could swallow a press, so ask seldom. */
bool kv_app_is_shut_out(kvga_app *app);
