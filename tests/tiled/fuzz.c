/* The input is a map, and after a NUL the file behind every reference that is not to a picture. */
#include <kmsvga/collide.h>
#include <kmsvga/map.h>

#include <stdlib.h>
#include <string.h>

#include "tests/tiled/picture.h"

enum { MAP, OTHER, PICTURE, FILES, VIEW = 32 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const void *read_file(void *user, const char *path, size_t *size, kvga_error *error)
{
    (void)error;
    const kvga_map_file *files = user;
    int index = strcmp(path, "a/map") == 0 ? MAP : strstr(path, ".png") ? PICTURE : OTHER;
    *size = files[index].size;
    return files[index].data;
}

static void ignore(void *user, kvga_log_level level, const char *message)
{
    (void)user, (void)level, (void)message;
}

static void exercise(const kvga_map *map)
{
    kvga_engine *engine = kvga_engine_create(NULL);
    kvga_scene *scene = kvga_engine_scene(engine);
    kvga_map_show(map, scene, VIEW, VIEW);
    kvga_layer_sweep(&scene->layers[1], (kvga_rect){ 0, 0, 3, 3 }, VIEW, VIEW);
    kvga_surface target = { (uint8_t[VIEW * VIEW]){ 0 }, VIEW, VIEW };
    kvga_engine_draw(engine, &target, (kvga_raster){ 0 });
    kvga_engine_destroy(engine);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static kvga_map_file files[FILES];
    if (!files[PICTURE].data)
        files[PICTURE].data = letter_picture("abe~cd%h", 4, &files[PICTURE].size);
    size_t map_size = strnlen((const char *)data, size);
    files[MAP] = (kvga_map_file){ .data = data, map_size };
    files[OTHER] = (kvga_map_file){ .data = data + map_size, size - map_size };

    kvga_error error = { 0 };
    kvga_map *map = kvga_map_decode("a/map", read_file, files,
                                    &(kvga_map_desc){ .logger = { ignore } }, &error);
    if (map)
        exercise(map);
    else if (error.code == KVGA_OK || strncmp(error.message, "a/map: ", strlen("a/map: ")) != 0)
        abort();
    kvga_map_destroy(map);
    return 0;
}
