#include "app/load/unzstd.h"

#include <zstd.h>

#include "os/library.h"

#define SONAME "libzstd.so.1"
#define FUNCTIONS(X)                                                                               \
    X(ZSTD_, createDStream)                                                                        \
    X(ZSTD_, decompressStream)                                                                     \
    X(ZSTD_, freeDStream)                                                                          \
    X(ZSTD_, getErrorName)                                                                         \
    X(ZSTD_, isError)

static struct {
    FUNCTIONS(KV_LIBRARY_POINTER)
} zstd;
static kv_library library = { SONAME, FUNCTIONS(KV_LIBRARY_NAME), &zstd };
KV_LIBRARY_NOTE(SONAME);

static bool fail_damaged(kvga_error *error, const char *cause)
{
    return kv_fail(error, KVGA_ERROR_FORMAT, "the compressed data is damaged: %s", cause);
}

/* Several frames may follow one another, and a piece can span them. */
static bool unpack(ZSTD_DStream *stream, ZSTD_inBuffer in, kv_piece_taker *take, void *user,
                   kvga_error *error)
{
    uint8_t piece[KV_INFLATE_PIECE];
    ZSTD_outBuffer out = { piece, sizeof piece };
    for (bool ended = false; !ended;) {
        size_t wanted = zstd.decompressStream(stream, &out, &in);
        if (zstd.isError(wanted))
            return fail_damaged(error, zstd.getErrorName(wanted));
        ended = wanted == 0 && in.pos == in.size;
        if (ended || out.pos == out.size) {
            if (!take(user, (kv_bytes){ piece, out.pos }, error))
                return false;
            out.pos = 0;
        } else if (in.pos == in.size) {
            return fail_damaged(error, "it is truncated");
        }
    }
    return true;
}

bool kv_unzstd(kv_bytes packed, kv_piece_taker *take, void *user, kvga_error *error)
{
    if (!kv_library_load(&library, error))
        return false;
    ZSTD_DStream *stream = zstd.createDStream();
    if (!stream)
        return kv_fail_memory(error);
    bool ok = unpack(stream, (ZSTD_inBuffer){ packed.data, packed.size }, take, user, error);
    zstd.freeDStream(stream);
    return ok;
}
