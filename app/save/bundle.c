#include "app/save/bundle.h"

#include <stdlib.h>
#include <string.h>

#include "os/file.h"
#include "os/folder.h"

enum { SIZE_BYTES = 4 };

typedef struct packer {
    kv_buffer *bundle;
    const char *folder;
    size_t room;
} packer;

static bool pack_file(void *user, const char *path, kvga_error *error)
{
    packer *self = user;
    kv_buffer file;
    if (!kv_file_load(path, self->room, &file, error))
        return false;
    const char *name = path + strlen(self->folder) + 1;
    kv_buffer_add(self->bundle, name, strlen(name) + 1);
    kv_buffer_add_le32(self->bundle, (uint32_t)file.size);
    kv_buffer_add(self->bundle, file.data, file.size);
    self->room -= file.size;
    free(file.data);
    return kv_buffer_check(self->bundle, error);
}

bool kv_bundle_pack(kv_buffer *bundle, const char *folder, size_t limit, kvga_error *error)
{
    return kv_folder_walk(folder, false, pack_file, &(packer){ bundle, folder, limit }, error);
}

bool kv_bundle_take(kv_bytes *bundle, char name[PATH_MAX], kv_bytes *data, kvga_error *error)
{
    size_t length = strnlen((const char *)bundle->data, bundle->size);
    kv_bytes sized = kv_bytes_after(*bundle, length + 1), rest = kv_bytes_after(sized, SIZE_BYTES);
    if (sized.size < SIZE_BYTES || rest.size < kv_le32(sized.data))
        return kv_fail(error, KVGA_ERROR_FORMAT, "a file is cut short");
    if (!kv_path_format(name, error, "%s", (const char *)bundle->data))
        return false;
    kv_path_simplify(name);
    if (name[0] == '/' || strcmp(name, "..") == 0 || kv_path_within(name, ".."))
        return kv_fail(error, KVGA_ERROR_FORMAT, "%s is outside the folder", name);
    *data = kv_bytes_first(rest, kv_le32(sized.data));
    *bundle = kv_bytes_after(rest, data->size);
    return true;
}

bool kv_bundle_unpack(kv_bytes bundle, const char *folder, kvga_error *error)
{
    while (bundle.size > 0) {
        char path[PATH_MAX];
        kv_bytes data;
        if (!kv_bundle_take(&bundle, path, &data, error) ||
            !kv_path_format(path, error, "%s/%s", folder, path) ||
            !kv_file_make_parents(path, error) || !kv_file_write(path, data.data, data.size, error))
            return false;
    }
    return true;
}
