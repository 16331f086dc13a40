/* A span of bytes that someone else owns. */
#pragma once

#include "base/core.h"

typedef struct kv_bytes {
    const uint8_t *data;
    size_t size;
} kv_bytes;

/* A string's, without its NUL. */
static inline kv_bytes kv_bytes_of(const char *string)
{
    return (kv_bytes){ (const uint8_t *)string, strlen(string) };
}

/* What follows the first `count` bytes; nothing if there are not so many. */
static inline kv_bytes kv_bytes_after(kv_bytes bytes, size_t count)
{
    count = count < bytes.size ? count : bytes.size;
    return (kv_bytes){ bytes.data + count, bytes.size - count };
}

/* At most the first `count` bytes. */
static inline kv_bytes kv_bytes_first(kv_bytes bytes, size_t count)
{
    return (kv_bytes){ bytes.data, count < bytes.size ? count : bytes.size };
}

static inline bool kv_bytes_start_with(kv_bytes bytes, const char *text)
{
    return bytes.size >= strlen(text) && memcmp(bytes.data, text, strlen(text)) == 0;
}

static inline uint16_t kv_le16(const uint8_t *bytes)
{
    return (uint16_t)(bytes[1] << 8 | bytes[0]);
}

static inline uint32_t kv_le32(const uint8_t *bytes)
{
    return (uint32_t)kv_le16(bytes + 2) << 16 | kv_le16(bytes);
}

static inline uint64_t kv_le64(const uint8_t *bytes)
{
    return (uint64_t)kv_le32(bytes + 4) << 32 | kv_le32(bytes);
}

static inline uint16_t kv_be16(const uint8_t *bytes)
{
    return (uint16_t)(bytes[0] << 8 | bytes[1]);
}

static inline uint32_t kv_be32(const uint8_t *bytes)
{
    return (uint32_t)kv_be16(bytes) << 16 | kv_be16(bytes + 2);
}
