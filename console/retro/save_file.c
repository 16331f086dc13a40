#include "console/retro/save_file.h"

#include <kmsvga/save.h>

#include <assert.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "app/host.h"
#include "os/file.h"
#include "os/thread.h"

/* A file may hold a state of the largest size, and a picture or a battery besides. */
enum { MAX_FILE_SIZE = 2 * KVGA_SAVE_MAX_SIZE };

bool save_file_read(const save_file *file, kvga_app *app, kv_buffer *content, kvga_error *error)
{
    kv_tape *tape = kv_app_tape(app);
    *content = (kv_buffer){ 0 };
    size_t size;
    uint8_t *bytes;
    if (kv_tape_is_replay(tape))
        bytes = kv_tape_load(tape, file->label, &size, error);
    else
        bytes = kv_file_read(file->path, MAX_FILE_SIZE, &size, error);
    if (!bytes || !kv_tape_loaded(tape, file->label, bytes, size, error)) {
        free(bytes);
        return false;
    }
    *content = (kv_buffer){ bytes, size, size };
    return true;
}

static bool is_on_tape(kv_tape *tape, const char *label)
{
    size_t size;
    uint8_t *bytes = kv_tape_load(tape, label, &size, NULL);
    bool found = bytes;
    free(bytes);
    return found;
}

/* A recording gets a mark in place of a file that may never be loaded. */
bool save_file_exists(const save_file *file, kvga_app *app)
{
    kv_tape *tape = kv_app_tape(app);
    char mark[sizeof "has-" + SAVE_LABEL_SIZE];
    snprintf(mark, sizeof mark, "has-%s", file->label);
    bool exists;
    if (kv_tape_is_replay(tape))
        exists = is_on_tape(tape, mark) || is_on_tape(tape, file->label);
    else
        exists = access(file->path, F_OK) == 0;
    if (exists)
        kv_tape_loaded(tape, mark, &(uint8_t){ true }, 1, NULL);
    return exists;
}

kv_buffer *save_writer_add(save_writer *writer, const save_file *file)
{
    assert(writer->count < SAVE_WRITER_MAX_FILES);
    int last = writer->count++;
    writer->queue[last].file = *file;
    writer->queue[last].content = (kv_buffer){ 0 };
    return &writer->queue[last].content;
}

static bool check_room(const char *path, uint64_t wanted, kvga_error *error)
{
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", (int)(basename(path) - path), path);
    if (kv_free_bytes(folder) >= wanted)
        return true;
    return kv_fail(error, KVGA_ERROR_IO, "cannot write %s: the disk is nearly full", path);
}

static bool put(const save_writer *writer, const save_file *file, kv_bytes content,
                kvga_error *error)
{
    const char *path = file->path;
    if (content.size == 0)
        return unlink(path) == 0 || errno == ENOENT ||
               kv_fail_errno(error, "cannot remove %s", path);
    if (!kv_file_make_parents(path, error))
        return false;
    bool must_spare = writer->spare_size > 0 && !file->may_fill_disk;
    if (must_spare && !check_room(path, writer->spare_size + content.size, error))
        return false;
    return kv_file_write(path, content.data, content.size, error);
}

static void *write_to_disk(void *user)
{
    save_writer *writer = user;
    for (int i = 0; writer->written && i < writer->count; i++) {
        kv_bytes content = kv_buffer_bytes(&writer->queue[i].content);
        writer->written = put(writer, &writer->queue[i].file, content, &writer->failure);
    }
    return NULL;
}

void save_writer_start(save_writer *writer)
{
    kv_tape *tape = kv_app_tape(writer->app);
    writer->written = true;
    writer->threaded = false;
    for (int i = 0; writer->written && i < writer->count; i++) {
        kv_bytes content = kv_buffer_bytes(&writer->queue[i].content);
        writer->written = kv_buffer_check(&writer->queue[i].content, &writer->failure) &&
                          kv_tape_saved(tape, writer->queue[i].file.label, content.data,
                                        content.size, &writer->failure);
    }
    if (kv_tape_is_replay(tape))
        return;
    writer->threaded = kv_thread_start(&writer->thread, write_to_disk, writer);
    if (!writer->threaded)
        write_to_disk(writer);
}

save_outcome save_writer_collect(save_writer *writer, bool wait, kvga_error *error)
{
    if (writer->count == 0)
        return SAVE_IDLE;
    if (writer->threaded && wait)
        pthread_join(writer->thread, NULL);
    else if (writer->threaded && pthread_tryjoin_np(writer->thread, NULL) != 0)
        return SAVE_BUSY;
    while (writer->count > 0)
        free(writer->queue[--writer->count].content.data);
    if (!writer->written && error)
        *error = writer->failure;
    return writer->written ? SAVE_WRITTEN : SAVE_FAILED;
}
