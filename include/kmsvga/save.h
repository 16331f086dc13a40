/* Saved games and high scores. Each slot is a file in $XDG_STATE_HOME/kmsvga/NAME/, where NAME
 * comes from the app's descriptor. A crash or a power cut at any moment leaves the old save or the
 * new.
 *
 * A recording keeps a copy of each save that the game loads. A replay loads those, and its own
 * saves stay in memory, so it neither depends on the player's saves nor changes them. */
#ifndef KMSVGA_SAVE_H
#define KMSVGA_SAVE_H

#include <kmsvga/app.h>

KVGA_BEGIN_API

enum { KVGA_SAVE_MAX_SIZE = 64 << 20 };

typedef struct kvga_save {
    uint32_t version; /* The game's own, to tell its layouts apart. */
    const void *data;
    size_t size;
} kvga_save;

/* Stores a copy, and returns once it is on the disk. The slot's name is any text. */
bool kvga_app_save(kvga_app *app, const char *slot, const kvga_save *save, kvga_error *error);

/* What was last stored in the slot, to be destroyed by the caller; its data is aligned for any
 * type. With nothing stored, the error is KVGA_ERROR_NOT_FOUND. A damaged file is renamed to end
 * in ".damaged", so that the next save does not replace it. */
kvga_save *kvga_app_load(kvga_app *app, const char *slot, kvga_error *error);

/* Accepts NULL. */
void kvga_save_destroy(kvga_save *save);

/* The folder of the game's saves, for a port that writes files of its own. The call makes it, and
 * the path, which has no slash at its end, lasts until the app closes. A recording keeps a copy of
 * its files as the first call finds them, up to KVGA_SAVE_MAX_SIZE in all. A replay gets a
 * temporary folder that holds those, and so changes none of the player's. */
const char *kvga_app_save_folder(kvga_app *app, kvga_error *error);

KVGA_END_API

#endif
