/* The menu: a ring of cards, of which the chosen one grows to fill the screen. */
#pragma once

#include "console/catalog/catalog.h"
#include "console/launcher/controls.h"
#include "console/launcher/gallery.h"

enum { MENU_ZOOM_TICKS = 16 };

/* All that the picture depends on, so that an unchanged one is not drawn again. */
typedef struct menu_view {
    int selected;
    int slide; /* How far right of their places the cards are, in WHOLEs of a place. */
    int zoom;  /* Up to MENU_ZOOM_TICKS. */
    kvga_rgb glow;
    int loads;
    enum { BANNER_CHOOSE, BANNER_INVITE, BANNER_NONE } banner;
    char notice[128];
    kvga_rgb notice_ink;
    char mistake[320];
} menu_view;

typedef struct game_menu {
    const game_catalog *catalog;
    const char *hints;
    card_gallery gallery;
    menu_view view, drawn;
    bool starting;
    int attract_ticks, notice_ticks, mistake_ticks;
} game_menu;

typedef enum menu_event { MENU_NOTHING, MENU_MOVED, MENU_STARTING } menu_event;

/* The catalog and the hints outlive it. Finish it whether or not this succeeds. */
bool menu_init(game_menu *menu, const game_catalog *catalog, const char *hints, kvga_error *error);
void menu_finish(game_menu *menu);

/* NULL if there are no games. */
const game_entry *menu_selected(const game_menu *menu);

/* Shows this game as already chosen. */
void menu_settle_on(game_menu *menu, const game_entry *game);

/* Keeps its place, now that the catalog no longer holds the games of `former`. */
void menu_restock(game_menu *menu, const game_catalog *former);

menu_event menu_steer(game_menu *menu, const launcher_controls *controls);

/* Once a tick. It loads at most one picture. */
void menu_animate(game_menu *menu, bool attracting);

/* A game has been chosen, and its card has filled the screen. */
static inline bool menu_is_done(const game_menu *menu)
{
    return menu->starting && menu->view.zoom == MENU_ZOOM_TICKS;
}

/* Shows a line for a few seconds. */
void menu_notify(game_menu *menu, const char *text, kvga_rgb ink);

/* Shows a mistake in the settings, for long enough to read it and make a note. */
void menu_show_mistake(game_menu *menu, const char *text);

/* `stale` says that the canvas no longer holds the menu's last picture. */
void menu_draw(game_menu *menu, const rgb_canvas *screen, bool stale);
