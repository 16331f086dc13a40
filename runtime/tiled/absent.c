/* Stands for the decoder in a build without the `tiled` feature. */
#include "base/error.h"
#include "runtime/tiled/map.h"

kvga_map *kv_map_decode(const char *path, kvga_map_reader *read, void *user,
                        const kvga_map_desc *desc, const kv_map_codecs *codecs, kvga_error *error)
{
    (void)read, (void)user, (void)desc, (void)codecs;
    kv_error_set(error, KVGA_ERROR_UNSUPPORTED,
                 "%s: this build reads no Tiled maps; build with -Dtiled=enabled", path);
    return NULL;
}
