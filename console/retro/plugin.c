#include "console/retro/plugin.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "console/catalog/cores.h"
#include "os/spared.h"

#define SYMBOL(function) { "retro_" #function, offsetof(plugin, function) },
static const struct {
    const char *name;
    size_t offset;
} symbols[] = { PLUGIN_FUNCTIONS(SYMBOL) };

static void take_name(plugin *core, const char *path)
{
    snprintf(core->name, sizeof core->name, "%s", basename(path));
    char *suffix = strstr(core->name, "_libretro");
    if (suffix)
        *suffix = '\0';
}

bool plugin_load(plugin *core, const char *path, kvga_error *error)
{
    if (!core_file_check(path, error))
        return false;
    /* dlopen would search the system's libraries for a name with no slash. */
    if (!realpath(path, core->path))
        return kv_fail_errno(error, "%s", path);
    take_name(core, path);

    kv_spare_path(core->path);
    void *library = dlopen(core->path, RTLD_LAZY | RTLD_LOCAL);
    if (!library)
        return kv_fail(error, KVGA_ERROR_FORMAT, "cannot load the core %s: %s", path, dlerror());
    for (size_t i = 0; i < KV_COUNT(symbols); i++) {
        void *function = dlsym(library, symbols[i].name);
        if (!function)
            return kv_fail(error, KVGA_ERROR_FORMAT, "%s is not a libretro core: it has no %s",
                           path, symbols[i].name);
        memcpy((char *)core + symbols[i].offset, &function, sizeof function);
    }
    if (core->api_version() != RETRO_API_VERSION)
        return kv_fail(error, KVGA_ERROR_UNSUPPORTED, "%s is for version %u of libretro, not %d",
                       path, core->api_version(), RETRO_API_VERSION);
    return true;
}
