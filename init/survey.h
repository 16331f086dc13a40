/* Keeps the list of drives in step with the kernel's, and gives each newcomer its role. */
#pragma once

#include "init/saves.h"

/* Mounts what has come and is of use. Unmounts what has gone, the home too. */
void survey_drives(drive_list *list, saves *home);

/* The first in this role, mounted or not, or NULL. */
drive *survey_find(drive_list *list, drive_role role);
