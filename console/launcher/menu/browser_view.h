/* How the browser looks, on a screen of any shape. */
#pragma once

#include "console/launcher/menu/browser.h"
#include "console/launcher/menu/scenery.h"

card_wishes browser_wishes(const game_browser *browser, const screen_shape *shape);

/* Returns the place of the chosen game's card. `hints` are those for the page of lists. */
kvga_rect browser_draw(const game_browser *browser, const menu_stage *stage, kvga_rgb glow,
                       const char *const *hints);
