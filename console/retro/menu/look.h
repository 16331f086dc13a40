/* Drawing a page of the in-game menu, over a dim picture of the game. */
#pragma once

#include "console/retro/menu/page.h"
#include "console/ui/screen_shape.h"
#include "console/ui/scroll_list.h"

/* A page that is open. */
typedef struct menu_sheet {
    const menu_page *page;
    scroll_list list;
    bool asking; /* The chosen row waits for its second press. */
} menu_sheet;

static inline menu_row sheet_row(const menu_sheet *sheet, const menu_game *game, int index)
{
    menu_row row = { 0 };
    if (index < sheet->list.count)
        sheet->page->describe(game, index, &row);
    return row;
}

typedef struct menu_look {
    screen_shape shape;
    picture_easel screen;
    char notice[NOTICE_SIZE]; /* As it was drawn. */
    bool is_stale;
    uint32_t drawn_at; /* A tick. */
} menu_look;

/* After a failure there is nothing to finish. */
bool look_init(menu_look *look, const kvga_app *app, kvga_error *error);
void look_finish(menu_look *look);

/* It draws only if the look is stale or the notice has changed. */
kvga_frame look_draw(menu_look *look, const menu_sheet *sheet, const menu_game *game);
