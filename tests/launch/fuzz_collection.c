/* A games folder in which the input is every playlist, sheet, disc, list, zip and cores.ini. */
#include <stdio.h>
#include <stdlib.h>

#include "console/catalog/catalog.h"
#include "os/file.h"
#include "os/folder.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static char root[PATH_MAX];

static void remove_root(void)
{
    kv_folder_remove(root);
}

static void put(const char *name, const uint8_t *data, size_t size)
{
    char path[PATH_MAX];
    if (!kv_path_format(path, NULL, "%s/%s", root, name) || !kv_file_make_parents(path, NULL))
        abort();
    FILE *file = fopen(path, "w");
    if (!file || fwrite(data, 1, size, file) != size || fclose(file) != 0)
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const names[] = {
        "a.m3u",
        "b.cue",
        "c.ccd",
        "d.chd",
        "e.zip",
        "f.bin",
        "cores.ini",
        "nes/a.nes",
        "arcade/a.zip",
        "arcade/a.dat",
        "nes/gamelist.xml",
    };
    if (!root[0] && (!kv_folder_make_scratch(root, NULL) || atexit(remove_root) != 0))
        abort();
    for (size_t i = 0; i < KV_COUNT(names); i++)
        put(names[i], data, size);

    static installed_core cores[] = { { "nestopia", "/n", "nes" },
                                      { "fbneo", "/f", "zip" },
                                      { "mednafen_psx", "/p", "cue|m3u" } };
    game_catalog catalog = { .chooser = { .cores = { cores, KV_COUNT(cores) },
                                          .has_cores = true } };
    if (!catalog_add_folder(&catalog, root, NULL))
        abort();
    for (int i = 0; i < catalog_count(&catalog); i++) {
        game_blurb blurb;
        blurb_init(&blurb, &catalog.games.items[i]);
        blurb_read(&blurb);
    }
    catalog.chooser.cores = (core_list){ 0 };
    catalog_finish(&catalog);
    return 0;
}
