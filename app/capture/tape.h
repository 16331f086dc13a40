/* A run's replay and its recording, either or both of which may be absent. */
#pragma once

#include "input/names.h"

typedef struct kv_tape kv_tape;

/* An empty path means no such file. A replay's own seed overrides `seed`. */
kv_tape *kv_tape_open(const char *replay, const char *record, uint32_t seed,
                      const kvga_logger *logger, kvga_error *error);
bool kv_tape_finish(kv_tape *tape, kvga_error *error);

/* Accepts NULL. */
void kv_tape_destroy(kv_tape *tape);

uint32_t kv_tape_seed(const kv_tape *tape);
bool kv_tape_is_replay(const kv_tape *tape);
bool kv_tape_is_recording(const kv_tape *tape);

/* In a replay, replaces the input with the next tick's. Past its end nothing is pressed, and the
 * result is false. */
bool kv_tape_play(kv_tape *tape, kvga_input *input, kv_pad_names *names);

bool kv_tape_record(kv_tape *tape, const kvga_input *input, const kv_pad_names *names,
                    kvga_error *error);

/* Saves, as the bytes of their files. With neither a replay nor a recording, the tape holds none.
 */

/* A copy, for the caller to free, of what the game last saved or loaded under this name, or else of
 * what the replay stores. If there is neither, the error is KVGA_ERROR_NOT_FOUND. */
uint8_t *kv_tape_load(kv_tape *tape, const char *name, size_t *size, kvga_error *error);

/* Notes what the game saved. */
bool kv_tape_saved(kv_tape *tape, const char *name, const uint8_t *bytes, size_t size,
                   kvga_error *error);

/* Notes what the game loaded. If it is from before this run, it goes into the recording. */
bool kv_tape_loaded(kv_tape *tape, const char *name, const uint8_t *bytes, size_t size,
                    kvga_error *error);
