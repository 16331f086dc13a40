/* Files that an entry or a setting names. Each goes where that name leads in the image. */
#pragma once

#include "build_config.h"
#include "console/image/builder.h"
#include "init/layout.h"

#define IMAGE_DATA IMAGE_PROGRAMS "/" KV_DATA_FROM_BIN
#define IMAGE_GAMES IMAGE_DATA "/games"

typedef struct named_file {
    char source[PATH_MAX]; /* On the host. */
    char path[PATH_MAX];   /* In the image. */
    mode_t mode;
} named_file;

/* A relative name starts from `folder`, which becomes the image's games folder. An absolute one is
 * looked for under the root, and then on the host. False unless it is a file or a folder. */
bool named_file_find(named_file *file, const image_builder *image, const char *folder,
                     const char *name);

/* Fails if the init would mount something over it. */
bool named_file_check(const named_file *file, kvga_error *error);

/* A file, with the tracks or discs that it lists, or all of a folder. */
bool named_file_add(image_builder *image, const named_file *file, kvga_error *error);

/* Adds whatever the name leads to. Most of a command's words lead to nothing, which is no fault. */
bool image_add_named(image_builder *image, const char *folder, const char *name, kvga_error *error);

/* All of a folder but the names that start with a dot. */
bool image_add_folder(image_builder *image, const char *path, const char *source,
                      kvga_error *error);
