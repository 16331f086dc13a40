/* What the stage's events sound like, look like and earn. */
#include "sounds.h"
#include "world.h"

enum { CRATE_BERRIES = 5, LONGEST_CHAIN = 5, QUAKE_TICKS = 14, POINTS_WORTH_SHOWING = 100 };

static const struct effect {
    const kvga_tone *sound;
    int points;
    enum look puff;
    int sparks;
    uint8_t ramp;
} effects[EVENT_KINDS] = {
    [EVENT_JUMP] = { &sound_jump },
    [EVENT_LAND] = { &sound_step, .puff = LOOK_DUST },
    [EVENT_SKID] = { &sound_step, .puff = LOOK_DUST },
    [EVENT_SPRING] = { &sound_spring, .sparks = 8, KIT_RED },
    [EVENT_BERRY] = { &sound_berry, 10, LOOK_TWINKLE },
    [EVENT_CRATE] = { &sound_smash, 100, LOOK_TWINKLE, 24, KIT_EARTH },
    [EVENT_ACORN] = { &sound_prize, 1000, LOOK_TWINKLE, 40, KIT_GOLD },
    [EVENT_HEART] = { &sound_prize, 200, LOOK_TWINKLE, 20, KIT_RED },
    [EVENT_STOMP] = { &sound_stomp, 100, LOOK_DUST, 12, KIT_GOLD },
    [EVENT_CRACK] = { &sound_crack, .sparks = 4, KIT_STEEL },
    [EVENT_SHATTER] = { &sound_smash, .sparks = 16, KIT_BLUE },
    [EVENT_HURT] = { &sound_hurt, .sparks = 14, KIT_RED },
    [EVENT_DEATH] = { &sound_hurt, .sparks = 40, KIT_GOLD },
    [EVENT_LANTERN] = { &sound_prize, 500, .sparks = 30, KIT_GOLD },
    [EVENT_GOAL] = { &sound_prize, 2000, .sparks = 80, KIT_GREEN },
    [EVENT_OWL_WAKES] = { &sound_screech },
    [EVENT_OWL_THROWS] = { &sound_whoosh },
    [EVENT_OWL_SCREECHES] = { &sound_screech },
    [EVENT_OWL_LANDS] = { &sound_thud, 0, LOOK_DUST, 30, KIT_STEEL },
    [EVENT_OWL_HIT] = { &sound_thud, 1000, LOOK_TWINKLE, 50, KIT_VIOLET },
};

static void add_puff(struct journey *journey, kvga_point at, enum look look, int points)
{
    journey->puffs[journey->next_puff] = (struct puff){ at, look, points, PUFF_TICKS };
    journey->next_puff = (journey->next_puff + 1) % KIT_COUNT(journey->puffs);
}

static void award(struct world *world, int points, kvga_point at)
{
    world->kit->scores[0] += points;
    if (points >= POINTS_WORTH_SHOWING)
        add_puff(&world->journey, at, LOOK_NONE, points);
}

static void take_berries(struct world *world, kvga_point at, int count)
{
    struct journey *journey = &world->journey;
    *kvga_layer_cell(&world->ground, at.x, at.y) = 0;
    journey->berries += count;
    if (journey->berries >= BERRIES_FOR_A_LIFE) {
        journey->berries -= BERRIES_FOR_A_LIFE;
        journey->lives = kit_min(journey->lives + 1, MOST_LIVES);
        kit_sparks_burst(&journey->sparks, at, 60, KIT_FIXED(4), KIT_GREEN);
        kit_sound(world->kit, &sound_life, FIELD_W / 2);
    }
}

static void apply_consequences(struct world *world, struct event event)
{
    struct journey *journey = &world->journey;
    switch (event.kind) {
    case EVENT_BERRY:
        take_berries(world, event.at, 1);
        break;
    case EVENT_CRATE:
        take_berries(world, event.at, CRATE_BERRIES);
        break;
    case EVENT_ACORN:
        journey->acorns++;
        break;
    case EVENT_LANTERN:
        journey->checkpoint = event.at;
        break;
    case EVENT_OWL_WAKES:
        kit_music(world->kit, music_owl, true);
        break;
    case EVENT_OWL_HIT:
        world->kit->flash = KVGA_FIXED_ONE / 3;
        /* fall through */
    case EVENT_OWL_LANDS:
    case EVENT_HURT:
        journey->quake_ticks = QUAKE_TICKS;
        break;
    default:
        break;
    }
}

void events_apply(struct world *world)
{
    struct journey *journey = &world->journey;
    const struct stage *stage = &journey->stage;
    for (int i = 0; i < stage->event_count; i++) {
        struct event event = stage->events[i];
        const struct effect *effect = &effects[event.kind];
        int doublings =
            event.kind == EVENT_STOMP ? kit_clamp(stage->hero.chain - 1, 0, LONGEST_CHAIN) : 0;
        kit_sound(world->kit, effect->sound, event.at.x - journey->camera.position.x);
        kit_sparks_burst(&journey->sparks, event.at, effect->sparks, KIT_FIXED(3), effect->ramp);
        if (effect->puff)
            add_puff(journey, event.at, effect->puff, 0);
        award(world, effect->points << doublings, event.at);
        apply_consequences(world, event);
    }
}

void effects_update(struct journey *journey)
{
    kit_sparks_update(&journey->sparks);
    journey->quake_ticks -= journey->quake_ticks > 0;
    EACH (puff, journey->puffs)
        puff->ticks_left -= puff->ticks_left > 0;
}
