/* The Owl King circles and throws feathers, then dives at the hero. He can be stomped only while
 * the landing has him dazed, and each wound makes him quicker. */
#include "stage.h"

#include <stdlib.h>

enum { CRUISING_HEIGHT = 100, HALL_MARGIN = 40, WAKING_REACH = 170 };
enum { CIRCLING_TICKS = 200, LAP_TICKS = 260 };
enum { CLIMB_SPEED = KIT_FIXED(2), DIVE_PULL = KIT_FIXED(0.4), GUST_SPEED = KIT_FIXED(2) };

/* By the wounds that he has. */
static const struct temper {
    kvga_fixed speed;
    int throwing_ticks, aiming_ticks, dazed_ticks;
    int outer_feathers; /* To each side of the one that is aimed. */
    bool raises_gusts;
} tempers[OWL_HEALTH] = {
    { KIT_FIXED(2.6), 90, 40, 150, 0, false }, { KIT_FIXED(2.7), 60, 36, 140, 0, false },
    { KIT_FIXED(2.9), 60, 34, 130, 0, true },  { KIT_FIXED(3.0), 90, 32, 120, 1, true },
    { KIT_FIXED(3.2), 64, 30, 105, 1, true },  { KIT_FIXED(3.4), 48, 28, 90, 1, true },
};

static const struct temper *temper_of(const struct stage *stage)
{
    return &tempers[stage->owl_wounds];
}

static void change_mood(struct stage *stage, struct actor *owl, enum owl_mood mood)
{
    stage->owl_mood = mood;
    owl->roused = mood != OWL_DAZED;
    owl->ticks = 0;
}

static void shoot(struct stage *stage, const struct actor *owl, enum kind kind, kvga_fixed vx,
                  kvga_fixed vy)
{
    struct body body = { owl->body.x, owl->body.y, vx, vy };
    stage_add(stage, (struct actor){ kind, body, vx < 0 ? -1 : 1, .home = owl->home });
}

static void throw_feathers(struct stage *stage, const struct actor *owl)
{
    enum { FLIGHT_TICKS = 70, SPREAD = KIT_FIXED(0.9) };
    kvga_fixed aim = (stage->hero.body.x - owl->body.x) / FLIGHT_TICKS;
    int outer = temper_of(stage)->outer_feathers;
    for (int i = -outer; i <= outer; i++)
        shoot(stage, owl, FEATHER, aim + i * SPREAD,
              kvga_fixed_divide(CRUISING_HEIGHT, FLIGHT_TICKS));
    stage_report(stage, EVENT_OWL_THROWS, place_of(&owl->body));
}

static void circle(struct stage *stage, struct actor *owl)
{
    bool hunting = owl->ticks > CIRCLING_TICKS;
    int lap = stage->bounds.x + FIELD_W / 2 +
              kit_wave(stage->clock, LAP_TICKS, FIELD_W / 2 - HALL_MARGIN);
    kvga_fixed gap = (hunting ? stage->hero.body.x : kit_fixed(lap)) - owl->body.x;
    kvga_fixed speed = temper_of(stage)->speed;
    owl->body.x += kit_clamp(gap / 6, -speed, speed);
    owl->body.y = kit_fixed(owl->home.y - CRUISING_HEIGHT + kit_wave(owl->ticks, 40, 3));
    if (!hunting && owl->ticks % temper_of(stage)->throwing_ticks == 0)
        throw_feathers(stage, owl);
    if (hunting && abs(gap) < kit_fixed(TILE)) {
        stage_report(stage, EVENT_OWL_SCREECHES, place_of(&owl->body));
        change_mood(stage, owl, OWL_AIMING);
    }
}

static void dive(struct stage *stage, struct actor *owl)
{
    owl->body.y = kit_min(owl->body.y + owl->ticks * DIVE_PULL, kit_fixed(owl->home.y));
    if (kit_whole(owl->body.y) < owl->home.y)
        return;
    for (int side = -1; side <= 1 && temper_of(stage)->raises_gusts; side += 2)
        shoot(stage, owl, GUST, side * GUST_SPEED, 0);
    stage_report(stage, EVENT_OWL_LANDS, place_of(&owl->body));
    change_mood(stage, owl, OWL_DAZED);
}

static void roost(struct stage *stage, struct actor *owl)
{
    int hall = stage->bounds.w - FIELD_W, hero = kit_whole(stage->hero.body.x);
    if (hero < kit_max(hall + HERO_W, owl->home.x - WAKING_REACH))
        return;
    stage->bounds = (kvga_rect){ hall, 0, FIELD_W, stage->bounds.h };
    stage_report(stage, EVENT_OWL_WAKES, owl->home);
    change_mood(stage, owl, OWL_RISING);
}

void owl_move(struct stage *stage, struct actor *owl)
{
    switch (stage->owl_mood) {
    case OWL_ROOSTING:
        roost(stage, owl);
        break;
    case OWL_RISING:
        owl->body.y -= CLIMB_SPEED;
        if (kit_whole(owl->body.y) <= owl->home.y - CRUISING_HEIGHT)
            change_mood(stage, owl, OWL_CIRCLING);
        break;
    case OWL_CIRCLING:
        circle(stage, owl);
        break;
    case OWL_AIMING:
        owl->body.x += kit_fixed(owl->ticks % 4 < 2 ? 1 : -1);
        if (owl->ticks > temper_of(stage)->aiming_ticks)
            change_mood(stage, owl, OWL_DIVING);
        break;
    case OWL_DIVING:
        dive(stage, owl);
        break;
    case OWL_DAZED:
        if (owl->ticks > temper_of(stage)->dazed_ticks)
            change_mood(stage, owl, OWL_RISING);
        break;
    }
}

void owl_meet(struct stage *stage, struct actor *owl)
{
    if (stage->owl_mood == OWL_DIVING)
        hero_hurt(stage);
    if (stage->owl_mood != OWL_DAZED || !hero_comes_down_on(&stage->hero, owl))
        return;
    hero_bounce(&stage->hero, KIT_FIXED(4.5), true);
    stage_report(stage, EVENT_OWL_HIT, place_of(&stage->hero.body));
    if (++stage->owl_wounds < OWL_HEALTH) {
        change_mood(stage, owl, OWL_RISING);
        return;
    }
    owl->beaten = stage->cleared = true;
    owl->body.vy = KIT_FIXED(-7);
    stage_report(stage, EVENT_GOAL, place_of(&owl->body));
}
