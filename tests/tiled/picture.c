#include "tests/tiled/picture.h"

#include <kmsvga/asset.h>

#include <string.h>

const kvga_palette *grey_palette(void)
{
    static kvga_palette greys;
    kvga_palette_ramp(&greys, 0, KVGA_COLORS - 1, 0x000000, 0xffffff);
    return &greys;
}

void *letter_picture(const char *letters, int w, size_t *size)
{
    kvga_surface picture = { (uint8_t *)letters, w, (int)strlen(letters) / w };
    kvga_asset asset = {
        .pictures = &picture, .count = 1, .palette = *grey_palette(), .color_count = KVGA_COLORS
    };
    asset.transparency['~'] = 191;
    asset.transparency['%'] = 63;
    return kvga_asset_encode(&asset, "", KVGA_FILE_PNG, size, NULL);
}
