/* A ring of cards: the menu for a handful of games, and a cabinet's show for passers-by. */
#pragma once

#include "console/launcher/controls.h"
#include "console/launcher/menu/scenery.h"

/* It starts zeroed. Every call but the drawing needs a catalog that has games. */
typedef struct game_carousel {
    int selected;
    int slide; /* How far right of their places the cards are, in WHOLEs of a place. */
    enum { BANNER_CHOOSE, BANNER_INVITE, BANNER_NONE } banner;
} game_carousel;

/* Whether it has turned. */
bool carousel_steer(game_carousel *carousel, const game_catalog *catalog,
                    const launcher_controls *controls);

/* Once a tick. It turns by itself once it has been attracting for some ticks. */
void carousel_animate(game_carousel *carousel, const game_catalog *catalog, int attract_ticks);

card_wishes carousel_wishes(const game_carousel *carousel, const game_catalog *catalog);

/* Returns the place of the chosen game's card. */
kvga_rect carousel_draw(const game_carousel *carousel, const game_catalog *catalog,
                        const menu_stage *stage, kvga_rgb glow);
