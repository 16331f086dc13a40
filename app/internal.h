/* The app's insides, for the files that make it up and for the kmsvga command. */
#pragma once

#include <kmsvga/app.h>

#include <limits.h>

#include "app/capture.h"
#include "app/config.h"
#include "app/pacer.h"
#include "app/pulse.h"
#include "app/tape.h"
#include "input/hub.h"

/* Sound joins the app when a program first asks for it, so a silent one does not link ALSA. */
typedef struct kv_attachment {
    void *self;
    void (*tick)(void *self); /* At the end of each tick. */
    bool (*close)(void *self, kvga_error *error);
} kv_attachment;

struct kvga_app {
    kv_config config;
    kvga_logger logger;
    char name[NAME_MAX + 1];
    bool uses_escape;
    bool ignores_interrupt, ignores_vt_keys; /* Ctrl-C, and Ctrl-Alt-Fn. */

    kv_display *display;
    kv_hub *hub;
    kv_tape *tape;
    kv_capture *capture;
    kv_attachment sound;
    kv_pulse pulse;

    kvga_vga *vga;
    uint8_t *picture; /* The indexed frame, with room for the largest screen. */
    kvga_engine *engine;
    kvga_engine_show engine_show;
    kvga_pointer pointer;

    kv_pacer pacer;
    kvga_input input;
    uint64_t ticks;
    int64_t first_tick_ns, last_frame_ns;
    bool focused;
    bool quitting;
    bool running;
    kvga_error failure; /* What ended the loop, if its code is set. */
};

/* As kvga_app_open, with settings that the caller has loaded. It takes over what they own, whether
 * or not it succeeds. */
kvga_app *kv_app_open_with(const kvga_app_desc *desc, kv_config *config, kvga_error *error);

static inline kv_hub *kv_app_hub(const kvga_app *app)
{
    return app->hub;
}

static inline const kv_display_status *kv_app_display_status(const kvga_app *app)
{
    return kv_display_get_status(app->display);
}

/* The VGA's picture with the engine and the pointer on it. It lasts until the next call. */
kvga_frame kv_app_compose(kvga_app *app);

/* A tick that shows nothing and lasts this long, even headless. Otherwise as kvga_app_frame. */
bool kv_app_rest(kvga_app *app, int64_t duration_ns);

bool kv_app_write_stats(const kvga_app *app, const char *path, kvga_error *error);
