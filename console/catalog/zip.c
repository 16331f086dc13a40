#include "console/catalog/zip.h"

#include <errno.h>
#include <unistd.h>
#include <unzip.h>

enum { ENCRYPTED_FLAG = 1, METHOD_STORED = 0, CHUNK_SIZE = 1 << 16 };

bool zip_open(zip_reader *zip, const char *path, kvga_error *error)
{
    *zip = (zip_reader){ .path = path };
    if (access(path, R_OK) != 0)
        return kv_fail_errno(error, "%s", path);
    zip->file = unzOpen64(path);
    return zip->file || kv_fail(error, KVGA_ERROR_FORMAT,
                                "%s is not a zip file, or is empty or cut short", path);
}

void zip_close(zip_reader *zip)
{
    if (zip->file)
        unzClose(zip->file);
}

static bool fail_damaged(const zip_reader *zip, kvga_error *error)
{
    return kv_fail(error, KVGA_ERROR_FORMAT, "%s is damaged", zip->path);
}

bool zip_next(zip_reader *zip)
{
    int status = zip->index++ ? unzGoToNextFile(zip->file) : unzGoToFirstFile(zip->file);
    if (status == UNZ_END_OF_LIST_OF_FILE)
        return false;
    if (zip->index > ZIP_MAX_MEMBERS)
        return kv_fail(&zip->fault, KVGA_ERROR_LIMIT, "%s has more than %d members", zip->path,
                       ZIP_MAX_MEMBERS);
    char *name = zip->member.name;
    unz_file_info64 info;
    if (status != UNZ_OK ||
        unzGetCurrentFileInfo64(zip->file, &info, name, PATH_MAX, NULL, 0, NULL, 0) != UNZ_OK ||
        info.size_filename >= PATH_MAX)
        return fail_damaged(zip, &zip->fault);
    zip->member.size = info.uncompressed_size;
    for (; *name; name++)
        if (*name == '\\')
            *name = '/';
    return true;
}

static bool check_method(const zip_reader *zip, kvga_error *error)
{
    unz_file_info64 info;
    if (unzGetCurrentFileInfo64(zip->file, &info, NULL, 0, NULL, 0, NULL, 0) != UNZ_OK)
        return fail_damaged(zip, error);
    if (info.flag & ENCRYPTED_FLAG)
        return kv_fail(error, KVGA_ERROR_UNSUPPORTED, "%s needs a password", zip->path);
    return info.compression_method == METHOD_STORED || info.compression_method == Z_DEFLATED ||
           kv_fail(error, KVGA_ERROR_UNSUPPORTED,
                   "%s is packed by method %lu, and only Deflate is read: unpack it first",
                   zip->path, info.compression_method);
}

static bool copy_out(const zip_reader *zip, int file, kvga_error *error)
{
    char chunk[CHUNK_SIZE];
    for (uint64_t left = zip->member.size; left > 0;) {
        int size = unzReadCurrentFile(zip->file, chunk, left < CHUNK_SIZE ? left : CHUNK_SIZE);
        if (size <= 0)
            return fail_damaged(zip, error);
        errno = ENOSPC; /* What a short write means. */
        if (write(file, chunk, (size_t)size) != size)
            return kv_fail_errno(error, "cannot unpack %s", zip->path);
        left -= (uint64_t)size;
    }
    return true;
}

bool zip_extract(zip_reader *zip, int file, kvga_error *error)
{
    if (!check_method(zip, error))
        return false;
    if (unzOpenCurrentFile(zip->file) != UNZ_OK)
        return fail_damaged(zip, error);
    bool copied = copy_out(zip, file, error);
    bool sum_is_right = unzCloseCurrentFile(zip->file) == UNZ_OK;
    return copied && (sum_is_right || fail_damaged(zip, error));
}
