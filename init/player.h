/* The unprivileged user as whom the launcher and the games run. */
#pragma once

#include <stdbool.h>

bool player_become(void);

/* Signals each of the player's processes, whichever session it has moved to. */
void player_signal(int signal);

bool player_game_is_running(void);

/* Hands over a node of /dev, such as "dri/card0", if it is of a kind that games use. */
void player_offer_node(const char *name);
void player_offer_present_nodes(void);
