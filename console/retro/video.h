/* The core's latest picture, upright, and a notice to show over it. */
#pragma once

#include <kmsvga/frame.h>

#include <libretro.h>

#include "base/array.h"
#include "base/error.h"

enum { NOTICE_SIZE = 160 };

typedef KV_ARRAY(uint8_t) pixel_buffer;

/* Zeroed, it is black. */
typedef struct retro_video {
    enum retro_pixel_format format;
    struct retro_game_geometry geometry;
    unsigned quarter_turns; /* Anticlockwise. */

    kvga_frame picture;
    pixel_buffer clean, captioned;
    char notice[NOTICE_SIZE];
    int notice_ticks;
} retro_video;

void video_finish(retro_video *video);

/* Copies a picture, since the core's pixels last only for its call. */
bool video_take(retro_video *video, const void *pixels, unsigned w, unsigned h, size_t pitch,
                kvga_error *error);

/* Shows the text for two seconds or so. */
void video_notify(retro_video *video, const char *text);

/* What to show for this tick. It lasts until the next call of either kind. */
kvga_frame video_next_frame(retro_video *video);
