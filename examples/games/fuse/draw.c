/* Everything that moves on the field, from back to front. */
#include "world.h"

#include <string.h>

enum { HEAD_W = 20, BODY_W = 16, BODY_H = 9, BOMB_W = 18, WISP_W = 12 };
enum { HEAD_RISE = 9, PACE_PER_POSE = 110 };

static enum view view_of(enum direction facing)
{
    if (facing <= DOWN)
        return facing == UP ? VIEW_BACK : VIEW_FRONT;
    return VIEW_SIDE;
}

static kvga_blit_flags mirrors_of(enum direction facing)
{
    return facing == LEFT ? KVGA_BLIT_MIRROR_X : 0;
}

void draw_head(const kvga_surface *target, kvga_point at, int seat, enum direction facing,
               const kvga_remap *colors)
{
    static const kvga_surface *const heads[SEATS] = { &art_hare, &art_fox, &art_frog, &art_duck };
    kvga_surface head = frame_of(heads[seat], HEAD_W, view_of(facing));
    kit_draw(target, at.x, at.y, &head, mirrors_of(facing), colors);
}

void draw_figure(const struct world *world, const kvga_surface *target, kvga_point at, int seat,
                 enum direction facing, int pose)
{
    kvga_surface body =
        frame_in_grid(&art_bodies, BODY_W, BODY_H, (int)view_of(facing) * POSES + pose);
    kit_draw(target, at.x, at.y + 3, &body, mirrors_of(facing), &world->seat_colors[seat]);
    draw_head(target, moved(at, UP, HEAD_RISE - (pose > 0)), seat, facing, NULL);
}

static void draw_shadow(const struct world *world, const kvga_surface *field, kvga_point at)
{
    light_shadow(world, field, (kvga_rect){ at.x - 7, at.y + 5, 14, 3 });
    light_shadow(world, field, (kvga_rect){ at.x - 5, at.y + 8, 10, 1 });
}

static void draw_bomb(const struct world *world, const kvga_surface *field, const struct bomb *bomb)
{
    enum { LATE_TICKS = 45 };
    static const int swelling[] = { 0, 1, 2, 1 };
    bool late = bomb->fuse < LATE_TICKS;
    int size = swelling[bomb->fuse / (late ? 3 : 9) % KIT_COUNT(swelling)];
    kvga_surface art = frame_of(&art_bombs, BOMB_W, size);
    draw_shadow(world, field, bomb->at);
    kit_draw(field, bomb->at.x, bomb->at.y - 2, &art, 0,
             late && size == 2 ? &world->pale : &world->seat_colors[bomb->blame.seat]);
}

static void draw_standing(const struct world *world, const kvga_surface *field, int seat)
{
    static const int gait[] = { 0, 1, 0, 2 };
    const struct bout *bout = &world->bout;
    const struct critter *critter = &bout->critters[seat];
    kvga_point at = critter->at;
    draw_shadow(world, field, at);
    if (seat == bout->winner) {
        at.y -= kit_clamp(kit_wave(bout->phase_ticks, 30, 8), 0, at.y - TILE - 5);
        draw_figure(world, field, at, seat, DOWN, 1 + bout->phase_ticks / 15 % 2);
        int drop = kit_max(40 - bout->phase_ticks, 0);
        kit_draw(field, at.x, at.y - 17 - drop * drop / 8, &art_crown, 0, NULL);
        return;
    }
    if (critter->grace_ticks % 6 >= 4)
        return;
    kvga_surface above_ground = kvga_surface_clip(field, (kvga_rect){ 0, 0, FIELD_W, at.y + 8 });
    at.y += critter->emerge_ticks * 3 / 2;
    draw_figure(world, critter->emerge_ticks ? &above_ground : field, at, seat, critter->facing,
                gait[critter->steps / PACE_PER_POSE % KIT_COUNT(gait)]);
    if (critter->shielded)
        kvga_outline_ellipse(field, at.x, at.y - 4, 11, 13,
                             (uint8_t)(KIT_TEAL + 2 + bout->ticks / 4 % 3));
}

static void draw_singed(const struct world *world, const kvga_surface *field, int seat)
{
    static const enum direction spin[] = { DOWN, LEFT, UP, RIGHT };
    const struct critter *critter = &world->bout.critters[seat];
    int age = SINGED_TICKS - critter->singed_ticks;
    if (world->bout.phase > PHASE_FIGHT)
        age += world->bout.phase_ticks;
    int leap = age < SINGED_TICKS / 2 ? kit_wave(age, SINGED_TICKS, 18) : 0;
    kvga_point at = moved(critter->at, UP, leap);
    kvga_surface body = frame_in_grid(&art_bodies, BODY_W, BODY_H, 0);
    kit_draw(field, at.x, at.y + 3, &body, 0, &world->sooty);
    draw_head(field, moved(at, UP, HEAD_RISE), seat, leap ? spin[age / 4 % DIRECTIONS] : DOWN,
              &world->sooty);
}

/* A person's ghost marks the cell that its bomb would fall on. */
static void draw_ghost(const struct world *world, const kvga_surface *field, int seat)
{
    const struct bout *bout = &world->bout;
    const struct critter *ghost = &bout->critters[seat];
    kvga_point corner = corner_of(cell_at(ghost->at));
    if (world->kit->joined[seat] && has_bomb_in_hand(bout, seat))
        kvga_outline_rect(field, (kvga_rect){ corner.x, corner.y, TILE, TILE },
                          (uint8_t)(kit_player_ramp(seat) + 2 + bout->ticks / 4 % 3));
    kvga_surface wisp = frame_of(&art_wisp, WISP_W, bout->ticks / 10 % 2);
    kvga_point at = moved(ghost->at, UP, 8 + kit_wave(bout->ticks + seat * 20, 80, 3));
    kit_draw(field, at.x, at.y, &wisp, mirrors_of(ghost->facing), &world->seat_colors[seat]);
}

static void draw_critters(const struct world *world, const kvga_surface *field)
{
    const struct critter *critters = world->bout.critters;
    kvga_sprite places[SEATS];
    for (int seat = 0; seat < SEATS; seat++)
        places[seat] = (kvga_sprite){ .y = critters[seat].at.y };
    int order[SEATS];
    kvga_sprites_sort_by_y(places, SEATS, order);
    EACH (seat, order) {
        if (critters[*seat].health == STANDING)
            draw_standing(world, field, *seat);
        else if (critters[*seat].health == SINGED)
            draw_singed(world, field, *seat);
    }
    for (int seat = 0; seat < SEATS; seat++)
        if (critters[seat].health == GHOST)
            draw_ghost(world, field, seat);
}

static void draw_falling_walls(const struct world *world, const kvga_surface *field)
{
    const struct bout *bout = &world->bout;
    kvga_surface wall = frame_of(bout->arena->tiles, TILE, TILE_RIM);
    for (int cell = 0; cell < CELLS; cell++) {
        int ticks_left = bout->clock - bout->cells[cell].doom;
        if (bout->cells[cell].block >= WALL || ticks_left > FALL_TICKS)
            continue;
        kvga_point at = corner_of(cell);
        light_shadow(world, field, (kvga_rect){ at.x, at.y, TILE, TILE });
        kvga_blit(field, at.x, at.y - ticks_left * 8, &wall, KVGA_BLIT_KEYED);
    }
}

static void draw_callout(const kvga_surface *field, const struct callout *callout)
{
    int width = (int)strlen(callout->text) * KIT_LETTER;
    kit_print(field, kit_clamp(callout->at.x - width / 2, 1, FIELD_W - width),
              kit_max(callout->at.y - 36 + callout->ticks / 5, 1), callout->ramp, "%s",
              callout->text);
}

static void draw_field(struct world *world, const kvga_surface *field)
{
    const struct bout *bout = &world->bout;
    scenery_draw(world, field);
    EACH (bomb, bout->bombs)
        if (bomb->fuse)
            draw_bomb(world, field, bomb);
    flames_draw(world, field);
    if (bout->phase < PHASE_RESULTS)
        draw_critters(world, field);
    if (bout->phase == PHASE_FIGHT && bout->clock < 0)
        draw_falling_walls(world, field);
    if (bout->arena->dark || bout->phase > PHASE_FIGHT || world->kit->round == KIT_SCENERY)
        light_dim(world, field);
    kit_sparks_draw(&bout->sparks, field, (kvga_point){ 0, 0 });
    EACH (callout, bout->callouts)
        if (callout->ticks)
            draw_callout(field, callout);
}

kvga_surface world_draw(void *state)
{
    struct world *world = state;
    kvga_surface page = kvga_vga_back_page(world->kit->vga);
    kvga_surface bar = kvga_surface_view(&page, (kvga_rect){ 0, 0, FIELD_W, STATUS_H });
    kvga_surface field = kvga_surface_view(&page, (kvga_rect){ 0, STATUS_H, FIELD_W, FIELD_H });
    draw_field(world, &field);
    status_draw(world, &bar);
    boards_draw(world, &field);

    int shake = world->bout.shake;
    kvga_vga_set_scroll(world->kit->vga, 0, shake / 2 % 2 * kit_min(1 + shake / 4, SHAKE_ROOM));
    return kvga_surface_view(&page, (kvga_rect){ 0, 0, FIELD_W, STATUS_H + FIELD_H });
}
