/* One of a game's saves. It is not a kvga_save: other emulators must be able to read the file, and
 * the game must not wait for an SD card. Recordings and replays treat the two alike. */
#pragma once

#include <kmsvga/app.h>

#include <limits.h>
#include <pthread.h>

#include "base/error.h"

typedef struct save_file {
    kvga_app *app;
    const char *label; /* Its name in a recording. */
    char path[PATH_MAX];

    /* A write, until its outcome is collected. */
    uint8_t *bytes;
    size_t size;
    bool threaded, written;
    pthread_t writer;
    kvga_error failure;
} save_file;

typedef enum save_outcome { SAVE_IDLE, SAVE_BUSY, SAVE_WRITTEN, SAVE_FAILED } save_outcome;

/* The caller frees the result. With nothing stored, the error is KVGA_ERROR_NOT_FOUND. */
uint8_t *save_file_read(save_file *file, size_t *size, kvga_error *error);

/* Starts to replace the file with `bytes`, which it frees. The write before must be collected. */
void save_file_write(save_file *file, uint8_t *bytes, size_t size);

/* Tells each write's outcome once. */
save_outcome save_file_collect(save_file *file, bool wait, kvga_error *error);
