/* Memory for rows that kernels work on. */
#pragma once

#include <string.h>

#include "base/error.h"
#include "runtime/dsp/color.h"

/* The bytes for a row of `w` colours and its slack, in whole cache lines. */
static inline size_t kv_row_bytes(int w)
{
    return kv_whole_blocks(w) * sizeof(uint32_t) + KV_ROW_SLACK;
}
