#include "runtime/formats/read/inflate.h"

#define ZLIB_CONST
#include <zlib.h>

#include "runtime/formats/read/decoder.h"

enum { ZLIB_OR_GZIP = MAX_WBITS + 32 };

static bool inflate_stream(z_stream *stream, kv_piece_taker *take, void *user, kvga_error *error)
{
    for (int status = Z_OK; status != Z_STREAM_END;) {
        uint8_t piece[KV_INFLATE_PIECE];
        stream->next_out = piece;
        stream->avail_out = sizeof piece;
        status = inflate(stream, Z_NO_FLUSH);
        if (status == Z_MEM_ERROR)
            return kv_fail(error, KVGA_ERROR_MEMORY, "out of memory");
        if (status != Z_STREAM_END && (status != Z_OK || stream->avail_out > 0))
            return kv_fail_format(error, "the compressed data is damaged: %s",
                                  stream->msg ? stream->msg : "it is truncated");
        if (!take(user, (kv_bytes){ piece, sizeof piece - stream->avail_out }, error))
            return false;
    }
    return true;
}

bool kv_inflate(kv_bytes packed, kv_piece_taker *take, void *user, kvga_error *error)
{
    z_stream stream = { .next_in = packed.data, .avail_in = (uInt)packed.size };
    if (inflateInit2(&stream, ZLIB_OR_GZIP) != Z_OK)
        return kv_fail(error, KVGA_ERROR_MEMORY, "out of memory");

    /* Several gzip streams may follow one another, and are then one file. */
    bool ok;
    do {
        inflateReset(&stream);
        ok = inflate_stream(&stream, take, user, error);
    } while (ok &&
             kv_bytes_start_with((kv_bytes){ stream.next_in, stream.avail_in }, KV_GZIP_SIGNATURE));
    inflateEnd(&stream);
    return ok;
}
