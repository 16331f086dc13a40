/* The names that would have been right, for a message about one that is not. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

/* "a, b, c", which ends in "..." if there is no room for all. It starts zeroed. */
typedef struct kv_names {
    char text[768];
    size_t length;
} kv_names;

void kv_names_add(kv_names *names, const char *name);

/* The name that is fewest slips of the finger from `typed`. It starts zeroed but for that. */
typedef struct kv_nearest {
    const char *typed;
    const char *name; /* NULL until one has been offered. It is not copied. */
    size_t slips;
} kv_nearest;

void kv_nearest_offer(kv_nearest *nearest, const char *name);

/* Finds a word of any letter case in a list that ends with NULL. The error gives the list. */
bool kv_name_parse(const char *const *names, kv_bytes word, int *index, kvga_error *error);
