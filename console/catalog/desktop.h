/* The desktop files by which installed programs name themselves, in freedesktop.org's format. */
#pragma once

#include "console/catalog/entry.h"

/* As entry_read. It fails, with nothing to report, for all but an SDL game that needs no GL. */
bool desktop_read(game_entry *entry, entry_context context);
