/* The app's insides, for the files that make it up. */
#pragma once

#include <limits.h>

#include "app/caption.h"
#include "app/capture/capture.h"
#include "app/host.h"
#include "app/meter.h"
#include "app/pacer.h"
#include "app/save/warning.h"
#include "app/workbench/workbench.h"
#include "input/evdev/hub.h"

/* Sound joins the app when a program first asks for it, so a silent one does not link ALSA. */
typedef struct kv_attachment {
    void *self;
    void (*tick)(void *self); /* At the end of each tick. */
    bool (*close)(void *self, kvga_error *error);
} kv_attachment;

/* The PC of pc.h joins likewise. */
typedef struct kv_machine {
    void *self;
    /* Makes the timer's calls that the tick still owes. False within one: no tick may end there. */
    bool (*end_tick)(void *self);
    void (*begin_tick)(void *self);
    void (*close)(void *self);
} kv_machine;

typedef struct kv_loan {
    kv_lender_desc terms;
    bool always_shares; /* The keyboards, by the user's own setting. */
    int vt;             /* Ours, once its keys are known to be muted; or 0. */
    bool muted;
    bool lent;
    bool shares_keyboards; /* With this borrower. If not, it grabs them and we hear nothing. */
    bool stirred;
} kv_loan;

/* A save's file as this run last saw it. Both are hashes, and `content` is 0 if none was read. */
typedef struct kv_save_sighting {
    uint64_t name, content;
} kv_save_sighting;

enum { KV_SAVE_SIGHTINGS = 64 };

struct kvga_app {
    kv_config config;
    kvga_logger logger;
    char name[NAME_MAX + 1];
    unsigned input_flags;
    bool ignores_interrupt, ignores_vt_keys; /* Ctrl-C, and Ctrl-Alt-Fn. */

    kv_display *display;
    kv_hub *hub;
    kv_tape *tape;
    kv_capture *capture;
    kv_workbench *workbench; /* NULL unless an author has asked for it. */
    kv_attachment sound;
    kv_machine pc;
    kv_notifier notifier;
    kv_loan loan;
    kv_caption caption;
    kv_meter meter;
    char *save_folder; /* Once the game has asked for it. */
    kv_save_warning save_warning;
    kv_save_sighting sightings[KV_SAVE_SIGHTINGS]; /* The latest first. */

    kvga_vga *vga;
    uint8_t *picture; /* The indexed frame, with room for the largest screen. */
    kvga_engine *engine;
    kvga_engine_show engine_show;
    KV_ARRAY(uint8_t) top_picture; /* The VGA's, while the engine is drawn under it. */
    kvga_pointer pointer;

    kv_pacer pacer;
    kv_timing timing;
    kvga_input input;
    kv_pad_names pad_names;
    uint64_t ticks;
    int64_t first_tick_ns, last_frame_ns;
    bool focused;
    bool quitting;
    bool running;
    kvga_error failure; /* What ended the loop, if its code is set. */
};

/* The VGA's picture with the engine and the pointer on it. It lasts until the next call. */
kvga_frame kv_app_compose(kvga_app *app);

bool kv_app_write_stats(const kvga_app *app, const char *path, kvga_error *error);
