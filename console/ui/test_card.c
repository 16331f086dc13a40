#include "console/ui/test_card.h"

#include <kmsvga/kmsvga.h>

#include <stdio.h>

#include "app/host.h"
#include "console/ui/stick.h"

enum { CARD_W = 320, CARD_H = 240, CELL = 20, GLYPH = 8, LINE_H = 10 };
enum { MAX_MARGIN = 500 };

/* The sides go clockwise, as rotations do. */
enum { ITEM_LEFT, ITEM_TOP, ITEM_RIGHT, ITEM_BOTTOM, SIDES, ITEM_ROTATION = SIDES, ITEMS };

enum { BLACK, GRID, DIM, WHITE, YELLOW, FIRST_BAR, BARS = 8, FIRST_GREY = 16, GREYS = 32 };

typedef struct test_card {
    kvga_layout layout;
    int item;
    int held_ticks;
    kvga_palette palette;
    uint8_t pixels[CARD_W * CARD_H];
} test_card;

/* The margin on this side of the card, whichever side of the screen that is. */
static int *margin(kvga_layout *layout, int side)
{
    int *const margins[SIDES] = { &layout->margins.left, &layout->margins.top,
                                  &layout->margins.right, &layout->margins.bottom };
    return margins[(side + layout->rotation) % SIDES];
}

static int degrees(kvga_rotation rotation)
{
    return (int)rotation * 90;
}

static void fill_palette(kvga_palette *palette)
{
    static const kvga_rgb colors[] = {
        [BLACK] = 0x000000,
        [GRID] = 0x404050,
        [DIM] = 0xa0a0b0,
        [WHITE] = 0xffffff,
        [YELLOW] = 0xffe040,
        [FIRST_BAR] = 0xffffff,
        0xffff00,
        0x00ffff,
        0x00ff00,
        0xff00ff,
        0xff0000,
        0x0000ff,
        0x202020,
    };
    for (size_t i = 0; i < KV_COUNT(colors); i++)
        palette->colors[i] = colors[i];
    kvga_palette_ramp(palette, FIRST_GREY, FIRST_GREY + GREYS - 1, 0x000000, 0xffffff);
}

static void draw_steps(const kvga_surface *target, kvga_rect area, int first_color, int count)
{
    int step = area.w / count;
    for (int i = 0; i < count; i++)
        kvga_fill_rect(target, (kvga_rect){ area.x + i * step, area.y, step, area.h },
                       first_color + i);
}

/* Single pixels, which show any unevenness in the scaling. */
static void draw_checks(const kvga_surface *target, kvga_rect area)
{
    for (int y = area.y; y < area.y + area.h; y++)
        for (int x = area.x; x < area.x + area.w; x++)
            kvga_put_pixel(target, x, y, (x + y) % 2 ? WHITE : BLACK);
}

static void draw_pattern(const kvga_surface *target)
{
    kvga_clear(target, BLACK);
    for (int x = CELL; x < CARD_W; x += CELL)
        kvga_line(target, x, 0, x, CARD_H, GRID);
    for (int y = CELL; y < CARD_H; y += CELL)
        kvga_line(target, 0, y, CARD_W, y, GRID);
    int radius = CARD_H / 2 - CELL / 2;
    kvga_outline_ellipse(target, CARD_W / 2, CARD_H / 2, radius, radius, WHITE);
    draw_steps(target, (kvga_rect){ 4 * CELL, 2 * CELL + CELL / 2, 8 * CELL, CELL }, FIRST_BAR,
               BARS);
    draw_steps(target, (kvga_rect){ 4 * CELL, 8 * CELL + CELL / 2, 8 * CELL, CELL }, FIRST_GREY,
               GREYS);
    draw_checks(target, (kvga_rect){ CELL, 5 * CELL, CELL, 2 * CELL });
    draw_checks(target, (kvga_rect){ CARD_W - 2 * CELL, 5 * CELL, CELL, 2 * CELL });
}

static void draw_edges(const kvga_surface *target, int item)
{
    enum { THICK = 2 };
    static const kvga_rect edges[SIDES] = {
        [ITEM_LEFT] = { 0, 0, THICK, CARD_H },
        [ITEM_TOP] = { 0, 0, CARD_W, THICK },
        [ITEM_RIGHT] = { CARD_W - THICK, 0, THICK, CARD_H },
        [ITEM_BOTTOM] = { 0, CARD_H - THICK, CARD_W, THICK },
    };
    kvga_outline_rect(target, (kvga_rect){ 0, 0, CARD_W, CARD_H }, WHITE);
    if (item < SIDES)
        kvga_fill_rect(target, edges[item], YELLOW);
}

static void draw_menu(const kvga_surface *target, test_card *card)
{
    static const char *const names[ITEMS] = { "Left margin", "Top margin", "Right margin",
                                              "Bottom margin", "Rotation" };
    const kvga_rect box = { 4 * CELL, 4 * CELL, 8 * CELL + 1, 4 * CELL + 1 };
    kvga_fill_rect(target, box, BLACK);
    kvga_outline_rect(target, box, GRID);
    int x = box.x + GLYPH;
    int y = box.y + GLYPH;
    for (int item = 0; item < ITEMS; item++, y += LINE_H) {
        int value = item < SIDES ? *margin(&card->layout, item) : degrees(card->layout.rotation);
        char line[32];
        snprintf(line, sizeof line, "%-14s%4d", names[item], value);
        kvga_text(target, x, y, &kvga_font_8x8, line, item == card->item ? YELLOW : DIM);
    }
    kvga_text(target, x, y + GLYPH, &kvga_font_8x8, "B1 save   B2 leave", WHITE);
}

static kvga_frame draw(test_card *card)
{
    kvga_surface target = { card->pixels, CARD_W, CARD_H };
    draw_pattern(&target);
    draw_edges(&target, card->item);
    draw_menu(&target, card);
    return (kvga_frame){ card->pixels, CARD_W, CARD_H, .palette = &card->palette };
}

/* Returns whether anything changed. */
static bool steer(test_card *card, kvga_pad pad)
{
    card->item = (card->item + ITEMS + kvga_pad_dy(pad.pressed)) % ITEMS;
    uint8_t repeated = stick_repeat(&card->held_ticks, pad, 1);
    int step = kvga_pad_dx(card->item < SIDES ? repeated : pad.pressed);
    if (card->item < SIDES) {
        int *side = margin(&card->layout, card->item);
        *side = kv_clamp(*side + step, 0, MAX_MARGIN);
    } else {
        card->layout.rotation = (card->layout.rotation + SIDES + step) % SIDES;
    }
    return step || kvga_pad_dy(pad.pressed);
}

/* While a margin is being set, the card reaches out to all four. */
static void preview(kvga_app *app, const test_card *card)
{
    kvga_layout layout = card->layout;
    if (card->item < SIDES)
        layout.fit = KVGA_FIT_STRETCH;
    kv_app_set_layout(app, &layout);
}

static bool save(const kvga_layout *layout, kvga_error *error)
{
    char margins[64];
    char rotation[16];
    snprintf(margins, sizeof margins, "%d, %d, %d, %d", layout->margins.left, layout->margins.top,
             layout->margins.right, layout->margins.bottom);
    snprintf(rotation, sizeof rotation, "%d", degrees(layout->rotation));
    const kv_ini_entry entries[] = { { "margins", margins }, { "rotation", rotation } };
    return kv_config_store(&(kv_ini_section){ "display", entries, KV_COUNT(entries) }, error);
}

/* Returns whether to save. */
static bool adjust(kvga_app *app, test_card *card)
{
    for (;;) {
        kvga_frame frame = draw(card);
        if (!kvga_app_present(app, &frame))
            return false;
        kvga_pad pad = stick_of_all(kvga_app_input(app));
        if (pad.pressed & (KVGA_PAD_B1 | KVGA_PAD_B2))
            return pad.pressed & KVGA_PAD_B1;
        if (steer(card, pad))
            preview(app, card);
    }
}

bool test_card_run(kvga_app *app, kvga_error *error)
{
    const kvga_layout before = kv_app_config(app)->display.layout;
    test_card card = { .layout = before, .item = ITEM_ROTATION };
    fill_palette(&card.palette);
    bool saving = adjust(app, &card);
    kv_app_set_layout(app, saving ? &card.layout : &before);
    return !saving || save(&card.layout, error);
}
