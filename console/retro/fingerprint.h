/* Telling games apart by their content, whatever they are called and wherever they are. */
#pragma once

#include "base/core.h"

typedef struct fingerprint {
    uint64_t whole;
    /* Of the named file's size and first megabyte alone, by which kmsvga 0.1 marked its folders.
     * For a plain file no longer than that, the two are equal. */
    uint64_t brief;
} fingerprint;

/* `content` is a file, a disc's sheet, a playlist or a folder. `given` is the same, or the
 * archive that it came out of. False if it cannot be read. */
bool fingerprint_take(fingerprint *print, const char *content, const char *given);
