/* The small enemies: how each kind moves, and how they come and die. */
#include "world.h"

enum { ENTRY_X = FIELD_W + 20, HURT_TICKS = 3, POINT_BLANK = 56 };

/* Later sectors shoot more often. */
static bool reloaded(const struct battle *battle, const struct enemy *self, int period)
{
    period -= period * battle->sector / 6;
    return (self->age + self->number * 37) % period == period - 1;
}

/* A shot from so near could not be dodged. */
static bool has_fair_shot(const struct battle *battle, kvga_point from)
{
    EACH (ship, battle->ships)
        if (is_flying(ship) && within(place_of(&ship->body), from, POINT_BLANK, POINT_BLANK))
            return false;
    return true;
}

static void snipe(struct world *world, const struct enemy *self, int period, int count)
{
    kvga_point at = place_of(&self->body);
    if (reloaded(&world->battle, self, period) && has_fair_shot(&world->battle, at))
        fire_fan(world, at, aim(&world->battle, at), count, 3400, KIT_FIXED(1.4));
}

static void act_drone(struct world *world, struct enemy *self)
{
    self->body.vx = KIT_FIXED(-1.6);
    self->body.vy = kit_wave(self->age + 25, 100, KIT_FIXED(1.4));
    if (world->battle.sector > 0 && self->number % 4 == 0)
        snipe(world, self, 160, 1);
}

/* Brakes, picks a ship and rushes at it. */
static void act_dart(struct world *world, struct enemy *self)
{
    enum { BRAKING_TICKS = 44 };
    kvga_point at = place_of(&self->body);
    if (self->age < BRAKING_TICKS) {
        self->body.vx = KIT_FIXED(-3) * (BRAKING_TICKS - self->age) / BRAKING_TICKS;
    } else if (self->age == BRAKING_TICKS) {
        int angle = kit_clamp(aim(&world->battle, at), LEFTWARDS - 5000, LEFTWARDS + 5000);
        self->body = launched(at, (kvga_angle)angle, KIT_FIXED(3.2));
    }
}

static void act_rock(struct world *world, struct enemy *self)
{
    if (self->age == 0 && self->body.vx == 0) {
        self->body.vx = -kvga_random_between(&world->kit->random, KIT_FIXED(0.8), KIT_FIXED(1.5));
        self->body.vy = kvga_random_between(&world->kit->random, KIT_FIXED(-0.15), KIT_FIXED(0.15));
    }
}

/* Creeps toward a ship, and bursts unless it is shot first. */
static void act_mine(struct world *world, struct enemy *self)
{
    enum { FUSE_TICKS = 190 };
    kvga_point at = place_of(&self->body);
    self->body.vx = KIT_FIXED(-0.9);
    self->body.vy = kvga_fixed_multiply(KIT_FIXED(0.7), kvga_sin(aim(&world->battle, at)));
    if (self->age > FUSE_TICKS - 40 && self->age % 8 == 0)
        self->hurt_ticks = HURT_TICKS;
    if (self->age >= FUSE_TICKS && has_fair_shot(&world->battle, at)) {
        fire_ring(world, at, 0, 10, KIT_FIXED(1.1));
        explode(world, at, 9);
        self->kind = NO_ENEMY;
    }
}

/* Swims in strokes. */
static void act_jelly(struct world *world, struct enemy *self)
{
    kvga_point at = place_of(&self->body);
    if (self->age % 50 == 0) {
        int angle = kit_clamp(aim(&world->battle, at), LEFTWARDS - 6000, LEFTWARDS + 6000);
        self->body = launched(at, (kvga_angle)angle, KIT_FIXED(2.8));
    }
    self->body.vx -= (self->body.vx - KIT_FIXED(-0.5)) / 20;
    self->body.vy -= self->body.vy / 20;
}

static void act_turret(struct world *world, struct enemy *self)
{
    self->body.vx = -KVGA_FIXED_ONE; /* With the ground. */
    snipe(world, self, 110, 1);
}

static void act_gunship(struct world *world, struct enemy *self)
{
    enum { ARRIVED = 70, LEAVES = 8 * KIT_SECOND };
    self->body.vx = self->age < ARRIVED || self->age > LEAVES ? KIT_FIXED(-1.1) : 0;
    self->body.vy = kit_wave(self->age + 45, 180, KIT_FIXED(0.45));
    snipe(world, self, 84, 3);
}

static void act_carrier(struct world *world, struct enemy *self)
{
    (void)world;
    self->body.vx = KIT_FIXED(-0.8);
    self->body.vy = kit_wave(self->age + 35, 140, KIT_FIXED(0.5));
}

const struct species species_of[ENEMY_KINDS] = {
    [DRONE] = { &art_drone, act_drone, .health = 1, .points = 50, .spin = -2048 },
    [DART] = { &art_dart, act_dart, .health = 2, .points = 100 },
    [ROCK] = { &art_rock, act_rock, .health = 7, .points = 100, .spin = 160 },
    [PEBBLE] = { &art_pebble, act_rock, .health = 1, .points = 30, .spin = -600 },
    [MINE] = { &art_mine, act_mine, .health = 5, .points = 150 },
    [JELLY] = { &art_jelly, act_jelly, .health = 3, .points = 100 },
    [TURRET] = { &art_turret, act_turret, .health = 2, .points = 200 },
    [GUNSHIP] = { &art_gunship, act_gunship, .health = 24, .points = 600 },
    [CARRIER] = { &art_carrier, act_carrier, .health = 3, .points = 200 },
    [ORB] = { &art_orb, act_orb, .health = 40, .points = 200 },
    [POD] = { &art_pod, act_pod, .health = 50, .points = 500 },
    [WARDEN] = { &art_warden, act_warden, .health = 420, .points = 3000 },
    [QUEEN] = { &art_queen, act_queen, .health = 640, .points = 5000 },
    [CORE] = { &art_core, act_core, .health = 900, .points = 10000 },
};

struct enemy *enemy_spawn(struct world *world, enum enemy_kind kind, kvga_point at, int number)
{
    /* The small fry keep pace with the players' guns. */
    int health = species_of[kind].health * (kind < CARRIER ? 1 + world->battle.sector : 1);
    EACH (slot, world->battle.enemies) {
        if (slot->kind == NO_ENEMY) {
            *slot = (struct enemy){ kind, launched(at, 0, 0), number, .health = health };
            return slot;
        }
    }
    return NULL;
}

/* A little less than the picture, whose corners are empty. */
kvga_point enemy_reach(const struct enemy *enemy)
{
    const kvga_surface *art = species_of[enemy->kind].art;
    return (kvga_point){ art->w * 2 / 5, art->h * 2 / 5 };
}

static void leave_remains(struct world *world, enum enemy_kind kind, kvga_point at)
{
    static const enum gift gifts[] = { GIFT_WEAPON, GIFT_WEAPON, GIFT_BOMB,
                                       GIFT_WEAPON, GIFT_LIFE,   GIFT_WEAPON };
    struct battle *battle = &world->battle;
    explode(world, at, species_of[kind].art->w / 2 + 1);
    if (kind == CARRIER)
        drop_gift(battle, at, gifts[battle->gifts_dropped++ % KIT_COUNT(gifts)]);
    for (int piece = -1; kind == ROCK && piece <= 1; piece += 2) {
        struct enemy *pebble = enemy_spawn(world, PEBBLE, at, 0);
        if (pebble)
            pebble->body = launched(at, (kvga_angle)(LEFTWARDS + piece * 6000), KIT_FIXED(1.3));
    }
}

static void destroy(struct world *world, struct enemy *enemy)
{
    enum enemy_kind kind = enemy->kind;
    enemy->kind = NO_ENEMY;
    leave_remains(world, kind, place_of(&enemy->body));
}

void enemy_hurt(struct world *world, struct enemy *enemy, int damage, int player)
{
    if (enemy->health <= 0)
        return;
    enemy->health -= damage;
    /* Steady fire would otherwise keep a boss lit all the time. */
    if (enemy->hurt_ticks == 0) {
        enemy->hurt_ticks = HURT_TICKS;
        kit_sound(world->kit, &sound_hit, place_of(&enemy->body).x);
    }
    if (enemy->health > 0)
        return;

    struct ship *ship = &world->battle.ships[player];
    award(world, player, species_of[enemy->kind].points * chain_factor(ship));
    ship->chain++;
    ship->chain_ticks = 2 * KIT_SECOND;
    if (enemy == world->battle.boss)
        bullets_cancel(&world->battle);
    else
        destroy(world, enemy);
}

void enemies_update(struct world *world)
{
    struct battle *battle = &world->battle;
    bool boss_beaten = battle->boss && battle->boss->health <= 0;
    EACH (enemy, battle->enemies) {
        if (enemy->kind == NO_ENEMY)
            continue;
        enemy->hurt_ticks -= enemy->hurt_ticks > 0;
        if (boss_beaten && enemy == battle->boss) {
            enemy->body.y += KIT_FIXED(0.12);
        } else if (boss_beaten) {
            destroy(world, enemy);
        } else {
            species_of[enemy->kind].act(world, enemy);
            move(&enemy->body);
            enemy->age++;
            if (enemy->kind < ORB && !near_field(place_of(&enemy->body), ENTRY_X - FIELD_W + 8))
                enemy->kind = NO_ENEMY;
        }
    }
}

static int entry_height(struct world *world, const struct wave *wave)
{
    const struct battle *battle = &world->battle;
    int seat = art_turret.h / 2 - 2;
    if (wave->kind == TURRET)
        return wave->y == FLOOR ? FIELD_H - ground_height(battle, FLOOR, ENTRY_X) - seat
                                : ground_height(battle, CEILING, ENTRY_X) + seat;
    const struct sector *sector = &sectors[battle->sector];
    return wave->y ? wave->y
                   : kvga_random_between(&world->kit->random, sector->ceiling_height + 14,
                                         FIELD_H - sector->floor_height - 14);
}

void waves_update(struct world *world)
{
    for (const struct wave *wave = sectors[world->battle.sector].waves; wave->kind; wave++) {
        int since = world->battle.distance - wave->second * KIT_SECOND,
            number = since / wave->gap_ticks;
        if (since >= 0 && since % wave->gap_ticks == 0 && number < wave->count)
            enemy_spawn(world, wave->kind, (kvga_point){ ENTRY_X, entry_height(world, wave) },
                        number);
    }
}
