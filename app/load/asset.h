#pragma once

#include <kmsvga/asset.h>

#include "base/bytes.h"

/* kvga_asset_load for a file that has been read already. */
kvga_asset *kv_asset_of_file(const char *path, kv_bytes file, const kvga_asset_desc *desc,
                             kvga_error *error);
