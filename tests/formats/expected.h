/* The third-party samples, and what their expected.tsv says of each. */
#pragma once

#include "base/buffer.h"

typedef struct expectation {
    const char *path, *kind, *count, *width, *height, *index_hash, *rgb_hash, *decoder;
} expectation;

enum { MAX_EXPECTATIONS = 1024 };

/* For add_tests: fills `rows` with those of the wanted kinds, and returns how many. It skips the
 * suite if there are none. */
int read_expectations(expectation rows[MAX_EXPECTATIONS], bool (*is_wanted)(const char *kind));

/* Where a sample is. The result lasts until the next call. */
const char *sample_path(const char *name);

void add_rgb(kv_buffer *bytes, uint32_t color);

/* Asserts that the bytes have this SHA-256, unless it is "-", and frees them. */
void assert_hash(const expectation *row, const char *hash, kv_buffer bytes);
