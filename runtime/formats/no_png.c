/* In place of the PNG reader and writer, in a build without libpng. */
#include "runtime/formats/read/decoder.h"
#include "runtime/formats/write/still.h"

static bool fail(kvga_error *error)
{
    return kv_fail(error, KVGA_ERROR_UNSUPPORTED, "this build has no PNG support (-Dpng)");
}

bool kv_png_decode(kvga_asset *asset, kv_bytes file, kvga_error *error)
{
    (void)asset;
    (void)file;
    return fail(error);
}

bool kv_png_encode_still(kv_buffer *out, const kv_still *still, kvga_error *error)
{
    (void)out;
    (void)still;
    return fail(error);
}
