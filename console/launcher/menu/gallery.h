/* The pictures and descriptions of the games in and near sight. A thread reads them, one at a time,
 * so that neither a large picture nor a slow stick holds up a frame. */
#pragma once

#include <pthread.h>

#include "console/catalog/catalog.h"
#include "console/ui/canvas.h"

enum { GALLERY_CARDS = 12, GALLERY_MOST_WISHES = 7 };

typedef struct game_card {
    const game_entry *game; /* NULL if the card is free. */
    rgb_canvas picture;     /* It has no pixels if the game has no picture that can be read. */
    kvga_rgb glow;          /* The colour that the picture casts. */
    char *description;
    uint64_t last_use;
} game_card;

typedef struct card_wishes {
    int w, h; /* The room for a picture. */
    int count;
    const game_entry *games[GALLERY_MOST_WISHES]; /* The most urgent first. */
} card_wishes;

/* The thread's own until it is done. It points into no catalog, since those come and go. */
typedef struct card_job {
    char path[PATH_MAX]; /* Empty if there is no picture. */
    int w, h;
    game_blurb blurb;
    game_card card;
    kvga_error fault;
    atomic_bool done;
} card_job;

/* It starts zeroed. */
typedef struct card_gallery {
    game_card cards[GALLERY_CARDS];
    int w, h;
    uint64_t uses;
    unsigned revision; /* It changes when the cards do. */

    bool busy;
    const game_entry *awaited; /* NULL once the job's result is of no use. */
    pthread_t thread;
    card_job job;
} card_gallery;

void gallery_finish(card_gallery *gallery);

/* NULL if the game's card is not loaded. */
const game_card *gallery_find(const card_gallery *gallery, const game_entry *game);

/* Once a tick. New cards replace those that have gone unwished for longest. Only if it is `patient`
 * does it wait, and then for all of the wishes. */
void gallery_tend(card_gallery *gallery, const card_wishes *wishes, bool patient,
                  const kvga_logger *logger);

/* Points the cards at the same games in a new catalog, and frees those of games that have gone. */
void gallery_follow(card_gallery *gallery, const game_catalog *catalog);

/* Gives back the memory of all cards but this game's. */
void gallery_keep_only(card_gallery *gallery, const game_entry *game);
