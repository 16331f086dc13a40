#include "app/capture/tape.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "input/replay/replay.h"
#include "os/file.h"
#include "os/output.h"

typedef struct held_save {
    struct held_save *next;
    char name[NAME_MAX + 1];
    bool to_record;
    size_t size;
    uint8_t bytes[];
} held_save;

struct kv_tape {
    kv_replay *replay;
    kv_recorder *recorder;
    bool recorded; /* At least one tick. */
    uint32_t seed;
    held_save *saves;
};

/* A crash or a full disk may have cut the last line short, and the rest is still worth playing. */
static kv_replay *parse_replay(kv_bytes text, const char *path, const kvga_logger *logger,
                               kvga_error *error)
{
    kvga_error cause;
    kv_replay *replay = kv_replay_parse(text.data, text.size, &cause);
    if (replay)
        return replay;
    const uint8_t *last_ending = memrchr(text.data, '\n', text.size);
    if (last_ending)
        replay = kv_replay_parse(text.data, (size_t)(last_ending - text.data), NULL);
    if (replay)
        kv_log(logger, KVGA_LOG_WARNING, "%s: its last line is unfinished, and is left out (%s)",
               path, cause.message);
    else
        kv_error_set(error, cause.code, "%s: %s", path, cause.message);
    return replay;
}

static bool open_replay(kv_tape *tape, const char *path, const kvga_logger *logger,
                        kvga_error *error)
{
    kv_buffer text;
    if (!kv_file_load(path, KV_REPLAY_SIZE_LIMIT, &text, error))
        return false;
    tape->replay = parse_replay(kv_buffer_bytes(&text), path, logger, error);
    free(text.data);
    if (tape->replay)
        tape->seed = kv_replay_seed(tape->replay);
    return tape->replay;
}

/* A recording starts before the game has read all of its files, and this may be one of them. */
static bool holds_other_data(const char *path)
{
    struct stat status;
    if (stat(path, &status) < 0 || !S_ISREG(status.st_mode) || status.st_size == 0)
        return false;
    FILE *file = fopen(path, "re");
    if (!file)
        return false;
    char head[BUFSIZ];
    head[fread(head, 1, sizeof head - 1, file)] = '\0';
    fclose(file);
    return !strcasestr(head, "kmsvga replay");
}

static bool open_recorder(kv_tape *tape, const char *path, kvga_error *error)
{
    if (!kv_output_check(path, error))
        return false;
    if (holds_other_data(path))
        return kv_fail(error, KVGA_ERROR_ARGUMENT,
                       "will not record over %s, which is not a replay: give another name", path);
    tape->recorder = kv_recorder_create(path, tape->seed, error);
    return tape->recorder;
}

kv_tape *kv_tape_open(const char *replay, const char *record, uint32_t seed,
                      const kvga_logger *logger, kvga_error *error)
{
    kv_tape *tape = kv_allocate(1, sizeof *tape, error);
    if (!tape)
        return NULL;
    tape->seed = seed;
    if ((replay[0] && !open_replay(tape, replay, logger, error)) ||
        (record[0] && !open_recorder(tape, record, error))) {
        kv_tape_destroy(tape);
        return NULL;
    }
    return tape;
}

bool kv_tape_finish(kv_tape *tape, kvga_error *error)
{
    kv_recorder *recorder = tape->recorder;
    tape->recorder = NULL;
    return kv_recorder_close(recorder, error);
}

void kv_tape_destroy(kv_tape *tape)
{
    if (!tape)
        return;
    kv_tape_finish(tape, NULL);
    kv_replay_close(tape->replay);
    for (held_save *save = tape->saves, *next; save; save = next) {
        next = save->next;
        free(save);
    }
    free(tape);
}

uint32_t kv_tape_seed(const kv_tape *tape)
{
    return tape->seed;
}

bool kv_tape_is_replay(const kv_tape *tape)
{
    return tape->replay;
}

bool kv_tape_is_recording(const kv_tape *tape)
{
    return tape->recorder;
}

bool kv_tape_play(kv_tape *tape, kvga_input *input, kv_pad_names *names)
{
    if (!tape->replay)
        return true;
    bool more = kv_replay_next(tape->replay, input);
    if (!more)
        *input = (kvga_input){ 0 };
    *names = more ? *kv_replay_pad_names(tape->replay) : (kv_pad_names){ 0 };
    return more;
}

/* The recording's file is not touched before the first tick, so early loads wait for that. */
static bool record_saves(kv_tape *tape, kvga_error *error)
{
    for (held_save *save = tape->saves; save && tape->recorded; save = save->next) {
        if (save->to_record &&
            !kv_recorder_add_save(tape->recorder, save->name, save->bytes, save->size, error))
            return false;
        save->to_record = false;
    }
    return true;
}

bool kv_tape_record(kv_tape *tape, const kvga_input *input, const kv_pad_names *names,
                    kvga_error *error)
{
    if (!tape->recorder)
        return true;
    tape->recorded = true;
    return kv_recorder_name_pads(tape->recorder, names, error) &&
           kv_recorder_add(tape->recorder, input, error) && record_saves(tape, error);
}

static held_save *find(const kv_tape *tape, const char *name)
{
    held_save *save = tape->saves;
    while (save && strcmp(save->name, name) != 0)
        save = save->next;
    return save;
}

uint8_t *kv_tape_load(kv_tape *tape, const char *name, size_t *size, kvga_error *error)
{
    const held_save *held = find(tape, name);
    *size = held ? held->size : tape->replay ? kv_replay_read_save(tape->replay, name, NULL) : 0;
    if (*size == 0) {
        kv_error_set(error, KVGA_ERROR_NOT_FOUND, "the replay has no save named %s", name);
        return NULL;
    }
    uint8_t *bytes = kv_allocate(*size, 1, error);
    if (bytes && held)
        memcpy(bytes, held->bytes, *size);
    else if (bytes)
        kv_replay_read_save(tape->replay, name, bytes);
    return bytes;
}

/* It goes before any older one of its name, which stays only if it has yet to be recorded. */
static bool hold(kv_tape *tape, const char *name, const uint8_t *bytes, size_t size, bool to_record,
                 kvga_error *error)
{
    if (!tape->replay && !tape->recorder)
        return true;
    held_save *save = kv_allocate(1, sizeof *save + size, error);
    if (!save)
        return false;
    *save = (held_save){ tape->saves, .to_record = to_record && tape->recorder, .size = size };
    snprintf(save->name, sizeof save->name, "%s", name);
    memcpy(save->bytes, bytes, size);
    tape->saves = save;

    for (held_save *before = save, *old; (old = before->next); before = old) {
        if (!old->to_record && strcmp(old->name, name) == 0) {
            before->next = old->next;
            free(old);
            break;
        }
    }
    return true;
}

bool kv_tape_saved(kv_tape *tape, const char *name, const uint8_t *bytes, size_t size,
                   kvga_error *error)
{
    return hold(tape, name, bytes, size, false, error);
}

bool kv_tape_loaded(kv_tape *tape, const char *name, const uint8_t *bytes, size_t size,
                    kvga_error *error)
{
    return size == 0 || find(tape, name) ||
           (hold(tape, name, bytes, size, true, error) && record_saves(tape, error));
}
