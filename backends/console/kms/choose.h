/* Which card, connector and mode to use. It asks nothing of the kernel. */
#pragma once

#include "backends/console/kms/card.h"
#include "backends/display.h"

/* Points into the cards that it was chosen from. */
typedef struct kv_choice {
    const kv_card *card;
    const drmModeConnector *connector;
    drmModeModeInfo mode;     /* Its size is 0 if there is none. */
    kvga_fixed screen_aspect; /* 0 where the mode's pixels are square. */
    kvga_error mode_problem;  /* Set if the mode asked for is not listed, and this is another. */
    bool mode_was_asked_for;
    bool monitor_absent; /* On failure: plugging in a monitor is all that it would take. */
} kv_choice;

/* KVGA_ERROR_NOT_FOUND, unless the monitor is absent, means that no card can drive a display.
 * A card that is in use fails, but the choice is made all the same. */
bool kv_choose(const kv_cards *cards, const kv_display_settings *settings, int tick_rate_mhz,
               kv_choice *choice, kvga_error *error);

/* For when the driver refuses a choice: takes its mode off the connector's list, so that kv_choose
 * gives the next best. */
void kv_strike_mode(kv_card *card, uint32_t connector, const drmModeModeInfo *mode);
