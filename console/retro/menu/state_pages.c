/* Saving, loading, and the offer to go on from last time. */
#include <time.h>

#include "console/retro/menu/page.h"

enum { UNDO_ROW = STATE_SLOTS };
enum { ROW_CONTINUE, ROW_AFRESH, OFFER_ROWS };

/* A machine with no clock battery starts each day in 1970. This is 2020. */
enum { EARLIEST_TRUE_TIME = 1577836800 };

static int count_slots(const menu_game *game)
{
    (void)game;
    return STATE_SLOTS + 1;
}

/* Returns whether it holds a state. */
static bool describe_slot(const menu_game *game, int slot, menu_row *row)
{
    slot_info info = saves_slot(game->slots.saves, slot);
    snprintf(row->label, sizeof row->label, "%d", slot);
    snprintf(row->note, sizeof row->note, "%s", info.used ? "saved" : "empty");
    struct tm when;
    if (info.used && info.saved_at >= EARLIEST_TRUE_TIME && localtime_r(&info.saved_at, &when))
        strftime(row->note, sizeof row->note, "%e %b %H:%M", &when);
    row->picture = info.used ? PICTURE_OF_SLOT : PICTURE_NONE;
    row->slot = slot;
    return info.used;
}

static void describe_save(const menu_game *game, int index, menu_row *row)
{
    if (index == UNDO_ROW) {
        row_set(row, "Undo the save", "");
        row->help = "Put back the state that the last save replaced.";
        row->dimmed = !saves_can_undo_store(game->slots.saves);
    } else if (describe_slot(game, index + 1, row)) {
        row->help = "This replaces the state in the picture. The last row undoes that.";
    }
}

static menu_reply press_save(menu_game *game, int index)
{
    if (index == UNDO_ROW) {
        saves_undo_store(game->slots.saves);
    } else {
        game->slots.latest = index + 1;
        slots_store(&game->slots, index + 1);
    }
    return (menu_reply){ MENU_STAY };
}

static void describe_load(const menu_game *game, int index, menu_row *row)
{
    if (index == UNDO_ROW) {
        row_set(row, "Undo the load", "");
        row->help = "Go back to where you were before the last load.";
        row->dimmed = !saves_can_undo_restore(game->slots.saves);
    } else if (describe_slot(game, index + 1, row)) {
        row->help = "The game's own saves go back with it. The last row undoes that.";
    } else {
        row->dimmed = true;
    }
}

static menu_reply press_load(menu_game *game, int index)
{
    if (index == UNDO_ROW) {
        saves_undo_restore(game->slots.saves);
        return (menu_reply){ MENU_PLAY };
    }
    game->slots.latest = index + 1;
    bool loaded = saves_restore_state(game->slots.saves, index + 1);
    return (menu_reply){ loaded ? MENU_PLAY : MENU_STAY };
}

static int count_offers(const menu_game *game)
{
    (void)game;
    return OFFER_ROWS;
}

static void describe_offer(const menu_game *game, int index, menu_row *row)
{
    (void)game;
    if (index == ROW_CONTINUE) {
        *row = (menu_row){ "Continue", .help = "Go on from where the game was left.",
                           .picture = PICTURE_OF_SLOT, .slot = RESUME_SLOT };
    } else {
        *row = (menu_row){ "Start afresh", .help = "The game's own saves are still there.",
                           .picture = PICTURE_NONE };
    }
}

static menu_reply press_offer(menu_game *game, int index)
{
    (void)game;
    return (menu_reply){ index == ROW_CONTINUE ? MENU_CONTINUE : MENU_PLAY };
}

const menu_page save_page = { "Save state", false, count_slots, describe_save, press_save };
const menu_page load_page = { "Load state", false, count_slots, describe_load, press_load };
const menu_page offer_page = { NULL, false, count_offers, describe_offer, press_offer };
