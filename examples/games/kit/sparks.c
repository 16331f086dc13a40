#include "kit/sparks.h"

#include "kit/art.h"

enum { TICKS_PER_SHADE = 6, LONGEST_LIFE = 36 };

void kit_sparks_burst(kit_sparks *sparks, kvga_point from, int count, kvga_fixed speed,
                      uint8_t ramp)
{
    while (count--) {
        kvga_angle angle = (kvga_angle)kvga_random_between(&sparks->random, 0, UINT16_MAX);
        kvga_fixed pace = kvga_random_between(&sparks->random, speed / 4, speed);
        sparks->all[sparks->next] = (kit_spark){
            .x = kit_fixed(from.x),
            .y = kit_fixed(from.y),
            .vx = kvga_fixed_multiply(pace, kvga_cos(angle)),
            .vy = kvga_fixed_multiply(pace, kvga_sin(angle)),
            .life = kvga_random_between(&sparks->random, LONGEST_LIFE / 3, LONGEST_LIFE),
            .ramp = ramp,
        };
        sparks->next = (sparks->next + 1) % KIT_COUNT(sparks->all);
    }
}

void kit_sparks_update(kit_sparks *sparks)
{
    EACH (spark, sparks->all) {
        if (!spark->life)
            continue;
        spark->life--;
        spark->x += spark->vx;
        spark->y += spark->vy;
        spark->vx -= spark->vx / 24;
        spark->vy += sparks->gravity - spark->vy / 24;
    }
}

void kit_sparks_draw(const kit_sparks *sparks, const kvga_surface *target, kvga_point camera)
{
    EACH (spark, sparks->all) {
        if (!spark->life)
            continue;
        int shade = kit_min(1 + spark->life / TICKS_PER_SHADE, KIT_SHADES - 1);
        int size = shade == KIT_SHADES - 1 ? 2 : 1;
        kvga_rect speck = { kit_whole(spark->x) - camera.x, kit_whole(spark->y) - camera.y, size,
                            size };
        kvga_fill_rect(target, speck, (uint8_t)(spark->ramp + shade));
    }
}
