#include <kmsvga/asset.h>

#include <stdlib.h>

#include "os/file.h"

kvga_asset *kvga_asset_load(const char *path, const kvga_asset_desc *desc, kvga_error *error)
{
    size_t size;
    uint8_t *data = kv_file_read(path, KVGA_ASSET_MAX_FILE, &size, error);
    if (!data)
        return NULL;
    kvga_asset *asset = kvga_asset_decode(data, size, desc, error);
    free(data);
    if (!asset)
        kv_error_prefix(error, "%s", path);
    return asset;
}
