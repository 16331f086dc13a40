/* In place of unzstd.c, in a build without libzstd. */
#include "app/load/unzstd.h"

bool kv_unzstd(kv_bytes packed, kv_piece_taker *take, void *user, kvga_error *error)
{
    (void)packed, (void)take, (void)user;
    return kv_fail(error, KVGA_ERROR_UNSUPPORTED,
                   "this build reads no Zstandard data (-Dzstd); save the map with zlib");
}
