#include "console/installed.h"

#include <libgen.h>
#include <stdlib.h>

#include "base/path.h"
#include "build_config.h"

bool installed_path(char path[PATH_MAX], installed_folder folder, const char *name,
                    kvga_error *error)
{
    static const char *const from_bin[] = {
        [INSTALLED_PROGRAMS] = ".",
        [INSTALLED_GAMES] = KV_GAMES_FROM_BIN,
        [INSTALLED_HELPERS] = KV_HELPERS_FROM_BIN,
        [INSTALLED_DATA] = KV_DATA_FROM_BIN,
    };
    char self[PATH_MAX];
    if (!realpath("/proc/self/exe", self))
        return kv_fail_errno(error, "cannot tell where kmsvga is installed: /proc/self/exe");
    return kv_path_format(path, error, "%s/%s/%s", dirname(self), from_bin[folder], name);
}
