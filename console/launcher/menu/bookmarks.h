/* Favourites, the games last played, and the menu's places: a text file beside the saves, of which
 * docs/launcher.md has the format. A mark names a game by its id, so it outlasts an absent stick.
 */
#pragma once

#include "base/buffer.h"
#include "base/text.h"

#define MARK_FAVOURITE "favourite"
#define MARK_NOT_FAVOURITE "not-favourite"
#define MARK_PLAYED "played"
#define MARK_PLACE "place"

enum { BOOKMARKS_MOST_PLAYED = 100 };

typedef struct bookmark {
    kv_bytes kind, id;
    kv_bytes list; /* Only a place has one. */
} bookmark;

/* It starts zeroed. */
typedef struct bookmarks {
    kv_buffer text;   /* The newest marks come first. */
    kv_buffer stored; /* The file, as it was last read or written. */
} bookmarks;

/* Takes up the file if it has changed, as it does when the saves move to a card or a stick. */
bool bookmarks_refresh(bookmarks *marks, bool *changed, kvga_error *error);

/* It writes nothing if there is no news, nor over a file that it has not read. */
bool bookmarks_store(bookmarks *marks, kvga_error *error);

/* Puts a mark first, in place of any that it outdates. `list` is NULL but for a place. */
void bookmarks_put(bookmarks *marks, const char *kind, const char *list, const char *id);

/* For walking through them, from kv_lines_of(kv_buffer_bytes(&marks->text)). */
bool bookmarks_next(kv_lines *lines, bookmark *mark);

void bookmarks_finish(bookmarks *marks);
