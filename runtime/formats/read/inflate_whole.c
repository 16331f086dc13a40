#include "base/error.h"
#include "runtime/formats/read/inflate.h"

typedef struct bounded_buffer {
    kv_buffer *bytes;
    size_t limit;
} bounded_buffer;

static bool collect(void *user, kv_bytes piece, kvga_error *error)
{
    const bounded_buffer *out = user;
    if (out->bytes->size + piece.size > out->limit)
        return kv_fail(error, KVGA_ERROR_LIMIT, "it unpacks to more than the limit of %zu bytes",
                       out->limit);
    kv_buffer_add(out->bytes, piece.data, piece.size);
    return kv_buffer_check(out->bytes, error);
}

bool kv_inflate_whole(kv_bytes packed, size_t limit, kv_buffer *out, kvga_error *error)
{
    return kv_inflate(packed, collect, &(bounded_buffer){ out, limit }, error);
}
