/* A running core, and all that it can call or ask. libretro's callbacks carry no pointer of ours,
 * so a process has one host. */
#pragma once

#include <kmsvga/audio.h>

#include "console/retro/controls.h"
#include "console/retro/options.h"
#include "console/retro/plugin.h"
#include "console/retro/video.h"

enum { HOST_SOUND_FRAMES = 4096, HOST_CHANNELS = 2 };

typedef struct retro_host {
    /* Set before host_start. */
    plugin core;
    option_set options;
    kvga_logger logger;
    bool verbose;
    char bios_folder[PATH_MAX], save_folder[PATH_MAX];

    /* What the core has said. */
    struct retro_system_timing timing;
    struct retro_frame_time_callback frame_time;
    unsigned ports; /* For pads. */
    bool needs_no_content, asked_for_gpu, wants_to_quit;
    char complaint[256]; /* Its latest warning or error. */
    int complaints;

    retro_video video;
    retro_controls controls;
    kvga_stream *stream;
    int16_t sound[HOST_SOUND_FRAMES * HOST_CHANNELS];
    size_t sound_frames;
    kvga_error failure; /* From within a callback, if its code is set. */
} retro_host;

/* Connects the callbacks and starts the core. */
void host_start(retro_host *host);
void host_stop(retro_host *host);

/* Runs the core for one frame, and sends its sound to the stream. */
bool host_run(retro_host *host, kvga_error *error);

/* Gives the core its content, or explains its refusal. NULL is for a core that is a game in itself.
 */
bool content_load(retro_host *host, const char *path, kvga_error *error);

/* Runs a host that has its content until the player quits, and leaves the saves on the disk. */
bool play_content(retro_host *host, const char *title, kvga_error *error);
