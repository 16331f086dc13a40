/* A screen: a KMS output or a frame buffer, for as long as it works.
 *
 * Every fault has the same cure. A call fails, and console.c closes the screen and opens another
 * when it can. */
#pragma once

#include "backends/display.h"

/* Outlives every screen that is opened with it. */
typedef struct kv_screen_context {
    kv_display_settings settings;
    int tick_rate_mhz;
    const kvga_logger *logger;
    kv_display_status *status; /* The screen keeps its flips, rate and connector up to date. */
    bool lenient;              /* A mode that is not listed is a warning, not a failure. */
    bool monitor_absent;       /* Set by an open that failed for no other reason. */
    char card[32];             /* The path of the last KMS card that was chosen, or empty. */
} kv_screen_context;

typedef struct kv_screen kv_screen;

typedef struct kv_screen_ops {
    bool (*present)(kv_screen *screen, const kvga_frame *frame, kvga_error *error);
    /* The descriptor is readable. */
    bool (*dispatch)(kv_screen *screen, kvga_error *error);
    /* Called each second, and with `changed` after a hot-plug event or a loan. */
    bool (*check)(kv_screen *screen, bool changed, kvga_error *error);
    /* The context's layout has changed. */
    void (*restyle)(kv_screen *screen);
    /* As kv_display_lend. */
    bool (*lend)(kv_screen *screen, bool lent, kvga_error *error);
    void (*close)(kv_screen *screen);
} kv_screen_ops;

/* The start of each kind of screen's own state. */
struct kv_screen {
    const kv_screen_ops *ops;
    int fd;
};

/* Changes nothing that is on show until the first frame is presented. */
typedef kv_screen *kv_screen_opener(kv_screen_context *context, kvga_error *error);

kv_screen_opener kv_kms_open, kv_fbdev_open;

/* Opens a card without being its master; -1 on failure. While any program has a card open, the
 * kernel does not put the text console back on it. */
int kv_kms_hold(const char *card);

/* Opens a display's device node for reading and writing. The error gives the remedy. */
int kv_open_video_node(const char *path, kvga_error *error);

/* Maps a device's memory, in a way that no child process inherits. NULL on failure. */
void *kv_map_video_memory(int fd, uint64_t offset, size_t size, kvga_error *error);
