/* The pixel formats of frame buffers. */
#pragma once

#include <kmsvga/scaler.h>

#include <linux/fb.h>

#include "base/error.h"

typedef struct kv_fb_format {
    int bytes; /* Of one pixel. */
    /* With a palette, these describe the fixed one in which true colour is shown. */
    struct fb_bitfield red, green, blue, alpha;
    bool has_palette;
} kv_fb_format;

bool kv_fb_format_read(kv_fb_format *format, const struct fb_var_screeninfo *var,
                       const struct fb_fix_screeninfo *fix, kvga_error *error);

typedef struct kv_fb_mode {
    struct fb_var_screeninfo var;
    struct fb_fix_screeninfo fix;
    kv_fb_format format;
} kv_fb_mode;

/* Fails unless frames can be shown in the device's present mode. */
bool kv_fb_mode_read(kv_fb_mode *mode, int fd, const char *path, kvga_error *error);

bool kv_fb_mode_has_rows(const kv_fb_mode *mode, uint64_t rows);

/* Whether the scaler can write such frames directly, and as what. If not, it draws XRGB8888 in
 * ordinary memory, to be packed. */
bool kv_fb_format_is_direct(const kv_fb_format *format, kvga_pixel_format frames,
                            kvga_buffer_format *direct);

void kv_fb_format_pack(const kv_fb_format *format, uint8_t *to, const kvga_rgb *from, int count);

/* The palette that packed pixels index. */
void kv_fb_format_fixed_palette(const kv_fb_format *format, kvga_palette *palette);
