/* The libretro cores that are installed, and the content that each runs. No core is loaded, so this
 * is cheap, and works on another CPU's files. */
#pragma once

#include "base/array.h"
#include "console/catalog/core_file.h"
#include "console/catalog/known_cores.h"

/* Many cores name these, so they tell nothing. */
#define GENERIC_ENDINGS "bin|rom|exe|img|zip|7z|txt|dat|xml"

typedef struct installed_core {
    char *name;    /* Such as "nestopia". */
    char *path;    /* The shared object's, with the root before it. */
    char *endings; /* Of its content, such as "nes|fds"; empty where nothing tells. */
} installed_core;

/* The preferred core comes first. */
typedef KV_ARRAY(installed_core) core_list;

/* Zeroed, it finds the cores that this program can run: those in $KMSVGA_CORES (folders, with
 * colons between), in $XDG_DATA_HOME/kmsvga/cores and in the system's libretro folders. */
typedef struct core_search {
    const char *root; /* Search only the system's folders, and under this prefix. */
    uint16_t machine; /* The CPU, as <elf.h> numbers it: EM_AARCH64. */
} core_search;

/* `search` may be NULL. Finding no core is no failure. */
bool core_list_init(core_list *list, const core_search *search, kvga_error *error);
void core_list_finish(core_list *list);

/* As core_name_matches takes it. The error lists the cores that there are. */
const installed_core *core_list_named(const core_list *list, const char *name, kvga_error *error);

/* Goes by the ending alone, in any letter case. Endings that many systems share, such as ".bin",
 * choose no core. Where the ending is that of a known core, the error is KVGA_ERROR_NOT_FOUND and
 * names its package. */
const installed_core *core_list_for_content(const core_list *list, const char *content,
                                            kvga_error *error);
