/* Explosions: a cluster of fireballs that swell, cool and shrink, and sparks. */
#include "world.h"

enum { FIREBALLS = 5, BIG = 14 };

void explode(struct world *world, kvga_point at, int radius)
{
    struct battle *battle = &world->battle;
    struct blast *oldest = battle->blasts;
    EACH (blast, battle->blasts)
        if (blast->ticks_left < oldest->ticks_left)
            oldest = blast;
    *oldest = (struct blast){ at, radius, BLAST_TICKS };
    kit_sparks_burst(&battle->sparks, at, radius, KIT_FIXED(1.5) + kit_fixed(radius) / 8, KIT_GOLD);
    kvga_tone boom = sound_of_blast(radius);
    kit_sound(world->kit, &boom, at.x);
    if (radius >= BIG)
        battle->shake_ticks = kit_max(battle->shake_ticks, radius);
}

void blasts_update(struct battle *battle)
{
    EACH (blast, battle->blasts)
        blast->ticks_left -= blast->ticks_left > 0;
    battle->shake_ticks -= battle->shake_ticks > 0;
    kit_sparks_update(&battle->sparks);
}

static void draw_blast(const struct blast *blast, const kvga_surface *field)
{
    static const char heat[] = "66oonmlkg11"; /* From white hot to smoke. */
    int age = BLAST_TICKS - blast->ticks_left;
    if (age < BLAST_TICKS / 3) {
        int wave = blast->radius + blast->radius * age / 5;
        kvga_outline_ellipse(field, blast->at.x, blast->at.y, wave, wave, (uint8_t)heat[age]);
    }
    /* Each layer is hotter and smaller than the one under it. */
    for (int layer = 0; layer < 3; layer++) {
        uint8_t color = (uint8_t)heat[kit_clamp(age / 2 + 3 - layer * 2, 0, (int)sizeof heat - 2)];
        for (int ball = 0; ball < FIREBALLS; ball++) {
            uint32_t luck = kvga_noise(blast->at.x + ball, blast->at.y);
            kvga_angle angle = (kvga_angle)(ball * 65536 / FIREBALLS + luck % 9000);
            int out = blast->radius * (age + 8) / (BLAST_TICKS + 4 + (int)(luck >> 28));
            int size = kit_wave(age + 4, 2 * (BLAST_TICKS + 4), blast->radius) *
                       (5 - layer - layer / 2) / 8;
            kvga_fill_ellipse(
                field, blast->at.x + kvga_fixed_multiply(out, kvga_cos(angle)) - layer,
                blast->at.y + kvga_fixed_multiply(out, kvga_sin(angle)) - layer, size, size, color);
        }
    }
}

void blasts_draw(const struct battle *battle, const kvga_surface *field)
{
    EACH (blast, battle->blasts)
        if (blast->ticks_left)
            draw_blast(blast, field);
    kit_sparks_draw(&battle->sparks, field, (kvga_point){ 0 });
}
