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
} saves;

bool saves_are_on(const saves *self, const drive *partition);

/* Makes a mounted partition the home, and moves to it what was saved in RAM. */
bool saves_adopt(saves *self, const drive *partition);

/* Goes back to RAM. */
void saves_release(saves *self);
