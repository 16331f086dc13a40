/* The menu: a carousel for a handful of games, or a browser for more. The chosen game's card grows
 * to fill the screen, and messages lie over it all. */
#pragma once

#include "console/launcher/credits.h"
#include "console/launcher/menu/browser.h"
#include "console/launcher/menu/carousel.h"

enum { MENU_ZOOM_TICKS = 16, MENU_HANDFUL = 12 };

typedef struct menu_message {
    char text[sizeof(kvga_error)];
    kvga_rgb ink;
    int ticks; /* For which it has yet to be shown. */
} menu_message;

/* All that the picture depends on, so that an unchanged one is not drawn again. */
typedef struct menu_view {
    game_carousel carousel;
    int zoom; /* Up to MENU_ZOOM_TICKS. */
    kvga_rgb glow;
    unsigned messages, cards, browsing; /* Revisions. */
    bool shows_browser, is_searching;
    char credits[CREDITS_TEXT_SIZE];
} menu_view;

typedef struct game_menu {
    const game_catalog *catalog;
    bool is_kiosk, takes_coins;
    card_gallery gallery;
    game_browser browser;
    bool has_browser;
    const game_entry *chosen; /* The game that is starting, or was the last to. */
    bool starting;
    int attract_ticks;
    menu_message notice, mistake, failure;
    menu_view view, drawn;
} game_menu;

/* What it needs to know at each tick. */
typedef struct menu_moment {
    screen_shape shape;
    bool attracting;   /* Nobody seems to be there. */
    bool is_searching; /* More games may be on their way. */
    bool is_first;     /* It is to ask for no picture yet. */
    bool patient;      /* It is to wait for its pictures, so that each run is the same. */
    const credit_meter *credits;
} menu_moment;

typedef enum menu_event { MENU_NOTHING, MENU_MOVED, MENU_STARTING, MENU_UNPAID } menu_event;

/* The catalog outlives it. */
void menu_init(game_menu *menu, const game_catalog *catalog, bool is_kiosk);
void menu_finish(game_menu *menu);

/* NULL if there is none. */
const game_entry *menu_selected(const game_menu *menu);

/* Shows this game as already chosen. */
void menu_settle_on(game_menu *menu, const game_entry *game);

/* Keeps its place, now that the catalog no longer holds the games of `former`. */
void menu_restock(game_menu *menu, const game_catalog *former);

/* The saves, and with them its bookmarks, may have moved. So may the fallback font. */
void menu_follow_storage(game_menu *menu);

menu_event menu_steer(game_menu *menu, const launcher_controls *controls, bool is_paid);

/* Once a tick. */
void menu_animate(game_menu *menu, const menu_moment *moment);

/* A game has been chosen, and its card has filled the screen. */
static inline bool menu_is_done(const game_menu *menu)
{
    return menu->starting && menu->view.zoom == MENU_ZOOM_TICKS;
}

/* The chosen game is about to run: notes that, and gives back what memory it can. */
void menu_hand_over(game_menu *menu);

/* Shows a line for a few seconds. */
void menu_notify(game_menu *menu, const char *text, kvga_rgb ink);

/* These show for long enough to read them and make a note. A failure goes at the next move. */
void menu_show_mistake(game_menu *menu, const char *text);
void menu_show_failure(game_menu *menu, const char *text);

/* `stale` says that the canvas no longer holds the menu's last picture. False if it still does. */
bool menu_draw(game_menu *menu, const rgb_canvas *screen, bool is_coarse, bool stale);
