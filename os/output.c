#include "os/output.h"

#include <errno.h>
#include <libgen.h>
#include <pthread.h>
#include <unistd.h>

#include "base/array.h"
#include "base/path.h"
#include "os/file.h"

typedef struct spared_file {
    dev_t device;
    ino_t inode;
    struct timespec modified; /* Tells it from a later file that is given the same inode. */
} spared_file;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static KV_ARRAY(spared_file) spared;

static spared_file *find(const struct stat *file)
{
    for (size_t i = 0; i < spared.count; i++)
        if (spared.items[i].inode == file->st_ino && spared.items[i].device == file->st_dev)
            return &spared.items[i];
    return NULL;
}

void kv_spare_file(const struct stat *file)
{
    if (!S_ISREG(file->st_mode) || file->st_size == 0)
        return;
    pthread_mutex_lock(&lock);
    spared_file *known = find(file);
    if (known)
        known->modified = file->st_mtim;
    else
        (void)kv_array_add(&spared, (spared_file){ file->st_dev, file->st_ino, file->st_mtim });
    pthread_mutex_unlock(&lock);
}

void kv_spare_path(const char *path)
{
    struct stat file;
    if (stat(path, &file) == 0)
        kv_spare_file(&file);
}

static bool is_spared(const struct stat *file)
{
    pthread_mutex_lock(&lock);
    const spared_file *known = find(file);
    bool same = known && known->modified.tv_sec == file->st_mtim.tv_sec &&
                known->modified.tv_nsec == file->st_mtim.tv_nsec;
    pthread_mutex_unlock(&lock);
    return same;
}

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
    if (is_spared(&file))
        return kv_fail(error, KVGA_ERROR_ARGUMENT,
                       "will not write over %s, which is also read: give another name", path);
    return !S_ISREG(file.st_mode) || access(path, W_OK) == 0 ||
           kv_fail_errno(error, "cannot write %s", path);
}

bool kv_output_write(const char *path, const void *data, size_t size, kvga_error *error)
{
    return kv_output_check(path, error) && kv_file_write(path, data, size, error);
}
