#include "console/launcher/picture/picture.h"

#include <sys/stat.h>

#include "base/bytes.h"
#include "build_config.h"
#include "console/launcher/picture/shrinker.h"
#include "runtime/formats/stranger.h"

/* The formats of old, which are small. */
static bool shrink_asset(picture_shrinker *shrinker, const kvga_asset *asset, kvga_error *error)
{
    if (asset->kind != KVGA_ASSET_PICTURES || asset->count < 1)
        return kv_fail(error, KVGA_ERROR_FORMAT, "not a picture");
    int w = asset->pictures[0].w, h = asset->pictures[0].h;
    if (!shrinker_plan(shrinker, w, h, error) || !shrinker_start(shrinker, w, h, error))
        return false;
    for (int y = 0; y < h; y++) {
        for (int x = 0; x < w; x++)
            shrinker->row[x] = kvga_asset_color(asset, (size_t)y * w + x);
        shrinker_add_row(shrinker, y, 0, 1);
    }
    return true;
}

static bool shrink_other(picture_shrinker *shrinker, const char *path, kvga_error *error)
{
    kvga_asset *asset = kvga_asset_load(path, &(kvga_asset_desc){ .as_stored = true }, error);
    bool ok = asset && (shrink_asset(shrinker, asset, error) || kv_fail_in(error, "%s", path));
    kvga_asset_destroy(asset);
    return ok;
}

/* Scrapers often give a picture the wrong ending, so its content decides. */
static bool shrink_file(picture_shrinker *shrinker, FILE *file, const char *path, kvga_error *error)
{
    uint8_t first[4];
    kv_bytes start = { first, fread(first, 1, sizeof first, file) };
    rewind(file);
#if KV_HAVE_PNG
    if (kv_bytes_start_with(start, "\x89PNG"))
        return shrink_png(shrinker, file, error) || kv_fail_in(error, "%s", path);
#endif
    if (!kv_bytes_start_with(start, KV_JPEG_SIGNATURE))
        return shrink_other(shrinker, path, error);
    return shrink_jpeg(shrinker, file, error) || kv_fail_in(error, "%s", path);
}

bool picture_load(rgb_canvas *picture, const char *path, int w, int h, kvga_error *error)
{
    *picture = (rgb_canvas){ 0 };
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return kv_fail(error, KVGA_ERROR_FORMAT, "%s is not a file", path);
    FILE *file = fopen(path, "rbe");
    if (!file)
        return kv_fail_errno(error, "%s", path);
    picture_shrinker shrinker = { w, h };
    bool ok = shrink_file(&shrinker, file, path, error) &&
              (shrinker_draw(&shrinker, picture, error) || kv_fail_in(error, "%s", path));
    shrinker_finish(&shrinker);
    fclose(file);
    if (!ok)
        canvas_finish(picture);
    return ok;
}
