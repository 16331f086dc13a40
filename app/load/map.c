/* Maps from the file system. */
#include <kmsvga/asset.h>
#include <kmsvga/map.h>

#include <stdlib.h>

#include "os/file.h"

/* `user` points to the last file's bytes. */
static const void *read_file(void *user, const char *path, size_t *size, kvga_error *error)
{
    uint8_t **held = user;
    free(*held);
    *held = kv_file_read(path, KVGA_ASSET_MAX_FILE, size, error);
    return *held;
}

kvga_map *kvga_map_load(const char *path, const kvga_map_desc *desc, kvga_error *error)
{
    uint8_t *held = NULL;
    kvga_map *map = kvga_map_decode(path, read_file, &held, desc, error);
    free(held);
    return map;
}
