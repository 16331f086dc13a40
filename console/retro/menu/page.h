/* The pages of the in-game menu. Each is a list, which says what its rows show and do. */
#pragma once

#include "console/retro/host.h"
#include "console/retro/menu/dials.h"
#include "console/retro/menu/settings.h"
#include "console/retro/menu/slots.h"

enum { ROW_TEXT_SIZE = 256 };

typedef struct option_place {
    option_group group;
    size_t index;
} option_place;

/* What the pages work on. */
typedef struct menu_game {
    retro_host *host;
    kvga_app *app;
    const char *title;
    unsigned items; /* The ITEM_ bits that this player has. */
    state_slots slots;
    play_dials dials;
    option_place option; /* The one whose choices are listed. */
} menu_game;

typedef enum row_picture { PICTURE_OF_GAME, PICTURE_OF_SLOT, PICTURE_NONE } row_picture;

typedef struct menu_row {
    char label[ROW_TEXT_SIZE], note[ROW_TEXT_SIZE];
    const char *help;     /* May be NULL. */
    const char *question; /* If there is one, the row needs a second press. */
    bool dimmed;          /* It cannot be pressed. */
    row_picture picture;
    int slot;
} menu_row;

typedef enum menu_outcome {
    MENU_STAY,
    MENU_BACK,    /* To the page before. */
    MENU_PREVIEW, /* Stay, but show the game for a moment. */
    MENU_PLAY,
    MENU_CONTINUE, /* Play on from where the game was last left. */
    MENU_TYPE,
    MENU_LEAVE,
} menu_outcome;

typedef struct menu_page menu_page;

typedef struct menu_reply {
    menu_outcome outcome;
    const menu_page *page; /* To open, or NULL. */
    int row;               /* To start on there. */
} menu_reply;

struct menu_page {
    const char *heading; /* NULL for the game's title. */
    bool is_wide;        /* It has small letters and no picture. */
    int (*count)(const menu_game *game);
    void (*describe)(const menu_game *game, int index, menu_row *row); /* The row starts zeroed. */
    menu_reply (*press)(menu_game *game, int index);
    menu_reply (*turn)(menu_game *game, int index, int step); /* Left or right. May be NULL. */
    const char *(*subject)(const menu_game *game); /* If set, it stands for the heading. */
};

extern const menu_page main_page, offer_page, save_page, load_page, disc_page, picture_page,
    option_page, control_page;

static inline void row_set(menu_row *row, const char *label, const char *note)
{
    snprintf(row->label, sizeof row->label, "%s", label);
    snprintf(row->note, sizeof row->note, "%s", note);
}

/* For a value that Left and Right change. */
static inline void row_set_dial(menu_row *row, const char *label, const char *value)
{
    snprintf(row->label, sizeof row->label, "%s", label);
    snprintf(row->note, sizeof row->note, "◄ %.200s ►", value);
}
