/* A block device, what it is used for, and its mount. */
#pragma once

#include "init/block.h"
#include "init/volume.h"

typedef enum drive_role {
    DRIVE_UNUSED,
    DRIVE_CARD,           /* The whole of the disk that was flashed. */
    DRIVE_TWIN,           /* The whole of another that was flashed from the same image. */
    DRIVE_CARD_SAVES,     /* Writable. */
    DRIVE_CARD_SYSTEM,    /* Read-only. */
    DRIVE_CARD_GAMES,     /* Read-only. */
    DRIVE_LABELLED_SAVES, /* Writable. */
    DRIVE_STICK,          /* Read-only. */
} drive_role;

enum { DRIVE_FOLDER_SIZE = sizeof "/media/" + BLOCK_NAME_SIZE, DRIVE_TITLE_SIZE = 64 };

typedef struct drive {
    block_device device;
    volume volume; /* Its type is NULL if it is none that we know. */
    drive_role role;
    bool mounted;
    bool has_games;
    char folder[DRIVE_FOLDER_SIZE];
} drive;

/* In order of arrival. */
typedef struct drive_list {
    drive drives[MAX_BLOCK_DEVICES];
    size_t count;
} drive_list;

/* The first that is mounted in this role, or NULL. */
drive *drive_list_mounted(drive_list *list, drive_role role);

/* Mounts it as its role asks, and logs a failure. Read-only, not a byte of the disk changes. */
bool drive_mount(drive *self);

/* Open files keep the file system alive, but it can no longer be reached. */
void drive_unmount(drive *self);

bool drive_holds_saves(const drive *self);

/* Whether its root has this folder, in any letter case. */
bool drive_has_folder(const drive *self, const char *name);

/* A spell in which a read-only drive is writable. Beginning it sets errno on failure. When it has
 * ended well, the drive may be pulled. */
bool drive_begin_writing(drive *self);
bool drive_end_writing(drive *self);

/* For the screen, such as "USB drive HOLIDAY". */
void drive_title(const drive *self, char title[DRIVE_TITLE_SIZE]);
