#include "base/buffer.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/array.h"

/* A NUL always follows the content, so that text is a string. */
uint8_t *kv_buffer_extend(kv_buffer *buffer, size_t size)
{
    size_t total = buffer->size + size;
    if (total < size || total == SIZE_MAX)
        buffer->failed = true;
    if (!buffer->failed && total >= buffer->capacity)
        buffer->failed = !kv_array_grow(&buffer->data, &buffer->capacity, total + 1, 1);
    if (buffer->failed)
        return NULL;
    buffer->size = total;
    buffer->data[total] = '\0';
    return buffer->data + total - size;
}

void kv_buffer_add(kv_buffer *buffer, const void *data, size_t size)
{
    uint8_t *room = kv_buffer_extend(buffer, size);
    if (room && size)
        memcpy(room, data, size);
}

void kv_buffer_add_zeros(kv_buffer *buffer, size_t size)
{
    uint8_t *room = kv_buffer_extend(buffer, size);
    if (room)
        memset(room, 0, size);
}

void kv_buffer_add_byte(kv_buffer *buffer, uint8_t value)
{
    kv_buffer_add(buffer, &value, 1);
}

void kv_buffer_add_le16(kv_buffer *buffer, uint16_t value)
{
    kv_buffer_add_byte(buffer, (uint8_t)value);
    kv_buffer_add_byte(buffer, (uint8_t)(value >> 8));
}

void kv_buffer_add_le32(kv_buffer *buffer, uint32_t value)
{
    kv_buffer_add_le16(buffer, (uint16_t)value);
    kv_buffer_add_le16(buffer, (uint16_t)(value >> 16));
}

void kv_buffer_print(kv_buffer *buffer, const char *format, ...)
{
    char brief[256];
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(brief, sizeof brief, format, arguments);
    va_end(arguments);
    if (size < sizeof brief) {
        kv_buffer_add(buffer, brief, size);
        return;
    }
    char *room = (char *)kv_buffer_extend(buffer, size);
    if (!room)
        return;
    va_start(arguments, format);
    vsnprintf(room, size + 1, format, arguments);
    va_end(arguments);
}

bool kv_buffer_check(const kv_buffer *buffer, kvga_error *error)
{
    return !buffer->failed || kv_fail_memory(error);
}
