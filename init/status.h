/* The file that tells the launcher what storage there is. docs/image.md has its format. */
#pragma once

#include "init/saves.h"

#define STATUS_VARIABLE "KMSVGA_STORAGE"
#define STATUS_FOLDER "/run/kmsvga"
#define STATUS_PATH STATUS_FOLDER "/storage"

enum { NOTICE_SIZE = 160 };

typedef struct storage_status {
    drive_list list;
    saves home;
    bool home_waits;               /* To move, for a game to end. */
    bool seed_is_played;           /* Since no games partition has it. */
    char card_notice[NOTICE_SIZE]; /* Each is empty if there is nothing to say. */
    char request_notice[NOTICE_SIZE];
} storage_status;

void status_publish(const storage_status *status);
