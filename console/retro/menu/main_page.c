#include "console/retro/menu/page.h"

typedef struct main_row {
    unsigned item; /* 0 for the row that everyone has. */
    const char *label, *help;
    menu_reply reply;
} main_row;

static const main_row rows[] = {
    { 0, "Resume", NULL, { MENU_PLAY } },
    { ITEM_SAVE, "Save state", "Keep this moment, to come back to.", { .page = &save_page } },
    { ITEM_LOAD, "Load state", "Go back to a moment that was kept.", { .page = &load_page } },
    { ITEM_RESET, "Reset", "Press the machine's reset button.", { MENU_PLAY } },
    { ITEM_DISCS, "Discs", "Put another disc in.", { .page = &disc_page } },
    { ITEM_KEYBOARD, "Keyboard", "Type with the stick while the game runs.", { MENU_TYPE } },
    { ITEM_VOLUME, "Volume" },
    { ITEM_PICTURE, "Picture", "Its size, and scanlines.", { .page = &picture_page } },
    { ITEM_OPTIONS,
      "Core options",
      "The emulator's settings, for this game.",
      { .page = &option_page } },
    { ITEM_CONTROLS, "Controls", "Devices and buttons, for this game.", { .page = &control_page } },
    { ITEM_LEAVE, "Leave", NULL, { MENU_LEAVE } },
};

static bool is_offered(const menu_game *game, const main_row *row)
{
    if (row->item == ITEM_KEYBOARD && !game->host->keyboard.wanted)
        return false;
    if (row->reply.page && row->reply.page->count(game) == 0)
        return false;
    return (game->items & row->item) == row->item;
}

static int count_rows(const menu_game *game)
{
    int count = 0;
    for (size_t i = 0; i < KV_COUNT(rows); i++)
        count += is_offered(game, &rows[i]);
    return count;
}

static const main_row *row_at(const menu_game *game, int index)
{
    for (size_t i = 0; i < KV_COUNT(rows); i++)
        if (is_offered(game, &rows[i]) && index-- == 0)
            return &rows[i];
    return rows;
}

static void describe(const menu_game *game, int index, menu_row *row)
{
    const main_row *found = row_at(game, index);
    row_set(row, found->label, "");
    row->help = found->help;
    if (found->item == ITEM_RESET)
        row->question = "Press again to reset. What the game has not saved is lost.";
    if (found->item == ITEM_VOLUME) {
        char volume[16] = "off";
        if (!game->dials.muted)
            snprintf(volume, sizeof volume, "%d%%", game->dials.now.volume);
        row_set_dial(row, found->label, volume);
    }
}

static menu_reply press(menu_game *game, int index)
{
    const main_row *row = row_at(game, index);
    menu_reply reply = row->reply;
    if (row->item == ITEM_SAVE || row->item == ITEM_LOAD)
        reply.row = game->slots.latest - 1;
    else if (row->item == ITEM_DISCS)
        reply.row = kv_max(discs_current(&game->host->discs), 0);
    else if (row->item == ITEM_RESET)
        host_reset(game->host);
    else if (row->item == ITEM_VOLUME)
        dials_toggle_mute(&game->dials);
    return reply;
}

static menu_reply turn(menu_game *game, int index, int step)
{
    if (row_at(game, index)->item == ITEM_VOLUME)
        dials_step_volume(&game->dials, step);
    return (menu_reply){ MENU_STAY };
}

const menu_page main_page = { NULL, false, count_rows, describe, press, turn };
