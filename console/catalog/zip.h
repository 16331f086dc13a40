/* Reading zip files. Every error names the file. */
#pragma once

#include "base/path.h"

enum { ZIP_MAX_MEMBERS = 10000 };

typedef struct zip_member {
    char name[PATH_MAX]; /* With slashes. It is whatever the zip says, and may lead anywhere. */
    uint64_t size;
} zip_member;

/* It starts zeroed. */
typedef struct zip_reader {
    void *file;
    const char *path;
    int index; /* How many members it has come to. */
    zip_member member;
    kvga_error fault; /* If its code is set, that is why zip_next stopped. */
} zip_reader;

/* The path outlives the reader. Close it even if this fails. */
bool zip_open(zip_reader *zip, const char *path, kvga_error *error);
void zip_close(zip_reader *zip);

/* Moves to the next member, which may be a folder. Set `index` to 0 to start again. */
bool zip_next(zip_reader *zip);

/* Writes the member, and never more than its `size`. */
bool zip_extract(zip_reader *zip, int file, kvga_error *error);
