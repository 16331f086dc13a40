/* The desktop files by which installed programs name themselves, in freedesktop.org's format. */
#pragma once

#include "console/catalog/entry.h"

/* Fills in what the text says. False unless it is a game whose program is there. */
bool desktop_parse(game_entry *entry, kv_bytes file, entry_context context);

/* As entry_read. It fails, with nothing to report, for all but an SDL game that needs no GL. */
bool desktop_read(game_entry *entry, entry_context context);
