/* The kmsvga.ini on a card's games partition, which its owner edits on a PC.
 *
 * What the service page stores overrides that file. So that the later change wins, a setting that
 * has been edited on the card is taken out of the service page's file. A Pi has no clock to tell
 * which is later, so edits are found by comparing the file with a copy. */
#pragma once

#include "app/config/storage.h"
#include "base/error.h"

/* It changes when the file's settings do, and is 0 if there are none. */
uint64_t card_settings_digest(const kv_storage *storage);

/* Lets the card's edits override what the service page stored earlier. */
void card_settings_adopt_edits(const kv_storage *storage, const kvga_logger *logger);

/* Marks the file as it stands as older than whatever the service page stores next. */
void card_settings_remember(const kv_storage *storage, const kvga_logger *logger);
