/* No screen: frames are dropped. */
#include <stdlib.h>

#include "backends/backend.h"

static void headless_close(kv_display *display)
{
    free(display);
}

kv_display *kv_headless_open(const kv_display_desc *desc, kvga_error *error)
{
    static const kv_display_ops ops = { .close = headless_close };
    kv_display *display = kv_allocate(1, sizeof *display, error);
    if (!display)
        return NULL;
    *display = (kv_display){
        .ops = &ops,
        .status = { .backend = KV_BACKEND_HEADLESS, .focused = true },
        .fd = -1,
    };
    display->status.w = desc->settings->mode.w;
    display->status.h = desc->settings->mode.h;
    return display;
}
