#include "console/retro/menu/menu.h"

#include "console/ui/sounds.h"

enum { PREVIEW_TICKS = 75, LEAP_ROWS = 8 };

static menu_sheet *top_sheet(play_menu *self)
{
    return &self->sheets[self->depth - 1];
}

/* Rows come and go, as when one option hides another. */
static void recount(play_menu *self)
{
    menu_sheet *sheet = top_sheet(self);
    scroll_list *list = &sheet->list;
    list->count = sheet->page->count(self->game);
    list->selected = kv_clamp(list->selected, 0, kv_max(list->count - 1, 0));
}

static void push(play_menu *self, const menu_page *page, int row)
{
    self->sheets[self->depth++] = (menu_sheet){ page, { .selected = row } };
}

bool play_menu_open(play_menu *self, const menu_page *page, kvga_error *error)
{
    if (!look_init(&self->look, self->game->app, error))
        return false;
    push(self, page, 0);
    recount(self);
    sound_play(self->game->app, SOUND_SERVICE);
    return true;
}

void play_menu_shut(play_menu *self)
{
    if (self->depth > 0)
        look_finish(&self->look);
    *self = (play_menu){ self->game };
}

static menu_reply press(play_menu *self, bool was_asking)
{
    menu_sheet *sheet = top_sheet(self);
    menu_row row = sheet_row(sheet, self->game, sheet->list.selected);
    sheet->asking = row.question && !was_asking;
    if (row.dimmed || sheet->asking)
        return (menu_reply){ MENU_STAY };
    return sheet->page->press(self->game, sheet->list.selected);
}

static menu_reply work_sheet(play_menu *self, const launcher_controls *controls, bool backs)
{
    menu_sheet *sheet = top_sheet(self);
    bool was_asking = sheet->asking;
    sheet->asking = false;
    if (backs || sheet->list.count == 0)
        return (menu_reply){ was_asking ? MENU_STAY : MENU_BACK };
    if (controls->accept)
        return press(self, was_asking);
    if (controls->dy)
        scroll_list_move(&sheet->list, controls->dy, true);
    else if (sheet->page->turn)
        return sheet->page->turn(self->game, sheet->list.selected, controls->dx);
    else if (sheet->page->is_wide)
        scroll_list_move(&sheet->list, controls->dx * LEAP_ROWS, false);
    return (menu_reply){ MENU_STAY };
}

menu_outcome play_menu_steer(play_menu *self, const launcher_controls *controls)
{
    bool backs = controls->escape || (controls->pad.pressed & KVGA_PAD_B2);
    if (!backs && !controls->accept && !controls->dx && !controls->dy)
        return MENU_STAY;
    self->game->host->video.notice_ticks = 0;
    menu_reply reply = work_sheet(self, controls, backs);
    if (reply.outcome == MENU_BACK && self->depth == 1)
        return MENU_BACK;
    if (reply.outcome > MENU_PREVIEW)
        return reply.outcome;

    if (reply.outcome == MENU_BACK)
        self->depth--;
    if (reply.page)
        push(self, reply.page, reply.row);
    recount(self);
    self->preview_ticks = reply.outcome == MENU_PREVIEW ? PREVIEW_TICKS : 0;
    self->look.is_stale = true;
    sound_play(self->game->app, SOUND_MOVE);
    return MENU_STAY;
}

kvga_frame play_menu_next_frame(play_menu *self)
{
    kvga_frame game = video_next_frame(&self->game->host->video);
    if (self->preview_ticks == 0)
        return look_draw(&self->look, top_sheet(self), self->game);
    self->preview_ticks--;
    return game;
}
