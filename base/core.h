/* What all of our own code shares. Internal names start with kv_. */
#pragma once

#include <kmsvga/base.h>

#include <string.h>

#define KV_PRINTF(format_index, first_index)                                                       \
    __attribute__((format(printf, format_index, first_index)))
#define KV_COUNT(array) (sizeof(array) / sizeof((array)[0]))

static inline int kv_min(int a, int b)
{
    return a < b ? a : b;
}

static inline int kv_max(int a, int b)
{
    return a > b ? a : b;
}

static inline int64_t kv_min64(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t kv_max64(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static inline int kv_clamp(int64_t value, int low, int high)
{
    return value < low ? low : value > high ? high : (int)value;
}
