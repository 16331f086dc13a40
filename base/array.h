/* Arrays that grow. One starts zeroed, and its owner frees `items`. The macros may evaluate their
 * arguments twice, and are false, with nothing changed, when there is no memory. */
#pragma once

#include "base/core.h"

#define KV_ARRAY(type)                                                                             \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* Makes room for `total` items, which may move those that are there. */
#define kv_array_reserve(array, total)                                                             \
    ((total) <= (array)->capacity || kv_array_grow(&(array)->items, &(array)->capacity, total,     \
                                                   sizeof(__typeof__(*(array)->items))))

/* The item is worked out before `count` changes. */
#define kv_array_add(array, ...)                                                                   \
    (kv_array_reserve(array, (array)->count + 1)                                                   \
         ? ((array)->items[(array)->count] = (__VA_ARGS__), ++(array)->count > 0)                  \
         : false)

/* `items` is the address of a pointer of any type. */
bool kv_array_grow(void *items, size_t *capacity, size_t total, size_t item_size);
