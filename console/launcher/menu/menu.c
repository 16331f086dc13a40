#include "console/launcher/menu/menu.h"

#include <stdio.h>

#include "console/launcher/menu/browser_view.h"

enum { NOTICE_TICKS = 360, ALARM_TICKS = 1800, FIRST_GLOW = 0x383078, GLOW_STEP = 4 };
enum { LONGEST_ATTRACTION_TICKS = 60 * 60 * 60 };

static void stock_browser(game_menu *menu)
{
    bool is_wanted = catalog_count(menu->catalog) > MENU_HANDFUL;
    /* One that is no longer wanted must still let go of the former catalog. */
    if (is_wanted || menu->has_browser)
        menu->has_browser = browser_restock(&menu->browser) && is_wanted;
    if (!menu->has_browser)
        menu->browser.chosen = NULL;
    menu->view.shows_browser = menu->has_browser;
}

void menu_init(game_menu *menu, const game_catalog *catalog, bool is_kiosk)
{
    *menu = (game_menu){ catalog, is_kiosk,
                         .browser = { .lists.catalog = catalog, .is_public = is_kiosk },
                         .view.glow = FIRST_GLOW };
    stock_browser(menu);
}

void menu_finish(game_menu *menu)
{
    browser_finish(&menu->browser);
    gallery_finish(&menu->gallery);
}

const game_entry *menu_selected(const game_menu *menu)
{
    if (menu->starting)
        return menu->chosen;
    if (menu->view.shows_browser)
        return menu->browser.chosen;
    if (!catalog_count(menu->catalog))
        return NULL;
    return &menu->catalog->games.items[menu->view.carousel.selected];
}

void menu_settle_on(game_menu *menu, const game_entry *game)
{
    menu->view.carousel.selected = (int)(game - menu->catalog->games.items);
    menu->view.zoom = MENU_ZOOM_TICKS;
    menu->chosen = game;
    menu->starting = true;
}

void menu_restock(game_menu *menu, const game_catalog *former)
{
    int *selected = &menu->view.carousel.selected;
    if (catalog_count(former))
        *selected = catalog_place_of(menu->catalog, &former->games.items[*selected]);
    if (menu->chosen)
        menu->chosen = catalog_find_same(menu->catalog, menu->chosen);
    if (!menu->chosen) {
        menu->starting = false;
        menu->view.zoom = 0;
    }
    stock_browser(menu);
    gallery_follow(&menu->gallery, menu->catalog);
}

void menu_follow_storage(game_menu *menu)
{
    if (menu->has_browser)
        browser_refresh(&menu->browser);
    menu->view.messages++;
}

static void put_up(game_menu *menu, menu_message *message, const char *text, int ticks)
{
    snprintf(message->text, sizeof message->text, "%s", text);
    message->ticks = ticks;
    menu->view.messages++;
}

static void take_down(game_menu *menu, menu_message *message)
{
    if (message->text[0])
        put_up(menu, message, "", 0);
}

void menu_notify(game_menu *menu, const char *text, kvga_rgb ink)
{
    put_up(menu, &menu->notice, text, NOTICE_TICKS);
    menu->notice.ink = ink;
}

void menu_show_mistake(game_menu *menu, const char *text)
{
    put_up(menu, &menu->mistake, text, ALARM_TICKS);
}

void menu_show_failure(game_menu *menu, const char *text)
{
    put_up(menu, &menu->failure, text, ALARM_TICKS);
}

static browser_event steer_carousel(game_menu *menu, const launcher_controls *controls)
{
    bool turned = carousel_steer(&menu->view.carousel, menu->catalog, controls);
    if (controls->accept && !menu->view.zoom)
        return BROWSER_CHOSEN;
    return turned ? BROWSER_MOVED : BROWSER_NOTHING;
}

/* The press that ends a cabinet's show only brings the browser back. */
static browser_event steer_screen(game_menu *menu, const launcher_controls *controls)
{
    if (menu->view.shows_browser)
        return browser_steer(&menu->browser, controls);
    if (menu->has_browser || !catalog_count(menu->catalog))
        return BROWSER_NOTHING;
    return steer_carousel(menu, controls);
}

menu_event menu_steer(game_menu *menu, const launcher_controls *controls, bool is_paid)
{
    if (menu->starting)
        return MENU_NOTHING;
    if (controls->back && menu->failure.text[0]) {
        take_down(menu, &menu->failure);
        return MENU_MOVED;
    }
    browser_event event = steer_screen(menu, controls);
    /* While the card shrinks, fire may be meant for the game that has just ended. */
    if (event == BROWSER_NOTHING || (event == BROWSER_CHOSEN && menu->view.zoom))
        return MENU_NOTHING;
    take_down(menu, &menu->failure);
    if (event == BROWSER_MOVED)
        return MENU_MOVED;
    if (!is_paid)
        return MENU_UNPAID;
    take_down(menu, &menu->notice);
    menu->chosen = menu_selected(menu);
    menu->starting = true;
    return MENU_STARTING;
}

void menu_hand_over(game_menu *menu)
{
    if (menu->has_browser && menu->browser.page == PAGE_GAMES &&
        menu->browser.chosen == menu->chosen)
        browser_note_played(&menu->browser);
    gallery_keep_only(&menu->gallery, menu->chosen);
}

static void age(game_menu *menu, menu_message *message)
{
    if (message->ticks > 0)
        message->ticks--;
    else
        take_down(menu, message);
}

/* Outside a kiosk, a collection stays where its owner left it. */
static void attract(game_menu *menu, bool attracting)
{
    attracting &= !menu->starting && (menu->is_kiosk || !menu->has_browser);
    menu->attract_ticks = attracting ? menu->attract_ticks % LONGEST_ATTRACTION_TICKS + 1 : 0;
    menu->view.shows_browser = menu->has_browser && !attracting;
    carousel_animate(&menu->view.carousel, menu->catalog, menu->attract_ticks);
}

static void read_cards(game_menu *menu, const menu_moment *moment)
{
    card_wishes wishes = menu->view.shows_browser
                             ? browser_wishes(&menu->browser, &moment->shape)
                             : carousel_wishes(&menu->view.carousel, menu->catalog);
    if (menu->starting)
        wishes = (card_wishes){ wishes.w, wishes.h, 1, { menu->chosen } };
    gallery_tend(&menu->gallery, &wishes, moment->patient, menu->catalog->logger);
}

/* Each of red, green and blue moves by a few steps. */
static kvga_rgb approach(kvga_rgb from, kvga_rgb to)
{
    kvga_rgb color = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        int level = (uint8_t)(from >> shift), goal = (uint8_t)(to >> shift);
        color |= (kvga_rgb)kv_clamp(goal, level - GLOW_STEP, level + GLOW_STEP) << shift;
    }
    return color;
}

void menu_animate(game_menu *menu, const menu_moment *moment)
{
    menu_view *view = &menu->view;
    age(menu, &menu->notice);
    age(menu, &menu->mistake);
    age(menu, &menu->failure);
    menu->takes_coins = credits_are_needed(moment->credits);
    credits_describe(moment->credits, view->credits);
    view->is_searching = moment->is_searching;
    if (moment->is_first || !catalog_count(menu->catalog))
        return;
    attract(menu, moment->attracting);
    read_cards(menu, moment);
    view->zoom = kv_clamp(view->zoom + (menu->starting ? 1 : -1), 0, MENU_ZOOM_TICKS);
    const game_entry *game = menu_selected(menu);
    if (game && !menu->browser.is_rushing)
        view->glow = approach(view->glow, scenery_glow(&menu->gallery, game, view->glow));
}
