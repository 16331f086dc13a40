#include "app/save/format.h"

#include <stdalign.h>
#include <stdlib.h>

#include "base/buffer.h"
#include "base/hash.h"

#define MAGIC "KVGASAVE"

enum { LAYOUT_VERSION = 1 };
enum { LAYOUT_AT = 8, VERSION_AT = 12, SIZE_AT = 16, DATA_AT = 20, SUM_SIZE = 8 };

_Static_assert(DATA_AT + SUM_SIZE == KV_SAVE_OVERHEAD, "the data lies between these two");

typedef struct loaded_save {
    kvga_save save;
    alignas(max_align_t) uint8_t data[];
} loaded_save;

uint8_t *kv_save_encode(const kvga_save *save, kvga_error *error)
{
    if (save->size > KVGA_SAVE_MAX_SIZE) {
        kv_error_set(error, KVGA_ERROR_LIMIT, "%zu bytes is more than a save's limit of %d",
                     save->size, KVGA_SAVE_MAX_SIZE);
        return NULL;
    }
    kv_buffer out = { 0 };
    kv_buffer_add(&out, MAGIC, strlen(MAGIC));
    kv_buffer_add_le32(&out, LAYOUT_VERSION);
    kv_buffer_add_le32(&out, save->version);
    kv_buffer_add_le32(&out, (uint32_t)save->size);
    kv_buffer_add(&out, save->data, save->size);
    uint64_t sum = kv_fnv1a(out.data, out.size);
    kv_buffer_add_le32(&out, (uint32_t)sum);
    kv_buffer_add_le32(&out, (uint32_t)(sum >> 32));
    if (kv_buffer_check(&out, error))
        return out.data;
    free(out.data);
    return NULL;
}

static bool check(const uint8_t *bytes, size_t size, kvga_error *error)
{
    if (size < KV_SAVE_OVERHEAD || memcmp(bytes, MAGIC, strlen(MAGIC)) != 0)
        return kv_fail(error, KVGA_ERROR_FORMAT, "not a save, or cut short");
    if (kv_le64(bytes + size - SUM_SIZE) != kv_fnv1a(bytes, size - SUM_SIZE))
        return kv_fail(error, KVGA_ERROR_FORMAT, "the checksum is wrong");
    if (kv_le32(bytes + LAYOUT_AT) != LAYOUT_VERSION)
        return kv_fail(error, KVGA_ERROR_UNSUPPORTED, "saved by a later kmsvga, in layout %u",
                       kv_le32(bytes + LAYOUT_AT));
    if (kv_le32(bytes + SIZE_AT) != size - KV_SAVE_OVERHEAD)
        return kv_fail(error, KVGA_ERROR_FORMAT, "the size is wrong");
    return true;
}

kvga_save *kv_save_decode(const uint8_t *bytes, size_t size, kvga_error *error)
{
    if (!check(bytes, size, error))
        return NULL;
    size -= KV_SAVE_OVERHEAD;
    loaded_save *loaded = kv_allocate(1, sizeof *loaded + size, error);
    if (!loaded)
        return NULL;
    memcpy(loaded->data, bytes + DATA_AT, size);
    loaded->save = (kvga_save){ kv_le32(bytes + VERSION_AT), loaded->data, size };
    return &loaded->save;
}

void kvga_save_destroy(kvga_save *save)
{
    free(save);
}
