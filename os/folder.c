#include "os/folder.h"

#include <fts.h>
#include <ftw.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { MAX_LINKS = 40, OPEN_FOLDERS = 8 };

static int by_name(const FTSENT **a, const FTSENT **b)
{
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

bool kv_folder_walk(const char *folder, bool through_links, kv_folder_visitor *visit, void *user,
                    kvga_error *error)
{
    int options = FTS_NOCHDIR | FTS_COMFOLLOW | (through_links ? FTS_LOGICAL : FTS_PHYSICAL);
    FTS *tree = fts_open((char *[]){ (char *)folder, NULL }, options, by_name);
    if (!tree)
        return kv_fail_errno(error, "%s", folder);
    bool ok = true;
    for (const FTSENT *item; ok && (item = fts_read(tree));) {
        int kind = item->fts_info;
        if (kind == FTS_DNR || kind == FTS_ERR || kind == FTS_NS)
            ok = kv_fail(error, KVGA_ERROR_IO, "%s: %s", item->fts_path, strerror(item->fts_errno));
        else if (kind == FTS_F || kind == FTS_SLNONE)
            ok = visit(user, item->fts_path, error);
    }
    fts_close(tree);
    return ok;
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
