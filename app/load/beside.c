#include <kmsvga/asset.h>

#include <stdio.h>

#include "base/path.h"
#include "os/process.h"

kvga_path kvga_beside_program(const char *name)
{
    kvga_path path;
    _Static_assert(sizeof path.text == PATH_MAX, "It holds any path.");
    char folder[PATH_MAX];
    if (!kv_own_folder(folder, NULL) || !kv_path_from(path.text, folder, name, NULL))
        snprintf(path.text, sizeof path.text, "%s", name);
    return path;
}
