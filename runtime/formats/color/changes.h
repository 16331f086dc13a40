/* Animations whose palette changes from picture to picture. These leave other assets alone. */
#pragma once

#include <kmsvga/asset.h>

/* Makes do with one palette, unless an entry shows in two colours. */
void kv_palettes_unite(kvga_asset *asset);

/* Turns it into true colour, for another palette to be found. */
bool kv_palettes_dissolve(kvga_asset *asset, kvga_error *error);
