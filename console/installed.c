#include "console/installed.h"

#include "base/path.h"
#include "build_config.h"
#include "os/process.h"

bool installed_path(char path[PATH_MAX], installed_folder folder, const char *name,
                    kvga_error *error)
{
    static const char *const from_bin[] = {
        [INSTALLED_PROGRAMS] = ".",
        [INSTALLED_GAMES] = KV_GAMES_FROM_BIN,
        [INSTALLED_HELPERS] = KV_HELPERS_FROM_BIN,
        [INSTALLED_DATA] = KV_DATA_FROM_BIN,
    };
    char own[PATH_MAX];
    return kv_own_folder(own, error) &&
           kv_path_format(path, error, "%s/%s/%s", own, from_bin[folder], name);
}
