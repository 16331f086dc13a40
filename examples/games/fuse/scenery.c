/* The arena itself. What never changes is painted once for a bout, and the rest goes over it. */
#include "world.h"

enum { SHADOW_H = 4, BENCH_H = 16, FAN_W = 11 };

static kvga_surface backdrop_of(struct world *world)
{
    return (kvga_surface){ world->backdrop[0], FIELD_W, FIELD_H };
}

static void draw_tile(const struct world *world, const kvga_surface *target, kvga_point at,
                      enum tile tile)
{
    kvga_surface art = frame_of(world->bout.arena->tiles, TILE, tile);
    kvga_blit(target, at.x, at.y, &art, KVGA_BLIT_KEYED);
}

static void cast_shadow(const struct world *world, const kvga_surface *target, int cell)
{
    kvga_point at = corner_of(cell);
    if (cell + COLUMNS < CELLS && world->bout.cells[cell + COLUMNS].block < WALL)
        light_shadow(world, target, (kvga_rect){ at.x, at.y + TILE, TILE, SHADOW_H });
}

static void paint_floor(const struct world *world, const kvga_surface *backdrop, int cell)
{
    kvga_point at = corner_of(cell);
    kvga_remap colors = kit_swap_ramp(KIT_BLUE, FLOOR_RAMP);
    kvga_surface art = frame_of(world->bout.arena->tiles, TILE, TILE_FLOOR + cell % 2);
    kvga_blit_remapped(backdrop, at.x, at.y, &art, KVGA_BLIT_COPY, &colors);
    if (world->bout.cells[cell].ground == ICE)
        kvga_blit(backdrop, at.x, at.y, &art_ice, KVGA_BLIT_COPY);
}

static void paint_benches(const kvga_surface *backdrop)
{
    static const char planks[BENCH_H] = "0FFFFFFFFFIHHGGF";
    for (int y = 0; y < FIELD_H; y++)
        kvga_line(backdrop, 0, y, FIELD_W, y, (uint8_t)planks[y % BENCH_H]);
    kvga_fill_rect(backdrop, (kvga_rect){ STAND_W - 1, 0, COLUMNS * TILE + 2, FIELD_H }, KIT_INK);
}

static bool is_rim(int cell)
{
    int column = cell % COLUMNS, row = cell / COLUMNS;
    return column == 0 || column == COLUMNS - 1 || row == 0 || row == ROWS - 1;
}

void scenery_paint(struct world *world)
{
    const struct bout *bout = &world->bout;
    kvga_palette_ramp(&world->kit->palette, FLOOR_RAMP, FLOOR_RAMP + KIT_SHADES - 1,
                      bout->arena->floor_dark, bout->arena->floor_light);
    light_mix_colors(world);

    kvga_surface backdrop = backdrop_of(world);
    paint_benches(&backdrop);
    for (int cell = 0; cell < CELLS; cell++)
        paint_floor(world, &backdrop, cell);
    for (int cell = 0; cell < CELLS; cell++) {
        if (bout->cells[cell].block != WALL)
            continue;
        kvga_point at = corner_of(cell);
        light_shadow(world, &backdrop, (kvga_rect){ at.x, at.y + TILE / 2, TILE, TILE / 2 });
        draw_tile(world, &backdrop, at, is_rim(cell) ? TILE_RIM : TILE_PILLAR);
        cast_shadow(world, &backdrop, cell);
    }
}

/* They fidget, and leap up at a bang or a win. */
static void draw_crowd(const struct world *world, const kvga_surface *field)
{
    static const int columns[] = { 6, 17, FIELD_W - 18, FIELD_W - 7 };
    const struct bout *bout = &world->bout;
    bool roused = bout->shake || bout->phase > PHASE_FIGHT;
    for (int fan = 0; fan < ROWS * KIT_COUNT(columns); fan++) {
        int nature = (int)(kvga_noise(fan, 0) >> 16), favourite = nature % SEATS;
        bool leaps = (bout->ticks + nature) / 8 % (roused ? 2 : 23) == 0;
        kvga_surface art = frame_of(&art_fans, FAN_W, favourite);
        kit_draw(field, columns[fan / ROWS], fan % ROWS * BENCH_H + 6 - 2 * leaps, &art, 0, NULL);
    }
}

/* The sheet has a belt that runs down and one that runs right, each a tile and a half long. */
static void draw_belt(const struct bout *bout, const kvga_surface *field, int cell)
{
    enum direction flow = bout->cells[cell].flow;
    int back = TILE / 2 - bout->ticks / BELT_TICKS % (TILE / 2);
    kvga_rect part = flow <= DOWN ? (kvga_rect){ 0, back, TILE, TILE }
                                  : (kvga_rect){ TILE + back, 0, TILE, TILE };
    kvga_surface art = kvga_surface_view(&art_belt, part);
    kvga_blit_flags mirrors =
        (flow == UP ? KVGA_BLIT_MIRROR_Y : 0) | (flow == LEFT ? KVGA_BLIT_MIRROR_X : 0);
    kvga_blit(field, corner_of(cell).x, corner_of(cell).y, &art, mirrors);
}

static void draw_gift(const struct bout *bout, const kvga_surface *field, int cell)
{
    kvga_surface art =
        frame_in_grid(&art_gifts, TILE, TILE, (int)bout->cells[cell].gift - GIFT_BOMB);
    kvga_point at = centre_of(cell);
    kit_draw(field, at.x, at.y - (bout->ticks / 12 + cell) % 2, &art, 0, NULL);
}

void scenery_draw(struct world *world, const kvga_surface *field)
{
    const struct bout *bout = &world->bout;
    kvga_surface backdrop = backdrop_of(world);
    kvga_blit(field, 0, 0, &backdrop, KVGA_BLIT_COPY);
    draw_crowd(world, field);
    for (int index = CELLS - 1; index >= 0; index--) {
        const struct cell *cell = &bout->cells[index];
        bool crate = cell->block == CRATE && (!cell->fire || cell->fire > FLAME_TICKS / 2);
        if (crate || cell->block == FALLEN_WALL) {
            draw_tile(world, field, corner_of(index), crate ? TILE_CRATE : TILE_RIM);
            if (is_open(bout, index + COLUMNS))
                cast_shadow(world, field, index);
            continue;
        }
        if (cell->ground == BELT)
            draw_belt(bout, field, index);
        else if (cell->ground == BURROW)
            kit_draw(field, centre_of(index).x, centre_of(index).y, &art_burrow, 0, NULL);
        if (cell->gift && !cell->block)
            draw_gift(bout, field, index);
    }
}
