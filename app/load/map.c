/* Maps from the file system, and where their warnings go. */
#include <kmsvga/asset.h>
#include <kmsvga/map.h>

#include <stdlib.h>

#include "app/report.h"
#include "os/file.h"
#include "runtime/tiled/map.h"

/* `user` points to the last file's bytes. */
static const void *read_file(void *user, const char *path, size_t *size, kvga_error *error)
{
    uint8_t **held = user;
    free(*held);
    *held = kv_file_read(path, KVGA_ASSET_MAX_FILE, size, error);
    return *held;
}

kvga_map *kvga_map_decode(const char *path, kvga_map_reader *read, void *user,
                          const kvga_map_desc *desc, kvga_error *error)
{
    kvga_map_desc resolved = desc ? *desc : (kvga_map_desc){ 0 };
    if (!resolved.logger.write)
        resolved.logger = kv_warning_logger;
    return kv_map_decode(path, read, user, &resolved, error);
}

kvga_map *kvga_map_load(const char *path, const kvga_map_desc *desc, kvga_error *error)
{
    uint8_t *held = NULL;
    kvga_map *map = kvga_map_decode(path, read_file, &held, desc, error);
    free(held);
    return map;
}
