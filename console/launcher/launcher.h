/* The launcher's loop: it shows the menu, and carries out the supervisor's orders. */
#pragma once

#include "app/config/config.h"
#include "console/launcher/service.h"
#include "console/launcher/settings.h"
#include "console/launcher/shelf.h"

/* The status that asks whatever started the launcher to switch the machine off. */
enum { EXIT_POWER_OFF = 64 };

/* No exit status: the card's settings have changed, and the launcher is to run again with them. */
enum { LAUNCHER_RELOAD = -1 };

/* Neither in a kiosk nor under a supervisor, where quitting would only start the launcher again. */
bool launcher_may_quit(const launcher_settings *settings);

/* Returns the program's exit status, and finishes the config. The digest is that of the card's
 * settings in it. The catalog's logger is to fill in the diary's warning and mistake. */
int launcher_run(kv_config *config, const launcher_settings *settings, uint64_t card_digest,
                 game_shelf *shelf, launcher_diary *diary);
