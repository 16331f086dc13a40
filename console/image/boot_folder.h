/* A Raspberry Pi's boot partition, which has its owner's kernel and firmware. */
#pragma once

#include <limits.h>

#include "base/error.h"

#define BOOT_IMAGE_NAME "kmsvga.img"

/* The file name of its kernel. */
bool boot_folder_find_kernel(char name[PATH_MAX], const char *folder, const char *modules,
                             kvga_error *error);

/* Writes config.txt and cmdline.txt where there are none, and else prints what they need. */
bool boot_folder_configure(const char *folder, const char *kernel, bool is_64_bit,
                           kvga_error *error);
