/* A running core, and all that it can call or ask. */
#pragma once

#include "console/retro/ahead/run_ahead.h"
#include "console/retro/choices.h"
#include "console/retro/discs.h"
#include "console/retro/hotkeys.h"
#include "console/retro/keyboard.h"
#include "console/retro/pointer.h"
#include "console/retro/ports.h"
#include "console/retro/preferences.h"
#include "console/retro/rewind.h"
#include "console/retro/sound.h"

typedef struct rumble_motors {
    uint16_t heavy, light;
} rumble_motors;

typedef struct retro_host {
    /* Set before host_start. */
    plugin core;
    option_set options;
    kept_choices choices;
    kvga_logger logger;
    bool verbose;
    char bios_folder[PATH_MAX], save_folder[PATH_MAX];

    /* Set by host_attach. */
    kvga_app *app;
    game_saves *saves;

    /* What the core has said. */
    struct retro_system_timing timing;
    struct retro_frame_time_callback frame_time;
    struct retro_fastforwarding_override hurry;
    retro_core_options_update_display_callback_t update_hidden_options;
    rumble_motors rumble[KVGA_PLAYERS];
    bool needs_no_content, asked_for_gpu, has_incomplete_states, wants_to_quit;
    char complaint[256]; /* Its latest warning or error. */
    int complaints;
    KV_ARRAY(unsigned) unanswered; /* Requests that have been logged. */

    retro_preferences preferences;
    retro_video video;
    retro_sound sound;
    retro_hotkeys hotkeys;
    retro_controls controls;
    retro_keyboard keyboard;
    retro_pointer pointer;
    retro_ports ports;
    retro_discs discs;
    retro_rewind rewind;
    run_ahead ahead;

    bool suspended;
    bool typing; /* The keys are the core's. */
    bool told_way_out;
    bool mouse_used; /* A click has shown that it is meant for the core. */
    int tick_frames; /* Of the core's, in this tick: 0 going back, and over 1 in fast-forward. */
    rumble_motors rumbling[KVGA_PLAYERS];
    kvga_error failure; /* From within a callback, if its code is set. */
} retro_host;

/* libretro's callbacks carry no pointer of ours, so a process has one host. */
extern retro_host *the_host;

/* Connects the callbacks and starts the core. */
void host_start(retro_host *host);
void host_stop(retro_host *host);

/* Gives the core its content, or explains its refusal. NULL is for a core that is a game in itself.
 */
bool content_load(retro_host *host, const char *path, kvga_error *error);

/* Runs a host that has its content until the player quits, and leaves the saves on the disk. */
bool play_content(retro_host *host, const char *title, kvga_error *error);

/* The core's frame rate, or 60 Hz if it has given no sane one. */
int host_tick_rate_mhz(const retro_host *host);

/* One frame of the core, on the input that the host has taken. */
void host_run_frame(retro_host *host);

/* The same, but the keys that are queued go on waiting. */
void host_run_core(retro_host *host);

/* The calls below need an app, which must use Esc as a key. */
void host_attach(retro_host *host, kvga_app *app, game_saves *saves);
void host_detach(retro_host *host);

/* Takes a tick's input. While the host is suspended, the core gets none of it. */
hotkey host_read_input(retro_host *host);

/* Runs the core for a tick: forwards, fast or backwards, as the input says. */
bool host_tick(retro_host *host, kvga_error *error);

/* For a pause or a menu. It lets go of the core's keys, stops its rumble and gives the keyboard
 * back. What is still held afterwards is kept from the game. */
void host_suspend(retro_host *host, bool suspended);

void host_reset(retro_host *host);
bool host_insert_disc(retro_host *host, int index);

/* Sets an option at once. With `keep`, this game has it from now on, on this core. */
bool host_choose(retro_host *host, const core_option *option, int choice, bool keep,
                 kvga_error *error);
