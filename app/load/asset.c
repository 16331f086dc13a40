#include <kmsvga/asset.h>

#include <stdlib.h>

#include "app/report.h"
#include "os/file.h"

kvga_asset *kvga_asset_load(const char *path, const kvga_asset_desc *desc, kvga_error *error)
{
    size_t size;
    uint8_t *data = kv_file_read(path, KVGA_ASSET_MAX_FILE, &size, error);
    if (!data)
        return NULL;
    /* The warning is logged here, where it can name the file. */
    kvga_asset_desc quiet = desc ? *desc : (kvga_asset_desc){ 0 };
    kvga_logger logger = quiet.logger.write ? quiet.logger : kv_warning_logger;
    quiet.logger = (kvga_logger){ 0 };
    kvga_asset *asset = kvga_asset_decode(data, size, &quiet, error);
    free(data);
    if (!asset)
        kv_error_prefix(error, "%s", path);
    else if (asset->warning)
        kv_log(&logger, KVGA_LOG_WARNING, "%s: %s", path, asset->warning);
    return asset;
}
