/* Which system a file is for, and which core runs it: the one that a cores.ini names, or else the
 * system's first that is installed. */
#pragma once

#include "console/catalog/cores.h"
#include "console/catalog/pool.h"
#include "console/catalog/systems.h"

#define CHOICES_FILE "cores.ini"

typedef struct core_choice {
    const game_system *system; /* NULL if it is for one game. */
    const char *file_name;
    const char *core;
} core_choice;

/* It starts zeroed, but for the first two fields, which may be NULL. */
typedef struct core_chooser {
    const kvga_logger *logger;
    const core_search *search; /* With one, the user's own cores.ini is not read. */
    core_list cores;
    bool has_cores; /* They have been looked for, which waits until a file needs one. */
    KV_ARRAY(core_choice) choices; /* The later one wins. */
    text_pool texts;
} core_chooser;

/* Those that are installed. Failing to find them is a warning. */
const core_list *chooser_cores(core_chooser *chooser);

/* Forgets the choices, and reads those of the machine, the user, and each folder above `path`. */
void chooser_start_at(core_chooser *chooser, const char *path);

/* Adds those of one file. A mistake in it is a warning. */
void chooser_read(core_chooser *chooser, const char *path);

typedef struct core_verdict {
    const game_system *system;  /* NULL if nothing tells. */
    const installed_core *core; /* NULL if none will do. */
    char wanted[160];           /* Then, what to install. It is empty for an unread archive. */
} core_verdict;

/* `home` is the system whose folder the file is in, or NULL. If that explains it, the file is not
 * opened. */
core_verdict chooser_judge(core_chooser *chooser, const game_system *home, const char *path);

/* Whether any of the system's cores is installed. */
bool chooser_has_core_of(core_chooser *chooser, const game_system *system);

/* Finds the choices and the folder's system for one file, and judges it. */
const installed_core *chooser_core_for(core_chooser *chooser, const char *path, kvga_error *error);

/* Whether it is an archive that we cannot unpack, such as a 7z file. */
bool archive_is_unread(const char *path);
/* Fails, and says so. */
bool archive_refuse(const char *path, kvga_error *error);

void chooser_finish(core_chooser *chooser);
