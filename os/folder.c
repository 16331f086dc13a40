#include "os/folder.h"

#include <dirent.h>
#include <ftw.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { MAX_LINKS = 40, OPEN_FOLDERS = 8 };

/* A folder that is being walked, and the way to it. */
typedef struct trail {
    struct stat folder;
    const struct trail *parent;
} trail;

typedef struct walker {
    bool through_links;
    kv_folder_visitor *visit;
    void *user;
    char path[PATH_MAX];
} walker;

static bool goes_in_a_circle(const trail *here)
{
    for (const trail *before = here->parent; before; before = before->parent) {
        if (before->folder.st_dev == here->folder.st_dev &&
            before->folder.st_ino == here->folder.st_ino)
            return true;
    }
    return false;
}

static int is_child(const struct dirent *entry)
{
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

static int by_name(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

/* Not by fts: on 32-bit CPUs, glibc's takes a folder with 64-bit inode numbers or offsets to be
 * empty. */
static bool walk(walker *self, const trail *parent, kvga_error *error)
{
    char *path = self->path;
    trail here = { .parent = parent };
    bool follows = self->through_links || !parent;
    bool followed = follows && stat(path, &here.folder) == 0;
    if (!followed && lstat(path, &here.folder) != 0)
        return kv_fail_errno(error, "%s", path);
    bool dangles = follows && !followed;
    if (S_ISREG(here.folder.st_mode) || dangles)
        return self->visit(self->user, path, error);
    if (!S_ISDIR(here.folder.st_mode) || goes_in_a_circle(&here))
        return true;

    struct dirent **entries;
    int count = scandir(path, &entries, is_child, by_name);
    if (count < 0)
        return kv_fail_errno(error, "%s", path);
    size_t length = strlen(path);
    const char *slash = path[length - 1] == '/' ? "" : "/";
    bool ok = true;
    for (int i = 0; i < count; i++) {
        ok = ok && kv_path_format(path, error, "%s%s%s", path, slash, entries[i]->d_name) &&
             walk(self, &here, error);
        path[length] = '\0';
        free(entries[i]);
    }
    free(entries);
    return ok;
}

bool kv_folder_walk(const char *folder, bool through_links, kv_folder_visitor *visit, void *user,
                    kvga_error *error)
{
    walker self = { through_links, visit, user };
    return kv_path_format(self.path, error, "%s", folder) && walk(&self, NULL, error);
}

bool kv_folder_make_scratch(char folder[PATH_MAX], kvga_error *error)
{
    const char *parent = getenv("TMPDIR");
    if (!kv_path_format(folder, error, "%s/kmsvga-XXXXXX", parent && *parent ? parent : P_tmpdir))
        return false;
    return mkdtemp(folder) || kv_fail_errno(error, "cannot make the folder %s", folder);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

void kv_folder_remove(const char *folder)
{
    nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

bool kv_link_follow(char path[PATH_MAX], const char *root, kvga_error *error)
{
    for (int links = 0; links < MAX_LINKS; links++) {
        char target[PATH_MAX] = "";
        if (readlink(path, target, sizeof target - 1) < 0)
            return true;
        if (!kv_path_format(path, error, "%s/%s", target[0] == '/' ? root : dirname(path), target))
            return false;
    }
    return kv_fail(error, KVGA_ERROR_LIMIT, "%s: its links go round in a circle", path);
}
