/* What a core has to say, to the log and to the player. */
#pragma once

#include "console/retro/host.h"

KV_PRINTF(2, 3) void on_log(enum retro_log_level level, const char *format, ...);

/* The two generations of the interface. */
void message_take(retro_host *host, const struct retro_message *message);
void message_take_ext(retro_host *host, const struct retro_message_ext *message);
