/* The bosses. Each goes round a cycle of attacks, and adds to it when half beaten. */
#include "world.h"

enum { STATION_X = 258, ENTRY_TICKS = 2 * KIT_SECOND, TENTACLE_ORBS = 5, PODS = 6 };

void boss_arrive(struct world *world)
{
    struct battle *battle = &world->battle;
    enum enemy_kind kind = sectors[battle->sector].boss;
    kvga_point entry = { FIELD_W + 90, FIELD_H / 2 };
    battle->boss = battle->enemies;
    battle->boss->kind =
        NO_ENEMY; /* Makes sure of the first slot, which is drawn under the rest. */
    enemy_spawn(world, kind, entry, 0);
    if (battle->ships[0].lives > 0 && battle->ships[1].lives > 0)
        battle->boss->health += battle->boss->health / 2;
    battle->boss_health = battle->boss->health;

    int escorts = kind == QUEEN ? 2 * TENTACLE_ORBS : kind == CORE ? PODS : 0;
    for (int number = 0; number < escorts; number++)
        enemy_spawn(world, kind == QUEEN ? ORB : POD, entry, number);
}

static void glide_to(struct enemy *self, int x, int y, int slowness)
{
    self->body.vx = (kit_fixed(x) - self->body.x) / slowness;
    self->body.vy = (kit_fixed(y) - self->body.y) / slowness;
}

static bool is_angry(const struct battle *battle)
{
    return battle->boss->health < battle->boss_health / 2;
}

/* The tick within a cycle of attacks, or -1 while it is still arriving. */
static int beat_of(const struct enemy *self, int cycle_ticks)
{
    return self->age < ENTRY_TICKS ? -1 : (self->age - ENTRY_TICKS) % cycle_ticks;
}

static bool on_beat(int beat, int from, int to, int period)
{
    return beat >= from && beat < to && (beat - from) % period == 0;
}

static kvga_point offset_from(const struct enemy *self, int dx, int dy)
{
    kvga_point at = place_of(&self->body);
    return (kvga_point){ at.x + dx, at.y + dy };
}

void act_warden(struct world *world, struct enemy *self)
{
    int beat = beat_of(self, 360);
    bool angry = is_angry(&world->battle);
    kvga_point eye = offset_from(self, -12, 0);
    glide_to(self, STATION_X, FIELD_H / 2 - 8 + kit_wave(self->age, 330, 50), 30);
    if (on_beat(beat, 0, 130, 10) && beat % 60 < 40)
        for (int gun = -1; gun <= 1; gun += 2)
            fire_fan(world, offset_from(self, -38, gun * 20), LEFTWARDS, 1, 0, KIT_FIXED(2.6));
    if (on_beat(beat, 160, 300, angry ? 34 : 56))
        fire_fan(world, eye, aim(&world->battle, eye), 5, 3000, KIT_FIXED(1.4));
    if (angry && on_beat(beat, 300, 360, 30))
        enemy_spawn(world, DART, offset_from(self, 20, beat == 300 ? -24 : 24), 0);
}

void act_queen(struct world *world, struct enemy *self)
{
    enum { REARS = 330, LUNGES = 380, RETREATS = 440 };
    int beat = beat_of(self, 500);
    kvga_point eye = offset_from(self, -14, 0);
    int x = beat < REARS || beat >= RETREATS ? STATION_X : beat < LUNGES ? STATION_X + 30 : 120;
    glide_to(self, x, FIELD_H / 2 + kit_wave(self->age, 260, 38), 28);
    if (on_beat(beat, 0, 180, is_angry(&world->battle) ? 30 : 45))
        fire_ring(world, eye, (kvga_angle)(beat * 70), 18, KIT_FIXED(1.1));
    if (on_beat(beat, 200, 290, 30))
        enemy_spawn(world, JELLY, eye, 0);
    if (is_angry(&world->battle) && on_beat(beat, 200, 300, 14))
        fire_fan(world, eye, aim(&world->battle, eye), 1, 0, KIT_FIXED(2));
}

/* A link in one of the queen's two waving arms. */
void act_orb(struct world *world, struct enemy *self)
{
    int link = self->number % TENTACLE_ORBS, side = self->number < TENTACLE_ORBS ? -1 : 1;
    int sway = kit_wave(self->age + 120 - link * 12, 120, 3 + link * 3);
    kvga_point at = offset_from(world->battle.boss, -22 - link * 9, side * (26 + link * 2 + sway));
    glide_to(self, at.x, at.y, 2);
}

void act_core(struct world *world, struct enemy *self)
{
    int beat = beat_of(self, 520);
    bool angry = is_angry(&world->battle);
    kvga_point centre = place_of(&self->body);
    glide_to(self, STATION_X - 10 + kit_wave(self->age, 410, 14),
             FIELD_H / 2 + kit_wave(self->age, 290, 22), 30);
    if (on_beat(beat, 0, 240, 9))
        fire_ring(world, centre, (kvga_angle)(beat * (angry ? -260 : 210)), angry ? 5 : 3,
                  KIT_FIXED(1));
    if (on_beat(beat, 280, 460, 45))
        fire_fan(world, centre, aim(&world->battle, centre), angry ? 7 : 5, 2800, KIT_FIXED(1.4));
    if (angry && beat == 470)
        enemy_spawn(world, MINE, centre, 0);
}

/* Circles the core, as a shield with a gun. */
void act_pod(struct world *world, struct enemy *self)
{
    enum { ORBIT = 50, SHOT_PERIOD = 300 };
    kvga_angle angle = (kvga_angle)(self->age * 200 + self->number * 65536 / PODS);
    kvga_point at = offset_from(world->battle.boss, kvga_fixed_multiply(ORBIT, kvga_cos(angle)),
                                kvga_fixed_multiply(ORBIT, kvga_sin(angle)));
    glide_to(self, at.x, at.y, 2);
    if (beat_of(self, SHOT_PERIOD) == self->number * SHOT_PERIOD / PODS)
        fire_fan(world, at, aim(&world->battle, at), 1, 0, KIT_FIXED(1.6));
}
