/* Taking a game out of its zip, into a scratch folder. */
#pragma once

#include "base/path.h"
#include "console/retro/save_folder.h"

#define DUMP_ENDINGS "bin|rom|img" /* Any system's. */
#define MEMBERS_FOLDER "unpacked"  /* In the scratch folder. */

typedef struct unpacked_content {
    const char *path; /* What the core is to be given. */
    char member[PATH_MAX];
    char scratch[PATH_MAX]; /* Empty if nothing was unpacked. */
    int lock;
} unpacked_content;

/* `endings` are the core's, and empty if it names none. What is not a zip stays as it is, NULL
 * included, and so does a zip for a core that reads zips. Finish it even if this fails. */
bool content_unpack(unpacked_content *content, const char *given, const char *endings,
                    kvga_error *error);
void unpacked_finish(unpacked_content *content);

/* Before and after a run: what the core writes into its unpacked content lasts among the saves. */
bool unpacked_restore_changes(const unpacked_content *content, const save_folder *saves,
                              kvga_error *error);
bool unpacked_keep_changes(const unpacked_content *content, const save_folder *saves,
                           kvga_error *error);
