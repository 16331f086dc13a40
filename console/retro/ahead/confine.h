/* Cuts a forked process off from the world, so that a core in it can only compute. It guards the
 * player's saves against a core's ordinary work, and is no defence against a hostile one. */
#pragma once

#include <stdbool.h>

/* Afterwards the process can read the files that it had open, and change nothing outside itself
 * but through this descriptor and the shared mapping that starts here. False sets errno. */
bool confine_process(int kept_fd, const void *kept_mapping);
