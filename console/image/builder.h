/* An image in the making, and the steps that fill it. */
#pragma once

#include <limits.h>

#include "console/image/archive.h"

enum { MAX_REPEATS = 256 };

/* The values of an option that may be repeated. */
typedef struct word_list {
    const char *words[MAX_REPEATS];
    int count;
} word_list;

/* The command line. */
typedef struct image_request {
    const char *modules, *output, *root, *prefix, *config, *game, *label, *pi_boot, *bios;
    word_list only, folders, cores, packages, extra_modules, loaded_modules;
} image_request;

bool image_make(const image_request *request, kvga_error *error);

typedef struct image_builder {
    const image_request *request;
    char root[PATH_MAX];        /* Empty for this system. */
    char programs[PATH_MAX];    /* The folder with the target's kmsvga. */
    uint16_t machine;           /* The programs' CPU, as <elf.h> numbers it, once one is added. */
    uint16_t kernel_machine;    /* The modules', once one is added. */
    char game_folder[PATH_MAX]; /* In the image: that of the game which is being added. */
    archive files;
} image_builder;

/* Each of these adds the libraries too. Ours is named from the folder of kmsvga, and stripped. */
bool image_add_own_program(image_builder *image, const char *path, const char *from_programs,
                           kvga_error *error);
bool image_add_program(image_builder *image, const char *path, const char *source,
                       kvga_error *error);
/* A program or not. */
bool image_add_file(image_builder *image, const char *path, const char *source, kvga_error *error);

bool image_add_packages(image_builder *image, kvga_error *error);
bool image_add_games(image_builder *image, kvga_error *error);
bool image_add_modules(image_builder *image, kvga_error *error);
