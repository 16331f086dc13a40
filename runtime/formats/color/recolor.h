/* From the colours that a file stores to the palette and the key that a game draws with. */
#pragma once

#include "runtime/formats/color/color.h"

/* Finishes decoded pictures as the descriptor asks. With `zero_is_key`, opaque ones keep key 0. */
bool kv_recolor(kvga_asset *asset, const kvga_asset_desc *desc, bool zero_is_key,
                kvga_error *error);
