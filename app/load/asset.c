#include "app/load/asset.h"

#include <libgen.h>
#include <stdlib.h>

#include "app/report.h"
#include "base/path.h"
#include "base/text.h"
#include "os/file.h"
#include "runtime/formats/read/decoder.h"

static kvga_asset *open_picture(const kv_neighbors *neighbors, kv_bytes name, kvga_error *error)
{
    char folder[PATH_MAX], relative[PATH_MAX], path[PATH_MAX];
    kv_text_copy(relative, sizeof relative, name);
    for (char *windows = relative; (windows = strchr(windows, '\\'));)
        *windows = '/';
    kv_buffer file;
    if (!kv_path_format(folder, error, "%s", neighbors->path) ||
        !kv_path_from(path, dirname(folder), relative, error) ||
        !kv_file_load(path, KVGA_ASSET_MAX_FILE, &file, error))
        return NULL;
    const kvga_asset_desc desc = { .as_stored = true };
    kvga_asset *picture = kv_asset_decode(kv_buffer_bytes(&file), &desc, NULL, error);
    free(file.data);
    if (picture && picture->kind == KVGA_ASSET_PICTURES)
        return picture;
    if (picture)
        kv_error_set(error, KVGA_ERROR_FORMAT, "it is not a picture");
    kv_error_prefix(error, "%s", path);
    kvga_asset_destroy(picture);
    return NULL;
}

kvga_asset *kv_asset_of_file(const char *path, kv_bytes file, const kvga_asset_desc *desc,
                             kvga_error *error)
{
    kvga_asset *asset = kv_asset_decode(file, desc, &(kv_neighbors){ open_picture, path }, error);
    const kvga_logger *logger = desc && desc->logger.write ? &desc->logger : &kv_warning_logger;
    if (!asset)
        kv_error_prefix(error, "%s", path);
    else if (asset->warning)
        kv_log(logger, KVGA_LOG_WARNING, "%s: %s", path, asset->warning);
    return asset;
}

kvga_asset *kvga_asset_load(const char *path, const kvga_asset_desc *desc, kvga_error *error)
{
    kv_buffer file;
    if (!kv_file_load(path, KVGA_ASSET_MAX_FILE, &file, error))
        return NULL;
    kvga_asset *asset = kv_asset_of_file(path, kv_buffer_bytes(&file), desc, error);
    free(file.data);
    return asset;
}
