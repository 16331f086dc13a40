/* libretro's calls for files and folders. Some cores have no other way to list a folder. */
#pragma once

#include <libretro.h>

/* False if the core needs a later version than ours. */
bool vfs_offer(struct retro_vfs_interface_info *request);
