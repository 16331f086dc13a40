/* The input of every tick, as text that a person can read and write. docs/input.md has the format:
 *
 *     kmsvga replay 2
 *     seed 7
 *     60
 *     30 p1=right+b1
 *
 * Edges are not stored: here, as in the hub, they follow from what is held from tick to tick. */
#pragma once

#include "input/names.h"

enum {
    KV_REPLAY_VERSION = 2,            /* Version 1 is the same with fewer fields. */
    KV_REPLAY_SIZE_LIMIT = 256 << 20, /* A day of unbroken mouse movement. */
};

typedef struct kv_recorder kv_recorder;

/* Checks that the file can be written, and leaves it as it is until the first tick is added. */
kv_recorder *kv_recorder_create(const char *path, uint32_t seed, kvga_error *error);

/* Which pads are connected from the next tick that is added, and what they are called. */
bool kv_recorder_name_pads(kv_recorder *recorder, const kv_pad_names *names, kvga_error *error);

/* The file is complete after each tick, so a crash loses nothing. */
bool kv_recorder_add(kv_recorder *recorder, const kvga_input *input, kvga_error *error);

/* Stores the bytes of a save that the game loaded, once for each name, after the first tick. The
 * name has no blanks and no '#'. */
bool kv_recorder_add_save(kv_recorder *recorder, const char *name, const uint8_t *bytes,
                          size_t size, kvga_error *error);

/* Frees the recorder even if it fails. Accepts NULL. */
bool kv_recorder_close(kv_recorder *recorder, kvga_error *error);

typedef struct kv_replay kv_replay;

/* Checks the whole text and keeps a copy. The caller reads the file (kv_file_read, with the limit
 * above) and puts its name before the error, which starts with the line's number. */
kv_replay *kv_replay_parse(const void *bytes, size_t size, kvga_error *error);

/* For the game's random numbers. */
uint32_t kv_replay_seed(const kv_replay *replay);

/* Returns the size of a stored save, or 0, and unless `bytes` is NULL copies it there. */
size_t kv_replay_read_save(const kv_replay *replay, const char *name, uint8_t *bytes);

/* False at the end. */
bool kv_replay_next(kv_replay *replay, kvga_input *input);

/* As of the last tick. */
const kv_pad_names *kv_replay_pad_names(const kv_replay *replay);

/* Accepts NULL. */
void kv_replay_close(kv_replay *replay);
