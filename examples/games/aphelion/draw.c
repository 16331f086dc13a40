/* Everything in front of the scenery, and the status bar below the split. */
#include "world.h"

static void draw_turned(const kvga_surface *field, kvga_point at, const kvga_surface *art,
                        int pivot_x, kvga_angle angle)
{
    kvga_blit_transformed(field, at.x, at.y, art, KVGA_BLIT_KEYED,
                          &(kvga_transform){ .pivot = { pivot_x, art->h / 2 }, .angle = angle });
}

static void draw_enemy(const struct world *world, const struct enemy *enemy,
                       const kvga_surface *field)
{
    const struct species *species = &species_of[enemy->kind];
    kvga_point at = place_of(&enemy->body);
    bool hanging = enemy->kind == TURRET && at.y < FIELD_H / 2, lit = enemy->hurt_ticks > 1;
    if (enemy->kind == TURRET)
        draw_turned(field, at, &art_barrel, -2, aim(&world->battle, at));
    if (species->spin && !lit)
        draw_turned(field, at, species->art, species->art->w / 2,
                    (kvga_angle)(enemy->age * species->spin));
    else
        kit_draw(field, at.x, at.y, species->art, hanging ? KVGA_BLIT_MIRROR_Y : 0,
                 lit ? &world->hurt_colors : NULL);
}

static void draw_ship(const struct world *world, int player, const kvga_surface *field)
{
    const struct ship *ship = &world->battle.ships[player];
    kvga_point at = place_of(&ship->body);
    int tick = world->battle.distance, thrust = 3 * kit_sign(ship->body.vx) + tick / 2 % 3;
    kit_draw(field, at.x - 14 - thrust, at.y - 1, &art_flame, 0, NULL);
    kit_draw(field, at.x, at.y, &art_ship, 0, &world->player_colors[player]);
    if (ship->shield_ticks > KIT_SECOND / 2 || ship->shield_ticks % 4 > 1)
        kvga_outline_ellipse(field, at.x - 1, at.y, 19, 12, (uint8_t)(KIT_TEAL + 2 + tick / 3 % 3));
}

static void draw_capsule(const struct capsule *capsule, const kvga_surface *field)
{
    static const struct {
        char letter;
        uint8_t ramp;
    } looks[] = { [GIFT_WEAPON] = { 'P', KIT_TEAL },
                  [GIFT_BOMB] = { 'B', KIT_GOLD },
                  [GIFT_LIFE] = { '+', KIT_GREEN } };
    kvga_point at = place_of(&capsule->body);
    uint8_t ramp = looks[capsule->gift].ramp;
    kvga_remap colors = kit_swap_ramp(KIT_BLUE, ramp);
    int halo = 8 + capsule->age / 4 % 5;
    kvga_outline_ellipse(field, at.x, at.y, halo, halo, (uint8_t)(ramp + 12 - halo));
    kit_draw(field, at.x, at.y, &art_capsule, 0, &colors);
    kit_print(field, at.x - 3, at.y - 3, KIT_STEEL + 1, "%c", looks[capsule->gift].letter);
}

static void draw_shot(const struct shot *shot, const kvga_surface *field)
{
    kvga_point at = place_of(&shot->body);
    if (shot->art)
        kit_draw(field, at.x, at.y, shot->art, 0, NULL);
}

static void draw_announcements(const struct world *world, const kvga_surface *field)
{
    enum { TOP = 56, GAUGE_W = 120 };
    const struct battle *battle = &world->battle;
    if (battle->phase == PHASE_WAVES && battle->distance < 3 * KIT_SECOND) {
        kit_print_centred(field, TOP - 16, KIT_STEEL, "SECTOR %d", battle->sector + 1);
        kit_print_centred(field, TOP - 2, KIT_GOLD, "%.*s", battle->distance / 3,
                          sectors[battle->sector].name);
    } else if (battle->phase == PHASE_WAVES && battle->distance > SECTOR_TICKS - WARNING_TICKS) {
        if (battle->distance / 15 % 2)
            kit_print_centred(field, TOP, KIT_RED, "▲ WARNING ▲");
    } else if (battle->phase == PHASE_BOSS) {
        kit_panel(field, 3, GAUGE_W + 6, 9);
        int left =
            kit_min(GAUGE_W * battle->boss->health / battle->boss_health, battle->phase_ticks);
        kvga_fill_rect(field, (kvga_rect){ (FIELD_W - GAUGE_W) / 2, 6, left, 3 }, KIT_RED + 3);
    } else if (battle->phase == PHASE_WARP) {
        kit_print_centred(field, TOP, KIT_GREEN,
                          battle->sector < SECTORS - 1 ? "SECTOR CLEAR" : "THE WAY HOME IS OPEN");
    }
}

static void draw_player_status(const struct world *world, int player, const kvga_surface *bar)
{
    const struct ship *ship = &world->battle.ships[player];
    uint8_t ramp = kit_player_ramp(player);
    if (!world->kit->joined[player]) {
        kit_print(bar, 2, 5, world->battle.distance / 30 % 2 ? ramp : KIT_INK, "%dP JOIN IN",
                  player + 1);
        return;
    }
    kit_print(bar, 2, 5, ramp, "%06d", world->kit->scores[player]);
    if (chain_factor(ship) > 1)
        kit_print(bar, 98, 5, KIT_GOLD, "x%d", chain_factor(ship));
    for (int life = 0; life < ship->lives - is_flying(ship); life++)
        kit_draw(bar, 58 + life * 9, 5, &art_life, 0, &world->player_colors[player]);
    for (int bomb = 0; bomb < ship->bombs && ship->lives > 0; bomb++)
        kit_draw(bar, 56 + bomb * 7, 12, &art_bomb, 0, NULL);
}

static void draw_status(const struct world *world)
{
    enum { SECTION_W = 118 };
    kvga_surface page = kvga_vga_split_page(world->kit->vga);
    kvga_surface bar = kvga_surface_view(&page, (kvga_rect){ 0, 0, FIELD_W, STATUS_H });
    kvga_clear(&bar, KIT_INK);
    kvga_line(&bar, 0, 0, FIELD_W, 0, KIT_STEEL + 2);
    kvga_line(&bar, 0, 1, FIELD_W, 1, KIT_STEEL);
    kit_print_centred(&bar, 5, KIT_STEEL, "HI %06d", world->kit->best_score);
    for (int player = 0; player < PLAYERS && world->kit->round != KIT_SCENERY; player++) {
        kvga_surface section = kvga_surface_view(
            &bar, (kvga_rect){ player * (FIELD_W - SECTION_W), 0, SECTION_W, STATUS_H });
        draw_player_status(world, player, &section);
    }
}

kvga_surface world_draw(void *state)
{
    struct world *world = state;
    const struct battle *battle = &world->battle;
    kvga_surface field = scenery_draw(world);
    EACH (enemy, battle->enemies)
        if (enemy->kind)
            draw_enemy(world, enemy, &field);
    EACH (capsule, battle->capsules)
        if (capsule->gift)
            draw_capsule(capsule, &field);
    EACH (shot, battle->shots)
        draw_shot(shot, &field);
    blasts_draw(battle, &field);
    for (int player = 0; player < PLAYERS; player++)
        if (is_flying(&battle->ships[player]))
            draw_ship(world, player, &field);
    /* Last, since a bullet that cannot be seen cannot be dodged. */
    EACH (bullet, battle->bullets)
        draw_shot(bullet, &field);
    if (world->kit->round != KIT_SCENERY)
        draw_announcements(world, &field);
    draw_status(world);
    return field;
}
