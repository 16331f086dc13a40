/* The sky, the skyline and the ground. The ground lies still on the page while the start address
 * moves over it; every SCROLL_ROOM pixels it is shifted back and a new strip is painted. */
#include "noise.h"
#include "world.h"

#include <stdlib.h>

enum {
    SHADES = 16,
    SKY = KIT_FIRST_FREE_COLOR,
    PLANET = SKY + SHADES,
    SKYLINE = PLANET + SHADES,
    GROUND = SKYLINE + SHADES,
    STARS = 70,
};

static void set_shades(kvga_palette *palette, uint8_t first, struct shades shades)
{
    kvga_palette_ramp(palette, first, first + SHADES / 2, shades.dark, shades.middle);
    kvga_palette_ramp(palette, first + SHADES / 2, first + SHADES - 1, shades.middle, shades.light);
}

/* `light` runs from 0 to 255. */
static uint8_t shade(uint8_t ramp, int x, int y, int light)
{
    return (uint8_t)(ramp + kit_clamp(kit_dither(x, y, light), 0, SHADES - 1));
}

static uint8_t haze_color(const struct sector *sector, int x, int y)
{
    int clouds = noise_field(x + y, y, 90, 36) * 2 + noise_field(x + y, y, 28, 12);
    int glow = sector->ceiling_height ? 170 - abs(y - FIELD_H / 2) * 2 : y * y / 150;
    return shade(SKY, x, y, glow + (clouds - 330) / 5);
}

static uint8_t sky_color(const struct sector *sector, int x, int y)
{
    int dx = x - sector->planet.x, dy = y - sector->planet.y, radius = sector->planet.radius;
    if (radius == 0)
        return haze_color(sector, x, y);
    int across = dy * 5 + dx; /* The ring is a tilted ellipse, five times as wide as it is high. */
    int ring = (dx * dx + across * across) * 16 / (radius * radius);
    bool on_ring = ring > 26 && ring < 58 && ring / 3 != 15;
    bool on_planet = dx * dx + dy * dy < radius * radius;
    if (on_ring && (!on_planet || across > 0))
        return shade(PLANET, x, y, 110 + noise_corner(ring / 3, 0) / 4 - dx * 36 / radius);
    if (on_planet) {
        int lx = dx + radius / 2, ly = dy + radius / 2;
        int light = kit_max(230 - (lx * lx + ly * ly) * 110 / (radius * radius), 0);
        int bands = noise_field(x, y + x / 5 + noise_curve(x, 24, 9) / 64, 60, 5);
        return shade(PLANET, x, y, light * (384 + bands) / 600);
    }
    return haze_color(sector, x, y);
}

/* The curve is blended into its own start, so that the picture wraps. */
static int skyline_height(const struct sector *sector, enum side side, int x)
{
    if (side == CEILING && !sector->ceiling_height)
        return 0;
    if (sector->built)
        return 24 + noise_corner(x / 16, (int)side + 20) / 5;
    int heights[2];
    for (int lap = 0; lap < 2; lap++) {
        int along = x + lap * SKYLINE_W;
        int peaks =
            255 -
            abs(noise_curve(along, sector->ceiling_height ? 13 : 34, (int)side + 20) - 128) * 2;
        heights[lap] = 22 + peaks / 7 + noise_curve(along, 64, (int)side + 30) / 12;
    }
    return ease(heights[1], heights[0], kit_min(x, 32), 32);
}

static void paint_skyline_column(struct world *world, const struct sector *sector, int x)
{
    int floor = FIELD_H - skyline_height(sector, FLOOR, x),
        ceiling = skyline_height(sector, CEILING, x);
    for (int y = 0; y < PAGE_H; y++) {
        int depth = kit_max(y - floor, ceiling - 1 - y);
        int light = depth == 0 ? 220 : 150 - depth * 3;
        if (!sector->built)
            light += (noise_field(x + y / 2, y, 8, 20) - 128) / 3;
        else if (x % 16 == 0)
            light = 200 - depth * 3;
        else if (x % 4 == 2 && y % 4 == 0 && kvga_noise(x, y) % 3 == 0)
            light = 255;
        world->scenery.skyline[y][x] = depth < 0 ? 0 : shade(SKYLINE, x, y, light);
    }
}

static uint8_t rock_color(int x, int y, int depth)
{
    int relief = noise_field(x + 2, y + 2, 11, 7) - noise_field(x, y, 11, 7);
    int grain = noise_field(x + 1, y + 1, 4, 3) - noise_field(x, y, 4, 3);
    return shade(GROUND, x, y,
                 depth == 0 ? 245 : 60 + 900 / (depth + 6) + relief * 2 / 3 + grain / 5);
}

static uint8_t plate_color(int x, int y, int depth)
{
    enum { PLATE_W = 16, PLATE_H = 8 };
    int across = x % PLATE_W, down = y % PLATE_H;
    uint32_t style = kvga_noise(x / PLATE_W, y / PLATE_H) % 8;
    int light = (depth < PLATE_H ? 160 : 110 - depth) + (int)style * 4;
    bool inset = across > 2 && across < PLATE_W - 3 && down > 1 && down < PLATE_H - 2;
    if (across == PLATE_W - 1 || down == PLATE_H - 1)
        light = 10;
    else if (across == 0 || down == 0)
        light += 64;
    else if (inset && style == 0)
        return down == 3 || down == 4 ? (uint8_t)(KIT_EMBERS + x / 2 % KIT_EMBER_SHADES) : GROUND;
    else if (inset && style < 3 && across % 2)
        light -= 70;
    return shade(GROUND, 0, 0, light);
}

static void paint_ground(struct world *world, int first_column)
{
    const struct battle *battle = &world->battle;
    bool built = sectors[battle->sector].built;
    for (int column = first_column; column < PAGE_W; column++) {
        int screen_x = column - battle->distance % SCROLL_ROOM, x = battle->distance + screen_x;
        int floor = FIELD_H - ground_height(battle, FLOOR, screen_x);
        int ceiling = ground_height(battle, CEILING, screen_x);
        for (int y = 0; y < PAGE_H; y++) {
            int depth = kit_max(y - floor, ceiling - 1 - y);
            world->scenery.ground[y][column] =
                depth < 0 ? 0 : (built ? plate_color : rock_color)(x, y, depth);
        }
    }
}

static kvga_surface skyline_surface(struct world *world)
{
    return (kvga_surface){ world->scenery.skyline[0], SKYLINE_W, PAGE_H };
}

void scenery_paint(struct world *world)
{
    const struct sector *sector = &sectors[world->battle.sector];
    set_shades(&world->kit->palette, SKY, sector->sky);
    set_shades(&world->kit->palette, PLANET, sector->planet_shades);
    set_shades(&world->kit->palette, SKYLINE, sector->skyline);
    set_shades(&world->kit->palette, GROUND, sector->ground);
    for (int y = 0; y < PAGE_H; y++)
        for (int x = 0; x < FIELD_W; x++)
            world->scenery.sky[y][x] = sky_color(sector, x, y);
    for (int x = 0; x < SKYLINE_W; x++)
        paint_skyline_column(world, sector, x);
    kvga_surface skyline = skyline_surface(world);
    kvga_surface_destroy(world->scenery.quick_skyline);
    world->scenery.quick_skyline = kvga_surface_prepare(&skyline, 1, NULL);
    paint_ground(world, 0);
}

static kvga_surface ground_surface(struct world *world)
{
    return (kvga_surface){ world->scenery.ground[0], PAGE_W, PAGE_H };
}

void scenery_scroll(struct world *world)
{
    if (world->battle.distance % SCROLL_ROOM != 0)
        return;
    kvga_surface ground = ground_surface(world);
    kvga_blit(&ground, -SCROLL_ROOM, 0, &ground, KVGA_BLIT_COPY);
    paint_ground(world, FIELD_W);
}

static void draw_stars(const struct battle *battle, const kvga_surface *field)
{
    int warp = battle->phase == PHASE_WARP ? kit_min(battle->phase_ticks, WARP_TICKS) : 0;
    int travel = battle->distance + warp * warp / 8 +
                 kit_max(battle->phase_ticks - WARP_TICKS, 0) * warp / 4;
    for (int star = 0; star < STARS; star++) {
        int nearness = 1 + star % 3, y = (int)(kvga_noise(star, 1) % FIELD_H);
        int x = FIELD_W - 1 -
                (int)((kvga_noise(star, 2) % FIELD_W + (uint32_t)travel * nearness / 16) % FIELD_W);
        if (warp || kvga_get_pixel(field, x, y) < PLANET)
            kvga_line(field, x, y, x + warp * nearness / 12, y,
                      (uint8_t)(KIT_STEEL + 1 + nearness));
    }
}

kvga_surface scenery_draw(struct world *world)
{
    const struct battle *battle = &world->battle;
    int scroll = battle->distance % SCROLL_ROOM;
    int shake = battle->shake_ticks % 4 < 2 ? kit_min(battle->shake_ticks / 3, SHAKE_ROOM) : 0;
    kvga_vga_set_scroll(world->kit->vga, scroll, shake);

    kvga_surface page = kvga_vga_back_page(world->kit->vga);
    kvga_surface field = kvga_surface_view(&page, (kvga_rect){ scroll, 0, FIELD_W, PAGE_H });
    kvga_surface sky = { world->scenery.sky[0], FIELD_W, PAGE_H };
    kvga_surface skyline = skyline_surface(world);
    if (world->scenery.quick_skyline)
        skyline = *world->scenery.quick_skyline;
    kvga_surface ground = ground_surface(world);
    kvga_blit(&field, 0, 0, &sky, KVGA_BLIT_COPY);
    if (battle->phase == PHASE_WARP || sectors[battle->sector].planet.radius > 0)
        draw_stars(battle, &field);
    for (int x = -(battle->distance / 3 % SKYLINE_W); x < FIELD_W; x += SKYLINE_W)
        kvga_blit(&field, x, 0, &skyline, KVGA_BLIT_KEYED);
    kvga_blit(&page, 0, 0, &ground, KVGA_BLIT_KEYED);
    return field;
}
