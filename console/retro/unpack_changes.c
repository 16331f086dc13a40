/* Some cores write into their content, as into a floppy's image. A zip is never written, so the
 * files that were changed are kept among the game's saves. */
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "console/retro/unpack.h"
#include "os/file.h"
#include "os/folder.h"

enum { MAX_CHANGED_SIZE = 256 << 20 };

typedef struct twin_folders {
    char members[PATH_MAX], kept[PATH_MAX];
} twin_folders;

/* The fingerprint keeps an old version's disk from lying over a new version's. */
static bool find_folders(twin_folders *folders, const unpacked_content *content,
                         const save_folder *saves, kvga_error *error)
{
    return kv_path_format(folders->members, error, "%s/" MEMBERS_FOLDER, content->scratch) &&
           kv_path_format(folders->kept, error, "%s/" UNZIPPED_PREFIX "%016" PRIx64, saves->path,
                          saves->print.whole);
}

static bool copy_across(const char *path, const char *from, const char *to, kvga_error *error)
{
    char target[PATH_MAX];
    kv_buffer file = { 0 };
    bool ok = kv_path_format(target, error, "%s%s", to, kv_path_within(path, from)) &&
              kv_file_load(path, MAX_CHANGED_SIZE, &file, error) &&
              kv_file_make_parents(target, error) &&
              kv_file_write(target, file.data, file.size, error);
    free(file.data);
    return ok;
}

static bool restore_file(void *user, const char *path, kvga_error *error)
{
    const twin_folders *folders = user;
    return copy_across(path, folders->kept, folders->members, error);
}

/* A file that is dated 1970 has not been written since. */
static bool mark_unchanged(void *user, const char *path, kvga_error *error)
{
    (void)user;
    return utimensat(AT_FDCWD, path, (struct timespec[2]){ 0 }, 0) == 0 ||
           kv_fail_errno(error, "%s", path);
}

static bool keep_if_changed(void *user, const char *path, kvga_error *error)
{
    const twin_folders *folders = user;
    struct stat status;
    if (stat(path, &status) == 0 && status.st_mtime == 0)
        return true;
    return copy_across(path, folders->members, folders->kept, error);
}

bool unpacked_restore_changes(const unpacked_content *content, const save_folder *saves,
                              kvga_error *error)
{
    if (!content->scratch[0])
        return true;
    twin_folders folders;
    if (!find_folders(&folders, content, saves, error))
        return false;
    if (access(folders.kept, F_OK) == 0 &&
        !kv_folder_walk(folders.kept, false, restore_file, &folders, error))
        return false;
    return kv_folder_walk(folders.members, false, mark_unchanged, NULL, error);
}

bool unpacked_keep_changes(const unpacked_content *content, const save_folder *saves,
                           kvga_error *error)
{
    if (!content->scratch[0])
        return true;
    twin_folders folders;
    return find_folders(&folders, content, saves, error) &&
           kv_folder_walk(folders.members, false, keep_if_changed, &folders, error);
}
