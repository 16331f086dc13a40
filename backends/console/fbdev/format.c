#include "backends/console/fbdev/format.h"

#include <limits.h>
#include <sys/ioctl.h>

enum { RED_SHIFT = 16, GREEN_SHIFT = 8, BLUE_SHIFT = 0, CHANNEL_MAX = 0xff };

static const kv_fb_format paletted = { 1, { 5, 3 }, { 2, 3 }, { 0, 2 }, .has_palette = true };

static const kv_fb_format direct_formats[] = {
    [KVGA_BUFFER_XRGB8888] = { 4, { 16, 8 }, { 8, 8 }, { 0, 8 } },
    [KVGA_BUFFER_RGB565] = { 2, { 11, 5 }, { 5, 6 }, { 0, 5 } },
    [KVGA_BUFFER_RGB888] = { 3, { 16, 8 }, { 8, 8 }, { 0, 8 } },
};

static bool is_channel(struct fb_bitfield field, uint32_t bits_per_pixel)
{
    return field.length > 0 && field.length <= CHAR_BIT && field.offset < bits_per_pixel &&
           field.offset + field.length <= bits_per_pixel;
}

bool kv_fb_format_read(kv_fb_format *format, const struct fb_var_screeninfo *var,
                       const struct fb_fix_screeninfo *fix, kvga_error *error)
{
    uint32_t bits = var->bits_per_pixel;
    bool packed = fix->type == FB_TYPE_PACKED_PIXELS && bits % CHAR_BIT == 0 && bits <= 32;
    if (packed && fix->visual == FB_VISUAL_PSEUDOCOLOR && bits == CHAR_BIT) {
        *format = paletted;
        return true;
    }
    if (!packed || fix->visual != FB_VISUAL_TRUECOLOR || !is_channel(var->red, bits) ||
        !is_channel(var->green, bits) || !is_channel(var->blue, bits))
        return kv_fail(error, KVGA_ERROR_UNSUPPORTED,
                       "its %u-bit pixels are neither 256 colours nor true colour; try "
                       "\"fbset -depth 16\"",
                       bits);
    *format = (kv_fb_format){ (int)bits / CHAR_BIT, var->red, var->green, var->blue };
    if (is_channel(var->transp, bits))
        format->alpha = var->transp;
    return true;
}

bool kv_fb_mode_has_rows(const kv_fb_mode *mode, uint64_t rows)
{
    return rows * mode->fix.line_length <= mode->fix.smem_len;
}

bool kv_fb_mode_read(kv_fb_mode *mode, int fd, const char *path, kvga_error *error)
{
    if (ioctl(fd, FBIOGET_VSCREENINFO, &mode->var) < 0 ||
        ioctl(fd, FBIOGET_FSCREENINFO, &mode->fix) < 0)
        return kv_fail_errno(error, "%s is not a frame buffer", path);
    if (!kv_fb_format_read(&mode->format, &mode->var, &mode->fix, error))
        return kv_fail_in(error, "%s", path);
    uint64_t row_bytes = ((uint64_t)mode->var.xoffset + mode->var.xres) * mode->format.bytes;
    if (row_bytes > mode->fix.line_length ||
        !kv_fb_mode_has_rows(mode, (uint64_t)mode->var.yoffset + mode->var.yres))
        return kv_fail(error, KVGA_ERROR_IO, "%s has less memory than its mode needs", path);
    return true;
}

static bool same_field(struct fb_bitfield a, struct fb_bitfield b)
{
    return a.offset == b.offset && a.length == b.length;
}

bool kv_fb_format_is_direct(const kv_fb_format *format, kvga_pixel_format frames,
                            kvga_buffer_format *direct)
{
    *direct = KVGA_BUFFER_INDEXED;
    if (format->has_palette)
        return frames == KVGA_PIXEL_INDEXED;
    for (*direct = 0; *direct < KV_COUNT(direct_formats); ++*direct) {
        const kv_fb_format *known = &direct_formats[*direct];
        if (format->bytes == known->bytes && same_field(format->red, known->red) &&
            same_field(format->green, known->green) && same_field(format->blue, known->blue))
            return true;
    }
    return false;
}

static uint32_t pack_channel(uint32_t channel, struct fb_bitfield field)
{
    return (channel & CHANNEL_MAX) >> (CHAR_BIT - field.length) << field.offset;
}

void kv_fb_format_pack(const kv_fb_format *format, uint8_t *to, const kvga_rgb *from, int count)
{
    const kv_fb_format own = *format; /* Or each byte stored would reload it. */
    uint32_t opaque = pack_channel(CHANNEL_MAX, own.alpha);
    for (int i = 0; i < count; i++) {
        uint32_t pixel = opaque | pack_channel(from[i] >> RED_SHIFT, own.red) |
                         pack_channel(from[i] >> GREEN_SHIFT, own.green) |
                         pack_channel(from[i] >> BLUE_SHIFT, own.blue);
        for (int byte = 0; byte < own.bytes; byte++)
            *to++ = (uint8_t)(pixel >> byte * CHAR_BIT);
    }
}

static uint32_t unpack_channel(uint32_t pixel, struct fb_bitfield field)
{
    uint32_t max = (1U << field.length) - 1;
    return (pixel >> field.offset & max) * CHANNEL_MAX / max;
}

void kv_fb_format_fixed_palette(const kv_fb_format *format, kvga_palette *palette)
{
    for (uint32_t i = 0; i < KVGA_COLORS; i++)
        palette->colors[i] = unpack_channel(i, format->red) << RED_SHIFT |
                             unpack_channel(i, format->green) << GREEN_SHIFT |
                             unpack_channel(i, format->blue) << BLUE_SHIFT;
}
