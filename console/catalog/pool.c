#include "console/catalog/pool.h"

#include <stdalign.h>
#include <stdlib.h>

enum { BLOCK_SIZE = 1 << 16 };

typedef struct pool_block {
    struct pool_block *earlier;
    alignas(char *) char bytes[];
} pool_block;

static void *take(text_pool *pool, size_t size, size_t alignment)
{
    size_t start = (pool->used + alignment - 1) / alignment * alignment;
    if (!pool->block || start + size > BLOCK_SIZE) {
        pool_block *block = malloc(sizeof *block + (size > BLOCK_SIZE ? size : BLOCK_SIZE));
        pool->failed |= !block;
        if (!block)
            return NULL;
        block->earlier = pool->block;
        pool->block = block;
        start = 0;
    }
    pool->used = start + size;
    return pool->block->bytes + start;
}

const char *pool_bytes(text_pool *pool, kv_bytes text)
{
    char *copy = take(pool, text.size + 1, 1);
    if (!copy)
        return "";
    memcpy(copy, text.data, text.size);
    copy[text.size] = '\0';
    return copy;
}

char **pool_list(text_pool *pool, const char *const *words)
{
    size_t count = 0;
    while (words[count])
        count++;
    size_t size = (count + 1) * sizeof *words;
    void *copy = take(pool, size, alignof(char *));
    return copy ? memcpy(copy, words, size) : NULL;
}

void pool_finish(text_pool *pool)
{
    while (pool->block) {
        pool_block *earlier = pool->block->earlier;
        free(pool->block);
        pool->block = earlier;
    }
    *pool = (text_pool){ 0 };
}
