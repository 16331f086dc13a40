/* In place of the gzip reader, in a build without zlib. */
#include "runtime/formats/read/inflate.h"

bool kv_inflate(kv_bytes packed, kv_piece_taker *take, void *user, kvga_error *error)
{
    (void)packed;
    (void)take;
    (void)user;
    return kv_fail(error, KVGA_ERROR_UNSUPPORTED,
                   "it is compressed, and this build has no gzip support (-Dgzip)");
}
