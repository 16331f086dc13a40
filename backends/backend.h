/* What a backend provides. Its own state is a struct that starts with a kv_display. */
#pragma once

#include "backends/console/vt.h"
#include "backends/display.h"

/* As the calls in display.h. Those that a backend has no use for are NULL. */
typedef struct kv_display_ops {
    bool (*dispatch)(kv_display *display, kvga_error *error);
    bool (*present)(kv_display *display, const kvga_frame *frame, kvga_error *error);
    void (*set_layout)(kv_display *display, const kvga_layout *layout);
    void (*capture_mouse)(kv_display *display, bool captured);
    void (*set_title)(kv_display *display, const char *title);
    void (*lend)(kv_display *display, bool lent);
    kv_vt *(*vt)(kv_display *display);
    void (*close)(kv_display *display);
} kv_display_ops;

struct kv_display {
    const kv_display_ops *ops;
    kv_display_status status;
    int fd;
};

/* KVGA_ERROR_NOT_FOUND means that this machine has no such screen. */
typedef kv_display *kv_backend_opener(const kv_display_desc *desc, kvga_error *error);

kv_backend_opener kv_console_open, kv_window_open, kv_headless_open;

/* By kv_backend, and ending with NULL. */
extern const char *const kv_backend_names[];
