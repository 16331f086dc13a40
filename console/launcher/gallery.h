/* The games' pictures, as cards of one size. Only the few in sight are in memory. */
#pragma once

#include "console/catalog/catalog.h"
#include "console/ui/canvas.h"

enum { CARD_W = 384, CARD_H = 288, GALLERY_CARDS = 5 };

typedef struct game_card {
    const game_entry *game; /* NULL if the card is free. */
    rgb_canvas picture;
    kvga_rgb glow; /* The colour that the picture casts. */
    uint64_t last_use;
} game_card;

typedef struct card_gallery {
    game_card cards[GALLERY_CARDS];
    uint64_t uses;
} card_gallery;

/* It starts zeroed, and is to be finished whether or not this succeeds. */
bool gallery_init(card_gallery *gallery, kvga_error *error);
void gallery_finish(card_gallery *gallery);

/* NULL if the game's card is not loaded. */
const game_card *gallery_find(card_gallery *gallery, const game_entry *game);

/* In place of the card that has gone unused for longest. With no picture, it shows an initial. */
void gallery_load(card_gallery *gallery, const game_entry *game, const kvga_logger *logger);

/* Points the cards at the same games in a new catalog, and frees those of games that have gone. */
void gallery_follow(card_gallery *gallery, const game_catalog *catalog);

/* Gives back the memory of all cards but this game's. */
void gallery_keep_only(card_gallery *gallery, const game_entry *game);
