#include "console/launcher/menu/scenery.h"

#include <stdio.h>

#include "base/utf8.h"

enum { FAR_SIZE = WHOLE * 9 / 16, FAR_BRIGHTNESS = WHOLE * 7 / 16, REFLECTION_H = 56 };
enum { HINTS_RISE = 34, SIDE = 16, TEXT_X = 40 };

static kvga_rgb color_of(const char *title)
{
    static const kvga_rgb colors[] = { 0xc83c50, 0xd07820, 0x30a060, 0x2090b8, 0x5858d8, 0xa848b8 };
    unsigned sum = 0;
    for (const char *letter = title; *letter; letter++)
        sum += (unsigned char)*letter;
    return colors[sum % KV_COUNT(colors)];
}

static bool shows_initial(const game_entry *game, const game_card *card)
{
    return !game->picture || (card && !card->picture.pixels);
}

kvga_rgb scenery_glow(const card_gallery *gallery, const game_entry *game, kvga_rgb meanwhile)
{
    const game_card *card = gallery_find(gallery, game);
    if (shows_initial(game, card))
        return rgb_mix(0, color_of(game->title), WHOLE * 5 / 8);
    return card ? card->glow : meanwhile;
}

const char *scenery_description(const card_gallery *gallery, const game_entry *game)
{
    const game_card *card = gallery_find(gallery, game);
    if (card && card->description)
        return card->description;
    return game->description ? game->description : "";
}

void scenery_backdrop(const rgb_canvas *screen, int floor_y, kvga_rgb glow)
{
    enum { STARS = 90, SKY_W = 640, SKY_H = 348 };
    canvas_shade(screen, (kvga_rect){ 0, 0, screen->w, floor_y }, INK_NIGHT, glow);
    canvas_shade(screen, (kvga_rect){ 0, floor_y, screen->w, screen->h - floor_y },
                 rgb_mix(INK_NIGHT, glow, WHOLE / 3), INK_NIGHT);
    canvas_veil(screen, (kvga_rect){ 0, floor_y - 2, screen->w, 2 }, INK_BRIGHT, WHOLE / 5);
    /* Powers modulo a prime scatter well enough, and fade towards the horizon. */
    for (int i = 1; i <= STARS; i++) {
        int across = i * i * i % 317, down = i * i * 29 % 157;
        kvga_rect star = { across * screen->w / SKY_W * 2, down * floor_y / SKY_H * 2, 2, 2 };
        canvas_veil(screen, star, INK_BRIGHT, (SKY_H - 2 * down) * (i % 4 + 1) / 8);
    }
}

void scenery_initial(const rgb_canvas *screen, kvga_rect area, const char *text, kvga_rgb top,
                     kvga_rgb bottom)
{
    const char *end = text;
    if (*end)
        kv_utf8_next(&end);
    char initial[8];
    snprintf(initial, sizeof initial, "%.*s", (int)(end - text), text);
    int scale = kv_max(kv_min(area.w, area.h) * 2 / 3 / kvga_font_8x16.h, 1);
    canvas_text_amid(screen, area, (text_style){ &kvga_font_8x16, scale, top, bottom }, initial);
}

static void draw_initial_card(const rgb_canvas *screen, const char *title, kvga_rect area,
                              int brightness)
{
    enum { STRIPES = 24 };
    kvga_rgb color = rgb_mix(0, color_of(title), brightness);
    kvga_rgb white = rgb_mix(0, INK_BRIGHT, brightness);
    for (int i = 0; i < STRIPES; i++) {
        int top = area.h * i / STRIPES, bottom = area.h * (i + 1) / STRIPES;
        kvga_rgb tone = i % 2 ? color : rgb_mix(color, INK_NIGHT, WHOLE / 10);
        canvas_shade(screen, (kvga_rect){ area.x, area.y + top, area.w, bottom - top },
                     rgb_mix(tone, INK_NIGHT, WHOLE * 3 / 4 * i / STRIPES),
                     rgb_mix(tone, INK_NIGHT, WHOLE * 3 / 4 * (i + 1) / STRIPES));
    }
    scenery_initial(screen, area, title, white, rgb_mix(color, white, WHOLE / 2));
}

void scenery_card(const menu_stage *stage, const game_entry *game, kvga_rect area, int brightness)
{
    const game_card *card = gallery_find(stage->gallery, game);
    if (shows_initial(game, card))
        draw_initial_card(stage->screen, game->title, area, brightness);
    else if (card)
        canvas_stretch(stage->screen, area, &card->picture, brightness);
    else
        canvas_fill(stage->screen, area, INK_NIGHT);
}

kvga_rect scenery_stand_card(const menu_stage *stage, const game_entry *game, kvga_rect room,
                             int distance)
{
    const game_card *card = gallery_find(stage->gallery, game);
    kvga_rect area = { .w = kv_min(room.w, room.h * 4 / 3), .h = kv_min(room.h, room.w * 3 / 4) };
    if (card && card->picture.pixels)
        area = (kvga_rect){ .w = card->picture.w, .h = card->picture.h };
    int size = between(WHOLE, FAR_SIZE, distance);
    area.w = area.w * size / WHOLE;
    area.h = area.h * size / WHOLE;
    area.x = room.x + (room.w - area.w) / 2;
    area.y = room.y + room.h - area.h;

    kvga_rect rim = { area.x - CARD_RIM, area.y - CARD_RIM, area.w + 2 * CARD_RIM,
                      area.h + 2 * CARD_RIM };
    canvas_shade(stage->screen, rim, rgb_mix(INK_BRIGHT, INK_NIGHT, distance * 3 / 4),
                 rgb_mix(INK_GOLD, INK_NIGHT, distance));
    scenery_card(stage, game, area, between(WHOLE, FAR_BRIGHTNESS, distance));
    canvas_reflect(stage->screen, (kvga_rect){ rim.x, rim.y + rim.h, rim.w, REFLECTION_H });
    return area;
}

void scenery_title(const menu_stage *stage, int y, const char *title)
{
    if (stage->is_coarse || canvas_text_fits(stage->screen, text_heading(), title))
        canvas_text_centred(stage->screen, y, text_heading(), title);
    else
        canvas_text_centred(stage->screen, y + kvga_font_8x16.h / 2, text_small(INK_BRIGHT), title);
}

void scenery_hints(const menu_stage *stage, const char *const *hints)
{
    enum { LEAST_GAP = 24, WIDEST_GAP = 40 };
    text_style style = stage_text(stage, INK_DIM);
    int room = stage->screen->w - 2 * SIDE, count = 0, used = 0;
    for (; hints[count]; count++) {
        int w = text_width(style, hints[count]);
        if (used + w + count * LEAST_GAP > room)
            break;
        used += w;
    }
    int gap = count > 1 ? kv_min((room - used) / (count - 1), WIDEST_GAP) : 0;
    int x = (stage->screen->w - used - gap * (count - 1)) / 2;
    for (int i = 0; i < count; i++) {
        canvas_text(stage->screen, x, stage->screen->h - HINTS_RISE, style, hints[i]);
        x += text_width(style, hints[i]) + gap;
    }
}

void scenery_alarm(const menu_stage *stage, int top, const char *heading, const char *text)
{
    enum { PADDING = 14, HEADING_H = 26, RULE_H = 2 };
    const rgb_canvas *screen = stage->screen;
    text_style style = stage_text(stage, INK_BRIGHT);
    int left = screen->w < SCREEN_W ? SIDE : TEXT_X;
    kvga_rect area = { left, top + PADDING + HEADING_H, screen->w - 2 * left, screen->h / 2 };
    int bottom = area.y + canvas_paragraph_h(area, style, text) + PADDING;
    canvas_veil(screen, (kvga_rect){ 0, top, screen->w, bottom - top }, INK_NIGHT, WHOLE * 15 / 16);
    canvas_fill(screen, (kvga_rect){ 0, top, screen->w, RULE_H }, INK_ALARM);
    canvas_fill(screen, (kvga_rect){ 0, bottom, screen->w, RULE_H }, INK_ALARM);
    canvas_text(screen, left, top + PADDING, text_bold(INK_ALARM), heading);
    canvas_paragraph(screen, area, style, text);
}
