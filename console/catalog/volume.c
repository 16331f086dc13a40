#include "console/catalog/volume.h"

#include <dirent.h>
#include <strings.h>
#include <unistd.h>

#include "os/xdg.h"

bool volume_find_folder(char path[PATH_MAX], const char *root, const char *name)
{
    DIR *listing = opendir(root);
    if (!listing)
        return false;
    bool found = false;
    for (const struct dirent *item; !found && (item = readdir(listing));)
        found = strcasecmp(item->d_name, name) == 0 &&
                kv_path_format(path, NULL, "%s/%s", root, item->d_name);
    closedir(listing);
    return found;
}

/* With a file, only the volume that holds it counts. */
static bool find_bios(char path[PATH_MAX], const kv_storage *storage, const char *file)
{
    for (int i = 0; i < storage->count; i++) {
        const char *root = storage->lines[i].path;
        bool counts = !file || kv_path_within(file, root);
        if (storage->lines[i].kind == KV_STORAGE_GAMES && counts &&
            volume_find_folder(path, root, "bios"))
            return true;
    }
    return false;
}

bool volume_find_bios(char path[PATH_MAX], const kv_storage *storage, const char *file)
{
    if (find_bios(path, storage, file))
        return true;
    bool user_has_one = kv_xdg_path(path, KV_XDG_DATA, "bios", NULL) && access(path, F_OK) == 0;
    return !user_has_one && find_bios(path, storage, NULL);
}
