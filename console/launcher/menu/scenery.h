/* What the menu's screens are built from: a night sky, a polished floor, and cards on it. */
#pragma once

#include "console/launcher/menu/gallery.h"
#include "console/ui/screen_shape.h"

enum { CARD_RIM = 4 };

typedef struct menu_stage {
    const rgb_canvas *screen;
    const card_gallery *gallery;
    bool is_coarse;
} menu_stage;

/* The smallest lettering that the screen can show well. */
static inline text_style stage_text(const menu_stage *stage, kvga_rgb color)
{
    return stage->is_coarse ? text_bold(color) : text_small(color);
}

static inline int between(int from, int to, int share)
{
    return from + (to - from) * share / WHOLE;
}

/* The colour that a game casts on the sky. It is `meanwhile` until its picture has been read. */
kvga_rgb scenery_glow(const card_gallery *gallery, const game_entry *game, kvga_rgb meanwhile);

/* As much as is known of it so far. Never NULL. */
const char *scenery_description(const card_gallery *gallery, const game_entry *game);

void scenery_backdrop(const rgb_canvas *screen, int floor_y, kvga_rgb glow);

/* Its picture, or its initial if it has none. */
void scenery_card(const menu_stage *stage, const game_entry *game, kvga_rect area, int brightness);

/* Stands a card on the bottom of the room, with a rim and a reflection, and returns its place. At a
 * distance of WHOLE it is small and dim. */
kvga_rect scenery_stand_card(const menu_stage *stage, const game_entry *game, kvga_rect room,
                             int distance);

/* One character, as large as suits the area. */
void scenery_initial(const rgb_canvas *screen, kvga_rect area, const char *text, kvga_rgb top,
                     kvga_rgb bottom);

/* Centred, in the largest lettering in which it fits. */
void scenery_title(const menu_stage *stage, int y, const char *title);

/* Along the bottom. The list ends with NULL, and its last ones are left out if there is no room. */
void scenery_hints(const menu_stage *stage, const char *const *hints);

/* A band across the screen, for bad news. */
void scenery_alarm(const menu_stage *stage, int top, const char *heading, const char *text);
