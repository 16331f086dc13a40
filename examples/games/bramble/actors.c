/* How each creature and contraption moves, and what comes of touching it. */
#include "stage.h"

#include <stdlib.h>

enum {
    GRAVITY = KIT_FIXED(0.2),
    STOMP_BOUNCE = KIT_FIXED(5.2),
    SPRING_BOUNCE = KIT_FIXED(7.7),
    FULL_TURN = 1 << 16,
};

static void rouse(struct actor *actor, bool roused)
{
    actor->roused = roused;
    actor->ticks = 0;
}

static int hero_offset(const struct stage *stage, const struct actor *actor)
{
    return kit_whole(stage->hero.body.x - actor->body.x);
}

static bool hero_is_beneath(const struct stage *stage, const struct actor *actor, int reach)
{
    return abs(hero_offset(stage, actor)) < reach && stage->hero.body.y > actor->body.y;
}

/* How far through its timetable it is, as a part of a full turn. */
static kvga_angle cycle_of(const struct stage *stage, const struct actor *actor)
{
    return (kvga_angle)(stage->clock % actor->period * FULL_TURN / actor->period +
                        actor->phase * FULL_TURN / 100);
}

static void go_to(struct actor *actor, int dx, int dy)
{
    struct body next = body_at((kvga_point){ actor->home.x + dx, actor->home.y + dy });
    actor->body = (struct body){ next.x, next.y, next.x - actor->body.x, next.y - actor->body.y };
    actor->facing = actor->body.vx ? kit_sign(actor->body.vx) : actor->facing;
}

static void shuttle(struct stage *stage, struct actor *actor)
{
    kvga_fixed way = (KVGA_FIXED_ONE - kvga_cos(cycle_of(stage, actor))) / 2;
    go_to(actor, kvga_fixed_multiply(actor->travel.x, way),
          kvga_fixed_multiply(actor->travel.y, way));
}

static void orbit(struct stage *stage, struct actor *actor)
{
    kvga_angle angle = cycle_of(stage, actor);
    go_to(actor, kvga_fixed_multiply(actor->travel.x, kvga_cos(angle)),
          kvga_fixed_multiply(actor->travel.y, kvga_sin(angle)));
}

/* Up for the first half of its period, and out of sight for the second. */
static void leap(struct stage *stage, struct actor *actor)
{
    kvga_fixed height = kit_max(kvga_sin(cycle_of(stage, actor)), 0);
    go_to(actor, 0, kvga_fixed_multiply(actor->travel.y, height));
    actor->roused = cycle_of(stage, actor) > FULL_TURN / 4;
}

static bool can_stand_at(const struct stage *stage, int x, int y)
{
    return stage_flags_at(stage, x, y) & (KVGA_TILE_SOLID | KVGA_TILE_PLATFORM) &&
           !(stage_flags_at(stage, x, y - 1) & (KVGA_TILE_SOLID | TILE_SPIKES));
}

static void patrol(struct stage *stage, struct actor *actor)
{
    kvga_point at = place_of(&actor->body);
    /* The way ahead can change only where one tile meets the next. */
    int nose = at.x + actor->facing * TILE / 2;
    if ((nose + 1) % TILE <= 1 && !can_stand_at(stage, nose, at.y))
        actor->facing = -actor->facing;
    actor->body.x += actor->facing * (actor->kind == BURR ? KIT_FIXED(0.7) : KIT_FIXED(0.45));
}

/* Towards the hero, or on the spot where that would be the end of it. */
static void hop(struct stage *stage, struct actor *actor)
{
    enum { REST_TICKS = 70, HOP_LENGTH = 40 };
    const struct species *species = &species_of[actor->kind];
    struct body *body = &actor->body;
    if (actor->roused) {
        body->vy += GRAVITY;
        if (stage_move(stage, body, species->w, species->h).hit_y) {
            rouse(actor, body->vy < 0);
            body->vy = 0;
        }
    } else if (actor->ticks > REST_TICKS) {
        kvga_point at = place_of(body);
        actor->facing = hero_offset(stage, actor) < 0 ? -1 : 1;
        bool safe = can_stand_at(stage, at.x + actor->facing * HOP_LENGTH, at.y);
        body->vx = safe ? kit_fixed(actor->facing) : 0;
        body->vy = -HOP_LENGTH / 2 * GRAVITY;
        rouse(actor, true);
    }
}

/* Down in an arc to `travel`, up to another roost, and back the same way next time. */
static void swoop(struct stage *stage, struct actor *actor)
{
    enum { REST_TICKS = 50, FLIGHT_TICKS = 110, EYESIGHT = 96 };
    if (!actor->roused) {
        if (actor->ticks > REST_TICKS && hero_is_beneath(stage, actor, EYESIGHT))
            rouse(actor, true);
        return;
    }
    go_to(actor, 2 * actor->travel.x * actor->ticks / FLIGHT_TICKS,
          kit_wave(actor->ticks, 2 * FLIGHT_TICKS, actor->travel.y));
    if (actor->ticks == FLIGHT_TICKS) {
        actor->home = place_of(&actor->body);
        actor->travel.x = -actor->travel.x;
        rouse(actor, false);
    }
}

/* Shakes for a while as a warning, and then falls. */
static void come_loose(struct actor *actor, int warning_ticks)
{
    if (actor->ticks < warning_ticks) {
        actor->body.x = kit_fixed(actor->home.x + actor->ticks / 2 % 2);
    } else {
        actor->body.vy = kit_min(actor->body.vy + GRAVITY, KIT_FIXED(5));
        actor->body.y += actor->body.vy;
    }
}

static void drop(struct stage *stage, struct actor *actor)
{
    enum { WARNING_TICKS = 18, REACH = 56 };
    kvga_point at = place_of(&actor->body);
    if (actor->roused) {
        come_loose(actor, WARNING_TICKS);
        if (at.y > stage->bounds.h || stage_flags_at(stage, at.x, at.y) & KVGA_TILE_SOLID) {
            stage_report(stage, EVENT_SHATTER, at);
            actor->kind = NOBODY;
        }
    } else if (hero_is_beneath(stage, actor, REACH)) {
        stage_report(stage, EVENT_CRACK, at);
        rouse(actor, true);
    }
}

static void crumble(struct stage *stage, struct actor *actor)
{
    enum { WARNING_TICKS = 36, RETURN_TICKS = 3 * KIT_SECOND };
    (void)stage;
    if (actor->roused)
        come_loose(actor, WARNING_TICKS);
    if (actor->roused && actor->ticks > RETURN_TICKS) {
        actor->body = body_at(actor->home);
        rouse(actor, false);
    }
}

static void recover(struct stage *stage, struct actor *actor)
{
    enum { SQUASHED_TICKS = 12 };
    (void)stage;
    actor->roused &= actor->ticks < SQUASHED_TICKS;
}

/* Its home is on the floor, where it ends. */
static void fly_straight(struct stage *stage, struct actor *actor)
{
    actor->body.x += actor->body.vx;
    actor->body.y += actor->body.vy;
    kvga_point at = place_of(&actor->body);
    if (stage->cleared || at.x < stage->bounds.x || at.x > stage->bounds.x + stage->bounds.w ||
        at.y < 0 || at.y > actor->home.y)
        actor->kind = NOBODY;
}

static void sting(struct stage *stage, struct actor *actor)
{
    (void)actor;
    hero_hurt(stage);
}

static void fight(struct stage *stage, struct actor *actor)
{
    if (!hero_comes_down_on(&stage->hero, actor)) {
        hero_hurt(stage);
        return;
    }
    stage->hero.chain++;
    hero_bounce(&stage->hero, STOMP_BOUNCE, false);
    actor->beaten = true;
    actor->body.vx = stage->hero.facing * KIT_FIXED(0.75);
    actor->body.vy = KIT_FIXED(-2);
    stage_report(stage, EVENT_STOMP, place_of(&actor->body));
}

static int top_of(const struct actor *actor)
{
    return kit_whole(actor->body.y) - species_of[actor->kind].h;
}

static bool bears_hero(const struct stage *stage, const struct actor *actor)
{
    enum { STEP_UP = 4 };
    return stage->hero.body.vy >= 0 && stage->hero.last_feet <= top_of(actor) + STEP_UP;
}

static void carry(struct stage *stage, struct actor *actor)
{
    struct hero *hero = &stage->hero;
    if (!bears_hero(stage, actor))
        return;
    struct body carried = { hero->body.x, hero->body.y, actor->body.vx };
    stage_move(stage, &carried, HERO_W, HERO_H);
    hero->body.x = carried.x;
    hero_stand(hero, top_of(actor));
}

static void give_way(struct stage *stage, struct actor *actor)
{
    if (actor->body.vy > 0 || !bears_hero(stage, actor))
        return;
    carry(stage, actor);
    if (!actor->roused) {
        stage_report(stage, EVENT_CRACK, place_of(&actor->body));
        rouse(actor, true);
    }
}

static void launch(struct stage *stage, struct actor *actor)
{
    if (!hero_comes_down_on(&stage->hero, actor))
        return;
    hero_bounce(&stage->hero, SPRING_BOUNCE, true);
    stage_report(stage, EVENT_SPRING, place_of(&actor->body));
    rouse(actor, true);
}

static void collect(struct stage *stage, struct actor *actor)
{
    if (actor->kind == HEART)
        stage->hero.hearts = HEARTS;
    stage_report(stage, actor->kind == HEART ? EVENT_HEART : EVENT_ACORN, actor->home);
    actor->kind = NOBODY;
}

static void reach(struct stage *stage, struct actor *actor)
{
    if (actor->roused)
        return;
    stage->cleared |= actor->kind == SIGNPOST;
    stage_report(stage, actor->kind == SIGNPOST ? EVENT_GOAL : EVENT_LANTERN, actor->home);
    rouse(actor, true);
}

/* Lanterns and signposts are as tall as the screen, so that no jump misses one. */
const struct species species_of[KINDS] = {
    [BEETLE] = { "beetle", NULL, 14, 10, patrol, fight, true },
    [BURR] = { "burr", NULL, 10, 10, patrol, sting, true },
    [FROG] = { "frog", "frog_leaping", 12, 11, hop, fight, true },
    [BEE] = { "bee", NULL, 14, 11, shuttle, fight, true },
    [BAT] = { "bat", "bat_flying", 12, 11, swoop, fight },
    [PIKE] = { "pike", "pike_diving", 8, 18, leap, fight },
    [EMBER] = { "ember", "ember_falling", 8, 10, leap, sting },
    [ICICLE] = { "icicle", NULL, 4, 14, drop, sting },
    [FLAIL] = { "flail", NULL, 12, 12, orbit, sting },
    [RAFT] = { "raft", NULL, 48, 16, shuttle, carry },
    [LEDGE] = { "ledge", "ledge_cracked", 16, 16, crumble, give_way },
    [TOADSTOOL] = { "toadstool", "toadstool_squashed", 18, 12, recover, launch },
    [ACORN] = { "acorn", NULL, 14, 16, NULL, collect },
    [HEART] = { "heart", NULL, 14, 14, NULL, collect },
    [LANTERN] = { "lantern", "lantern_lit", 12, FIELD_H, NULL, reach },
    [SIGNPOST] = { "signpost", "signpost_reached", 8, FIELD_H, NULL, reach },
    [OWL] = { "owl", "owl_flying", 28, 34, owl_move, owl_meet },
    [FEATHER] = { "feather", NULL, 4, 6, fly_straight, sting, true },
    [GUST] = { "gust", NULL, 8, 10, fly_straight, sting, true },
};
