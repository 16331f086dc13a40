/* The kernel modules that every image has, where its kernel has them. */
#pragma once

#include "init/layout.h"

/* Takes a module's name and its path in the tree. STAGE_COUNT stands for one that is left out. */
image_stage module_stage(const char *name, const char *path);
