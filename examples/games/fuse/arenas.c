/* The arenas: their plans, what the crates hide, and the walls that close in. A plan is what lies
 * inside the rim:
 *
 *     #  a pillar     .  most likely a crate     ^v<>  a belt
 *     O  a burrow     ~  ice                     *     ice, and most likely a crate */
#include "world.h"

#include <string.h>

enum {
    CRATE_PERCENT = 78,
    SHOW_CRATE_PERCENT = 50
}; /* The attract mode gets to the fight sooner. */
enum { GIFT_PERCENT = 38, FIRST_WALL_TICKS = 5 };

/* clang-format off */
const struct arena arenas[ARENAS] = {
    {
        "TURNIP PATCH", "BLAST THE HAY FOR GIFTS",
        "   .........   "
        " #.#.#.#.#.#.# "
        " ..... . ..... "
        ".#.#.#.#.#.#.#."
        ".....     ....."
        ".#.#.# # #.#.#."
        ".....     ....."
        ".#.#.#.#.#.#.#."
        " ..... . ..... "
        " #.#.#.#.#.#.# "
        "   .........   ",
        &art_garden, 0x1c4c2c, 0x6cb04c, KIT_GOLD, .music = music_garden,
        .skill = { .reflex_ticks = 26, .notice_ticks = 100, .lapses = 55,
                   .boldness = 35 },
    },
    {
        "THE WORKS", "BELTS CARRY BOMBS, AND YOU",
        "   .........   "
        " #.#.#.#.#.#.# "
        " .>>>>>>>>>>v. "
        ".#^#.#.#.#.#v#."
        "..^.........v.."
        ".#^#.#   #.#v#."
        "..^.........v.."
        ".#^#.#.#.#.#v#."
        " .^<<<<<<<<<<. "
        " #.#.#.#.#.#.# "
        "   .........   ",
        &art_works, 0x242c3c, 0x74849c, KIT_EARTH, .music = music_works,
        .skill = { .reflex_ticks = 20, .notice_ticks = 90, .lapses = 42,
                   .boldness = 45, .malice = 1 },
    },
    {
        "FROZEN POND", "KICK BOMBS, AND B2 STOPS THEM",
        "   .........   "
        " #.#.#.#.#.#.# "
        " ...*******... "
        ".#.#~#~#~#~#.#."
        "..**~~~~~~~**.."
        ".#*#~~#~#~~#*#."
        "..**~~~~~~~**.."
        ".#.#~#~#~#~#.#."
        " ...*******... "
        " #.#.#.#.#.#.# "
        "   .........   ",
        &art_pond, 0x6878b0, 0xe4ecfc, KIT_TEAL, GIFT_KICK, .music = music_pond,
        .skill = { .reflex_ticks = 16, .notice_ticks = 75, .lapses = 32,
                   .boldness = 55, .malice = 2,
                   .sees_chains = true },
    },
    {
        "HOLLOW DUNES", "BURROWS LEAD TO THE FAR SIDE",
        "   .... ....   "
        " #.#.##O##.#.# "
        " ..... . ..... "
        ".#. #.#.#.# .#."
        ".. O ..... O .."
        "#.# #.# #.# #.#"
        ".. O ..... O .."
        ".#. #.#.#.# .#."
        " ..... . ..... "
        " #.#.##O##.#.# "
        "   .... ....   ",
        &art_dunes, 0x845030, 0xecc480, KIT_RED, .music = music_dunes,
        .skill = { .reflex_ticks = 12, .notice_ticks = 60, .lapses = 22,
                   .boldness = 65, .malice = 3,
                   .sees_chains = true, .cunning = true },
    },
    {
        "MIDNIGHT CRYPT", "WATCH FOR THE GLOW OF A FUSE",
        "   .........   "
        " #.#.#.#.#.#.# "
        " ............. "
        ".#.#.# # #.#.#."
        "....       ...."
        ".#.# # # # #.#."
        "....       ...."
        ".#.#.# # #.#.#."
        " ............. "
        " #.#.#.#.#.#.# "
        "   .........   ",
        &art_crypt, 0x302444, 0x9484a8, KIT_EARTH, GIFT_RANGE, .dark = true, .music = music_crypt,
        .skill = { .reflex_ticks = 9, .notice_ticks = 36, .lapses = 14,
                   .boldness = 80, .malice = 4,
                   .sees_chains = true, .cunning = true },
    },
};
/* clang-format on */

static enum gift draw_gift(kvga_random *random)
{
    static const enum gift lots[] = {
        GIFT_BOMB,  GIFT_BOMB,  GIFT_BOMB,  GIFT_BOMB,  GIFT_BOMB,   GIFT_RANGE,
        GIFT_RANGE, GIFT_RANGE, GIFT_RANGE, GIFT_RANGE, GIFT_SPEED,  GIFT_SPEED,
        GIFT_SPEED, GIFT_KICK,  GIFT_KICK,  GIFT_DRILL, GIFT_SHIELD,
    };
    return lots[kvga_random_between(random, 0, KIT_COUNT(lots) - 1)];
}

static struct cell cell_from_plan(char symbol, struct kit *kit)
{
    static const char arrows[] = "^v<>";
    const char *arrow = strchr(arrows, symbol);
    if (arrow)
        return (struct cell){ BELT, (enum direction)(arrow - arrows) };
    if (symbol == '#')
        return (struct cell){ .block = WALL };
    if (symbol == 'O')
        return (struct cell){ BURROW };

    kvga_random *random = &kit->random;
    int crate_percent = kit->round == KIT_PLAY ? CRATE_PERCENT : SHOW_CRATE_PERCENT;
    struct cell cell = { symbol == '~' || symbol == '*' ? ICE : PLAIN };
    if ((symbol == '.' || symbol == '*') && kvga_random_between(random, 0, 99) < crate_percent) {
        cell.block = CRATE;
        cell.gift = kvga_random_between(random, 0, 99) < GIFT_PERCENT ? draw_gift(random) : NO_GIFT;
    }
    return cell;
}

/* The walls come in a clockwise spiral, ever slower, to leave time for a last fight. */
static void schedule_walls(struct bout *bout)
{
    static const enum direction turns[] = { RIGHT, DOWN, LEFT, UP };
    int sides[] = { COLUMNS - 2, ROWS - 3 };
    int cell = COLUMNS, doom = -KIT_SECOND;
    for (int turn = 0; sides[turn % 2] > 0; turn++) {
        for (int left = sides[turn % 2]--; left > 0; left--) {
            cell = neighbour(cell, turns[turn % DIRECTIONS]);
            bout->cells[cell].doom = doom;
            if (bout->cells[cell].block != WALL)
                doom -= FIRST_WALL_TICKS + turn * turn / 8;
        }
    }
}

void arena_build(struct world *world)
{
    struct bout *bout = &world->bout;
    const char *symbol = bout->arena->plan;
    EACH (cell, bout->cells)
        cell->block = WALL;
    for (int row = 1; row < ROWS - 1; row++)
        for (int column = 1; column < COLUMNS - 1; column++)
            bout->cells[row * COLUMNS + column] = cell_from_plan(*symbol++, world->kit);
    schedule_walls(bout);
}

void arena_close_in(struct world *world)
{
    struct bout *bout = &world->bout;
    for (int index = 0; index < CELLS && bout->clock < 0; index++) {
        struct cell *cell = &bout->cells[index];
        if (cell->block >= WALL || bout->clock > cell->doom)
            continue;
        if (cell->bomb)
            cell->bomb->fuse = 0;
        if (cell->ground == BURROW)
            bout->cells[exit_of(bout, index)].ground = PLAIN;
        *cell = (struct cell){ .block = FALLEN_WALL };
        bout->shake = kit_max(bout->shake, 3);
        kit_sparks_burst(&bout->sparks, centre_of(index), 6, KIT_FIXED(1.6), KIT_STEEL);
        kit_sound(world->kit, &sound_thud, centre_of(index).x);
    }
}

/* Drops a gift on some cell, if that happens to be free. */
void arena_scatter_gift(struct world *world)
{
    struct bout *bout = &world->bout;
    int cell = kvga_random_between(&world->kit->random, 0, CELLS - 1);
    if (!takes_bomb(bout, cell) || bout->cells[cell].gift)
        return;
    bout->cells[cell].gift = draw_gift(&world->kit->random);
    kit_sparks_burst(&bout->sparks, centre_of(cell), 8, KIT_FIXED(1), KIT_TEAL);
}
