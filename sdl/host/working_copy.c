#include "sdl/host/working_copy.h"

#include <fcntl.h>
#include <fts.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"
#include "os/file.h"
#include "os/xdg.h"

enum {
    MAX_FILE = 256 << 20,
    /* A copy has its original's time with these nanoseconds, until the program writes to it. Which
     * of the two is newer says nothing, since a Pi has no clock. */
    UNTOUCHED_NS = 123456789,
};

typedef struct folder_copy {
    char from[PATH_MAX], to[PATH_MAX];
    uint64_t missing_bytes;
} folder_copy;

typedef bool copy_step(folder_copy *copy, const FTSENT *item, const char *to, kvga_error *error);

static bool weigh(folder_copy *copy, const FTSENT *item, const char *to, kvga_error *error)
{
    (void)to, (void)error;
    copy->missing_bytes += (uint64_t)item->fts_statp->st_size;
    return true;
}

static bool bring(folder_copy *copy, const FTSENT *item, const char *to, kvga_error *error)
{
    (void)copy;
    if (item->fts_info == FTS_D)
        return mkdir(to, ACCESSPERMS) == 0 || kv_fail_errno(error, "cannot make %s", to);
    kv_buffer file;
    bool ok = kv_file_load(item->fts_path, MAX_FILE, &file, error) &&
              kv_file_write(to, file.data, file.size, error);
    free(file.data);
    if (!ok)
        return false;
    struct timespec mark = { item->fts_statp->st_mtime, UNTOUCHED_NS };
    chmod(to, (item->fts_statp->st_mode & ACCESSPERMS) | S_IWUSR);
    utimensat(AT_FDCWD, to, (struct timespec[]){ mark, mark }, 0);
    return true;
}

/* A file that the owner has changed is brought again, unless the program has changed it too. */
static bool is_missing(const struct stat *original, const char *to)
{
    struct stat copy;
    if (stat(to, &copy) < 0)
        return true;
    return S_ISREG(copy.st_mode) && copy.st_mtim.tv_nsec == UNTOUCHED_NS &&
           (copy.st_mtime != original->st_mtime || copy.st_size != original->st_size);
}

/* With the folders, since a game may expect an empty one for its saves. */
static bool for_each_missing(folder_copy *copy, copy_step *step, kvga_error *error)
{
    FTS *tree = fts_open((char *[]){ copy->from, NULL }, FTS_NOCHDIR | FTS_LOGICAL, NULL);
    if (!tree)
        return kv_fail_errno(error, "%s", copy->from);
    bool ok = true;
    for (const FTSENT *item; ok && (item = fts_read(tree));) {
        char to[PATH_MAX];
        if (item->fts_info != FTS_D && item->fts_info != FTS_F)
            continue;
        ok = kv_path_format(to, error, "%s%s", copy->to, item->fts_path + strlen(copy->from)) &&
             (!is_missing(item->fts_statp, to) || step(copy, item, to, error));
    }
    fts_close(tree);
    return ok;
}

/* Its last two parts tell one game's "data" from another's, wherever the disk is mounted. */
static const char *short_name(const char *path)
{
    const char *last = strrchr(path, '/'), *before = memrchr(path, '/', (size_t)(last - path));
    return before ? before : last;
}

static bool complete_copy(folder_copy *copy, kvga_error *error)
{
    char name[PATH_MAX], parent[PATH_MAX];
    if (!kv_path_format(name, error, "folders%s", short_name(copy->from)) ||
        !kv_xdg_path(copy->to, KV_XDG_STATE, name, error) ||
        !kv_xdg_path(parent, KV_XDG_STATE, "folders", error) ||
        !kv_file_make_parents(copy->to, error) || !for_each_missing(copy, weigh, error))
        return false;
    /* Other games' saves share the disk, so half of what is free stays so. */
    if (copy->missing_bytes > kv_free_bytes(parent) / 2)
        return kv_fail(error, KVGA_ERROR_IO, "%s has no room for a copy", parent);
    return for_each_missing(copy, bring, error);
}

bool sdl_find_writable(char chosen[PATH_MAX], const char *folder, const kvga_logger *logger,
                       kvga_error *error)
{
    folder_copy copy = { 0 };
    if (!realpath(folder, copy.from))
        return kv_fail_errno(error, "%s", folder);
    kvga_error fault;
    bool is_read_only = access(copy.from, W_OK) < 0;
    if (is_read_only && complete_copy(&copy, &fault))
        return kv_path_format(chosen, error, "%s", copy.to);
    if (is_read_only)
        kv_log(logger, KVGA_LOG_WARNING, "%s is read-only, so nothing can be saved there: %s",
               folder, fault.message);
    return kv_path_format(chosen, error, "%s", copy.from);
}
