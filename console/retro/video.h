/* The core's latest picture, upright, and a notice to show over it. */
#pragma once

#include <kmsvga/frame.h>

#include <libretro.h>

#include "app/overlay.h"
#include "base/error.h"

enum { NOTICE_SIZE = 160 };

/* Zeroed, it is black. */
typedef struct retro_video {
    enum retro_pixel_format format;
    struct retro_game_geometry geometry;
    unsigned quarter_turns; /* Anticlockwise. */

    kvga_frame picture;
    kvga_frame preview; /* Of a later frame, to show instead if it has pixels. */
    kv_frame_copy clean, captioned;
    char notice[NOTICE_SIZE];
    int notice_ticks;
    unsigned notice_priority;
    kvga_point sight;
    int sight_ticks;
} retro_video;

void video_finish(retro_video *video);

/* Copies a picture, since the core's pixels last only for its call. */
bool video_take(retro_video *video, const void *pixels, unsigned w, unsigned h, size_t pitch,
                kvga_error *error);

/* Whether two pictures with no gap between their rows look alike. Either may have no pixels. */
bool video_same(const kvga_frame *a, const kvga_frame *b);

/* Shows the text for two seconds or so. */
void video_notify(retro_video *video, const char *text);

/* The same for one of the core's, which gives way to ours and to those of a higher priority. */
void video_relay(retro_video *video, const char *text, int ticks, unsigned priority);

/* Shows where a mouse points, for a few seconds. */
void video_show_sight(retro_video *video, int x, int y);

/* The picture alone. It lasts until the core draws another. */
kvga_frame video_clean_frame(const retro_video *video);

/* What to show for this tick. It lasts until the next call, or the next picture. */
kvga_frame video_next_frame(retro_video *video);
