#include "console/retro/vfs.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/core.h"

enum { VFS_VERSION = 3, MKDIR_EXISTS = -2 };

typedef struct retro_vfs_file_handle {
    FILE *stream;
    char path[];
} vfs_file;

typedef struct retro_vfs_dir_handle {
    DIR *stream;
    const struct dirent *entry;
    bool with_hidden;
} vfs_folder;

static const char *stdio_mode(unsigned mode)
{
    switch (mode) {
    case RETRO_VFS_FILE_ACCESS_READ:
    case RETRO_VFS_FILE_ACCESS_READ | RETRO_VFS_FILE_ACCESS_UPDATE_EXISTING:
        return "re";
    case RETRO_VFS_FILE_ACCESS_WRITE:
        return "we";
    case RETRO_VFS_FILE_ACCESS_READ_WRITE:
        return "w+e";
    case RETRO_VFS_FILE_ACCESS_WRITE | RETRO_VFS_FILE_ACCESS_UPDATE_EXISTING:
    case RETRO_VFS_FILE_ACCESS_READ_WRITE | RETRO_VFS_FILE_ACCESS_UPDATE_EXISTING:
        return "r+e";
    default:
        return NULL;
    }
}

static int path_stat(const char *path, int32_t *size)
{
    struct stat status;
    if (!path || stat(path, &status) != 0)
        return 0;
    if (size)
        *size = kv_clamp(status.st_size, 0, INT32_MAX);
    return RETRO_VFS_STAT_IS_VALID | (S_ISDIR(status.st_mode) ? RETRO_VFS_STAT_IS_DIRECTORY : 0) |
           (S_ISCHR(status.st_mode) ? RETRO_VFS_STAT_IS_CHARACTER_SPECIAL : 0);
}

static int path_mkdir(const char *path)
{
    if (mkdir(path, ACCESSPERMS) == 0)
        return 0;
    return errno == EEXIST ? MKDIR_EXISTS : -1;
}

static vfs_file *file_open(const char *path, unsigned mode, unsigned hints)
{
    (void)hints;
    const char *letters = stdio_mode(mode);
    if (!path || !letters || (path_stat(path, NULL) & RETRO_VFS_STAT_IS_DIRECTORY))
        return NULL;
    size_t size = strlen(path) + 1;
    vfs_file *file = malloc(sizeof *file + size);
    if (!file)
        return NULL;
    memcpy(file->path, path, size);
    file->stream = fopen(path, letters);
    if (file->stream)
        return file;
    free(file);
    return NULL;
}

/* Cores pass on a handle that failed to open. */
static int file_close(vfs_file *file)
{
    if (!file)
        return -1;
    int result = fclose(file->stream);
    free(file);
    return result;
}

static const char *file_path(vfs_file *file)
{
    return file ? file->path : NULL;
}

static int file_flush(vfs_file *file)
{
    return file ? fflush(file->stream) : -1;
}

static int64_t file_size(vfs_file *file)
{
    struct stat status;
    if (file_flush(file) != 0 || fstat(fileno(file->stream), &status) != 0)
        return -1;
    return status.st_size;
}

static int64_t file_truncate(vfs_file *file, int64_t length)
{
    if (file_flush(file) != 0)
        return -1;
    return ftruncate(fileno(file->stream), length);
}

static int64_t file_tell(vfs_file *file)
{
    return file ? ftello(file->stream) : -1;
}

/* libretro.h promises the new position. But its own implementation returns 0, as fseek does, and
 * cores take anything else for a failure. */
static int64_t file_seek(vfs_file *file, int64_t offset, int from)
{
    static const int origins[] = {
        [RETRO_VFS_SEEK_POSITION_START] = SEEK_SET,
        [RETRO_VFS_SEEK_POSITION_CURRENT] = SEEK_CUR,
        [RETRO_VFS_SEEK_POSITION_END] = SEEK_END,
    };
    if (!file || (unsigned)from >= KV_COUNT(origins))
        return -1;
    return fseeko(file->stream, offset, origins[from]);
}

static int64_t file_read(vfs_file *file, void *bytes, uint64_t size)
{
    if (!file)
        return -1;
    clearerr(file->stream);
    size_t done = fread(bytes, 1, (size_t)size, file->stream);
    return ferror(file->stream) ? -1 : (int64_t)done;
}

static int64_t file_write(vfs_file *file, const void *bytes, uint64_t size)
{
    if (!file)
        return -1;
    size_t done = fwrite(bytes, 1, (size_t)size, file->stream);
    return done == size ? (int64_t)done : -1;
}

static vfs_folder *folder_open(const char *path, bool with_hidden)
{
    vfs_folder *folder = malloc(sizeof *folder);
    if (!folder)
        return NULL;
    *folder = (vfs_folder){ .with_hidden = with_hidden };
    if (path)
        folder->stream = opendir(path);
    if (folder->stream)
        return folder;
    free(folder);
    return NULL;
}

static bool folder_next(vfs_folder *folder)
{
    if (!folder)
        return false;
    do
        folder->entry = readdir(folder->stream);
    while (folder->entry && folder->entry->d_name[0] == '.' && !folder->with_hidden);
    return folder->entry;
}

static const char *entry_name(vfs_folder *folder)
{
    return folder && folder->entry ? folder->entry->d_name : NULL;
}

static bool entry_is_folder(vfs_folder *folder)
{
    const char *name = entry_name(folder);
    struct stat status;
    return name && fstatat(dirfd(folder->stream), name, &status, 0) == 0 && S_ISDIR(status.st_mode);
}

static int folder_close(vfs_folder *folder)
{
    if (!folder)
        return -1;
    int result = closedir(folder->stream);
    free(folder);
    return result;
}

bool vfs_offer(struct retro_vfs_interface_info *request)
{
    static struct retro_vfs_interface calls = {
        .get_path = file_path,
        .open = file_open,
        .close = file_close,
        .size = file_size,
        .tell = file_tell,
        .seek = file_seek,
        .read = file_read,
        .write = file_write,
        .flush = file_flush,
        .remove = remove,
        .rename = rename,
        .truncate = file_truncate,
        .stat = path_stat,
        .mkdir = path_mkdir,
        .opendir = folder_open,
        .readdir = folder_next,
        .dirent_get_name = entry_name,
        .dirent_is_dir = entry_is_folder,
        .closedir = folder_close,
    };
    if (request->required_interface_version > VFS_VERSION)
        return false;
    *request = (struct retro_vfs_interface_info){ VFS_VERSION, &calls };
    return true;
}
