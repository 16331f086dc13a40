/* Little-endian fields, read in turn. Past the end each is 0, so a reader checks only once. */
#pragma once

#include "base/bytes.h"

typedef struct kv_fields {
    kv_bytes rest;
    bool ran_out;
} kv_fields;

/* Fewer if there are not so many. */
static inline kv_bytes kv_take_bytes(kv_fields *fields, size_t count)
{
    kv_bytes taken = kv_bytes_first(fields->rest, count);
    fields->rest = kv_bytes_after(fields->rest, count);
    fields->ran_out |= taken.size < count;
    return taken;
}

static inline uint8_t kv_take_u8(kv_fields *fields)
{
    kv_bytes field = kv_take_bytes(fields, 1);
    return field.size == 1 ? field.data[0] : 0;
}

static inline uint16_t kv_take_u16(kv_fields *fields)
{
    kv_bytes field = kv_take_bytes(fields, 2);
    return field.size == 2 ? kv_le16(field.data) : 0;
}

static inline uint32_t kv_take_u32(kv_fields *fields)
{
    kv_bytes field = kv_take_bytes(fields, 4);
    return field.size == 4 ? kv_le32(field.data) : 0;
}

static inline int kv_take_s8(kv_fields *fields)
{
    int value = kv_take_u8(fields);
    return value > INT8_MAX ? value - (UINT8_MAX + 1) : value;
}

static inline int kv_take_s16(kv_fields *fields)
{
    return (int16_t)kv_take_u16(fields);
}

static inline int kv_take_s32(kv_fields *fields)
{
    return (int32_t)kv_take_u32(fields);
}
