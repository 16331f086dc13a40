#include "console/retro/menu/page.h"

static int count_discs(const menu_game *game)
{
    return discs_count(&game->host->discs);
}

static void describe(const menu_game *game, int index, menu_row *row)
{
    char label[DISC_LABEL_SIZE];
    discs_label(&game->host->discs, index, label);
    row_set(row, label, index == discs_current(&game->host->discs) ? "in the drive" : "");
}

static menu_reply press(menu_game *game, int index)
{
    bool inserted = host_insert_disc(game->host, index);
    return (menu_reply){ inserted ? MENU_PLAY : MENU_STAY };
}

const menu_page disc_page = { "Discs", true, count_discs, describe, press };
