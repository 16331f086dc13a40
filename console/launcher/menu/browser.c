#include "console/launcher/menu/browser.h"

enum { PAGE_ROWS = 10 };

/* A held stick moves at 15, 30 and then 60 rows a second, and from there doubles its speed until it
 * would cross the whole list in a set time. */
enum { STROLL_TICKS = 20, TROT_TICKS = 68, RUSH_TICKS = 128, DOUBLING_TICKS = 30 };
enum { CROSSING_TICKS = 150, MOST_DOUBLINGS = 16 };

static void complain(const game_browser *browser, const kvga_error *fault)
{
    kv_log(browser->lists.catalog->logger, KVGA_LOG_WARNING,
           "favourites and the games last played are not being kept: %s", fault->message);
}

static void note_place(game_browser *browser)
{
    if (browser->has_moved && browser->chosen)
        bookmarks_put(&browser->marks, MARK_PLACE, browser->list_name, browser->chosen->id);
    browser->has_moved = false;
}

static void store(game_browser *browser)
{
    kvga_error fault;
    note_place(browser);
    if (!bookmarks_store(&browser->marks, &fault))
        complain(browser, &fault);
}

/* In that list, or with NULL the latest in any. */
static bool find_place(const game_browser *browser, const char *list_name, bookmark *place)
{
    kv_lines lines = kv_lines_of(kv_buffer_bytes(&browser->marks.text));
    while (bookmarks_next(&lines, place))
        if (kv_text_is(place->kind, MARK_PLACE) &&
            (!list_name || kv_text_is(place->list, list_name)))
            return true;
    return false;
}

static void choose_row(game_browser *browser, int row)
{
    browser->game.selected = row;
    browser->chosen = browser->game.count ? lists_game(&browser->lists, row) : NULL;
    browser->revision++;
}

/* At that game, or at the top. */
static void fill(game_browser *browser, int list, const game_entry *game)
{
    game_lists *lists = &browser->lists;
    lists_fill(lists, list, browser->search.text);
    browser->list = (scroll_list){ lists_count(lists), list };
    browser->list_name = lists_facts(lists, list).name;
    browser->game.count = (int)lists->rows.count;
    choose_row(browser, game ? lists_row_near(lists, game) : 0);
}

static const game_entry *marked_game(const game_browser *browser, int list)
{
    bookmark place;
    if (!find_place(browser, lists_facts(&browser->lists, list).name, &place))
        return NULL;
    return lists_marked_game(&browser->lists, &place);
}

/* The games last played are always entered at the latest. */
static void turn_to(game_browser *browser, int list)
{
    fill(browser, list, list == LIST_PLAYED ? NULL : marked_game(browser, list));
}

/* Goes to the latest place. If its list is away, it tries again with the next catalog. */
static void resume(game_browser *browser, const game_entry *nearby)
{
    bookmark place;
    int list = find_place(browser, NULL, &place) ? lists_find(&browser->lists, place.list) : -1;
    if (list >= 0) {
        const game_entry *game = lists_marked_game(&browser->lists, &place);
        fill(browser, list, game ? game : nearby);
    }
    browser->page = list >= 0 && browser->chosen ? PAGE_GAMES : PAGE_LISTS;
    if (browser->page == PAGE_LISTS)
        turn_to(browser, LIST_ALL);
    browser->is_steered = false;
}

static void find_way_back(game_browser *browser, const game_entry *nearby)
{
    int list = -1;
    browser->is_rushing = false;
    if (browser->is_steered && browser->page != PAGE_GAMES)
        list = lists_find(&browser->lists, kv_bytes_of(browser->list_name));
    if (list >= 0)
        turn_to(browser, list);
    else
        resume(browser, nearby);
}

static bool refresh_marks(game_browser *browser)
{
    kvga_error fault;
    bool changed;
    if (!bookmarks_refresh(&browser->marks, &changed, &fault))
        complain(browser, &fault);
    return changed;
}

bool browser_restock(game_browser *browser)
{
    const game_catalog *catalog = browser->lists.catalog;
    const game_entry *nearby = NULL;
    if (browser->chosen && catalog_count(catalog))
        nearby = &catalog->games.items[catalog_place_of(catalog, browser->chosen)];
    refresh_marks(browser);
    note_place(browser);
    browser->chosen = NULL;
    if (!lists_restock(&browser->lists, &browser->marks))
        return false;
    find_way_back(browser, nearby);
    return true;
}

/* The lists have their memory already. */
static void adopt_marks(game_browser *browser)
{
    lists_restock(&browser->lists, &browser->marks);
    browser->revision++;
}

void browser_refresh(game_browser *browser)
{
    if (!refresh_marks(browser))
        return;
    browser->has_moved |= browser->is_steered && browser->page == PAGE_GAMES;
    note_place(browser);
    adopt_marks(browser);
    find_way_back(browser, browser->chosen);
}

static void mark_chosen(game_browser *browser, const char *kind)
{
    refresh_marks(browser);
    bookmarks_put(&browser->marks, kind, NULL, browser->chosen->id);
    browser->has_moved = true;
    store(browser);
    adopt_marks(browser);
}

void browser_note_played(game_browser *browser)
{
    if (!browser->chosen)
        return;
    mark_chosen(browser, MARK_PLAYED);
    if (browser->list.selected == LIST_PLAYED)
        fill(browser, LIST_PLAYED, browser->chosen);
}

void browser_finish(game_browser *browser)
{
    store(browser);
    bookmarks_finish(&browser->marks);
    lists_finish(&browser->lists);
}

static int speed(int held_ticks, int count)
{
    if (held_ticks < STROLL_TICKS)
        return 0;
    if (held_ticks < RUSH_TICKS)
        return held_ticks % (held_ticks < TROT_TICKS ? 4 : 2) == 0;
    int doublings = kv_min((held_ticks - RUSH_TICKS) / DOUBLING_TICKS, MOST_DOUBLINGS);
    return kv_clamp(count / CROSSING_TICKS, 1, 1 << doublings);
}

/* Only a fresh press goes round the end. */
static bool scroll(scroll_list *list, const launcher_controls *controls)
{
    int pressed = kvga_pad_dy(controls->pad.pressed);
    if (controls->dy && pressed)
        return scroll_list_move(list, pressed, true);
    if (controls->dx)
        return scroll_list_move(list, controls->dx * PAGE_ROWS, false);
    int rows = speed(controls->upright_ticks, list->count);
    return scroll_list_move(list, kvga_pad_dy(controls->pad.held) * rows, false);
}

static browser_event show_page(game_browser *browser, browser_page page)
{
    note_place(browser);
    browser->page = page;
    browser->has_moved = page == PAGE_GAMES;
    browser->is_rushing = false;
    browser->back_ticks = 0;
    if (page == PAGE_LISTS)
        turn_to(browser, browser->list.selected);
    return BROWSER_MOVED;
}

static browser_event steer_lists(game_browser *browser, const launcher_controls *controls)
{
    if (controls->accept && browser->list.selected == LIST_SEARCH)
        return show_page(browser, PAGE_SEARCH);
    if (controls->accept && browser->chosen)
        return show_page(browser, PAGE_GAMES);
    if (!scroll(&browser->list, controls))
        return BROWSER_NOTHING;
    turn_to(browser, browser->list.selected);
    return BROWSER_MOVED;
}

static browser_event steer_search(game_browser *browser, const launcher_controls *controls)
{
    grid_event event = GRID_DONE;
    if (controls->back && letter_grid_erase(&browser->search))
        event = GRID_TYPED;
    else if (controls->back || controls->escape)
        return show_page(browser, PAGE_LISTS);
    else if (!(controls->pad.extra.pressed & KVGA_EXTRA_START))
        event = letter_grid_steer(&browser->search, controls->dx, controls->dy, controls->accept);

    if (event == GRID_DONE)
        return browser->chosen ? show_page(browser, PAGE_GAMES) : BROWSER_NOTHING;
    if (event == GRID_TYPED)
        fill(browser, LIST_SEARCH, NULL);
    return event == GRID_NOTHING ? BROWSER_NOTHING : BROWSER_MOVED;
}

typedef enum back_gesture { BACK_NONE, BACK_TAPPED, BACK_HELD } back_gesture;

static back_gesture follow_back_button(game_browser *browser, const launcher_controls *controls)
{
    if (!controls->back && !browser->back_ticks)
        return BACK_NONE;
    bool is_down = controls->pad.held & KVGA_PAD_B2;
    if (is_down && ++browser->back_ticks < BROWSER_HOLD_TICKS)
        return BACK_NONE;
    browser->back_ticks = 0;
    return is_down ? BACK_HELD : BACK_TAPPED;
}

static browser_event move_among_games(game_browser *browser, const launcher_controls *controls)
{
    scroll_list *game = &browser->game;
    int before = game->selected;
    if (controls->dx && !controls->upright_ticks && browser->list.selected != LIST_PLAYED)
        game->selected = lists_row_by_initial(&browser->lists, before, controls->dx);
    else
        scroll(game, controls);

    bool is_rushing = controls->upright_ticks >= RUSH_TICKS && game->selected != before;
    browser->revision += is_rushing != browser->is_rushing;
    browser->is_rushing = is_rushing;
    if (game->selected == before)
        return BROWSER_NOTHING;
    browser->direction = game->selected > before ? 1 : -1;
    browser->has_moved = true;
    choose_row(browser, game->selected);
    return BROWSER_MOVED;
}

/* A game that is no longer a favourite stays in that list until it is left, to allow for a slip. */
static browser_event steer_games(game_browser *browser, const launcher_controls *controls)
{
    back_gesture back = follow_back_button(browser, controls);
    if (back == BACK_TAPPED || controls->escape || (back == BACK_HELD && browser->is_public))
        return show_page(browser, browser->list.selected == LIST_SEARCH ? PAGE_SEARCH : PAGE_LISTS);
    if (back == BACK_HELD) {
        bool was = lists_has_favourite(&browser->lists, browser->chosen);
        mark_chosen(browser, was ? MARK_NOT_FAVOURITE : MARK_FAVOURITE);
        return BROWSER_MOVED;
    }
    if (!controls->accept)
        return move_among_games(browser, controls);
    browser->back_ticks = 0;
    browser->is_rushing = false;
    return BROWSER_CHOSEN;
}

browser_event browser_steer(game_browser *browser, const launcher_controls *controls)
{
    static browser_event (*const pages[])(game_browser *, const launcher_controls *) = {
        [PAGE_LISTS] = steer_lists,
        [PAGE_GAMES] = steer_games,
        [PAGE_SEARCH] = steer_search,
    };
    browser_event event = pages[browser->page](browser, controls);
    if (event != BROWSER_NOTHING) {
        browser->is_steered = true;
        browser->revision++;
    }
    return event;
}
