/* The pilot knows nothing of any level but that the goal is to the right. In each tick it dreams up
 * a few plans, plays each on a copy of the stage, and keeps the best, so its cost is bounded. */
#include "world.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

enum {
    DREAMS = 3,
    HORIZON = 84, /* Ticks. After them a plan lets go, and must come to rest unhurt. */
    RESTING_TICKS = 44,
    RISK_OF_FALLING = 250,
    SIGHT_BEHIND = 140,
    SIGHT_AHEAD = 300,
};

/* As against one for each pixel gained. */
static const int worth_of[EVENT_KINDS] = {
    [EVENT_JUMP] = -3,   [EVENT_BERRY] = 10,    [EVENT_CRATE] = 8,    [EVENT_STOMP] = 40,
    [EVENT_ACORN] = 150, [EVENT_HEART] = 100,   [EVENT_HURT] = -2000, [EVENT_DEATH] = -8000,
    [EVENT_GOAL] = 1000, [EVENT_OWL_HIT] = 600,
};

static uint8_t pad_at(const struct plan *plan, int clock)
{
    EACH (move, plan->moves)
        if (clock < move->until)
            return move->pad;
    return 0;
}

static void copy_surroundings(struct stage *copy, const struct stage *stage)
{
    memcpy(copy, stage, offsetof(struct stage, events));
    copy->actor_count = 0;
    for (const struct actor *actor = stage->actors; actor < stage->actors + stage->actor_count;
         actor++) {
        int ahead = kit_whole(actor->body.x - stage->hero.body.x);
        bool in_sight =
            stage->owl_mood != OWL_ROOSTING || (ahead > -SIGHT_BEHIND && ahead < SIGHT_AHEAD);
        if (actor->kind && !actor->beaten && in_sight)
            copy->actors[copy->actor_count++] = *actor;
    }
}

/* Sooner is better for what is good, and later for what is bad. The copy's berries stay on their
 * tiles, so each counts only if it is farther on than the last. */
static int worth_of_events(const struct stage *trial, int tick, int *last_berry_x)
{
    int worth = 0;
    for (const struct event *event = trial->events; event < trial->events + trial->event_count;
         event++) {
        if (event->kind == EVENT_BERRY || event->kind == EVENT_CRATE) {
            if (event->at.x <= *last_berry_x)
                continue;
            *last_berry_x = event->at.x;
        }
        worth += worth_of[event->kind] * (4 * HORIZON - tick);
    }
    return worth;
}

/* Floods the level from its right-hand end. This is what leads the pilot out of dead ends. */
static void survey(struct pilot *pilot, const kvga_layer *ground)
{
    static const kvga_point ways[] = { { -1, 0 }, { 0, -1 }, { 0, 1 }, { 1, 0 } };
    uint16_t queue[MAX_CELLS];
    int count = 0;
    memset(pilot->steps, 0, sizeof pilot->steps);
    for (int row = 1; row <= ground->rows; row++) {
        queue[count++] = (uint16_t)(row * ground->columns - 1);
        pilot->steps[row * ground->columns - 1] = 1;
    }
    for (int next = 0; next < count; next++) {
        EACH (way, ways) {
            int column = queue[next] % ground->columns + way->x;
            int row = queue[next] / ground->columns + way->y, cell = row * ground->columns + column;
            kvga_rect box = { column * TILE, row * TILE, TILE, TILE };
            if (!kvga_layer_cell(ground, box.x, box.y) || pilot->steps[cell] ||
                kvga_layer_flags(ground, box) & KVGA_TILE_SOLID)
                continue;
            pilot->steps[cell] = pilot->steps[queue[next]] + 1;
            queue[count++] = (uint16_t)cell;
        }
    }
}

/* Minus the pixels still to go, or in the owl's hall, a little for straying from its middle. */
static int progress_of(const struct pilot *pilot, const struct stage *stage)
{
    kvga_point at = place_of(&stage->hero.body);
    if (stage->owl_mood != OWL_ROOSTING)
        return -abs(at.x - stage->bounds.x - FIELD_W / 2) / 8;
    int row = kit_clamp((at.y - 1) / TILE, 0, stage->ground->rows - 1);
    return -TILE * pilot->steps[row * stage->ground->columns + at.x / TILE];
}

static int judge(const struct pilot *pilot, const struct stage *stage, const struct plan *plan)
{
    struct stage trial;
    copy_surroundings(&trial, stage);
    int worth = 0, last_berry_x = 0, footing = progress_of(pilot, stage);
    for (int tick = 0; tick < HORIZON + RESTING_TICKS; tick++) {
        if (trial.hero.hearts > 0) {
            stage_update(&trial, pad_at(plan, trial.clock));
            worth += worth_of_events(&trial, tick, &last_berry_x);
        }
        int progress = progress_of(pilot, &trial);
        footing = trial.hero.grounded ? progress : footing;
        worth += progress / 4; /* Haste counts for a little. */
    }
    if (!trial.hero.grounded)
        worth -= RISK_OF_FALLING * HORIZON;
    return worth + footing * 3 * HORIZON;
}

static uint8_t dream_pad(kvga_random *whims)
{
    static const uint8_t sticks[] = { KVGA_PAD_RIGHT, KVGA_PAD_RIGHT, KVGA_PAD_RIGHT,
                                      KVGA_PAD_RIGHT, KVGA_PAD_LEFT,  0 };
    uint8_t pad = sticks[kvga_random_between(whims, 0, KIT_COUNT(sticks) - 1)];
    pad |= kvga_random_between(whims, 0, 3) ? KVGA_PAD_B2 : 0;
    return kvga_random_between(whims, 0, 1) ? pad | KVGA_PAD_B1 : pad;
}

/* Keeps the start of a plan, or none of it, and makes up the rest. */
static struct plan dream(const struct plan *old, int clock, kvga_random *whims)
{
    enum { LONGEST_MOVE = 40 };
    struct plan plan = { 0 };
    int count = 0, until = clock, keep = kvga_random_between(whims, 0, KIT_COUNT(plan.moves) - 1);
    EACH (move, old->moves) {
        if (move->until > clock && count < keep) {
            plan.moves[count++] = *move;
            until = move->until;
        }
    }
    for (; count < KIT_COUNT(plan.moves); count++) {
        until = kit_min(until + kvga_random_between(whims, 1, LONGEST_MOVE), clock + HORIZON);
        plan.moves[count] = (struct move){ dream_pad(whims), until };
    }
    return plan;
}

uint8_t pilot_pad(void *state, int player)
{
    (void)player;
    struct world *world = state;
    struct pilot *pilot = &world->pilot;
    const struct stage *stage = &world->journey.stage;
    if (world->journey.phase != PHASE_PLAYING)
        return 0;
    if (!pilot->surveyed)
        survey(pilot, &world->level.ground->layer);
    pilot->surveyed = true;

    int best = judge(pilot, stage, &pilot->plan);
    for (int i = 0; i < DREAMS; i++) {
        struct plan plan = dream(&pilot->plan, stage->clock, &pilot->whims);
        int worth = judge(pilot, stage, &plan);
        if (worth > best) {
            best = worth;
            pilot->plan = plan;
        }
    }
    return pad_at(&pilot->plan, stage->clock);
}
