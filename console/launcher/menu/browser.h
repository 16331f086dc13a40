/* The menu for a collection: a page of lists, a list's games, and a search. */
#pragma once

#include "console/launcher/controls.h"
#include "console/launcher/menu/lists.h"
#include "console/ui/letter_grid.h"
#include "console/ui/scroll_list.h"

enum { BROWSER_HOLD_TICKS = 30 }; /* B2 marks a favourite once it has been held for this long. */

typedef enum browser_page { PAGE_LISTS, PAGE_GAMES, PAGE_SEARCH } browser_page;

/* It starts zeroed, but for the catalog of its lists and `is_public`. Restock it first. */
typedef struct game_browser {
    game_lists lists;
    bookmarks marks;
    bool is_public; /* Its favourites are the owner's, and visitors may not change them. */
    browser_page page;
    scroll_list list, game;
    letter_grid search;
    int direction;     /* Of the last move, for reading ahead. */
    bool is_rushing;   /* Through the games, too fast for their pictures. */
    unsigned revision; /* It changes with all that is to be seen. */

    /* The place, in terms that outlast a catalog for long enough. */
    const char *list_name;
    const game_entry *chosen; /* NULL in an empty list. */
    bool is_steered;          /* By the player, since the place was taken from the marks. */
    bool has_moved;           /* Since the place was put in the marks. */
    int back_ticks;           /* How long B2 has been down, while it has yet to act. */
} game_browser;

/* Takes up a new catalog, while the former still exists. False if there is no memory. */
bool browser_restock(game_browser *browser);

/* Looks at the stored marks again, since the saves may have moved. */
void browser_refresh(game_browser *browser);

/* Stores its place. */
void browser_finish(game_browser *browser);

typedef enum browser_event { BROWSER_NOTHING, BROWSER_MOVED, BROWSER_CHOSEN } browser_event;

/* Once a tick. */
browser_event browser_steer(game_browser *browser, const launcher_controls *controls);

/* Stores the chosen game as the last one played. */
void browser_note_played(game_browser *browser);
