/* Bytes or text being written. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

/* Grows as it is written, and remembers running out of memory, so that a writer checks only once.
 * It starts zeroed, and its owner frees `data`. Setting `size` to 0 empties it for reuse. */
typedef struct kv_buffer {
    uint8_t *data;
    size_t size, capacity;
    bool failed;
} kv_buffer;

/* Adds bytes for the caller to fill, and returns them; NULL if there is no memory. */
uint8_t *kv_buffer_extend(kv_buffer *buffer, size_t size);

void kv_buffer_add(kv_buffer *buffer, const void *data, size_t size);
void kv_buffer_add_zeros(kv_buffer *buffer, size_t size);
void kv_buffer_add_byte(kv_buffer *buffer, uint8_t value);
void kv_buffer_add_le16(kv_buffer *buffer, uint16_t value);
void kv_buffer_add_le32(kv_buffer *buffer, uint32_t value);
KV_PRINTF(2, 3) void kv_buffer_print(kv_buffer *buffer, const char *format, ...);

/* Whether everything was written. */
bool kv_buffer_check(const kv_buffer *buffer, kvga_error *error);

static inline kv_bytes kv_buffer_bytes(const kv_buffer *buffer)
{
    return buffer->size ? (kv_bytes){ buffer->data, buffer->size } : kv_bytes_of("");
}

/* What has been written, as a string. It lasts until the next change. */
static inline const char *kv_buffer_text(const kv_buffer *buffer)
{
    return (const char *)kv_buffer_bytes(buffer).data;
}
