#include "os/file.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/buffer.h"
#include "os/folder.h"
#include "os/spared.h"

static bool fail_too_large(const char *path, size_t limit, kvga_error *error)
{
    return kv_fail(error, KVGA_ERROR_LIMIT, "%s: larger than the limit of %zu bytes", path, limit);
}

static bool read_all(int fd, const char *path, size_t limit, kv_buffer *content, kvga_error *error)
{
    struct stat status;
    if (fstat(fd, &status) < 0)
        return kv_fail_errno(error, "%s", path);
    if ((uint64_t)status.st_size > limit && S_ISREG(status.st_mode))
        return fail_too_large(path, limit, error);
    kv_spare_file(&status);

    /* A pipe has no size, and a file may grow, so only a read of nothing marks the end. */
    size_t wanted = (size_t)status.st_size + BUFSIZ;
    for (;; wanted = BUFSIZ) {
        uint8_t *room = kv_buffer_extend(content, wanted);
        if (!room)
            return kv_fail(error, KVGA_ERROR_MEMORY, "%s: out of memory", path);
        ssize_t count = TEMP_FAILURE_RETRY(read(fd, room, wanted));
        if (count < 0)
            return kv_fail_errno(error, "%s", path);
        room[count] = '\0';
        content->size -= wanted - (size_t)count;
        if (content->size > limit)
            return fail_too_large(path, limit, error);
        if (count == 0)
            return true;
    }
}

bool kv_file_load(const char *path, size_t limit, kv_buffer *content, kvga_error *error)
{
    *content = (kv_buffer){ 0 };
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return kv_fail_errno(error, "%s", path);
    bool ok = read_all(fd, path, limit, content, error);
    close(fd);
    if (!ok) {
        free(content->data);
        *content = (kv_buffer){ 0 };
    }
    return ok;
}

uint8_t *kv_file_read(const char *path, size_t limit, size_t *size, kvga_error *error)
{
    kv_buffer content;
    kv_file_load(path, limit, &content, error);
    *size = content.size;
    return content.data;
}

char *kv_file_text(const char *path_format, ...)
{
    enum { LIMIT = 16 << 20 };
    char path[PATH_MAX];
    va_list arguments;
    va_start(arguments, path_format);
    int length = vsnprintf(path, sizeof path, path_format, arguments);
    va_end(arguments);
    size_t size;
    return length < PATH_MAX ? (char *)kv_file_read(path, LIMIT, &size, NULL) : NULL;
}

/* These steps leave their cause in errno. */

static bool write_all(int fd, const uint8_t *data, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = TEMP_FAILURE_RETRY(write(fd, data + done, size - done));
        if (count < 0)
            return false;
        done += (size_t)count;
    }
    return true;
}

static bool close_after(int fd, bool ok)
{
    int cause = errno;
    close(fd);
    errno = cause;
    return ok;
}

static bool sync_parent(const char *path)
{
    char copy[PATH_MAX];
    snprintf(copy, sizeof copy, "%s", path);
    int fd = open(dirname(copy), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    /* Some folders can be written but not read, and some file systems cannot sync one. */
    if (fd < 0)
        return errno == EACCES;
    return close_after(fd, fsync(fd) == 0 || errno == EINVAL);
}

/* What root writes among a user's files must stay theirs to replace. `old` may be NULL. */
static void hand_over(int fd, const char *path, const struct stat *old)
{
    char copy[PATH_MAX];
    snprintf(copy, sizeof copy, "%s", path);
    struct stat parent;
    if (geteuid() != 0 || (!old && stat(dirname(copy), &parent) < 0))
        return;
    const struct stat *model = old ? old : &parent;
    if (model->st_uid != 0)
        (void)!fchown(fd, model->st_uid, model->st_gid); /* FAT refuses. */
}

static bool is_named(int fd, const char *path)
{
    struct stat opened, named;
    if (fstat(fd, &opened) < 0 || stat(path, &named) < 0)
        return false;
    errno = ESTALE;
    return named.st_dev == opened.st_dev && named.st_ino == opened.st_ino;
}

/* The draft has a fixed name, so that power cuts do not pile up drafts. Writers take turns by
 * locking it, and one that waited finds it renamed and starts again. */
static int open_draft(const char *draft)
{
    for (;;) {
        int fd = open(draft, O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
        if (fd < 0)
            return -1;
        if (TEMP_FAILURE_RETRY(flock(fd, LOCK_EX)) < 0) {
            close_after(fd, false);
            return -1;
        }
        if (is_named(fd, draft))
            return fd;
        close(fd);
    }
}

static bool replace(const char *path, const struct stat *old, const void *data, size_t size)
{
    char draft[PATH_MAX];
    if (snprintf(draft, sizeof draft, "%s" KV_DRAFT_SUFFIX, path) >= (int)sizeof draft) {
        errno = ENAMETOOLONG;
        return false;
    }
    int fd = open_draft(draft);
    if (fd < 0)
        return false;
    if (old)
        fchmod(fd, old->st_mode & 0777); /* FAT refuses, and has no modes to keep. */
    hand_over(fd, path, old);
    /* Another disk may be mounted there meanwhile, with a torn draft of its own. */
    bool ok = ftruncate(fd, 0) == 0 && write_all(fd, data, size) && fsync(fd) == 0 &&
              is_named(fd, draft) && rename(draft, path) == 0;
    if (!ok) {
        int cause = errno;
        unlink(draft);
        errno = cause;
    }
    /* FAT keeps a file's size and place with its name, and writes the new name's only now. */
    return close_after(fd, ok && fsync(fd) == 0) && sync_parent(path);
}

/* Replacing the file that /dev/stdout leads to would lose what else is printed. */
static FILE *standard_stream_to(const struct stat *file)
{
    FILE *const streams[] = { stdout, stderr };
    struct stat status;
    for (size_t i = 0; i < KV_COUNT(streams); i++)
        if (fstat(fileno(streams[i]), &status) == 0 && status.st_dev == file->st_dev &&
            status.st_ino == file->st_ino)
            return streams[i];
    return NULL;
}

/* A link may lead to a file that is yet to be made, or to a disk that is not plugged in. */
static bool create(const char *path, const void *data, size_t size, kvga_error *error)
{
    char target[PATH_MAX];
    if (!kv_path_format(target, error, "%s", path) || !kv_link_follow(target, "", error))
        return false;
    return replace(target, NULL, data, size) || kv_fail_errno(error, "cannot write %s", path);
}

bool kv_file_write(const char *path, const void *data, size_t size, kvga_error *error)
{
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (!exists && errno != ENOENT)
        return kv_fail_errno(error, "cannot write %s", path);
    if (!exists)
        return create(path, data, size, error);
    if (S_ISBLK(old.st_mode))
        return kv_fail(error, KVGA_ERROR_ARGUMENT, "%s is a disk: give the name of a file", path);
    char real[PATH_MAX];
    FILE *stream = standard_stream_to(&old);
    bool ok;
    if (stream) {
        ok = fwrite(data, 1, size, stream) == size && fflush(stream) == 0;
    } else if (S_ISREG(old.st_mode)) {
        ok = access(path, W_OK) == 0 && realpath(path, real) && replace(real, &old, data, size);
    } else {
        int fd = open(path, O_WRONLY | O_CLOEXEC);
        ok = fd >= 0 && close_after(fd, write_all(fd, data, size));
    }
    return ok || kv_fail_errno(error, "cannot write %s", path);
}

bool kv_json_save(kv_json *json, const char *path, kvga_error *error)
{
    kv_buffer *out = &json->out;
    kv_buffer_add_byte(out, '\n');
    bool ok = kv_buffer_check(out, error);
    if (ok && path)
        ok = kv_file_write(path, out->data, out->size, error);
    else if (ok && (fputs(kv_buffer_text(out), stdout) == EOF || fflush(stdout) == EOF))
        ok = kv_fail_errno(error, "cannot write to standard output");
    free(out->data);
    return ok;
}

static bool make_folder(const char *path)
{
    if (mkdir(path, 0700) < 0)
        return errno == EEXIST;
    int fd = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (fd >= 0) {
        hand_over(fd, path, NULL);
        close(fd);
    }
    return sync_parent(path);
}

bool kv_file_make_parents(const char *path, kvga_error *error)
{
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s", path);
    for (char *slash = folder; *slash && (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        if (access(folder, F_OK) == 0)
            continue;
        if (!make_folder(folder))
            return kv_fail_errno(error, "cannot make the folder %s", folder);
    }
    return true;
}

void kv_file_unused_name(char *name, size_t size, const char *path, const char *mark)
{
    int number = 1;
    do
        snprintf(name, size, "%s%s%d", path, mark, number++);
    while (access(name, F_OK) == 0);
}

uint64_t kv_free_bytes(const char *path)
{
    struct statvfs room;
    if (statvfs(path, &room) < 0 || room.f_blocks == 0)
        return UINT64_MAX;
    return (uint64_t)room.f_bavail * room.f_frsize;
}
