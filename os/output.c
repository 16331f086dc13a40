#include "os/output.h"

#include <errno.h>
#include <libgen.h>
#include <unistd.h>

#include "base/path.h"
#include "os/file.h"

static bool check_folder(const char *path, kvga_error *error)
{
    char copy[PATH_MAX];
    if (!kv_path_format(copy, error, "%s", path))
        return false;
    return access(dirname(copy), W_OK) == 0 || kv_fail_errno(error, "cannot write %s", path);
}

bool kv_output_check(const char *path, kvga_error *error)
{
    struct stat file;
    if (stat(path, &file) < 0) {
        if (errno == ENOENT)
            return check_folder(path, error);
        return kv_fail_errno(error, "cannot write %s", path);
    }
    if (S_ISDIR(file.st_mode))
        return kv_fail(error, KVGA_ERROR_ARGUMENT, "cannot write %s: it is a folder", path);
    if (kv_is_spared(&file))
        return kv_fail(error, KVGA_ERROR_ARGUMENT,
                       "will not write over %s, which is also read: give another name", path);
    return !S_ISREG(file.st_mode) || access(path, W_OK) == 0 ||
           kv_fail_errno(error, "cannot write %s", path);
}

bool kv_output_write(const char *path, const void *data, size_t size, kvga_error *error)
{
    return kv_output_check(path, error) && kv_file_write(path, data, size, error);
}
