/* The kit: what the games share. It is the cabinet round a game: title, attract mode, joining in,
 * pause, game over, high scores and fades. A game defines `the_game`, and the kit has main. */
#pragma once

#include <kmsvga/kmsvga.h>

#include "kit/art.h"
#include "kit/lettering.h"
#include "kit/numbers.h"

typedef enum kit_round {
    KIT_SCENERY, /* No players: a backdrop for the title and the high scores. */
    KIT_DEMO,    /* The pilot plays, and it is silent. */
    KIT_PLAY,
} kit_round;

typedef enum kit_outcome { KIT_GOING, KIT_LOST, KIT_WON } kit_outcome;

/* What a game sees of the kit. */
struct kit {
    kvga_app *app;
    kvga_vga *vga;
    kvga_mixer *mixer;
    kvga_palette palette; /* The kit fades this into the DAC. Entries from 128 are the game's. */
    kvga_fixed flash;     /* Set it to whiten the screen; it dies away. */
    kvga_random random;   /* Seeded for each round. */
    kit_round round;
    bool joined[KVGA_PLAYERS];
    int scores[KVGA_PLAYERS];
    int best_score;
    int bad_scores; /* Music that did not compile, for the tests to see. */
};

/* Plays an effect from a place on the screen. The attract mode is silent. */
void kit_sound(struct kit *kit, const kvga_tone *tone, int screen_x);

/* Changes the music to a score (docs/sound.md), or with NULL stops it. */
void kit_music(struct kit *kit, const char *score, bool loop);

/* The pad of one who held `before` in the last tick and holds `held` now. */
kvga_pad kit_pad_after(uint8_t before, uint8_t held);

typedef struct kit_game {
    const char *name;  /* Of the folder for its high scores. */
    const char *title; /* Up to 9 letters. */
    char title_ramp;   /* The darkest colour of the ramp for the logo. */
    const char *help;  /* The controls, in a line of up to 40 characters. */
    const char *theme; /* A score, played once at start-up and while initials are entered. */
    kvga_mode mode;
    int players;
    int par_score; /* Tops the high scores of a new cabinet. */

    /* The kit allocates `state_size` zeroed bytes, and each call gets them as `state`. */
    size_t state_size;
    bool (*load)(void *state, struct kit *kit, kvga_error *error);
    void (*unload)(void *state); /* May be NULL. It is called after a failed load too. */

    /* Begins a round of the kind in kit->round, with no players yet. */
    void (*start)(void *state);
    /* Brings a player in, at the start or later; false if that cannot be done now. */
    bool (*join)(void *state, int player);
    /* One tick. It is still called behind "GAME OVER", with nothing pressed. */
    kit_outcome (*update)(void *state, const kvga_pad pads[KVGA_PLAYERS]);
    /* Draws on the back page, and returns the part that will be on screen, for the kit to write on
     * and flip to. It changes no state, since a paused game is still drawn. */
    kvga_surface (*draw)(void *state);
    /* The pad byte that a good player would hold now. It changes nothing that `update` reads. */
    uint8_t (*pilot)(void *state, int player);
} kit_game;

extern const kit_game the_game;
