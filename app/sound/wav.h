/* The mixer's output as a WAV file, written as it comes. */
#pragma once

#include <limits.h>
#include <stdio.h>

#include "base/error.h"

typedef struct kv_wav {
    const char *path; /* Must outlive it. */
    FILE *file;
    char draft[PATH_MAX]; /* Where it is written until the end, if it replaces another. */
    uint32_t data_size;
    kvga_error failure; /* The first, if its code is set. Closing returns it. */
} kv_wav;

void kv_wav_open(kv_wav *wav, const char *path);

/* These accept a zeroed kv_wav. */
void kv_wav_write(kv_wav *wav, const int16_t *samples, size_t frames);
bool kv_wav_close(kv_wav *wav, kvga_error *error);
