/* Making a card's games partition at its first boot.
 *
 * The partition is formatted and filled while the kernel alone knows of it. Only then does the
 * MBR get its slot, in a write of one sector. So a power cut leaves either no partition, and the
 * next boot starts afresh, or a whole one. Nothing is ever judged by what the space holds, which
 * may be left from an earlier life of the card. */
#pragma once

#include "init/drive.h"

typedef enum games_outcome {
    GAMES_PRESENT, /* Now or already. */
    GAMES_DELETED, /* By the owner, whose files may still be there to recover. */
    GAMES_NO_ROOM,
    GAMES_FAILED,
} games_outcome;

/* Hears how far the work is, and returns false to abandon it. */
typedef bool games_progress(void *user, int percent);

/* Makes it, unless it has ever been there. The system partition must be mounted. The saves
 * partition, which remembers that, may be NULL. */
games_outcome games_partition_ensure(const block_device *card, const drive *saves,
                                     games_progress *progress, void *user);

/* Whether a volume, if empty, would hold the whole seed. One that would not gets only the seed's
 * folders and top files, and the collection is played from the system partition. */
bool games_partition_holds_seed(const char *folder);
