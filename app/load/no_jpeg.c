/* In place of jpeg.c, in a build without libjpeg. */
#include "app/load/jpeg.h"

bool kv_jpeg_read(FILE *file, const kv_jpeg_taker *taker, kvga_error *error)
{
    (void)file, (void)taker;
    return kv_fail(error, KVGA_ERROR_UNSUPPORTED, "this build reads no JPEG pictures (-Djpeg)");
}
