#include "tools/bench/art/kinds.h"

#include "tools/bench/workload.h"

enum { VARIETY = 32 }; /* Different sprites of a size, so that branches cannot be learnt. */

static sprite_set make_set(int count, int w, int h, kvga_surface (*make)(int w, int h))
{
    sprite_set set = { workload_allocate(count * sizeof *set.sprites), count };
    for (int n = 0; n < count; n++)
        set.sprites[n] = make(w, h);
    return set;
}

static sprite_set stretched(int w, int h)
{
    sprite_set real = art_sprites();
    sprite_set set = make_set(VARIETY, w, h, blank_surface);
    for (int n = 0; n < set.count; n++) {
        kvga_surface sprite = art_trim(&real.sprites[n * real.count / set.count]);
        kvga_blit_scaled(&set.sprites[n], (kvga_rect){ 0, 0, w, h }, &sprite, KVGA_BLIT_KEYED);
    }
    return set;
}

static sprite_set holed(int w, int h)
{
    sprite_set set = stretched(w, h);
    for (int n = 0; n < set.count; n++)
        for (int i = 0; i < w * h; i++)
            if (workload_random(1, 20) == 1)
                set.sprites[n].pixels[i] = 0;
    return set;
}

static sprite_set thin(void)
{
    const double most_coverage = 0.12;
    sprite_set real = art_sprites();
    sprite_set set = { real.sprites };
    for (int n = 0; n < real.count; n++)
        if (art_coverage(&real.sprites[n]) < most_coverage)
            set.sprites[set.count++] = real.sprites[n];
    require(set.count > 0, "thin sprites");
    return set;
}

static kvga_surface ring(int w, int h)
{
    kvga_surface sprite = blank_surface(w, h);
    int radius_x = workload_random(w / 4, w / 2 - 1), radius_y = radius_x * h / w;
    kvga_fill_ellipse(&sprite, w / 2, h / 2, radius_x, radius_y, workload_random(1, UINT8_MAX));
    kvga_fill_ellipse(&sprite, w / 2, h / 2, radius_x - 2, radius_y - 2, 0);
    return sprite;
}

static kvga_surface overlay(int w, int h)
{
    enum { INK = 15, MARGIN = 4, LIVES = 5, LIFE_W = 16, SIGHT = 6 };
    kvga_surface picture = blank_surface(w, h);
    kvga_text(&picture, MARGIN, MARGIN, &kvga_font_8x8, "SCORE 0012750", INK);
    kvga_text(&picture, w - 70, MARGIN, &kvga_font_8x8, "TIME 187", INK);
    kvga_fill_rect(&picture, (kvga_rect){ w - 84, h - 10, 80, 6 }, INK);
    kvga_outline_ellipse(&picture, w / 2, h / 2, SIGHT, SIGHT, INK);
    sprite_set lives = stretched(LIFE_W, LIFE_W);
    for (int i = 0; i < LIVES; i++)
        kvga_blit(&picture, MARGIN + i * (LIFE_W + 2), h - MARGIN - LIFE_W, &lives.sprites[i],
                  KVGA_BLIT_KEYED);
    return picture;
}

sprite_set sprites_of_kind(sprite_kind kind, int w, int h)
{
    switch (kind) {
    case KIND_HOLED:
        return holed(w, h);
    case KIND_SOLID:
        return make_set(VARIETY, w, h, noise_surface);
    case KIND_THIN:
        return thin();
    case KIND_RINGS:
        return make_set(VARIETY, w, h, ring);
    case KIND_OVERLAY:
        return make_set(1, w, h, overlay);
    default:
        if (w == 0)
            return art_sprites();
        return stretched(w, h);
    }
}
