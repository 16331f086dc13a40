/* Knowing tracker music without its library. */
#pragma once

#include "base/bytes.h"

/* Whether the file has the sign of a kind of module whose first bytes are free text. */
bool kv_module_starts_with_title(kv_bytes file);
