/* The files of an image, and the cpio archive of them. Its bytes depend on nothing but their paths,
 * modes and contents. */
#pragma once

#include <sys/stat.h>

#include "console/image/packer.h"

enum {
    MODE_FILE = S_IFREG | 0644,
    MODE_PROGRAM = S_IFREG | 0755,
    MODE_FOLDER = S_IFDIR | 0755,
    MODE_LINK = S_IFLNK | 0777,
};

/* Zeroed, it is empty. */
typedef struct archive {
    void *members; /* A tree of tsearch's. */
    size_t size;   /* Of their contents. */
} archive;

/* Copies the content, makes the folders that lead to it, and replaces a file of the same path. */
bool archive_add(archive *self, const char *path, mode_t mode, kv_bytes content, kvga_error *error);
bool archive_add_text(archive *self, const char *path, mode_t mode, const char *text,
                      kvga_error *error);
bool archive_add_copy(archive *self, const char *path, const char *source, kvga_error *error);

bool archive_has(const archive *self, const char *path);
bool archive_write(const archive *self, kv_buffer *cpio, kvga_error *error);
void archive_finish(archive *self);
