#include <kmsvga/audio.h>

#include <stdlib.h>

#include "os/file.h"

kvga_sound *kvga_sound_load(const char *path, kvga_error *error)
{
    size_t size;
    uint8_t *data = kv_file_read(path, KVGA_SOUND_MAX_FILE, &size, error);
    if (!data)
        return NULL;
    kvga_sound *sound = kvga_sound_decode(data, size, error);
    free(data);
    if (!sound)
        kv_error_prefix(error, "%s", path);
    return sound;
}
