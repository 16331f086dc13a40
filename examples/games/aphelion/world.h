/* Aphelion: a scrolling shoot-'em-up. Everything but the ground is placed in screen pixels. */
#pragma once

#include "art.h"
#include "kit/kit.h"
#include "kit/sparks.h"
#include "sounds.h"

enum {
    PLAYERS = 2,
    SECTORS = 3,

    FIELD_W = 320,
    FIELD_H = 184,
    STATUS_H = 16, /* Below the split. */
    /* A page is this much larger than the field, and the start address picks the part to show. */
    SCROLL_ROOM = 32,
    SHAKE_ROOM = 4,
    PAGE_W = FIELD_W + SCROLL_ROOM,
    PAGE_H = FIELD_H + SHAKE_ROOM,
    SKYLINE_W = 512,

    SECTOR_TICKS = 62 * KIT_SECOND, /* Until the boss. */
    WARNING_TICKS = 3 * KIT_SECOND,
    WRECK_TICKS = 3 * KIT_SECOND,
    WARP_TICKS = 4 * KIT_SECOND,
    BLAST_TICKS = 22,
    TOP_WEAPON = 3,
};

struct body {
    kvga_fixed x, y, vx, vy;
};

struct ship {
    struct body body;
    int lives; /* With the one that is flying. */
    int bombs, weapon;
    int away_ticks, shield_ticks, reload_ticks;
    int chain, chain_ticks; /* Kills in quick succession. */
};

enum enemy_kind {
    NO_ENEMY,
    DRONE,
    DART,
    ROCK,
    PEBBLE,
    MINE,
    JELLY,
    TURRET,
    GUNSHIP,
    CARRIER,
    ORB,
    POD,
    WARDEN,
    QUEEN,
    CORE,
    ENEMY_KINDS,
};

struct enemy {
    enum enemy_kind kind;
    struct body body;
    int number; /* In its wave. */
    int age, health, hurt_ticks;
};

struct shot {
    const kvga_surface *art; /* NULL for a free slot. */
    struct body body;
    int damage, player;
};

enum gift { NO_GIFT, GIFT_WEAPON, GIFT_BOMB, GIFT_LIFE };

struct capsule {
    enum gift gift;
    struct body body;
    int age;
};

struct blast {
    kvga_point at;
    int radius, ticks_left;
};

struct wave {
    int second;
    enum enemy_kind kind;
    int count, gap_ticks;
    int y; /* 0 is anywhere. For turrets it is a side. */
};

enum side { FLOOR = 1, CEILING };

struct shades {
    kvga_rgb dark, middle, light;
};

struct sector {
    const char *name, *music;
    const struct wave *waves; /* Ends with NO_ENEMY. */
    enum enemy_kind boss;
    int floor_height, ceiling_height; /* At most. */
    bool built;                       /* Steel plates instead of rock. */
    struct {
        int x, y, radius;
    } planet;
    struct shades sky, planet_shades, skyline, ground;
};

enum phase { PHASE_WAVES, PHASE_BOSS, PHASE_WRECK, PHASE_WARP };

struct scenery {
    uint8_t sky[PAGE_H][FIELD_W];
    uint8_t skyline[PAGE_H][SKYLINE_W];
    kvga_surface *quick_skyline; /* A prepared copy, unless memory was short. */
    uint8_t ground[PAGE_H][PAGE_W];
};

/* What a new round clears. */
struct battle {
    int sector;
    int distance; /* Pixels flown in this sector: one a tick. */
    enum phase phase;
    int phase_ticks;
    int shake_ticks;
    int gifts_dropped;
    struct ship ships[PLAYERS];
    struct enemy enemies[48];
    struct enemy *boss;
    int boss_health; /* When it came. */
    struct shot shots[64], bullets[160];
    struct capsule capsules[8];
    struct blast blasts[32];
    kit_sparks sparks;
};

struct world {
    struct kit *kit;
    struct battle battle;
    struct scenery scenery;
    kvga_remap player_colors[PLAYERS], hurt_colors;
};

static inline kvga_point place_of(const struct body *body)
{
    return (kvga_point){ kit_whole(body->x), kit_whole(body->y) };
}

static inline void move(struct body *body)
{
    body->x += body->vx;
    body->y += body->vy;
}

static inline struct body launched(kvga_point from, kvga_angle angle, kvga_fixed speed)
{
    return (struct body){ kit_fixed(from.x), kit_fixed(from.y),
                          kvga_fixed_multiply(speed, kvga_cos(angle)),
                          kvga_fixed_multiply(speed, kvga_sin(angle)) };
}

static inline bool within(kvga_point a, kvga_point b, int reach_x, int reach_y)
{
    return a.x - b.x <= reach_x && b.x - a.x <= reach_x && a.y - b.y <= reach_y &&
           b.y - a.y <= reach_y;
}

static inline bool near_field(kvga_point at, int margin)
{
    return within(at, (kvga_point){ FIELD_W / 2, FIELD_H / 2 }, FIELD_W / 2 + margin,
                  FIELD_H / 2 + margin);
}

static inline bool is_flying(const struct ship *ship)
{
    return ship->lives > 0 && ship->away_ticks == 0;
}

/* sectors.c */
extern const struct sector sectors[SECTORS];

/* ground.c */
int ground_height(const struct battle *battle, enum side side, int screen_x);
bool in_ground(const struct battle *battle, kvga_point at);

/* scenery.c */
void scenery_paint(struct world *world);
void scenery_scroll(struct world *world);
kvga_surface scenery_draw(struct world *world);

/* blasts.c */
void explode(struct world *world, kvga_point at, int radius);
void blasts_update(struct battle *battle);
void blasts_draw(const struct battle *battle, const kvga_surface *field);

/* ships.c */
enum { SHIP_REACH_X = 5, SHIP_REACH_Y = 2, BULLET_REACH = 2 };
void ship_launch(struct world *world, int player);
void ship_steer(struct body *body, uint8_t pad);
void ships_update(struct world *world, const kvga_pad *pads);
void drop_gift(struct battle *battle, kvga_point at, enum gift gift);
void award(struct world *world, int player, int points);
int chain_factor(const struct ship *ship);

/* enemies.c */
typedef void behaviour(struct world *world, struct enemy *self);
struct species {
    const kvga_surface *art;
    behaviour *act;
    int health, points;
    int spin; /* In kvga_angle units a tick. */
};
enum { LEFTWARDS = 2 * KVGA_QUARTER_TURN };
extern const struct species species_of[ENEMY_KINDS];
struct enemy *enemy_spawn(struct world *world, enum enemy_kind kind, kvga_point at, int number);
kvga_point enemy_reach(const struct enemy *enemy);
void enemy_hurt(struct world *world, struct enemy *enemy, int damage, int player);
void enemies_update(struct world *world);
void waves_update(struct world *world);

/* bullets.c */
void add_shot(struct shot *slots, int count, struct shot shot);
kvga_angle aim(const struct battle *battle, kvga_point from);
void fire_fan(struct world *world, kvga_point from, kvga_angle middle, int count, int spread,
              kvga_fixed speed);
void fire_ring(struct world *world, kvga_point from, kvga_angle first, int count, kvga_fixed speed);
void bullets_update(struct battle *battle);
void bullets_cancel(struct battle *battle);

/* bosses.c */
behaviour act_warden, act_queen, act_orb, act_core, act_pod;
void boss_arrive(struct world *world);

/* draw.c */
kvga_surface world_draw(void *state);

/* pilot.c */
uint8_t pilot(void *state, int player);
