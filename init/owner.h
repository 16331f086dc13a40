/* Files on ext4 belong to the users of the machine that wrote them, and not to the player. */
#pragma once

/* Makes the player the owner of a writable volume's root, and of all in its kmsvga folder. */
void owner_hand_over_saves(const char *folder);

/* If a user keeps games on a read-only volume to themselves, the mount is replaced by one that
 * shows that user's files as the player's. A mount can do so for one user only. */
void owner_lend_games(const char *folder);
