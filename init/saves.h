/* The player's home. It is in RAM until a partition for saves turns up. */
#pragma once

#include <signal.h>

#include "init/drive.h"

/* Asks the init to start the launcher again. The player's processes are left stopped for it. */
#define SAVES_SIGNAL SIGUSR2

typedef struct saves {
    bool on_disk;
    block_device device;
    bool launcher_has_read; /* Settings or games, from this home or the last. */
    uint64_t mark;          /* Of the partition that is the home, or last was. */
    bool pulled;            /* That partition has gone, and no other has taken its place. */
    bool game_goes_on;      /* The one that was running then. */
} saves;

bool saves_are_on(const saves *self, const drive *partition);

/* Whether it is the partition that was pulled from under the game which is running. */
bool saves_await(const saves *self, const drive *partition);

/* Makes a mounted partition the home, and moves to it what was saved in RAM. `card` is the card's
 * partition for saves, or NULL. */
bool saves_adopt(saves *self, const drive *partition, const drive *card);

/* Goes back to RAM. */
void saves_release(saves *self);

/* The same, for a partition that has been pulled. */
void saves_lose(saves *self);

/* Call it often while `game_goes_on`, so that the next game is not taken for the same one. */
void saves_follow_game(saves *self);
