#include "console/launcher/menu.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { TURN_TICKS = 300, BLINK_TICKS = 30, NOTICE_TICKS = 360, MISTAKE_TICKS = 1800 };
enum { EASING = 5, LONGEST_SLIDE = WHOLE * 3 / 2, FIRST_GLOW = 0x383078 };

enum { BANNER_Y = 22, FLOOR_Y = 348, TITLE_Y = 372, DESCRIPTION_Y = 410, HINTS_Y = 446 };
enum { CARD_SPACING = 330, FAR_SIZE = WHOLE * 9 / 16, FAR_BRIGHTNESS = WHOLE * 7 / 16 };
enum { RIM = 4, REFLECTION_H = 56, STARS = 90, TEXT_X = 40 };

bool menu_init(game_menu *menu, const game_catalog *catalog, const char *hints, kvga_error *error)
{
    *menu = (game_menu){ .catalog = catalog, .hints = hints, .view.glow = FIRST_GLOW };
    return gallery_init(&menu->gallery, error);
}

void menu_finish(game_menu *menu)
{
    gallery_finish(&menu->gallery);
}

static int index_at(const game_menu *menu, int place)
{
    int count = catalog_count(menu->catalog);
    return ((menu->view.selected + place) % count + count) % count;
}

/* Places are counted to the right from the selected game. */
static const game_entry *game_at(const game_menu *menu, int place)
{
    return &menu->catalog->games.items[index_at(menu, place)];
}

const game_entry *menu_selected(const game_menu *menu)
{
    return catalog_count(menu->catalog) ? game_at(menu, 0) : NULL;
}

void menu_settle_on(game_menu *menu, const game_entry *game)
{
    menu->view.selected = (int)(game - menu->catalog->games.items);
    menu->view.zoom = MENU_ZOOM_TICKS;
    menu->starting = true;
}

void menu_restock(game_menu *menu, const game_catalog *former)
{
    const game_entry *game =
        catalog_count(former) ? &former->games.items[menu->view.selected] : NULL;
    menu->view.selected = game ? catalog_place_of(menu->catalog, game) : 0;
    if (!game || !catalog_find_same(menu->catalog, game)) {
        menu->starting = false;
        menu->view.zoom = 0;
    }
    gallery_follow(&menu->gallery, menu->catalog);
    menu->view.loads++;
}

static menu_event turn(game_menu *menu, int places)
{
    if (index_at(menu, places) == menu->view.selected)
        return MENU_NOTHING;
    menu->view.selected = index_at(menu, places);
    menu->view.slide = kv_clamp(menu->view.slide + places * WHOLE, -LONGEST_SLIDE, LONGEST_SLIDE);
    return MENU_MOVED;
}

static int places_to_another_initial(const game_menu *menu, int direction)
{
    for (int places = direction; abs(places) < catalog_count(menu->catalog); places += direction)
        if (strncasecmp(game_at(menu, places)->title, game_at(menu, 0)->title, 1) != 0)
            return places;
    return direction;
}

menu_event menu_steer(game_menu *menu, const launcher_controls *controls)
{
    if (menu->starting || !catalog_count(menu->catalog))
        return MENU_NOTHING;
    menu_event event =
        turn(menu, controls->dy ? places_to_another_initial(menu, controls->dy) : controls->dx);
    /* While the card shrinks, fire may be meant for the game that has just ended. */
    if (!controls->accept || menu->view.zoom)
        return event;
    menu->starting = true;
    menu->notice_ticks = 0;
    return MENU_STARTING;
}

static void load_one_card(game_menu *menu)
{
    static const int by_urgency[] = { 0, 1, -1 };
    for (size_t i = 0; i < (menu->starting ? 1 : KV_COUNT(by_urgency)); i++) {
        const game_entry *game = game_at(menu, by_urgency[i]);
        if (!gallery_find(&menu->gallery, game)) {
            gallery_load(&menu->gallery, game, menu->catalog->logger);
            menu->view.loads++;
            return;
        }
    }
}

static void attract(game_menu *menu, bool attracting)
{
    menu->view.banner = BANNER_CHOOSE;
    if (!attracting || menu->starting) {
        menu->attract_ticks = 0;
        return;
    }
    menu->attract_ticks = (menu->attract_ticks + 1) % TURN_TICKS;
    menu->view.banner = menu->attract_ticks / BLINK_TICKS % 2 ? BANNER_NONE : BANNER_INVITE;
    if (menu->attract_ticks == 0)
        turn(menu, 1);
}

void menu_animate(game_menu *menu, bool attracting)
{
    menu_view *view = &menu->view;
    if (menu->notice_ticks > 0)
        menu->notice_ticks--;
    else
        view->notice[0] = '\0';
    if (menu->mistake_ticks > 0)
        menu->mistake_ticks--;
    else
        view->mistake[0] = '\0';
    if (!catalog_count(menu->catalog))
        return;
    attract(menu, attracting);
    load_one_card(menu);
    view->slide = view->slide * (EASING - 1) / EASING;
    view->zoom = kv_clamp(view->zoom + (menu->starting ? 1 : -1), 0, MENU_ZOOM_TICKS);
    const game_card *card = gallery_find(&menu->gallery, game_at(menu, 0));
    if (card)
        view->glow = view->slide ? rgb_mix(view->glow, card->glow, WHOLE / EASING) : card->glow;
}

void menu_notify(game_menu *menu, const char *text, kvga_rgb ink)
{
    snprintf(menu->view.notice, sizeof menu->view.notice, "%s", text);
    menu->view.notice_ink = ink;
    menu->notice_ticks = NOTICE_TICKS;
}

void menu_show_mistake(game_menu *menu, const char *text)
{
    snprintf(menu->view.mistake, sizeof menu->view.mistake, "%s", text);
    menu->mistake_ticks = MISTAKE_TICKS;
}

static void draw_backdrop(const rgb_canvas *screen, kvga_rgb glow)
{
    canvas_shade(screen, (kvga_rect){ 0, 0, SCREEN_W, FLOOR_Y }, INK_NIGHT, glow);
    canvas_shade(screen, (kvga_rect){ 0, FLOOR_Y, SCREEN_W, SCREEN_H - FLOOR_Y },
                 rgb_mix(INK_NIGHT, glow, WHOLE / 3), INK_NIGHT);
    canvas_veil(screen, (kvga_rect){ 0, FLOOR_Y - 2, SCREEN_W, 2 }, INK_BRIGHT, WHOLE / 5);
    /* Powers modulo a prime scatter well enough, and fade towards the horizon. */
    for (int i = 1; i <= STARS; i++) {
        kvga_rect star = { i * i * i % 317 * 2, i * i * 29 % 157 * 2, 2, 2 };
        canvas_veil(screen, star, INK_BRIGHT, (FLOOR_Y - star.y) * (i % 4 + 1) / 8);
    }
}

static int between(int from, int to, int share)
{
    return from + (to - from) * share / WHOLE;
}

static void draw_card(game_menu *menu, const rgb_canvas *screen, int place, kvga_rect area,
                      int brightness)
{
    const game_card *card = gallery_find(&menu->gallery, game_at(menu, place));
    if (card)
        canvas_stretch(screen, area, &card->picture, brightness);
    else
        canvas_fill(screen, area, INK_NIGHT);
}

static kvga_rect stand_card(game_menu *menu, const rgb_canvas *screen, int place)
{
    int position = place * WHOLE + menu->view.slide, distance = kv_min(abs(position), WHOLE);
    int size = between(WHOLE, FAR_SIZE, distance);
    kvga_rect area = { .w = CARD_W * size / WHOLE, .h = CARD_H * size / WHOLE };
    area.x = (SCREEN_W - area.w) / 2 + position * CARD_SPACING / WHOLE;
    area.y = FLOOR_Y - RIM - area.h;
    kvga_rect rim = { area.x - RIM, area.y - RIM, area.w + 2 * RIM, area.h + 2 * RIM };
    canvas_shade(screen, rim, rgb_mix(INK_BRIGHT, INK_NIGHT, distance * 3 / 4),
                 rgb_mix(INK_GOLD, INK_NIGHT, distance));
    draw_card(menu, screen, place, area, between(WHOLE, FAR_BRIGHTNESS, distance));
    canvas_reflect(screen, (kvga_rect){ rim.x, FLOOR_Y, rim.w, REFLECTION_H });
    return area;
}

static void draw_title(const rgb_canvas *screen, int y, const char *title)
{
    if (canvas_text_fits(screen, text_heading(), title))
        canvas_text_centred(screen, y, text_heading(), title);
    else
        canvas_text_centred(screen, y + kvga_font_8x16.h / 2, text_small(INK_BRIGHT), title);
}

static void draw_labels(const game_menu *menu, const rgb_canvas *screen)
{
    const game_entry *game = game_at(menu, 0);
    char banner[48];
    snprintf(banner, sizeof banner, "◄ %d of %d ►", menu->view.selected + 1,
             catalog_count(menu->catalog));
    if (menu->view.banner == BANNER_INVITE)
        canvas_text_centred(screen, BANNER_Y, text_bold(INK_GOLD), "PRESS START");
    else if (menu->view.banner == BANNER_CHOOSE && catalog_count(menu->catalog) > 1)
        canvas_text_centred(screen, BANNER_Y, text_bold(INK_SOFT), banner);
    draw_title(screen, TITLE_Y, game->title);
    if (game->description && !menu->view.notice[0])
        canvas_text_centred(screen, DESCRIPTION_Y, text_small(INK_SOFT), game->description);
}

/* The last of these pictures stays up until the game shows its first. */
static void draw_zoom(game_menu *menu, const rgb_canvas *screen, kvga_rect from)
{
    int left = MENU_ZOOM_TICKS - menu->view.zoom;
    int share = WHOLE - WHOLE * left * left / (MENU_ZOOM_TICKS * MENU_ZOOM_TICKS);
    kvga_rect area = { between(from.x, 0, share), between(from.y, 0, share),
                       between(from.w, SCREEN_W, share), between(from.h, SCREEN_H, share) };
    draw_card(menu, screen, 0, area, between(WHOLE, WHOLE / 4, share));
    if (!left)
        draw_title(screen, SCREEN_H / 2 - kvga_font_8x16.h, game_at(menu, 0)->title);
}

static void draw_games(game_menu *menu, const rgb_canvas *screen)
{
    for (int distance = catalog_count(menu->catalog) > 1 ? 2 : 0; distance > 0; distance--) {
        stand_card(menu, screen, -distance);
        stand_card(menu, screen, distance);
    }
    kvga_rect selected = stand_card(menu, screen, 0);
    draw_labels(menu, screen);
    if (menu->view.zoom)
        draw_zoom(menu, screen, selected);
}

static void draw_no_games(const rgb_canvas *screen)
{
    canvas_text_centred(screen, FLOOR_Y / 2, text_heading(), "No games yet");
    canvas_text_centred(screen, TITLE_Y, text_small(INK_SOFT),
                        "Put their entries in /etc/kmsvga/games or ~/.local/share/kmsvga/games.");
}

static void draw_notice(const rgb_canvas *screen, const menu_view *view)
{
    text_style style = text_small(view->notice_ink);
    kvga_rect area = { TEXT_X, DESCRIPTION_Y, SCREEN_W - 2 * TEXT_X, HINTS_Y - DESCRIPTION_Y };
    if (canvas_text_fits(screen, style, view->notice))
        canvas_text_centred(screen, DESCRIPTION_Y, style, view->notice);
    else
        canvas_paragraph(screen, area, style, view->notice);
}

static void draw_mistake(const rgb_canvas *screen, const char *text)
{
    enum { TOP = 96, PADDING = 14, HEADING_H = 26, RULE_H = 2 };
    text_style style = text_small(INK_BRIGHT);
    kvga_rect area = { TEXT_X, TOP + PADDING + HEADING_H, SCREEN_W - 2 * TEXT_X, SCREEN_H / 4 };
    int bottom = area.y + canvas_paragraph_h(area, style, text) + PADDING;
    canvas_veil(screen, (kvga_rect){ 0, TOP, SCREEN_W, bottom - TOP }, INK_NIGHT, WHOLE * 15 / 16);
    canvas_fill(screen, (kvga_rect){ 0, TOP, SCREEN_W, RULE_H }, INK_ALARM);
    canvas_fill(screen, (kvga_rect){ 0, bottom, SCREEN_W, RULE_H }, INK_ALARM);
    canvas_text(screen, TEXT_X, TOP + PADDING, text_bold(INK_ALARM), "A setting is being ignored");
    canvas_paragraph(screen, area, style, text);
}

void menu_draw(game_menu *menu, const rgb_canvas *screen, bool stale)
{
    if (!stale && memcmp(&menu->view, &menu->drawn, sizeof menu->view) == 0)
        return;
    menu->drawn = menu->view;
    draw_backdrop(screen, menu->view.glow);
    canvas_text_centred(screen, HINTS_Y, text_small(INK_DIM), menu->hints);
    if (catalog_count(menu->catalog))
        draw_games(menu, screen);
    else
        draw_no_games(screen);
    draw_notice(screen, &menu->view);
    if (menu->view.mistake[0])
        draw_mistake(screen, menu->view.mistake);
}
