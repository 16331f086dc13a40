/* What the launcher makes of the input. All players work the one menu. No I/O. */
#pragma once

#include <kmsvga/input.h>

#include "console/launcher/settings.h"

/* It starts zeroed. */
typedef struct launcher_controls {
    kvga_pad pad;
    int dx, dy;      /* A step, which repeats while the stick is held. */
    bool touched;    /* Something changed. A button that is jammed down is not a player. */
    bool accept;     /* B1 or Start. */
    bool back;       /* B2. */
    bool escape;     /* Esc went down. */
    bool power;      /* So did the power key. */
    bool leave_held; /* Esc, or one player's Start and Select. */
    bool code_entered;
    int coins;         /* Presses of Select. */
    int upright_ticks; /* How long the stick has been held up or down. */

    int held_ticks;
    uint8_t recent[SERVICE_CODE_MAX]; /* Presses since Select went down, the newest last. */
} launcher_controls;

/* Once a tick. While Select is held, presses go to the code and nowhere else. */
void controls_read(launcher_controls *self, const kvga_input *input, const service_code *code);
