/* Any pad map is read safely, and one that is refused changes nothing. */
#include <stdlib.h>

#include "sdl/host/settings.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const pad_map empty;
    sdl_settings settings = SDL_SETTINGS_DEFAULTS;
    kvga_error error;
    char *text = strndup((const char *)data, size);
    if (text && !kv_setting_apply(sdl_setting_table, &settings, "pad_map", text, &error) &&
        memcmp(&settings.pad_map, &empty, sizeof empty) != 0)
        abort();
    free(text);
    return 0;
}
