/* The drive of a game that has several discs, tapes or floppies. */
#pragma once

#include <libretro.h>

#include "base/error.h"

enum { DISC_LABEL_SIZE = 128, DISC_INTERFACE_VERSION = 1 };

/* Zeroed, there is no drive. */
typedef struct retro_discs {
    struct retro_disk_control_ext_callback drive;
    int frames_to_shut;
} retro_discs;

/* Each takes one generation of the interface. NULL takes the drive away. */
void discs_connect(retro_discs *discs, const struct retro_disk_control_callback *drive);
void discs_connect_ext(retro_discs *discs, const struct retro_disk_control_ext_callback *drive);

int discs_count(const retro_discs *discs);

/* Counted from 0; -1 if the drive is empty. */
int discs_current(const retro_discs *discs);

void discs_label(const retro_discs *discs, int index, char label[DISC_LABEL_SIZE]);

/* Adds one to those that the core has loaded. */
bool discs_append(const retro_discs *discs, const char *path);

/* A game must see its tray open, so that shuts only after a second's frames. */
bool discs_insert(retro_discs *discs, int index);
void discs_end_frame(retro_discs *discs);
