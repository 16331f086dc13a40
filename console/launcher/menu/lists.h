/* The lists that a collection is shown in: four of our own, and one for each system. No I/O. */
#pragma once

#include "console/catalog/catalog.h"
#include "console/launcher/menu/bookmarks.h"

enum { LIST_PLAYED, LIST_FAVOURITES, LIST_ALL, LIST_SEARCH, LIST_FIRST_SYSTEM };

typedef struct list_facts {
    const char *name; /* For a bookmark. It lasts for ever, as does the title. */
    const char *title;
    int count; /* -1 for the search. */
} list_facts;

/* It starts zeroed, but for the catalog. Games are kept as their places in it. */
typedef struct game_lists {
    const game_catalog *catalog;
    KV_ARRAY(bool) is_favourite;
    int favourite_count;
    int played[BOOKMARKS_MOST_PLAYED], played_count;
    KV_ARRAY(int) rows; /* The games of the list that was last filled. */
} game_lists;

/* Call it whenever the catalog or the marks have changed. False if there is no memory. */
bool lists_restock(game_lists *lists, const bookmarks *marks);
void lists_finish(game_lists *lists);

int lists_count(const game_lists *lists);
list_facts lists_facts(const game_lists *lists, int list);

/* -1 if there is none of that name. */
int lists_find(const game_lists *lists, kv_bytes name);

/* The search finds the titles that have all of the words. */
void lists_fill(game_lists *lists, int list, const char *words);

const game_entry *lists_game(const game_lists *lists, int row);
bool lists_has_favourite(const game_lists *lists, const game_entry *game);

/* The row of that game, or else the next one by title. */
int lists_row_near(const game_lists *lists, const game_entry *game);

/* The first row of the next initial. Backwards, it is that of the row before. It goes round. */
int lists_row_by_initial(const game_lists *lists, int row, int direction);

/* The game that a mark names; NULL while it is away. */
const game_entry *lists_marked_game(const game_lists *lists, const bookmark *mark);
