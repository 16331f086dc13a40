/* The course of a round: waves, a boss, its wreck, and the jump to the next sector. */
#include "world.h"

#include <string.h>

enum { LIVES = 3, SECTOR_BONUS = 5000, LIFE_BONUS = 10000, DEMO_DISTANCE = 16 * KIT_SECOND };

static void enter_phase(struct battle *battle, enum phase phase)
{
    battle->phase = phase;
    battle->phase_ticks = 0;
}

static void enter_sector(struct world *world, int sector, int distance)
{
    world->battle.sector = sector;
    world->battle.distance = distance;
    enter_phase(&world->battle, PHASE_WAVES);
    scenery_paint(world);
    kit_music(world->kit, sectors[sector].music, true);
}

static bool load(void *state, struct kit *kit, kvga_error *error)
{
    (void)error;
    struct world *world = state;
    world->kit = kit;
    world->hurt_colors = kit_shade(2);
    for (int player = 0; player < PLAYERS; player++)
        world->player_colors[player] = kit_swap_ramp(KIT_BLUE, kit_player_ramp(player));
    return true;
}

static void unload(void *state)
{
    struct world *world = state;
    kvga_surface_destroy(world->scenery.quick_skyline);
}

static void start(void *state)
{
    struct world *world = state;
    memset(&world->battle, 0, sizeof world->battle);
    if (world->kit->round == KIT_DEMO)
        enter_sector(world, (int)(world->kit->random.seed % SECTORS), DEMO_DISTANCE);
    else
        enter_sector(world, 0, 0);
}

static bool join(void *state, int player)
{
    struct world *world = state;
    int weapon = world->kit->round == KIT_DEMO ? 1 + player : world->battle.sector;
    world->battle.ships[player] = (struct ship){ .lives = LIVES, .weapon = weapon };
    ship_launch(world, player);
    return true;
}

static void await_boss(struct world *world)
{
    int ticks_left = SECTOR_TICKS - world->battle.distance;
    if (ticks_left == 0) {
        boss_arrive(world);
        kit_music(world->kit, music_boss, true);
        enter_phase(&world->battle, PHASE_BOSS);
    } else if (ticks_left <= WARNING_TICKS && ticks_left % (KIT_SECOND / 2) == 0) {
        kit_music(world->kit, NULL, false);
        kit_sound(world->kit, &sound_siren, FIELD_W / 2);
    }
}

static void burn_wreck(struct world *world)
{
    struct battle *battle = &world->battle;
    kvga_point at = place_of(&battle->boss->body);
    if (battle->phase_ticks == WRECK_TICKS) {
        explode(world, at, 48);
        world->kit->flash = KVGA_FIXED_ONE;
        battle->boss->kind = NO_ENEMY;
        battle->boss = NULL;
        for (int player = 0; player < PLAYERS; player++) {
            int lives = battle->ships[player].lives;
            if (lives > 0)
                award(world, player,
                      battle->sector < SECTORS - 1 ? SECTOR_BONUS : lives * LIFE_BONUS);
        }
        kit_music(world->kit, music_clear, false);
        kit_sound(world->kit, &sound_warp, FIELD_W / 2);
        enter_phase(battle, PHASE_WARP);
    } else if (battle->phase_ticks % 6 == 0) {
        at.x += kvga_random_between(&world->kit->random, -34, 34);
        at.y += kvga_random_between(&world->kit->random, -26, 26);
        explode(world, at, kvga_random_between(&world->kit->random, 8, 18));
    }
}

/* Returns true when the last sector is over. */
static bool advance(struct world *world)
{
    struct battle *battle = &world->battle;
    battle->phase_ticks++;
    switch (battle->phase) {
    case PHASE_WAVES:
        waves_update(world);
        await_boss(world);
        break;
    case PHASE_BOSS:
        if (battle->boss->health <= 0) {
            kit_music(world->kit, NULL, false);
            enter_phase(battle, PHASE_WRECK);
        }
        break;
    case PHASE_WRECK:
        burn_wreck(world);
        break;
    case PHASE_WARP:
        if (battle->phase_ticks < WARP_TICKS)
            break;
        if (battle->sector == SECTORS - 1)
            return true;
        world->kit->flash = KVGA_FIXED_ONE;
        enter_sector(world, battle->sector + 1, 0);
        break;
    }
    return false;
}

static kit_outcome update(void *state, const kvga_pad pads[KVGA_PLAYERS])
{
    struct world *world = state;
    struct battle *battle = &world->battle;
    battle->distance++;
    scenery_scroll(world);
    if (world->kit->round == KIT_SCENERY)
        return KIT_GOING;

    bool finished = advance(world);
    enemies_update(world);
    bullets_update(battle);
    ships_update(world, pads);
    blasts_update(battle);

    if (finished)
        return KIT_WON;
    EACH (ship, battle->ships)
        if (ship->lives > 0 || ship->away_ticks > 0)
            return KIT_GOING;
    return KIT_LOST;
}

const kit_game the_game = {
    .name = "aphelion",
    .title = "APHELION",
    .title_ramp = KIT_BLUE,
    .help = "HOLD B1 TO FIRE, B2 FOR A BOMB",
    .theme = music_theme,
    .mode = { FIELD_W, FIELD_H + STATUS_H, .virtual_w = PAGE_W, .virtual_h = PAGE_H + STATUS_H,
              .split_rows = STATUS_H },
    .players = PLAYERS,
    .par_score = 80000,
    .state_size = sizeof(struct world),
    .load = load,
    .unload = unload,
    .start = start,
    .join = join,
    .update = update,
    .draw = world_draw,
    .pilot = pilot,
};
