/* The in-game menu: which page is open, and how a stick and two buttons work it. */
#pragma once

#include "console/launcher/controls.h"
#include "console/retro/menu/look.h"

enum { MENU_DEPTH = 3 };

typedef struct play_menu {
    menu_game *game;
    menu_sheet sheets[MENU_DEPTH];
    int depth; /* 0 while it is shut. */
    menu_look look;
    int preview_ticks;
} play_menu;

/* It starts zeroed but for the game. */
bool play_menu_open(play_menu *self, const menu_page *page, kvga_error *error);

/* It does nothing to a menu that is shut. */
void play_menu_shut(play_menu *self);

/* Once a tick. Any outcome but MENU_STAY is the caller's to act on, after shutting the menu. */
menu_outcome play_menu_steer(play_menu *self, const launcher_controls *controls);

/* Once a tick. */
kvga_frame play_menu_next_frame(play_menu *self);
