/* Rows of one size from a stream that may be run-length coded. */
#pragma once

#include "base/buffer.h"

typedef enum kv_row_coding { KV_ROWS_PLAIN, KV_ROWS_PCX, KV_ROWS_BYTE_RUN } kv_row_coding;

/* Set the first three fields and zero the rest. Its owner frees `buffer`. */
typedef struct kv_rows {
    kv_bytes rest;
    kv_row_coding coding;
    size_t row_size;
    uint8_t *buffer;
    size_t filled; /* Past row_size if a run went on into the next row, as some writers let them. */
} kv_rows;

/* The next row, which lasts until the next call; NULL if the stream ends in it. */
const uint8_t *kv_rows_next(kv_rows *rows, kvga_error *error);
