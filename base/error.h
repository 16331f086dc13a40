/* Failing with a message, and logging. */
#pragma once

#include <kmsvga/error.h>

#include "base/core.h"

/* The code for the name of a setting or a section that is not known here. It may be a later
 * release's, so readers warn of it and go on. */
#define KV_ERROR_UNKNOWN_NAME KVGA_ERROR_UNSUPPORTED

/* These fill `error` unless it is NULL. Use them through the macros below. */
KV_PRINTF(3, 4) void kv_error_set(kvga_error *error, kvga_error_code code, const char *format, ...);
KV_PRINTF(2, 3) void kv_error_set_errno(kvga_error *error, const char *format, ...);
KV_PRINTF(2, 3) void kv_error_prefix(kvga_error *error, const char *format, ...);

static inline bool kv_false(void)
{
    return false;
}

/* Each is false, for `return kv_fail(...)`. They are macros so that static analysis sees that. */
#define kv_fail(...) (kv_error_set(__VA_ARGS__), kv_false())
/* The code comes from errno, and the message ends in ": " and errno's text. */
#define kv_fail_errno(...) (kv_error_set_errno(__VA_ARGS__), kv_false())
/* Puts a place, such as a file's name, and ": " before the message that is already there. */
#define kv_fail_in(...) (kv_error_prefix(__VA_ARGS__), kv_false())
#define kv_fail_memory(error) kv_fail(error, KVGA_ERROR_MEMORY, "out of memory")

/* Zeroed memory for `count` items, to be freed with free(); NULL and an error if there is none. */
void *kv_allocate(size_t count, size_t size, kvga_error *error);

enum { KV_CACHE_LINE = 64 };

/* The same, but starting on a cache line, so that no vector straddles two. */
void *kv_allocate_aligned(size_t size, kvga_error *error);

/* Starts the warning that a program goes on without a setting. The launcher shows those on screen.
 */
#define KV_MISTAKE_PREFIX "ignoring a setting: "

/* A logger with no callback, or none at all, drops the message. */
KV_PRINTF(3, 4)
void kv_log(const kvga_logger *logger, kvga_log_level level, const char *format, ...);

static inline void kv_log_mistake(const kvga_logger *logger, const char *message)
{
    kv_log(logger, KVGA_LOG_WARNING, KV_MISTAKE_PREFIX "%s", message);
}
