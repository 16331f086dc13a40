#include "os/xdg.h"

#include <stdlib.h>

static const struct {
    const char *variable, *under_home;
} folders[] = {
    [KV_XDG_CONFIG] = { "XDG_CONFIG_HOME", "/.config" },
    [KV_XDG_DATA] = { "XDG_DATA_HOME", "/.local/share" },
    [KV_XDG_STATE] = { "XDG_STATE_HOME", "/.local/state" },
};

bool kv_xdg_path(char path[PATH_MAX], kv_xdg_folder folder, const char *name, kvga_error *error)
{
    const char *variable = folders[folder].variable;
    const char *base = getenv(variable), *under = "";
    /* The specification has an empty or relative value ignored. */
    if (!base || base[0] != '/') {
        base = getenv("HOME");
        under = folders[folder].under_home;
    }
    if (!base || !base[0])
        return kv_fail(error, KVGA_ERROR_NOT_FOUND, "neither %s nor HOME is set", variable);
    return kv_path_format(path, error, "%s%s/kmsvga/%s", base, under, name);
}
