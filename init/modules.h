/* Loading the image's kernel modules, each with those that it needs. */
#pragma once

#include "init/layout.h"

/* Loads the stage's drivers for a device's modalias. */
void modules_load_for(const char *alias, image_stage stage);

/* Loads by name or else by alias, as modprobe does. */
void modules_request(const char *name);
