#include "console/retro/menu/page.h"

enum { ROW_FIT, ROW_SCANLINES, ROWS };

static const struct {
    const char *name, *help;
} fits[] = {
    [KVGA_FIT_ASPECT] = { "aspect", "As large as fits, in the game's own shape." },
    [KVGA_FIT_SQUARE] = { "square", "As large as fits, with square pixels." },
    [KVGA_FIT_INTEGER] = { "integer", "Every pixel the same size, with a wider border." },
    [KVGA_FIT_STRETCH] = { "stretch", "All of the screen." },
};

static int count_rows(const menu_game *game)
{
    (void)game;
    return ROWS;
}

static void describe(const menu_game *game, int index, menu_row *row)
{
    const dial_values *now = &game->dials.now;
    if (index == ROW_FIT) {
        row_set_dial(row, "Fit", fits[now->fit].name);
        row->help = fits[now->fit].help;
    } else {
        row_set_dial(row, "Scanlines", now->scanlines ? "on" : "off");
        row->help = "Dark lines between the rows, as on a tube.";
    }
}

static menu_reply turn(menu_game *game, int index, int step)
{
    if (index == ROW_FIT)
        dials_step_fit(&game->dials, step);
    else
        dials_toggle_scanlines(&game->dials);
    menu_row row = { 0 };
    describe(game, index, &row);
    char notice[2 * ROW_TEXT_SIZE];
    snprintf(notice, sizeof notice, "%s %s", row.label, row.note);
    video_notify(&game->host->video, notice);
    return (menu_reply){ MENU_PREVIEW };
}

static menu_reply press(menu_game *game, int index)
{
    return turn(game, index, 1);
}

const menu_page picture_page = { "Picture", false, count_rows, describe, press, turn };
