/* All that surrounds the stage: the levels, the course of a game, and what is only for show. */
#pragma once

#include "kit/sparks.h"
#include "stage.h"

enum { STATUS_H = 16, LEVELS = 5, MAX_CELLS = 256 * 32, BERRIES_FOR_A_LIFE = 100, MOST_LIVES = 9 };
enum { DYING_TICKS = 130, TALLY_TICKS = 330, HURRY_SECONDS = 15 };
enum { SECOND_BONUS = 20, ACORNS_BONUS = 5000 };

enum look {
    LOOK_NONE,
    LOOK_STANDING,
    LOOK_RUNNING,
    LOOK_SKIDDING,
    LOOK_JUMPING,
    LOOK_FALLING,
    LOOK_HURT,
    LOOK_CHEERING,
    LOOK_OWL_DAZED,
    LOOK_CHAIN,
    LOOK_DUST,
    LOOK_TWINKLE,
    LOOK_ICONS,
    LOOKS,
};

struct level {
    int number; /* From 0. */
    kvga_map *map;
    const kvga_map_layer *ground, *things;
    const kvga_map_layer *veil; /* Scenery that hides secret rooms. May be NULL. */
    const char *name;
    int seconds, acorns;
    kvga_point start;
    kvga_animation looks[LOOKS], actor_looks[KINDS][2];
};

/* Dust, a twinkle, or points that float up. */
struct puff {
    kvga_point at;
    enum look look;
    int points;
    int ticks_left;
};
enum { PUFF_TICKS = 40 };

enum phase { PHASE_PLAYING, PHASE_DYING, PHASE_TALLY };

/* What the pilot means to do: each pad byte until a tick of the stage's clock. */
struct plan {
    struct move {
        uint8_t pad;
        int until;
    } moves[4];
};

struct pilot {
    struct plan plan;
    kvga_random whims;
    bool surveyed;             /* This level. */
    uint16_t steps[MAX_CELLS]; /* From each cell to the right-hand end, round what is solid. */
};

/* One game, from Start to its end. */
struct journey {
    struct stage stage;
    enum phase phase;
    int phase_ticks;
    int lives, berries;
    int acorns, ticks_left, time_bonus; /* In this level. */
    kvga_point checkpoint;
    bool unveiled;

    kvga_camera camera;
    int quake_ticks;
    kit_sparks sparks;
    struct puff puffs[12];
    int next_puff;
};

struct world {
    struct kit *kit;
    kvga_engine *engine;
    kvga_palette art_colors; /* What the pictures are matched to. */
    kvga_remap bright, dim;

    struct level level; /* Only one is loaded at a time: each takes about 2 MB. */
    kvga_layer ground;  /* The level's, over `cells`, which play uses up. */
    kvga_cell cells[MAX_CELLS];
    struct journey journey;
    struct pilot pilot;
};

/* Written by embed.c. */
extern kvga_map_file level_files[];

/* levels.c */
bool levels_load(struct world *world, kvga_error *error);
void level_open(struct world *world, int number);
void level_set_stage(struct world *world);      /* With the hero at the checkpoint. */
void level_make_promenade(struct world *world); /* Instead: flat ground, on and on. */

/* events.c */
void events_apply(struct world *world);
void effects_update(struct journey *journey);

/* camera.c */
void camera_follow(struct journey *journey);
void camera_cut(struct journey *journey);

/* draw.c, status.c, pilot.c */
kvga_surface world_draw(void *state);
void status_draw(const struct world *world, const kvga_surface *field);
uint8_t pilot_pad(void *state, int player);
