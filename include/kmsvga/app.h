/* The app: a display, the players' input and a clock. The caller owns the loop:
 *
 *     while (kvga_app_frame(app)) { read the pads; move things; draw; }
 *
 * A process has one app at a time, and calls it from one thread. */
#ifndef KMSVGA_APP_H
#define KMSVGA_APP_H

#include <kmsvga/engine.h>
#include <kmsvga/input.h>
#include <kmsvga/vga.h>

KVGA_BEGIN_API

typedef struct kvga_app kvga_app;

/* Zeroed fields are defaults. Nothing in it need outlive kvga_app_open but the logger's `user`. */
typedef struct kvga_app_desc {
    const char *title; /* The window's. Default: the program's name. */
    const char *name;  /* Of the folder for its saves. Default: the program's name. */
    kvga_mode mode;
    int tick_rate_mhz; /* Ticks in 1000 seconds, 1000 to 1000000. Default 60000; a VGA has 70086. */
    bool uses_escape;  /* Esc is a key like any other. By default it ends the loop. */
    bool uses_mouse_motion; /* A window captures the mouse, so that its movement has no bounds. */
    kvga_logger logger;     /* Default: warnings go to stderr. */
    uintptr_t reserved[12];
} kvga_app_desc;

/* Reads the configuration and takes the display and the input devices. `desc` may be NULL. */
kvga_app *kvga_app_open(const kvga_app_desc *desc, kvga_error *error);

/* Gives everything back, writes the files that the settings ask for and frees the app. It fails
 * if an error ended the loop or a file could not be written. Accepts NULL. */
bool kvga_app_close(kvga_app *app, kvga_error *error);

/* One virtual retrace: shows the VGA's picture, waits until the next tick is due and reads the
 * input for it. Returns false once the loop should end: the player quit, a signal came, a replay
 * or KMSVGA_FRAMES ran out, or an error occurred. */
bool kvga_app_frame(kvga_app *app);

/* The same with a picture of the caller's instead of the VGA's, indexed or true colour, of any
 * size. The frame is not used after the call. */
bool kvga_app_present(kvga_app *app, const kvga_frame *frame);

/* What the last frame returned. A program that polls port 3DA for retrace ends its ticks there, and
 * asks this instead. */
bool kvga_app_running(const kvga_app *app);

/* Makes the next frame return false. */
void kvga_app_quit(kvga_app *app);

/* The ticks begun so far: 1 in the first pass of the loop. Count these, not time. */
uint64_t kvga_app_ticks(const kvga_app *app);

/* A seed for the game's random numbers: new for each run, kept in a recording, and 0 when headless.
 * A game that takes its chance only from this, and its time only from ticks, replays exactly. */
uint32_t kvga_app_seed(const kvga_app *app);

/* Changes the rate that the descriptor gave. One outside its bounds is clamped. */
void kvga_app_set_tick_rate(kvga_app *app, int tick_rate_mhz);

/* Changes the window's title, which is UTF-8 and is copied. NULL gives the program's name. Other
 * displays have no title. */
void kvga_app_set_title(kvga_app *app, const char *title);

/* For reloading a picture or a map while its author edits it. Ask in each tick: it is true once,
 * when that file, or any under that folder, has been saved and has then held still. It is always
 * false, and costs nothing, unless the game runs in a window with KMSVGA_WORKBENCH=yes. */
bool kvga_app_file_changed(kvga_app *app, const char *path);

/* The app's own VGA, which lasts until it closes. */
kvga_vga *kvga_app_vga(kvga_app *app);

typedef enum kvga_engine_show {
    KVGA_ENGINE_INSTEAD, /* Only the engine is shown. */
    KVGA_ENGINE_OVER,    /* The VGA's picture shows wherever the engine draws nothing. */
    KVGA_ENGINE_UNDER,   /* The VGA's picture lies on top, and its colour 0 is clear. */
} kvga_engine_show;

/* Has each frame draw the engine, and then tick it. The palette, the screen's size and the raster
 * list are still the VGA's. The engine must last until NULL or another is attached, or the last
 * frame has been shown. */
void kvga_app_attach_engine(kvga_app *app, kvga_engine *engine, kvga_engine_show show);

/* This tick's input. The pointer lasts until the app closes, and each frame refreshes it. */
const kvga_input *kvga_app_input(const kvga_app *app);

/* This tick's pad for a player counted from 0; nothing pressed if there is no such player. */
kvga_pad kvga_app_pad(const kvga_app *app, int player);

/* The name of that player's pad, or "" if none is connected. It lasts until the next frame. */
const char *kvga_app_pad_name(const kvga_app *app, int player);

/* Runs the heavy and the light motor of a player's pad, if it has them, each at 0 to 65535. They
 * stop after `duration_ms`, at most 30000, or if that is 0 when a call sets both to 0. */
void kvga_app_rumble(kvga_app *app, int player, uint16_t heavy, uint16_t light, int duration_ms);

/* How input is read. All start off, unless the descriptor has `uses_escape` or
 * `uses_mouse_motion`. */
enum {
    KVGA_INPUT_KEYS_APART = 0x01,   /* Keys press no pad, as a game wants while a name is typed. */
    KVGA_INPUT_STICK_APART = 0x02,  /* The left stick presses no direction, if there is a d-pad. */
    KVGA_INPUT_CTRL_C = 0x04,       /* Ctrl-C is two keys like any others, and ends nothing. */
    KVGA_INPUT_ESCAPE = 0x08,       /* As `uses_escape`. */
    KVGA_INPUT_MOUSE_MOTION = 0x10, /* As `uses_mouse_motion`. */
};

/* The KVGA_INPUT_ bits that are on. */
unsigned kvga_app_input_flags(const kvga_app *app);

/* Turns these KVGA_INPUT_ bits on or off from the next tick, and leaves the others. A key that is
 * down as KVGA_INPUT_KEYS_APART ends presses its pad only from its next press. */
void kvga_app_switch_input(kvga_app *app, unsigned flags, bool on);

/* The mouse pointer is drawn over the VGA's picture as it is shown, never on a page. */
typedef struct kvga_pointer {
    bool visible;
    kvga_surface image;  /* Drawn keyed; the pixels must last while it is set. Default: an arrow. */
    kvga_point hot_spot; /* The pixel of the image that points. */
    kvga_rect range;     /* Where it can go. Default: the whole picture. */
    uintptr_t reserved[4];
} kvga_pointer;

void kvga_app_set_pointer(kvga_app *app, const kvga_pointer *pointer);

/* Puts the pointer at (x, y) from the next tick on. */
void kvga_app_move_pointer(kvga_app *app, int x, int y);

KVGA_END_API

#endif
