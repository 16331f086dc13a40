/* Many pictures as one, and fonts and palettes as pictures. */
#pragma once

#include <kmsvga/asset.h>

/* A rectangle at (0, 0) that is as wide as the widest picture and as high as the highest. */
kvga_rect kv_cell_size(const kvga_asset *asset);

/* Lays the pictures out on a grid of such cells, about as many across as down, over the first one's
 * key. The caller frees the sheet's pixels. */
bool kv_sheet_create(kvga_surface *sheet, const kvga_asset *asset, kvga_error *error);

/* A new asset: a font's glyphs as pictures of 0 and 1, or a palette's entries as one row. */
kvga_asset *kv_asset_depict(const kvga_asset *asset, kvga_error *error);
