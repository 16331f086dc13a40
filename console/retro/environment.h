/* The one call through which a core asks and tells everything else. */
#pragma once

#include <stdbool.h>

bool on_environment(unsigned command, void *data);
