#include "sdl/host/gamma.h"

typedef struct pixel_field {
    int shift, bits;
    uint32_t shown[LINK_LEVELS]; /* For each value, and already in its place. */
} pixel_field;

static void tabulate(pixel_field *field, int shift, int bits, const uint8_t ramp[LINK_LEVELS])
{
    int top = (1 << bits) - 1, spare_bits = 8 - bits;
    field->shift = shift;
    field->bits = bits;
    for (int value = 0; value <= top; value++)
        field->shown[value] = (uint32_t)ramp[value * UINT8_MAX / top] >> spare_bits << shift;
}

static uint32_t bend_field(const pixel_field *field, uint32_t pixel)
{
    return field->shown[pixel >> field->shift & ((1U << field->bits) - 1)];
}

static uint32_t bend(const pixel_field fields[LINK_CHANNELS], uint32_t pixel)
{
    return bend_field(&fields[0], pixel) | bend_field(&fields[1], pixel) |
           bend_field(&fields[2], pixel);
}

void sdl_gamma_apply(const link_gamma *gamma, kvga_pixel_format format, void *pixels, size_t count)
{
    static const uint8_t bits[][LINK_CHANNELS] = {
        [KVGA_PIXEL_XRGB8888] = { 8, 8, 8 },
        [KVGA_PIXEL_RGB565] = { 5, 6, 5 },
        [KVGA_PIXEL_XRGB1555] = { 5, 5, 5 },
    };
    if (!gamma->bends)
        return;
    pixel_field fields[LINK_CHANNELS];
    int shift = 0;
    for (int channel = LINK_CHANNELS - 1; channel >= 0; channel--) {
        tabulate(&fields[channel], shift, bits[format][channel], gamma->ramps[channel]);
        shift += bits[format][channel];
    }
    if (format == KVGA_PIXEL_XRGB8888)
        for (uint32_t *pixel = pixels; count > 0; count--, pixel++)
            *pixel = bend(fields, *pixel);
    else
        for (uint16_t *pixel = pixels; count > 0; count--, pixel++)
            *pixel = bend(fields, *pixel);
}
