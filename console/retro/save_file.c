#include "console/retro/save_file.h"

#include <kmsvga/save.h>

#include <stdlib.h>

#include "app/host.h"
#include "os/file.h"
#include "os/thread.h"

uint8_t *save_file_read(save_file *file, size_t *size, kvga_error *error)
{
    kv_tape *tape = kv_app_tape(file->app);
    if (kv_tape_is_replay(tape))
        return kv_tape_load(tape, file->label, size, error);
    uint8_t *bytes = kv_file_read(file->path, KVGA_SAVE_MAX_SIZE, size, error);
    if (bytes && !kv_tape_loaded(tape, file->label, bytes, *size, error)) {
        free(bytes);
        return NULL;
    }
    return bytes;
}

static void *write_to_disk(void *user)
{
    save_file *file = user;
    file->written = kv_file_make_parents(file->path, &file->failure) &&
                    kv_file_write(file->path, file->bytes, file->size, &file->failure);
    return NULL;
}

void save_file_write(save_file *file, uint8_t *bytes, size_t size)
{
    kv_tape *tape = kv_app_tape(file->app);
    file->bytes = bytes;
    file->size = size;
    file->written = kv_tape_saved(tape, file->label, bytes, size, &file->failure);
    if (kv_tape_is_replay(tape))
        return;
    file->threaded = kv_thread_start(&file->writer, write_to_disk, file);
    if (!file->threaded)
        write_to_disk(file);
}

save_outcome save_file_collect(save_file *file, bool wait, kvga_error *error)
{
    if (!file->bytes)
        return SAVE_IDLE;
    if (file->threaded && wait)
        pthread_join(file->writer, NULL);
    else if (file->threaded && pthread_tryjoin_np(file->writer, NULL) != 0)
        return SAVE_BUSY;
    free(file->bytes);
    file->bytes = NULL;
    if (!file->written && error)
        *error = file->failure;
    return file->written ? SAVE_WRITTEN : SAVE_FAILED;
}
