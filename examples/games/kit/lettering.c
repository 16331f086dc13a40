#include "kit/lettering.h"

#include "kit/art.h"
#include "kit/numbers.h"

enum { LOGO_ZOOM = 4, LOGO_DEPTH = 3 };

const kvga_text_style *kit_style(uint8_t ramp, kvga_align align)
{
    static uint8_t shades[KIT_LETTER];
    static kvga_text_style style = { .outline = KIT_INK, .shadow = KIT_INK, .row_colors = shades };
    for (int y = 0; y < KIT_LETTER; y++)
        shades[y] = ramp + (y < KIT_LETTER / 2 ? 4 : 3);
    style.align_x = align;
    return &style;
}

void kit_panel(const kvga_surface *target, int y, int w, int h)
{
    int x = (target->w - w) / 2;
    kvga_fill_rect(target, (kvga_rect){ x, y, w, h }, KIT_INK);
    kvga_outline_rect(target, (kvga_rect){ x + 1, y + 1, w - 2, h - 2 }, KIT_STEEL + 2);
    kvga_outline_rect(target, (kvga_rect){ x + 2, y + 2, w - 4, h - 4 }, KIT_STEEL);
}

static bool inked(const kvga_surface *mask, int x, int y)
{
    return kvga_get_pixel(mask, x, y) > 0;
}

/* Doubles a mask's size. A quarter pixel follows its two neighbours where they agree, which turns
 * staircases into slopes. */
static void enlarge(const kvga_surface *large, const kvga_surface *small)
{
    for (int y = 0; y < large->h; y++) {
        for (int x = 0; x < large->w; x++) {
            int sx = x / 2, sy = y / 2, dx = x % 2 ? 1 : -1, dy = y % 2 ? 1 : -1;
            bool beside = inked(small, sx + dx, sy);
            bool corner = beside == inked(small, sx, sy + dy) &&
                          beside != inked(small, sx - dx, sy) &&
                          beside != inked(small, sx, sy - dy);
            kvga_put_pixel(large, x, y, corner ? beside : inked(small, sx, sy));
        }
    }
}

static uint8_t logo_color(const kvga_surface *mask, int x, int y, uint8_t ramp)
{
    if (inked(mask, x, y)) {
        if (!inked(mask, x, y - 1) || !inked(mask, x - 1, y))
            return KIT_WHITE;
        if (!inked(mask, x, y + 1) || !inked(mask, x + 1, y))
            return ramp + 1;
        /* Chrome: the sky fades down to a horizon, and the ground brightens below it. */
        int horizon = mask->h / 2 - 1;
        int level = y < horizon ? 70 - y * 2 : 20 + (y - horizon) * 3;
        return (uint8_t)(ramp + kit_min(kit_dither(x, y, level), KIT_SHADES - 1));
    }
    bool edge = false;
    for (int depth = 0; depth <= LOGO_DEPTH; depth++) {
        int sx = x - depth / 2, sy = y - depth;
        if (inked(mask, sx, sy))
            return ramp;
        edge |= inked(mask, sx - 1, sy) || inked(mask, sx + 1, sy) || inked(mask, sx, sy - 1) ||
                inked(mask, sx, sy + 1);
    }
    return edge ? KIT_INK : 0;
}

void kit_logo_make(kit_logo *logo, const char *text, uint8_t ramp)
{
    enum { W = KIT_LOGO_W / LOGO_ZOOM, H = KIT_LETTER, TOP = 2 };
    uint8_t plain_pixels[W * H] = { 0 }, twice_pixels[W * H * 4], mask_pixels[W * H * 16];
    kvga_surface plain = { plain_pixels, W, H }, twice = { twice_pixels, W * 2, H * 2 };
    kvga_surface mask = { mask_pixels, W * LOGO_ZOOM, H * LOGO_ZOOM };
    kvga_text(&plain, (W - kvga_text_bounds(&kvga_font_8x8, text).w) / 2, 0, &kvga_font_8x8, text,
              1);
    enlarge(&twice, &plain);
    enlarge(&mask, &twice);
    for (int y = 0; y < KIT_LOGO_H; y++)
        for (int x = 0; x < KIT_LOGO_W; x++)
            logo->pixels[y][x] = logo_color(&mask, x, y - TOP, ramp);
}

void kit_logo_draw(const kvga_surface *target, int y, kit_logo *logo)
{
    kvga_surface image = { logo->pixels[0], KIT_LOGO_W, KIT_LOGO_H };
    kvga_blit(target, (target->w - KIT_LOGO_W) / 2, y, &image, KVGA_BLIT_KEYED);
}
