/* Memory for rows that kernels work on. */
#pragma once

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "runtime/dsp/color.h"

/* The bytes for a row of `w` colours and its slack, in whole cache lines. */
static inline size_t kv_row_bytes(int w)
{
    return kv_whole_blocks(w) * sizeof(uint32_t) + KV_ROW_SLACK;
}

/* As kv_allocate, but aligned, so that no vector straddles two cache lines. */
static inline void *kv_allocate_aligned(size_t size, kvga_error *error)
{
    const size_t cache_line = 64;
    void *memory = aligned_alloc(cache_line, (size + cache_line - 1) / cache_line * cache_line);
    if (memory)
        return memset(memory, 0, size);
    kv_error_set(error, KVGA_ERROR_MEMORY, "out of memory for %zu bytes of scan-out rows", size);
    return NULL;
}
