/* The tournament. A bout won by any person opens the next arena and earns the people a heart, and
 * one won by the computer costs a heart. After the last arena, the person with the most crowns is
 * champion. */
#include "world.h"

#include <string.h>

enum {
    FIRST_HEARTS = 3,
    CROWN_POINTS = 2000, /* Times the arena's number. */
    SECOND_POINTS = 50,
    HEART_POINTS = 3000,
    CHEER_TICKS = 5 * KIT_SECOND / 2,
    PODIUM_TICKS = 7 * KIT_SECOND,
    LAST_CHANCE_TICKS = 20 * KIT_SECOND, /* For ghosts, once no person is standing. */
    JOIN_TICKS = KIT_SECOND / 4,         /* So that the press that joins lays no bomb. */
};

void award(struct world *world, int seat, int points)
{
    if (world->kit->joined[seat])
        world->kit->scores[seat] += points;
}

static void enter_phase(struct bout *bout, enum phase phase)
{
    bout->phase = phase;
    bout->phase_ticks = 0;
}

static void begin_bout(struct world *world)
{
    struct bout *bout = &world->bout;
    memset(bout, 0, sizeof *bout);
    bout->arena = &arenas[world->tournament.stage];
    bout->clock = BOUT_TICKS;
    bout->winner = NOBODY;
    bout->seed = (uint32_t)kvga_random_between(&world->kit->random, 0, UINT16_MAX);
    bout->sparks.gravity = KIT_FIXED(0.04);
    arena_build(world);
    critters_line_up(world);
    scenery_paint(world);
    kit_music(world->kit, NULL, false);
    if (world->kit->round != KIT_PLAY)
        enter_phase(bout, PHASE_FIGHT);
}

static bool load(void *state, struct kit *kit, kvga_error *error)
{
    (void)error;
    struct world *world = state;
    world->kit = kit;
    for (int seat = 0; seat < SEATS; seat++)
        world->seat_colors[seat] = kit_swap_ramp(KIT_BLUE, kit_player_ramp(seat));
    world->sooty = kit_shade(-3);
    world->sooty.to[KIT_WHITE] = KIT_WHITE;
    world->pale = kit_shade(2);
    flames_make(world);
    light_make_lamps(world);
    return true;
}

static void start(void *state)
{
    struct world *world = state;
    world->tournament = (struct tournament){ .hearts = FIRST_HEARTS };
    if (world->kit->round != KIT_PLAY)
        world->tournament.stage = world->backdrops_shown++ % ARENAS;
    begin_bout(world);
}

static bool join(void *state, int player)
{
    struct world *world = state;
    if (world->bout.phase == PHASE_PODIUM || world->tournament.hearts == 0)
        return false;
    world->tournament.crowns[player] = 0;
    world->bout.critters[player].person = true;
    world->bout.critters[player].reload_ticks = JOIN_TICKS;
    return true;
}

static void count_down(struct world *world)
{
    struct bout *bout = &world->bout;
    if (bout->phase_ticks == COUNTDOWN_TICKS) {
        kit_sound(world->kit, &sound_go, FIELD_W / 2);
        kit_music(world->kit, bout->arena->music, true);
        enter_phase(bout, PHASE_FIGHT);
    } else if (bout->phase_ticks % KIT_SECOND == 0) {
        kit_sound(world->kit, &sound_count, FIELD_W / 2);
    }
}

static void end_bout(struct world *world, int winner)
{
    struct bout *bout = &world->bout;
    struct tournament *tournament = &world->tournament;
    bout->winner = winner;
    bout->cleared = winner != NOBODY && world->kit->joined[winner];
    if (winner != NOBODY) {
        tournament->crowns[winner]++;
        award(world, winner, CROWN_POINTS * (tournament->stage + 1));
        award(world, winner, SECOND_POINTS * kit_max(bout->clock / KIT_SECOND, 0));
        tournament->hearts += bout->cleared ? tournament->hearts < MOST_HEARTS : -1;
    }
    kit_music(world->kit, bout->cleared ? music_crown : music_beaten, false);
    bombs_fizzle(bout);
    kit_sound(world->kit, &sound_crowd, FIELD_W / 2);
    enter_phase(bout, PHASE_CHEER);
}

/* People who are out are not kept waiting long. */
static void run_clock(struct world *world, bool only_computers)
{
    struct bout *bout = &world->bout;
    if (only_computers && world->kit->round == KIT_PLAY)
        bout->clock = kit_min(bout->clock - (bout->clock < 0), LAST_CHANCE_TICKS);
    if (--bout->clock == 0) {
        kit_sound(world->kit, &sound_alarm, FIELD_W / 2);
        kit_music(world->kit, music_hurry, true);
    }
    arena_close_in(world);
}

static void fight(struct world *world, const kvga_pad *pads)
{
    struct bout *bout = &world->bout;
    for (int seat = 0; seat < SEATS; seat++)
        critter_update(world, seat,
                       world->kit->joined[seat] ? pads[seat] : computer_pad(bout, seat));

    int standing = 0, people = 0, survivor = NOBODY;
    for (int seat = 0; seat < SEATS; seat++) {
        if (bout->critters[seat].health == STANDING) {
            standing++;
            people += world->kit->joined[seat];
            survivor = seat;
        }
    }
    if (standing <= 1)
        end_bout(world, survivor);
    else
        run_clock(world, people == 0);
}

static void leave_results(struct world *world)
{
    struct tournament *tournament = &world->tournament;
    if (tournament->stage + world->bout.cleared < ARENAS) {
        tournament->stage += world->bout.cleared;
        begin_bout(world);
        return;
    }
    for (int seat = 0; seat < SEATS; seat++)
        if (tournament->crowns[seat] > 0)
            award(world, seat, tournament->hearts * HEART_POINTS);
    kit_music(world->kit, music_theme, false);
    enter_phase(&world->bout, PHASE_PODIUM);
}

static void launch_firework(struct world *world)
{
    kit_sparks *sparks = &world->bout.sparks;
    kvga_point at;
    at.x = kvga_random_between(&sparks->random, STAND_W, FIELD_W - STAND_W);
    at.y = kvga_random_between(&sparks->random, TILE, FIELD_H / 2);
    uint8_t ramp = kit_player_ramp(kvga_random_between(&sparks->random, 0, SEATS - 1));
    kit_sparks_burst(sparks, at, 70, KIT_FIXED(2.4), ramp);
    kit_sound(world->kit, &sound_firework, at.x);
}

static kit_outcome advance(struct world *world, const kvga_pad *pads)
{
    enum { FIREWORK_TICKS = 9 };
    struct bout *bout = &world->bout;
    switch (bout->phase) {
    case PHASE_COUNTDOWN:
        count_down(world);
        break;
    case PHASE_FIGHT:
        fight(world, pads);
        break;
    case PHASE_CHEER:
        if (bout->phase_ticks == CHEER_TICKS && world->kit->round != KIT_PLAY)
            begin_bout(world);
        else if (bout->phase_ticks == CHEER_TICKS)
            enter_phase(bout, PHASE_RESULTS);
        break;
    case PHASE_RESULTS:
        if (bout->phase_ticks < RESULTS_TICKS)
            break;
        if (world->tournament.hearts == 0)
            return KIT_LOST;
        leave_results(world);
        break;
    case PHASE_PODIUM:
        if (bout->phase_ticks % FIREWORK_TICKS == 0)
            launch_firework(world);
        return bout->phase_ticks < PODIUM_TICKS ? KIT_GOING : KIT_WON;
    }
    return KIT_GOING;
}

static kit_outcome update(void *state, const kvga_pad pads[KVGA_PLAYERS])
{
    struct world *world = state;
    struct bout *bout = &world->bout;
    bout->ticks++;
    bout->phase_ticks++;
    bout->shake -= bout->shake > 0;
    EACH (callout, bout->callouts)
        callout->ticks -= callout->ticks > 0;
    kit_sparks_update(&bout->sparks);
    bombs_update(world);
    return advance(world, pads);
}

const kit_game the_game = {
    .name = "fuse",
    .title = "FUSE",
    .title_ramp = KIT_GOLD,
    .help = "B1 LAYS A BOMB. BE THE LAST ONE UP!",
    .theme = music_theme,
    .mode = { FIELD_W, STATUS_H + FIELD_H, .virtual_h = STATUS_H + FIELD_H + SHAKE_ROOM },
    .players = SEATS,
    .par_score = 64000,
    .state_size = sizeof(struct world),
    .load = load,
    .start = start,
    .join = join,
    .update = update,
    .draw = world_draw,
    .pilot = pilot,
};
