/* Masks, which say of each pixel whether it shows, whatever its colour. */
#include "runtime/formats/read/decoder.h"

/* It fails, and changes nothing, if every index shows somewhere. */
static bool mask_indices(kvga_asset *asset, const uint8_t *shown)
{
    bool shows[KVGA_COLORS] = { 0 };
    for (size_t i = 0; i < asset->pixel_count; i++)
        shows[asset->pixels[i]] |= shown[i] != 0;
    int free_index = 0;
    while (free_index < KVGA_COLORS && shows[free_index])
        free_index++;
    if (free_index == KVGA_COLORS)
        return false;

    for (size_t i = 0; i < asset->pixel_count; i++) {
        if (shown[i])
            continue;
        if (shows[asset->pixels[i]])
            asset->pixels[i] = (uint8_t)free_index;
        asset->transparency[asset->pixels[i]] = KV_CLEAR_ENTRY;
    }
    return true;
}

bool kv_asset_mask(kvga_asset *asset, const uint8_t *shown, kvga_error *error)
{
    if (!memchr(shown, 0, asset->pixel_count))
        return true;
    if (!asset->true_colors && mask_indices(asset, shown))
        return true;
    if (!asset->true_colors && !kv_asset_make_true_color(asset, error))
        return false;
    for (size_t i = 0; i < asset->pixel_count; i++) {
        if (!shown[i])
            asset->true_colors[i] = 0;
    }
    return true;
}
