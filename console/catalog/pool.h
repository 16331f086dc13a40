/* Many small strings that are freed together. It starts zeroed, and remembers running out of
 * memory, so that its user checks only once. */
#pragma once

#include "base/bytes.h"

typedef struct text_pool {
    struct pool_block *block;
    size_t used; /* Of the newest block. */
    bool failed;
} text_pool;

/* A copy, which is empty if there is no memory. */
const char *pool_bytes(text_pool *pool, kv_bytes text);

static inline const char *pool_text(text_pool *pool, const char *text)
{
    return pool_bytes(pool, kv_bytes_of(text));
}

/* A copy of a list that ends with NULL, but not of its words. NULL if there is no memory. */
char **pool_list(text_pool *pool, const char *const *words);

void pool_finish(text_pool *pool);
