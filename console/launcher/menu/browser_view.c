#include "console/launcher/menu/browser_view.h"

#include <stdio.h>

enum { SIDE = 24, GAP = 20, HEADING_Y = 18, BODY_Y = 56, FOOT_H = 42, PADDING = 4 };
enum { TEXT_DROP = 14, LARGEST_KEY = 48 };

typedef struct browser_layout {
    kvga_rect list, picture, text;
    kvga_rect found; /* While the letters of the search take the list's place. */
} browser_layout;

static kvga_rect inset(kvga_rect area, int by)
{
    return (kvga_rect){ area.x + by, area.y + by, area.w - 2 * by, area.h - 2 * by };
}

static int bottom_of(kvga_rect area)
{
    return area.y + area.h;
}

/* Each takes a share of the area off it, and the gap after that. */
static kvga_rect take_top(kvga_rect *area, int percent, int gap)
{
    kvga_rect part = { area->x, area->y, area->w, area->h * percent / 200 * 2 };
    area->y += part.h + gap;
    area->h -= part.h + gap;
    return part;
}

static kvga_rect take_left(kvga_rect *area, int percent, int gap)
{
    kvga_rect part = { area->x, area->y, area->w * percent / 200 * 2, area->h };
    area->x += part.w + gap;
    area->w -= part.w + gap;
    return part;
}

/* The large lettering of a coarse screen needs all of its width for a description. */
static browser_layout lay_out(int w, int h, bool is_coarse)
{
    kvga_rect rest = { SIDE, BODY_Y, w - 2 * SIDE, h - BODY_Y - FOOT_H };
    browser_layout layout;
    if (w < h) {
        layout.found = take_top(&rest, 56, GAP / 2);
        layout.list = rest;
        layout.text = layout.found;
        layout.picture = take_top(&layout.text, 60, TEXT_DROP);
    } else if (is_coarse) {
        layout.picture = take_top(&rest, 74, TEXT_DROP);
        layout.list = take_left(&layout.picture, 66, GAP / 2);
        layout.text = layout.found = rest;
    } else {
        layout.list = take_left(&rest, 52, GAP);
        layout.text = layout.found = rest;
        layout.picture = take_top(&layout.text, 60, TEXT_DROP);
    }
    layout.picture = inset(layout.picture, CARD_RIM);
    return layout;
}

card_wishes browser_wishes(const game_browser *browser, const screen_shape *shape)
{
    static const int by_urgency[GALLERY_MOST_WISHES] = { 0, 1, 2, -1, 3, 4, -2 };
    kvga_rect room = lay_out(shape->w, shape->h, shape->is_coarse).picture;
    card_wishes wishes = { room.w, room.h };
    int most = browser->page == PAGE_GAMES ? GALLERY_MOST_WISHES : browser->page == PAGE_LISTS;
    for (int i = 0; i < most && !browser->is_rushing; i++) {
        int row = browser->game.selected + (browser->direction < 0 ? -1 : 1) * by_urgency[i];
        if (row >= 0 && row < browser->game.count)
            wishes.games[wishes.count++] = lists_game(&browser->lists, row);
    }
    return wishes;
}

typedef struct row_source {
    const game_browser *browser;
    char note[32];
} row_source;

static list_row describe_list(void *user, int list)
{
    row_source *source = user;
    list_facts facts = lists_facts(&source->browser->lists, list);
    snprintf(source->note, sizeof source->note, "%d", facts.count);
    return (list_row){ facts.title, facts.count > 0 ? source->note : NULL, facts.count == 0 };
}

static bool has_twin(const game_lists *lists, int row)
{
    for (int other = row - 1; other <= row + 1; other += 2)
        if (other >= 0 && other < (int)lists->rows.count &&
            lists_game(lists, other)->system != lists_game(lists, row)->system &&
            strcmp(lists_game(lists, other)->title, lists_game(lists, row)->title) == 0)
            return true;
    return false;
}

/* Games of one title are told apart by their systems. */
static list_row describe_game(void *user, int row)
{
    row_source *source = user;
    const game_lists *lists = &source->browser->lists;
    const game_entry *game = lists_game(lists, row);
    const char *heart = lists_has_favourite(lists, game) ? "♥" : "";
    const char *system = has_twin(lists, row) ? game->system->name : "";
    snprintf(source->note, sizeof source->note, "%s%s%s", heart, heart[0] && system[0] ? " " : "",
             system);
    return (list_row){ game->title, source->note };
}

static void draw_panel(const rgb_canvas *screen, kvga_rect area, kvga_rgb glow)
{
    canvas_shade(screen, area, rgb_mix(INK_NIGHT, glow, WHOLE / 4), INK_NIGHT);
}

static void draw_list(const game_browser *browser, const menu_stage *stage, kvga_rect area)
{
    bool has_games = browser->page == PAGE_GAMES;
    list_look look = {
        .area = inset(area, PADDING),
        .style = stage->is_coarse ? text_heading() : text_small(INK_SOFT),
        .describe = has_games ? describe_game : describe_list,
        .user = &(row_source){ browser },
    };
    scroll_list_draw(has_games ? &browser->game : &browser->list, stage->screen, &look);
}

static void draw_search(const game_browser *browser, const menu_stage *stage,
                        const browser_layout *layout)
{
    kvga_rect keys = inset(layout->list, 2 * PADDING);
    keys.h = kv_min(keys.h, 6 * LARGEST_KEY);
    letter_grid_draw(&browser->search, stage->screen, keys);
    list_look look = { inset(layout->found, PADDING), stage_text(stage, INK_SOFT), describe_game,
                       &(row_source){ browser } };
    scroll_list_draw(&(scroll_list){ browser->game.count, -1 }, stage->screen, &look);
}

/* Takes the rows that it uses off the top of the area. */
static void put_text(const menu_stage *stage, kvga_rect *area, int most_rows, kvga_rgb ink,
                     const char *text)
{
    text_style style = stage_text(stage, ink);
    kvga_rect rows = *area;
    rows.h = kv_min(area->h, most_rows * (style.font->h + 1) * style.scale);
    canvas_paragraph(stage->screen, rows, style, text);
    int used = canvas_paragraph_h(rows, style, text) + PADDING;
    area->y += used;
    area->h -= used;
}

static void draw_game_text(const game_browser *browser, const menu_stage *stage, kvga_rect area)
{
    const game_entry *game = browser->chosen;
    char players[32] = "", facts[128];
    if (game->players > 1)
        snprintf(players, sizeof players, " · %d players", game->players);
    snprintf(facts, sizeof facts, "%s%s", game->system->title, players);
    put_text(stage, &area, 2, INK_BRIGHT, game->title);
    put_text(stage, &area, 1, INK_GOLD, facts);
    if (!browser->is_rushing)
        put_text(stage, &area, area.h, INK_SOFT, scenery_description(stage->gallery, game));
}

static void draw_list_text(const game_browser *browser, const menu_stage *stage, kvga_rect area)
{
    static const char *const advice[LIST_FIRST_SYSTEM] = {
        [LIST_PLAYED] = "The games that you play will be listed here.",
        [LIST_FAVOURITES] = "Hold B2 on a game to make it a favourite.",
        [LIST_SEARCH] = "Find a game by a few letters of its title.",
    };
    int list = browser->list.selected;
    list_facts facts = lists_facts(&browser->lists, list);
    char count[32];
    snprintf(count, sizeof count, "%d game%s", facts.count, facts.count == 1 ? "" : "s");
    put_text(stage, &area, 2, INK_BRIGHT, facts.title);
    if (facts.count > 0) {
        put_text(stage, &area, 1, INK_GOLD, count);
        put_text(stage, &area, 2, INK_SOFT, browser->chosen->title);
    } else if (list != LIST_FAVOURITES || !browser->is_public) {
        put_text(stage, &area, area.h, INK_SOFT, advice[list]);
    }
}

static kvga_rect draw_picture(const game_browser *browser, const menu_stage *stage, kvga_rect room)
{
    static const char *const emblems[LIST_FIRST_SYSTEM] = { "►", "♥", "", "?" };
    const game_entry *game = browser->chosen;
    int list = browser->list.selected;
    if (browser->page == PAGE_LISTS && (!game || list == LIST_SEARCH))
        scenery_initial(stage->screen, room, emblems[list], INK_BRIGHT, INK_GOLD);
    else if (browser->is_rushing)
        scenery_initial(stage->screen, room, game->title, INK_BRIGHT, INK_GOLD);
    else if (!game->picture || gallery_find(stage->gallery, game))
        return scenery_stand_card(stage, game, room, 0);
    return room;
}

static void draw_heading(const game_browser *browser, const menu_stage *stage)
{
    const rgb_canvas *screen = stage->screen;
    const char *title = lists_facts(&browser->lists, browser->list.selected).title;
    char tally[32] = "";
    if (browser->page == PAGE_GAMES)
        snprintf(tally, sizeof tally, "%d/%d", browser->game.selected + 1, browser->game.count);
    else if (browser->page == PAGE_SEARCH && browser->search.text[0])
        snprintf(tally, sizeof tally, "%d found", browser->game.count);
    int tally_x = screen->w - SIDE - text_width(text_bold(INK_SOFT), tally);
    canvas_text_within(screen, SIDE, HEADING_Y, tally_x - SIDE - GAP / 2, text_heading(),
                       browser->page == PAGE_LISTS ? "Games" : title);
    canvas_text(screen, tally_x, HEADING_Y + 10, text_bold(INK_SOFT), tally);
}

static const char *const *hints_for(const game_browser *browser, bool is_coarse)
{
    static const char *const games[] = { "B1: play", "B2: back", "Hold B2: favourite",
                                         "◄ ►: letter", NULL };
    static const char *const terse[] = { "B1:play", "B2:back", "Hold:♥", "◄►:A-Z", NULL };
    static const char *const search[] = { "B1: type", "B2: erase, or go back", NULL };
    static const char *const public[] = { "B1: play", "B2: back", "◄ ►: letter", NULL };
    if (browser->page == PAGE_SEARCH)
        return search;
    if (browser->is_public)
        return public;
    return is_coarse ? terse : games;
}

kvga_rect browser_draw(const game_browser *browser, const menu_stage *stage, kvga_rgb glow,
                       const char *const *hints)
{
    const rgb_canvas *screen = stage->screen;
    browser_layout layout = lay_out(screen->w, screen->h, stage->is_coarse);
    scenery_backdrop(screen, bottom_of(layout.picture) + CARD_RIM, glow);
    draw_heading(browser, stage);
    scenery_hints(stage,
                  browser->page == PAGE_LISTS ? hints : hints_for(browser, stage->is_coarse));
    draw_panel(screen, layout.list, glow);
    if (browser->page == PAGE_SEARCH) {
        draw_panel(screen, layout.found, glow);
        draw_search(browser, stage, &layout);
        return layout.picture;
    }
    draw_list(browser, stage, layout.list);
    kvga_rect card = draw_picture(browser, stage, layout.picture);
    if (browser->page == PAGE_GAMES)
        draw_game_text(browser, stage, layout.text);
    else
        draw_list_text(browser, stage, layout.text);
    return card;
}
