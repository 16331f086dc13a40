#include "base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Writes "<formatted>" or "<formatted>: <tail>", cut to fit. */
KV_PRINTF(3, 0)
static void compose(kvga_error *error, const char *tail, const char *format, va_list arguments)
{
    char *message = error->message;
    vsnprintf(message, sizeof error->message, format, arguments);
    if (tail) {
        strncat(message, ": ", sizeof error->message - strlen(message) - 1);
        strncat(message, tail, sizeof error->message - strlen(message) - 1);
    }
}

static kvga_error_code code_of_errno(int number)
{
    switch (number) {
    case ENOMEM:
        return KVGA_ERROR_MEMORY;
    case ENOENT:
    case ENODEV:
    case ENXIO:
        return KVGA_ERROR_NOT_FOUND;
    case EACCES:
    case EPERM:
        return KVGA_ERROR_PERMISSION;
    case EBUSY:
        return KVGA_ERROR_BUSY;
    default:
        return KVGA_ERROR_IO;
    }
}

void kv_error_set(kvga_error *error, kvga_error_code code, const char *format, ...)
{
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    error->code = code;
    compose(error, NULL, format, arguments);
    va_end(arguments);
}

void kv_error_set_errno(kvga_error *error, const char *format, ...)
{
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    error->code = code_of_errno(errno);
    compose(error, strerror(errno), format, arguments);
    va_end(arguments);
}

void kv_error_prefix(kvga_error *error, const char *format, ...)
{
    if (!error)
        return;
    const kvga_error cause = *error;
    va_list arguments;
    va_start(arguments, format);
    compose(error, cause.message, format, arguments);
    va_end(arguments);
}

void *kv_allocate(size_t count, size_t size, kvga_error *error)
{
    void *memory = calloc(count ? count : 1, size ? size : 1);
    if (!memory)
        kv_error_set(error, KVGA_ERROR_MEMORY, "out of memory");
    return memory;
}

void *kv_allocate_aligned(size_t size, kvga_error *error)
{
    void *memory = aligned_alloc(KV_CACHE_LINE, (size / KV_CACHE_LINE + 1) * KV_CACHE_LINE);
    if (memory)
        return memset(memory, 0, size);
    kv_error_set(error, KVGA_ERROR_MEMORY, "out of memory");
    return NULL;
}

void kv_log(const kvga_logger *logger, kvga_log_level level, const char *format, ...)
{
    if (!logger || !logger->write)
        return;
    kvga_error line;
    va_list arguments;
    va_start(arguments, format);
    compose(&line, NULL, format, arguments);
    va_end(arguments);
    logger->write(logger->user, level, line.message);
}
