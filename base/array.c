#include "base/array.h"

#include <stdlib.h>

/* Small arrays would otherwise move at nearly every addition. */
enum { SPARE_BYTES = 256 };

bool kv_array_grow(void *items, size_t *capacity, size_t total, size_t item_size)
{
    if (total > SIZE_MAX / 2 / item_size)
        return false;
    size_t larger_capacity = total + total / 2 + SPARE_BYTES / item_size;
    void *old;
    memcpy(&old, items, sizeof old);
    void *larger = realloc(old, larger_capacity * item_size);
    if (!larger)
        return false;
    memcpy(items, &larger, sizeof larger);
    *capacity = larger_capacity;
    return true;
}
