/* What a game saves to RAM after its partition has been pulled. That continues what is on the
 * partition, unlike what a game saves that starts without it, and so takes its place on its return.
 */
#pragma once

#include "init/drive.h"

/* A partition gets a new mark whenever it becomes the home. One that comes back with the same mark
 * has not been played from since. 0 if it has none. */
uint64_t orphans_read_mark(const drive *partition);

/* Notes all the saves in RAM as owed to the partition with this mark. */
void orphans_note(uint64_t mark);

/* Takes those that are noted, as they are now, out of a home in RAM. */
void orphans_gather(uint64_t mark);

/* Gives a partition what it is owed, and returns its new mark. `card` is the card's partition for
 * saves, or NULL. It holds what other partitions are owed, since RAM would not outlast the power.
 */
uint64_t orphans_settle(const drive *partition, const drive *card);
