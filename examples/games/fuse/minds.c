/* Computer players work a pad like anyone else. They think only on entering a cell, or when their
 * reflexes allow: first whether to lay a bomb, then which of the cells in reach is best. */
#include "world.h"

#include <stdlib.h>

/* What a cell is worth, in ticks of walking. */
enum {
    CRATE_WORTH = 40,
    GIFT_WORTH = 170,
    RIVAL_WORTH = 16,   /* In the line of fire, times the malice. */
    NEARNESS_WORTH = 7, /* For each cell closer to a rival, times the malice. */
    WHIM_WORTH = 36,
    DEAD_END_COST = 150,
    PERIL_COST = 10000,
    HASTE = 3, /* What a tick costs besides, when running from a bomb. */
};

enum { WHIM_TICKS = 100, SHUN_TICKS = 2 * KIT_SECOND, CLOSE_CELLS = 4, SLACK_PIXELS = 2 };

enum { DAWDLE_TICKS = 30, DEEPEST_DOUBT = 75 }; /* One who is less bold than this dawdles. */

static const struct skill pilot_skill = {
    .reflex_ticks = 3, .boldness = 100, .malice = 3, .sees_chains = true, .cunning = true
};

struct thinker {
    const struct bout *bout;
    int seat;
    const struct critter *self;
    const struct skill *skill;
    struct mind *mind;
    const struct critter *rival; /* The nearest. */
};

/* From 0 to limit - 1. It does not draw on the game's luck, which the pilot must leave alone. */
static int whim(const struct thinker *thinker, int about, int when, int limit)
{
    uint32_t own = kvga_noise((int)thinker->bout->seed, about * SEATS + thinker->seat);
    return (int)(kvga_noise((int)own, when) % (uint32_t)limit);
}

static int cells_apart(kvga_point a, kvga_point b)
{
    return (abs(a.x - b.x) + abs(a.y - b.y)) / TILE;
}

static struct thinker thinker_for(const struct bout *bout, int seat, const struct skill *skill,
                                  struct mind *mind)
{
    const struct critter *self = &bout->critters[seat], *rival = self;
    int least = CELLS;
    EACH (critter, bout->critters) {
        int apart = cells_apart(critter->at, self->at);
        if (critter != self && critter->health == STANDING && apart < least) {
            rival = critter;
            least = apart;
        }
    }
    return (struct thinker){ bout, seat, self, skill, mind, rival };
}

static int bomb_worth(const struct thinker *thinker, const struct forecast *forecast, int cell)
{
    const struct bout *bout = thinker->bout;
    if (!takes_bomb(bout, cell) || thinker->mind->shunned_until[cell] > bout->ticks)
        return 0;
    struct bomb bomb = bomb_of(bout, thinker->seat, cell);
    struct blast blast;
    blast_trace(&blast, bout, &bomb);
    int worth = 0, rival_cell = cell_at(thinker->rival->at);
    for (const struct lick *lick = blast.licks; lick < blast.licks + blast.count; lick++) {
        if (bout->cells[lick->cell].block == CRATE && !forecast->deadly[lick->cell])
            worth += worth ? CRATE_WORTH / 2 : 2 * CRATE_WORTH;
        if (lick->cell == rival_cell)
            worth += RIVAL_WORTH * (1 + thinker->skill->malice);
    }
    return worth;
}

/* Ticks to the nearest cell that stays safe, or NEVER. */
static int escape_ticks(const struct bout *bout, const struct critter *critter,
                        const struct forecast *forecast)
{
    struct routes routes;
    routes_find(&routes, bout, critter, forecast);
    for (int i = 0; i < routes.count; i++)
        if (routes.all[i].respite == NEVER)
            return routes.all[i].ticks;
    return NEVER;
}

/* If it lays one, the forecast comes to include it. */
static bool lays_bomb(const struct thinker *thinker, struct forecast *forecast)
{
    const struct bout *bout = thinker->bout;
    int cell = cell_at(thinker->self->at);
    if (!takes_bomb(bout, cell) || !has_bomb_in_hand(bout, thinker->seat) ||
        whim(thinker, cell, bout->ticks, 100) >= thinker->skill->boldness)
        return false;
    bool close = cells_apart(thinker->rival->at, thinker->self->at) <= CLOSE_CELLS;
    bool useful = bomb_worth(thinker, forecast, cell) > 0;
    if (!useful && !(close && thinker->skill->cunning))
        return false;

    struct bomb bomb = bomb_of(bout, thinker->seat, cell);
    struct forecast after;
    forecast_make(&after, bout, thinker->seat, thinker->skill, &bomb);
    /* A long way out is easily cut off. */
    int longest_escape = close && thinker->skill->cunning ? FUSE_TICKS / 4 : FUSE_TICKS / 2;
    if (thinker->self->health == STANDING &&
        escape_ticks(bout, thinker->self, &after) > longest_escape) {
        thinker->mind->shunned_until[cell] = bout->ticks + SHUN_TICKS;
        return false;
    }
    if (!useful && escape_ticks(bout, thinker->rival, &after) < NEVER)
        return false;
    *forecast = after;
    return true;
}

static bool is_dead_end(const struct bout *bout, int cell)
{
    int exits = 0;
    for (enum direction way = 0; way < DIRECTIONS; way++)
        exits += is_open(bout, neighbour(cell, way));
    return exits <= 1;
}

static int route_worth(const struct thinker *thinker, const struct forecast *forecast,
                       const struct route *route, bool armed)
{
    const struct bout *bout = thinker->bout;
    const struct cell *cell = &bout->cells[route->cell];
    if (route->respite < NEVER)
        return route->respite - PERIL_COST;

    int apart = cells_apart(centre_of(route->cell), thinker->rival->at);
    int worth = whim(thinker, route->cell, bout->ticks / WHIM_TICKS, WHIM_WORTH) - route->ticks;
    if (cell->gift)
        worth += GIFT_WORTH;
    if (armed)
        worth += bomb_worth(thinker, forecast, route->cell) -
                 apart * NEARNESS_WORTH * thinker->skill->malice;
    if (thinker->skill->cunning && apart <= CLOSE_CELLS && is_dead_end(bout, route->cell))
        worth -= DEAD_END_COST;
    if (bout->clock < 0)
        worth -= cell->doom / 2;
    return worth;
}

static enum direction choose_heading(const struct thinker *thinker, const struct forecast *forecast)
{
    struct routes routes;
    routes_find(&routes, thinker->bout, thinker->self, forecast);
    bool in_peril = routes.all[0].respite < NEVER;
    int doubt = whim(thinker, 0, thinker->bout->ticks / DAWDLE_TICKS, DEEPEST_DOUBT);
    if (doubt >= thinker->skill->boldness && !in_peril)
        return NOWHERE;
    bool armed = !in_peril && has_bomb_in_hand(thinker->bout, thinker->seat);

    enum direction heading = NOWHERE;
    int best = INT32_MIN;
    for (const struct route *route = routes.all; route < routes.all + routes.count; route++) {
        int worth = route_worth(thinker, forecast, route, armed);
        if (in_peril && route->respite == NEVER)
            worth -= HASTE * route->ticks;
        if (worth > best) {
            best = worth;
            heading = route->first_step;
        }
    }
    return heading;
}

static uint8_t stick_toward(kvga_point from, kvga_point to)
{
    uint8_t held = 0;
    if (abs(to.x - from.x) > SLACK_PIXELS)
        held |= to.x < from.x ? KVGA_PAD_LEFT : KVGA_PAD_RIGHT;
    if (abs(to.y - from.y) > SLACK_PIXELS)
        held |= to.y < from.y ? KVGA_PAD_UP : KVGA_PAD_DOWN;
    return held;
}

/* A computer's ghost is only a nuisance: it wanders, and drops a bomb now and then. */
static uint8_t wander(const struct thinker *thinker)
{
    enum { LEG_TICKS = 4 * KIT_SECOND, DROP_TICKS = 10 * KIT_SECOND };
    int ticks = thinker->bout->ticks;
    kvga_point goal = centre_of(whim(thinker, 0, ticks / LEG_TICKS, CELLS));
    bool drops = whim(thinker, 1, ticks, DROP_TICKS * 100) < thinker->skill->boldness;
    return stick_toward(thinker->self->at, goal) | (drops ? KVGA_PAD_B1 : 0);
}

/* A person's ghost can come back, by shutting a rival in. */
static uint8_t haunt(const struct thinker *thinker)
{
    const struct bout *bout = thinker->bout;
    uint8_t stick = stick_toward(thinker->self->at, thinker->rival->at);
    if (!has_bomb_in_hand(bout, thinker->seat) || thinker->mind->held & KVGA_PAD_B1)
        return stick;
    struct bomb bomb = bomb_of(bout, thinker->seat, cell_at(thinker->self->at));
    struct forecast after;
    forecast_make(&after, bout, thinker->seat, thinker->skill, &bomb);
    return stick | (escape_ticks(bout, thinker->rival, &after) > FUSE_TICKS / 3 ? KVGA_PAD_B1 : 0);
}

static uint8_t play(const struct thinker *thinker)
{
    const struct bout *bout = thinker->bout;
    struct mind *mind = thinker->mind;
    int cell = cell_at(thinker->self->at);
    bool lays = false;
    if (cell != mind->cell || bout->ticks >= mind->next_thought) {
        struct forecast forecast;
        forecast_make(&forecast, bout, thinker->seat, thinker->skill, NULL);
        lays = !(mind->held & KVGA_PAD_B1) && lays_bomb(thinker, &forecast);
        mind->heading = choose_heading(thinker, &forecast);
        mind->cell = cell;
        mind->next_thought = bout->ticks + thinker->skill->reflex_ticks;
    }
    uint8_t stick = mind->heading == NOWHERE ? stick_toward(thinker->self->at, centre_of(cell))
                                             : pad_bit(mind->heading);
    return stick | (lays ? KVGA_PAD_B1 : 0);
}

kvga_pad computer_pad(struct bout *bout, int seat)
{
    struct mind *mind = &bout->minds[seat];
    struct thinker thinker = thinker_for(bout, seat, &bout->arena->skill, mind);
    uint8_t before = mind->held;
    mind->held = thinker.self->health == STANDING ? play(&thinker) : wander(&thinker);
    return kit_pad_after(before, mind->held);
}

uint8_t pilot(void *state, int player)
{
    struct bout *bout = &((struct world *)state)->bout;
    struct mind *mind = &bout->pilots[player];
    struct thinker thinker = thinker_for(bout, player, &pilot_skill, mind);
    if (bout->phase != PHASE_FIGHT)
        return 0;
    mind->held = thinker.self->health == STANDING ? play(&thinker) : haunt(&thinker);
    return mind->held;
}
