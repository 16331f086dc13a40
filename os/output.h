/* Files that a user names for a command or a setting to write. None may be a file that this process
 * has read, by whatever name or link. Files that a program keeps for itself, such as saves, are
 * read and then replaced, and so go straight to kv_file_write. Any thread may call these. */
#pragma once

#include "base/error.h"
#include "os/spared.h"

/* Fails if the file has been read, or plainly cannot be written. It changes nothing. */
bool kv_output_check(const char *path, kvga_error *error);

/* That check, and then kv_file_write. */
bool kv_output_write(const char *path, const void *data, size_t size, kvga_error *error);
