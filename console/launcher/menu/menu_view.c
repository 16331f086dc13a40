/* Drawing the menu: its screen, and what lies over that. */
#include "console/launcher/menu/browser_view.h"
#include "console/launcher/menu/menu.h"

enum { MISTAKE_Y = 96, FAILURE_Y = 140, SIDE = 24, NOTICE_RISE = 70, NOTICE_H = 36 };

static void choose_hints(const game_menu *menu, const char *hints[4])
{
    bool has_service = !menu->is_kiosk && !menu->takes_coins;
    *hints++ = menu->view.shows_browser ? "B1: open" : "Start: play";
    if (has_service)
        *hints++ = "Select: service";
    if (menu->takes_coins)
        *hints++ = "Hold Start: leave a game";
    else if (has_service && !menu->view.shows_browser)
        *hints++ = "Hold both: leave a game";
    else
        *hints++ = "Hold Start and Select: leave a game";
    *hints = NULL;
}

/* The last of these pictures stays up until the game shows its first. */
static void draw_zoom(const game_menu *menu, const menu_stage *stage, kvga_rect from)
{
    const rgb_canvas *screen = stage->screen;
    kvga_rect to = { .w = kv_max(screen->w, screen->h * from.w / kv_max(from.h, 1)),
                     .h = kv_max(screen->h, screen->w * from.h / kv_max(from.w, 1)) };
    to.x = (screen->w - to.w) / 2;
    to.y = (screen->h - to.h) / 2;
    int left = MENU_ZOOM_TICKS - menu->view.zoom;
    int share = WHOLE - WHOLE * left * left / (MENU_ZOOM_TICKS * MENU_ZOOM_TICKS);
    kvga_rect area = { between(from.x, to.x, share), between(from.y, to.y, share),
                       between(from.w, to.w, share), between(from.h, to.h, share) };
    scenery_card(stage, menu->chosen, area, between(WHOLE, WHOLE / 4, share));
    if (!left)
        scenery_title(stage, screen->h / 2 - kvga_font_8x16.h, menu->chosen->title);
}

static void draw_no_games(const game_menu *menu, const menu_stage *stage)
{
    enum { HEADING_RISE = 66, ADVICE_DROP = 124, ADVICE_H = 72 };
    static const char advice[] =
        "Put their entries in /etc/kmsvga/games or ~/.local/share/kmsvga/games.";
    const rgb_canvas *screen = stage->screen;
    text_style style = stage_text(stage, INK_SOFT);
    int w = kv_min(text_width(style, advice), screen->w - 2 * SIDE);
    kvga_rect area = { (screen->w - w) / 2, screen->h / 2 + ADVICE_DROP, w, ADVICE_H };
    scenery_title(stage, screen->h / 2 - HEADING_RISE,
                  menu->view.is_searching ? "Looking for games..." : "No games yet");
    if (!menu->view.is_searching)
        canvas_paragraph(screen, area, style, advice);
}

static void draw_notice(const menu_stage *stage, const menu_message *notice)
{
    enum { PADDING = 4 };
    const rgb_canvas *screen = stage->screen;
    text_style style = stage_text(stage, notice->ink);
    kvga_rect area = { SIDE, screen->h - NOTICE_RISE, screen->w - 2 * SIDE, NOTICE_H };
    area.h += stage->is_coarse ? NOTICE_H / 2 : 0;
    int h = canvas_paragraph_h(area, style, notice->text);
    canvas_fill(screen, (kvga_rect){ 0, area.y - PADDING, screen->w, h + 2 * PADDING }, INK_NIGHT);
    if (canvas_text_fits(screen, style, notice->text))
        canvas_text_centred(screen, area.y, style, notice->text);
    else
        canvas_paragraph(screen, area, style, notice->text);
}

static void draw_credits(const rgb_canvas *screen, const char *text)
{
    enum { PADDING = 12, PLATE_H = 20 };
    text_style style = text_bold(INK_GOLD);
    int w = text_width(style, text) + 2 * PADDING;
    kvga_rect plate = { (screen->w - w) / 2, 0, w, PLATE_H };
    canvas_veil(screen, plate, INK_GOLD, WHOLE / 6);
    canvas_text_amid(screen, plate, style, text);
}

static void draw_screen(const game_menu *menu, const menu_stage *stage)
{
    const menu_view *view = &menu->view;
    const char *hints[4];
    choose_hints(menu, hints);
    kvga_rect card;
    if (view->shows_browser) {
        card = browser_draw(&menu->browser, stage, view->glow, hints);
    } else {
        card = carousel_draw(&view->carousel, menu->catalog, stage, view->glow);
        scenery_hints(stage, hints);
    }
    if (!catalog_count(menu->catalog))
        draw_no_games(menu, stage);
    else if (view->zoom)
        draw_zoom(menu, stage, card);
}

bool menu_draw(game_menu *menu, const rgb_canvas *screen, bool is_coarse, bool stale)
{
    menu->view.cards = menu->gallery.revision;
    menu->view.browsing = menu->browser.revision;
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): one is a copy of the other. */
    if (!stale && memcmp(&menu->view, &menu->drawn, sizeof menu->view) == 0)
        return false;
    memcpy(&menu->drawn, &menu->view, sizeof menu->view);

    const menu_stage stage = { screen, &menu->gallery, is_coarse };
    draw_screen(menu, &stage);
    if (menu->view.credits[0])
        draw_credits(screen, menu->view.credits);
    if (menu->notice.text[0])
        draw_notice(&stage, &menu->notice);
    if (menu->mistake.text[0])
        scenery_alarm(&stage, MISTAKE_Y, "A setting is being ignored", menu->mistake.text);
    if (menu->failure.text[0])
        scenery_alarm(&stage, FAILURE_Y, "The game has stopped", menu->failure.text);
    return true;
}
