#include <stdlib.h>

#include "backends/backend.h"

const char *const kv_backend_names[] = { "auto", "kms", "fbdev", "window", "headless", NULL };

static bool is_set(const char *variable)
{
    const char *value = getenv(variable);
    return value && *value;
}

bool kv_desktop_is_present(void)
{
    return is_set("WAYLAND_DISPLAY") || is_set("DISPLAY");
}

static kv_display *open_any(const kv_display_desc *desc, kvga_error *error)
{
    kvga_error no_window = { KVGA_ERROR_NOT_FOUND, "neither DISPLAY nor WAYLAND_DISPLAY is set" };
    kv_display *display = kv_desktop_is_present() ? kv_window_open(desc, &no_window) : NULL;
    if (display)
        return display;
    kvga_error no_console;
    display = kv_console_open(desc, &no_console);
    if (display)
        return display;

    if (no_console.code == KVGA_ERROR_NOT_FOUND)
        kv_error_set(error, no_console.code,
                     "no screen was found (window: %s; %s). Run it on a desktop or on a machine "
                     "with a display, or set KMSVGA_BACKEND=headless",
                     no_window.message, no_console.message);
    else if (kv_desktop_is_present())
        kv_error_set(error, no_console.code, "window: %s; console: %s", no_window.message,
                     no_console.message);
    else
        kv_error_set(error, no_console.code, "%s", no_console.message);
    return NULL;
}

kv_display *kv_display_open(const kv_display_desc *desc, kvga_error *error)
{
    static kv_backend_opener *const openers[] = {
        [KV_BACKEND_AUTO] = open_any,
        [KV_BACKEND_KMS] = kv_console_open,
        [KV_BACKEND_FBDEV] = kv_console_open,
        [KV_BACKEND_WINDOW] = kv_window_open,
        [KV_BACKEND_HEADLESS] = kv_headless_open,
    };
    return openers[desc->settings->backend](desc, error);
}

void kv_display_close(kv_display *display)
{
    if (display)
        display->ops->close(display);
}

const char *kv_backend_name(kv_backend backend)
{
    return kv_backend_names[backend];
}

const kv_display_status *kv_display_get_status(const kv_display *display)
{
    return &display->status;
}

int kv_display_fd(const kv_display *display)
{
    return display->fd;
}

bool kv_display_dispatch(kv_display *display, kvga_error *error)
{
    return !display->ops->dispatch || display->ops->dispatch(display, error);
}

bool kv_display_present(kv_display *display, const kvga_frame *frame, kvga_error *error)
{
    return !display->ops->present || display->ops->present(display, frame, error);
}

void kv_display_switch_vt(kv_display *display, int vt)
{
    if (display->ops->vt)
        kv_vt_switch(display->ops->vt(display), vt);
}

void kv_display_set_layout(kv_display *display, const kvga_layout *layout)
{
    if (display->ops->set_layout)
        display->ops->set_layout(display, layout);
}

void kv_display_capture_mouse(kv_display *display, bool captured)
{
    if (display->ops->capture_mouse)
        display->ops->capture_mouse(display, captured);
}

void kv_display_set_title(kv_display *display, const char *title)
{
    if (display->ops->set_title)
        display->ops->set_title(display, title);
}

void kv_display_lend(kv_display *display, bool lent)
{
    if (display->ops->lend)
        display->ops->lend(display, lent);
}

void kv_display_mute_console(kv_display *display)
{
    if (display->ops->vt)
        kv_vt_mute(display->ops->vt(display));
}
