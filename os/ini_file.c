#include "os/ini_file.h"

#include <stdlib.h>

#include "os/file.h"

bool kv_ini_read(const char *path, const kv_ini_reader *reader, kvga_error *error)
{
    size_t size;
    uint8_t *text = kv_file_read(path, KV_INI_MAX_SIZE, &size, error);
    if (!text)
        return false;
    bool ok = kv_ini_parse((kv_bytes){ text, size }, path, reader, error);
    free(text);
    return ok;
}

bool kv_ini_update(const char *path, const kv_ini_section *section, kvga_error *error)
{
    kvga_error cause;
    size_t size;
    uint8_t *old = kv_file_read(path, KV_INI_MAX_SIZE, &size, &cause);
    if (!old && cause.code != KVGA_ERROR_NOT_FOUND)
        return kv_fail(error, cause.code, "%s", cause.message);

    kv_buffer new = { 0 };
    bool ok = kv_ini_rewrite(old ? (kv_bytes){ old, size } : kv_bytes_of(""), section, &new, error);
    if (ok)
        ok = kv_file_make_parents(path, error) && kv_file_write(path, new.data, new.size, error);
    else
        kv_error_prefix(error, "%s", path);
    free(new.data);
    free(old);
    return ok;
}
