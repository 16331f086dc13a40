/* Maps from the file system, the libraries that they may need, and where their warnings go. */
#include <kmsvga/asset.h>
#include <kmsvga/map.h>

#include <stdlib.h>

#include "app/load/jpeg.h"
#include "app/load/unzstd.h"
#include "app/report.h"
#include "os/file.h"
#include "runtime/formats/read/decoder.h"
#include "runtime/tiled/map.h"

/* `user` points to the last file's bytes. */
static const void *read_file(void *user, const char *path, size_t *size, kvga_error *error)
{
    uint8_t **held = user;
    free(*held);
    *held = kv_file_read(path, KVGA_ASSET_MAX_FILE, size, error);
    return *held;
}

static int plan_whole_picture(void *asset, int w, int h, kvga_error *error)
{
    return kv_asset_add_pictures(asset, 1, w, h, KV_TRUE_COLOR, error) ? 1 : 0;
}

static void keep_row(void *user, int y, const kvga_argb *row, int w)
{
    kvga_asset *asset = user;
    memcpy(asset->true_colors + (size_t)y * w, row, w * sizeof *row);
}

static bool read_jpeg(kvga_asset *asset, kv_bytes bytes, kvga_error *error)
{
    FILE *file = fmemopen((void *)bytes.data, bytes.size, "r");
    if (!file)
        return kv_fail_memory(error);
    kv_jpeg_taker taker = { asset, plan_whole_picture, .take_row = keep_row };
    bool ok = kv_jpeg_read(file, &taker, error);
    fclose(file);
    return ok;
}

kvga_map *kvga_map_decode(const char *path, kvga_map_reader *read, void *user,
                          const kvga_map_desc *desc, kvga_error *error)
{
    kvga_map_desc resolved = desc ? *desc : (kvga_map_desc){ 0 };
    if (!resolved.logger.write)
        resolved.logger = kv_warning_logger;
    static const kv_map_codecs codecs = { kv_unzstd, read_jpeg };
    return kv_map_decode(path, read, user, &resolved, &codecs, error);
}

kvga_map *kvga_map_load(const char *path, const kvga_map_desc *desc, kvga_error *error)
{
    uint8_t *held = NULL;
    kvga_map *map = kvga_map_decode(path, read_file, &held, desc, error);
    free(held);
    return map;
}
