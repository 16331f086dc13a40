#include "tools/image/paths.h"

#include <fts.h>
#include <libgen.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };

bool path_format(char path[PATH_MAX], kvga_error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(path, PATH_MAX, format, arguments);
    va_end(arguments);
    return length < PATH_MAX || kv_fail(error, KVGA_ERROR_LIMIT, "too long a path: %s", path);
}

void path_simplify(char *path)
{
    char *end = path;
    for (const char *part = path; *(part += strspn(part, "/"));) {
        size_t length = strcspn(part, "/");
        if (length == strlen("..") && strncmp(part, "..", length) == 0) {
            char *slash = memrchr(path, '/', end - path);
            end = slash ? slash : path;
        } else if (length != 1 || part[0] != '.') {
            if (end != path)
                *end++ = '/';
            end = (char *)memmove(end, part, length) + length;
        }
        part += length;
    }
    *end = '\0';
}

bool path_follow(char path[PATH_MAX], const char *root, kvga_error *error)
{
    for (int links = 0; links < MAX_LINKS; links++) {
        char target[PATH_MAX] = "", link[PATH_MAX];
        if (readlink(path, target, sizeof target - 1) < 0)
            return true;
        snprintf(link, sizeof link, "%s", path);
        if (!path_format(path, error, "%s/%s", target[0] == '/' ? root : dirname(link), target))
            return false;
    }
    return kv_fail(error, KVGA_ERROR_LIMIT, "%s: its links go round in a circle", path);
}

const char *path_within(const char *path, const char *folder)
{
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length : NULL;
}

static int by_name(const FTSENT **a, const FTSENT **b)
{
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

bool path_walk(const char *folder, bool through_links, path_visitor *visit, void *user,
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
