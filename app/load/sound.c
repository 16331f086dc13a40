#include <kmsvga/audio.h>

#include <stdlib.h>

#include "base/path.h"
#include "base/text.h"
#include "os/file.h"

/* IMF music has no signature, and its rate goes by its name. Imago Orpheus's modules share it. */
static kvga_sound *decode_named(const char *path, kv_bytes file, kvga_error *error)
{
    enum { WOLFENSTEIN_RATE = 700, ORPHEUS_SIGN = 60 };
    kv_bytes ending = kv_bytes_of(kv_path_ending(path));
    if (kv_text_is(ending, "wlf"))
        return kvga_sound_from_fm(file.data, file.size,
                                  &(kvga_fm_desc){ .imf_rate = WOLFENSTEIN_RATE }, error);
    if (kv_text_is(ending, "imf") &&
        !kv_bytes_start_with(kv_bytes_after(file, ORPHEUS_SIGN), "IM10"))
        return kvga_sound_from_fm(file.data, file.size, NULL, error);
    return kvga_sound_decode(file.data, file.size, error);
}

kvga_sound *kvga_sound_load(const char *path, kvga_error *error)
{
    size_t size;
    uint8_t *data = kv_file_read(path, KVGA_SOUND_MAX_FILE, &size, error);
    if (!data)
        return NULL;
    kvga_sound *sound = decode_named(path, (kv_bytes){ data, size }, error);
    free(data);
    if (!sound)
        kv_error_prefix(error, "%s", path);
    return sound;
}
