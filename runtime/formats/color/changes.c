#include "runtime/formats/color/changes.h"

#include <stdlib.h>

#include "runtime/formats/read/decoder.h"

/* `shown` marks the entries that earlier pictures use. False if this one needs them changed. */
static bool extend(kvga_palette *united, bool shown[KVGA_COLORS], const kvga_surface *picture,
                   const kvga_palette *own)
{
    bool uses[KVGA_COLORS] = { 0 };
    for (size_t i = 0, count = (size_t)picture->w * picture->h; i < count; i++)
        uses[picture->pixels[i]] = true;
    for (int i = 0; i < KVGA_COLORS; i++) {
        if (shown[i] && uses[i] && united->colors[i] != own->colors[i])
            return false;
        if (!shown[i])
            united->colors[i] = own->colors[i];
        shown[i] |= uses[i];
    }
    return true;
}

static void drop_palettes(kvga_asset *asset)
{
    free(asset->palettes);
    asset->palettes = NULL;
}

void kv_palettes_unite(kvga_asset *asset)
{
    if (!asset->palettes)
        return;
    kvga_palette united = asset->palette;
    bool shown[KVGA_COLORS] = { 0 };
    for (int i = 0; i < asset->count; i++) {
        if (!extend(&united, shown, &asset->pictures[i], &asset->palettes[i]))
            return;
    }
    asset->palette = united;
    drop_palettes(asset);
}

bool kv_palettes_dissolve(kvga_asset *asset, kvga_error *error)
{
    if (!asset->palettes)
        return true;
    if (!kv_asset_make_true_color(asset, error))
        return kv_fail_in(error, "its palette changes, so it needs true colour");
    drop_palettes(asset);
    memset(asset->transparency, 0, sizeof asset->transparency);
    return true;
}
