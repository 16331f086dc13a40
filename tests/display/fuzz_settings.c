#include <stdlib.h>
#include <string.h>

#include "backends/display.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static kv_display_settings settings;
    char *text = strndup((const char *)data, size);
    for (const kv_setting *setting = kv_display_setting_table; text && setting->name; setting++)
        kv_setting_apply(kv_display_setting_table, &settings, setting->name, text, NULL);
    free(text);

    /* What reaches the kernel must be a mode, and the chooser divides by its totals. */
    const drmModeModeInfo *mode = &settings.mode.modeline;
    if (mode->clock && (!mode->hdisplay || mode->htotal <= mode->hdisplay || !mode->vdisplay ||
                        mode->vtotal <= mode->vdisplay))
        abort();
    return 0;
}
