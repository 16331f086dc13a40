/* A display: KMS, fbdev, a desktop window, or none. It knows frames, and nothing of the VGA.
 *
 * No call blocks. The app presents a frame, then polls the descriptor and dispatches until the flip
 * is over. Hot-plug, VT switches and time-outs all arrive through that one descriptor. */
#pragma once

#include <kmsvga/scaler.h>

#include "backends/mode_request.h"
#include "base/setting.h"
#include "runtime/scanout/view.h"

typedef enum kv_backend {
    KV_BACKEND_AUTO,
    KV_BACKEND_KMS,
    KV_BACKEND_FBDEV,
    KV_BACKEND_WINDOW,
    KV_BACKEND_HEADLESS,
} kv_backend;

/* The [display] section. Zeroed fields are defaults. */
typedef struct kv_display_settings {
    kv_backend backend;
    kv_mode_request mode;
    char connector[KV_SETTING_TEXT_SIZE];
    kvga_layout layout;
    bool cpu_scaling;      /* Never scale on the display's plane. */
    bool legacy_kms;       /* Never use atomic commits. */
    bool triple_buffer;    /* One frame may queue behind the flip in flight. */
    bool wait_for_display; /* With no card to be had, start all the same and wait for one. */
    bool shared_vt;        /* A supervisor holds the console: only watch which one is in front. */
    bool full_screen;      /* How a window starts. */
    char fbdev[KV_SETTING_TEXT_SIZE];
} kv_display_settings;

extern const kv_setting kv_display_setting_table[];

/* A window has its own keyboard and mouse. It reports them in evdev's terms (EV_KEY, EV_REL, and
 * EV_ABS in the frame's pixels), and the character that the last key typed. */
typedef struct kv_window_events {
    void (*event)(void *user, uint16_t type, uint16_t code, int32_t value);
    void (*character)(void *user, uint32_t code_point);
    void *user;
} kv_window_events;

typedef struct kv_display_desc {
    const kv_display_settings *settings;
    const char *title;
    int tick_rate_mhz; /* A mode at this rate is preferred. */
    kvga_fixed aspect; /* The shape that a window starts with; 0 means 4:3. */
    bool captures_mouse;
    bool skips_mistakes; /* Where the settings name a screen that is not there, another will do. */
    kv_window_events window_events;
    const kvga_logger *logger; /* Outlives the display. */
} kv_display_desc;

typedef struct kv_display_status {
    kv_backend backend;
    bool focused;      /* The VT or the window is in front, so input is the game's. */
    bool flip_pending; /* Never for long: a flip that does not complete is timed out. */
    bool flip_ahead;   /* With a third buffer: one is in flight that does not count as pending. */
    bool close_requested;
    /* The rate of the vblanks that complete flips. It is 0 where they complete at once, or nothing
     * is being shown, and then the app keeps time itself. */
    int refresh_mhz;
    uint64_t flips;     /* Completed, not counting a frame shown by setting the mode. */
    uint64_t vblanks;   /* At the last completed flip. It counts on steadily across mode sets. */
    int64_t vblank_ns;  /* When that was. It is 0 where frames show as they are drawn. */
    uint64_t mode_sets; /* After each, HDMI sound must be set up again. */
    uint64_t wipes;     /* How often the screen has lost its picture, and needed a frame. */
    char connector[32]; /* Such as "HDMI-A-1", for sound to follow; empty if there is none. */
    kv_view view;       /* Where the last frame lay on the screen or in the window. */
    int w, h;           /* Of the screen that was last in use; 0 if that is not known. */
    kvga_fixed aspect;  /* The shape of its glass; 0 if its pixels are square. */
} kv_display_status;

typedef struct kv_display kv_display;

/* With no usable backend, the error says what was tried and what to do. */
kv_display *kv_display_open(const kv_display_desc *desc, kvga_error *error);

/* Gives back the display and the console. Accepts NULL. */
void kv_display_close(kv_display *display);

const char *kv_backend_name(kv_backend backend);

/* Lasts until the display closes, and changes only in calls on it. */
const kv_display_status *kv_display_get_status(const kv_display *display);

/* Readable when there is something to dispatch; -1 if there never is. It does not change. */
int kv_display_fd(const kv_display *display);

/* Called when the descriptor is readable, and at least once a tick. False is fatal. */
bool kv_display_dispatch(kv_display *display, kvga_error *error);

/* Queues a frame for the next vblank; no flip may be pending. With no screen to show it on, the
 * frame is dropped. False is fatal. */
bool kv_display_present(kv_display *display, const kvga_frame *frame, kvga_error *error);

/* Does what Ctrl-Alt-Fn would, were the keyboard not grabbed. */
void kv_display_switch_vt(kv_display *display, int vt);

/* Replaces the settings' layout from the next frame on. */
void kv_display_set_layout(kv_display *display, const kvga_layout *layout);

/* Changes the descriptor's `captures_mouse`. */
void kv_display_capture_mouse(kv_display *display, bool captured);

/* Changes the descriptor's `title`. */
void kv_display_set_title(kv_display *display, const char *title);

/* For a launcher: lets go of the screen so that a game, run with KMSVGA_SHARED_VT=yes, can have it,
 * or takes it back. The last picture stays up until the game's first, and no console text shows.
 * Meanwhile frames are dropped; go on dispatching, so that VT switches are answered. */
void kv_display_lend(kv_display *display, bool lent);

/* For a launcher that reads the keyboards without grabbing them: as kv_vt_mute, until it closes. */
void kv_display_mute_console(kv_display *display);

/* Whether the environment names an X or Wayland server. */
bool kv_desktop_is_present(void);
