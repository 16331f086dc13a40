/* A game's saves, as files. They are not kvga_saves: other emulators must be able to read them, and
 * the game must not wait for an SD card. Recordings and replays treat the two alike. */
#pragma once

#include <kmsvga/app.h>

#include <limits.h>
#include <pthread.h>

#include "base/buffer.h"

enum { SAVE_LABEL_SIZE = 32, SAVE_WRITER_MAX_FILES = 3 };

typedef struct save_file {
    char label[SAVE_LABEL_SIZE]; /* Its name in a recording. */
    char path[PATH_MAX];
    bool may_fill_disk; /* Whatever its writer's `spare_size`. */
} save_file;

/* The caller frees `content->data`, which is NULL after a failure. With nothing stored, the error
 * is KVGA_ERROR_NOT_FOUND. */
bool save_file_read(const save_file *file, kvga_app *app, kv_buffer *content, kvga_error *error);

/* Whether it is stored. A replay gives one answer for its whole length, so ask only at the start.
 */
bool save_file_exists(const save_file *file, kvga_app *app);

/* Replaces a few files in order, on a thread, and stops at a failure. It starts zeroed but for
 * the first two fields. */
typedef struct save_writer {
    kvga_app *app;
    uint64_t spare_size; /* It fails rather than leave less than this free on the disk. */

    struct {
        save_file file;
        kv_buffer content;
    } queue[SAVE_WRITER_MAX_FILES];
    int count;

    bool threaded, written;
    pthread_t thread;
    kvga_error failure;
} save_writer;

typedef enum save_outcome { SAVE_IDLE, SAVE_BUSY, SAVE_WRITTEN, SAVE_FAILED } save_outcome;

/* Returns the buffer for the file's new content. If that is left empty, the file is removed. The
 * write before must have been collected. */
kv_buffer *save_writer_add(save_writer *writer, const save_file *file);

void save_writer_start(save_writer *writer);

/* Tells each write's outcome once. */
save_outcome save_writer_collect(save_writer *writer, bool wait, kvga_error *error);
