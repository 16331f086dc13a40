/* The disk that was flashed from a card's image, and its system partition. */
#pragma once

#include "init/drive.h"

/* Whether the kernel's command line names a card at all. */
bool card_is_expected(void);

/* Whether the open disk has the id that it names. */
bool card_is_on(int fd);

/* Links into the root whatever the mounted system partition has and the root lacks. So cores,
 * libraries and programs are found where Debian puts them. */
void card_link_system(void);

/* Runs one of the system partition's tools to its end. What it prints is logged if it fails. */
bool card_run_tool(const char *const *words, const char *input);

/* For a saves partition that would not mount. */
void card_repair_saves(drive *saves);
