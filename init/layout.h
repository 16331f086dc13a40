/* What the tool puts in an image, and the init expects there. */
#pragma once

#define IMAGE_PROGRAMS "/usr/bin"
#define IMAGE_LAUNCHER IMAGE_PROGRAMS "/kmsvga"
#define IMAGE_LIBRARIES "/lib"
#define IMAGE_HOME "/home"
#define IMAGE_SAVES IMAGE_HOME "/kmsvga"

/* Folders of the games partition or a stick, for a PC to read. */
#define IMAGE_EXPORTED_SAVES "kmsvga-saves"
#define IMAGE_EXPORTED_REPORTS "kmsvga-reports"

/* NAME=VALUE lines. The kernel's command line overrides them. */
#define IMAGE_ENVIRONMENT "/etc/environment"
#define IMAGE_LABEL_VARIABLE "KMSVGA_SAVE_LABEL"
#define IMAGE_LOAD_VARIABLE "KMSVGA_LOAD_MODULES"
#define IMAGE_DISK_VARIABLE "KMSVGA_DISK" /* A card's MBR id, in hexadecimal. */

/* A card's partitions. The image has the first three, and the init makes the last. */
enum { CARD_BOOT = 1, CARD_SAVES, CARD_SYSTEM, CARD_GAMES };

/* Where the system partition is mounted, and its copy of the games partition's first contents. */
#define CARD_SYSTEM_FOLDER "/system"
#define CARD_SEED CARD_SYSTEM_FOLDER "/seed"

/* It holds, with _ for each - in a name:
 *   NAME.ko        the module, not compressed
 *   NAME.order     names or aliases to load in turn, one a line, NAME among them
 *   STAGE.aliases  lines of "PATTERN NAME", for each stage's number */
#define IMAGE_MODULES "/lib/modules"

/* Drivers are loaded in this order. */
typedef enum image_stage {
    STAGE_DISPLAY,
    STAGE_INPUT,
    STAGE_STORAGE,
    STAGE_OTHER,
    STAGE_COUNT,
} image_stage;

enum { MODULE_NAME_SIZE = 64, PLAYER_ID = 1000 };

/* The kernel does not tell - from _ in a module's name. */
static inline void normalize_module_name(char *name)
{
    for (; *name; name++)
        if (*name == '-')
            *name = '_';
}
