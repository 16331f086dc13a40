/* What a computer player knows: when each cell will be deadly, and where it can get to in time. A
 * cell's next four seconds are the bits of one word, so asking about any span of them is an AND. */
#include "world.h"

#include <stdlib.h>

enum { TICKS_PER_BIT = 4, LAST_BIT = 63, MARGIN_TICKS = 2, WALL_WARNING_TICKS = 2 * KIT_SECOND };

static uint64_t span(int from_tick, int to_tick)
{
    int first = kit_clamp(from_tick / TICKS_PER_BIT, 0, LAST_BIT);
    int last = kit_clamp(to_tick / TICKS_PER_BIT, 0, LAST_BIT);
    return UINT64_MAX << first & UINT64_MAX >> (LAST_BIT - last);
}

/* A bomb on the move may be stopped anywhere, so it counts at each cell on its way. */
static void foresee_blast(struct forecast *forecast, const struct bout *bout, struct bomb bomb)
{
    uint64_t burning = span(bomb.fuse - MARGIN_TICKS, bomb.fuse + FLAME_TICKS + MARGIN_TICKS);
    bool slides = bomb.sliding != NOWHERE;
    int pixels = TILE / 2 + (slides ? bomb.fuse * SLIDE_PIXELS : bomb.fuse / BELT_TICKS);
    for (;;) {
        struct blast blast;
        blast_trace(&blast, bout, &bomb);
        for (int i = 0; i < blast.count; i++)
            forecast->deadly[blast.licks[i].cell] |= burning;

        const struct cell *cell = &bout->cells[cell_at(bomb.at)];
        if (!slides && cell->ground != BELT)
            return;
        enum direction way = slides ? bomb.sliding : cell->flow;
        int next = neighbour(cell_at(bomb.at), way);
        pixels -= TILE - past_centre(bomb.at, way);
        if (pixels < 0 || bout->cells[next].block)
            return;
        bomb.at = centre_of(next);
    }
}

/* Sets the bombs off in order, each shortening the fuses of those that it reaches. */
static void foresee_blasts(struct forecast *forecast, const struct bout *bout, struct bomb *bombs,
                           int count, bool sees_chains)
{
    while (count > 0) {
        struct bomb *soonest = bombs;
        for (struct bomb *bomb = bombs; bomb < bombs + count; bomb++)
            soonest = bomb->fuse < soonest->fuse ? bomb : soonest;
        foresee_blast(forecast, bout, *soonest);
        int fuse = soonest->fuse;
        *soonest = bombs[--count];
        for (struct bomb *bomb = bombs; bomb < bombs + count && sees_chains; bomb++)
            if (forecast->deadly[cell_at(bomb->at)] & span(fuse, fuse))
                bomb->fuse = kit_min(bomb->fuse, fuse + CHAIN_TICKS);
    }
}

static bool notices(const struct bout *bout, int seat, const struct skill *skill,
                    const struct bomb *bomb)
{
    int due = bout->ticks + bomb->fuse;
    if (bomb->blame.person && (int)(kvga_noise(due, seat) % 100) < skill->lapses)
        return false;
    return bomb->blame.seat == seat || FUSE_TICKS - bomb->fuse >= skill->notice_ticks;
}

void forecast_make(struct forecast *forecast, const struct bout *bout, int seat,
                   const struct skill *skill, const struct bomb *planned)
{
    for (int index = 0; index < CELLS; index++) {
        const struct cell *cell = &bout->cells[index];
        forecast->deadly[index] = cell->fire ? span(0, cell->fire) : 0;
        if (bout->clock - cell->doom < WALL_WARNING_TICKS)
            forecast->deadly[index] |= span(bout->clock - cell->doom - MARGIN_TICKS, NEVER);
    }

    struct bomb known[KIT_COUNT(bout->bombs) + 1];
    int count = 0;
    EACH (bomb, bout->bombs)
        if (bomb->fuse && notices(bout, seat, skill, bomb))
            known[count++] = *bomb;
    forecast->planned_cell = planned ? cell_at(planned->at) : 0;
    if (planned)
        known[count++] = *planned;
    foresee_blasts(forecast, bout, known, count, skill->sees_chains);
}

static struct route route_to(const struct forecast *forecast, int cell, int ticks,
                             enum direction first_step)
{
    uint64_t ahead = forecast->deadly[cell] & span(ticks, NEVER);
    int respite = ahead ? __builtin_ctzll(ahead) * TICKS_PER_BIT : NEVER;
    return (struct route){ cell, ticks, respite, first_step };
}

/* From a route's entering its last cell to its leaving that this way. */
static int crossing_ticks(const struct bout *bout, const struct critter *critter,
                          const struct route *route, enum direction way)
{
    const struct cell *cell = &bout->cells[route->cell];
    int pixels = TILE, speed = critter->speed, delay = cell->ground == BURROW ? EMERGE_TICKS : 0;
    if (route->first_step == NOWHERE) {
        int astray = past_centre(critter->at, sideways(way));
        pixels = TILE / 2 + 1 - past_centre(critter->at, way) + abs(astray);
        delay = critter->emerge_ticks;
    }
    if (cell->ground == BELT && cell->flow == opposite(way))
        speed -= PACE_PER_PIXEL / BELT_TICKS;
    return delay + pixels * PACE_PER_PIXEL / speed + 1;
}

void routes_find(struct routes *routes, const struct bout *bout, const struct critter *critter,
                 const struct forecast *forecast)
{
    bool seen[CELLS] = { false };
    seen[cell_at(critter->at)] = seen[forecast->planned_cell] = true;
    routes->all[0] = route_to(forecast, cell_at(critter->at), 0, NOWHERE);
    routes->count = 1;
    for (const struct route *from = routes->all; from < routes->all + routes->count; from++) {
        for (enum direction way = 0; way < DIRECTIONS; way++) {
            int door = neighbour(from->cell, way), cell = exit_of(bout, door);
            if (seen[cell] || !is_open(bout, door))
                continue;
            int ticks = from->ticks + crossing_ticks(bout, critter, from, way);
            bool first = from == routes->all;
            struct route next =
                route_to(forecast, cell, ticks - MARGIN_TICKS, first ? way : from->first_step);
            next.ticks = ticks;
            /* However late it is to leave its own cell, it is better to try. */
            if ((ticks > from->respite && !first) || next.respite <= ticks)
                continue;
            seen[cell] = true;
            routes->all[routes->count++] = next;
        }
    }
}
