#include <kmsvga/asset.h>

#include <stdlib.h>

#include "os/file.h"

bool kvga_asset_save(const kvga_asset *asset, const char *path, kvga_file_format format,
                     kvga_error *error)
{
    size_t size;
    void *data = kvga_asset_encode(asset, path, format, &size, error);
    if (!data)
        return kv_fail_in(error, "cannot write %s", path);
    bool ok = kv_file_write(path, data, size, error);
    free(data);
    return ok;
}
