/* What a conversion does not carry over. */
#pragma once

#include <kmsvga/asset.h>
#include <kmsvga/map.h>

/* Logs a warning for each kind of loss. Both assets are from one file: `original` with the colours
 * that it stores, and `written` as it went out in this format. */
void kv_log_losses(const kvga_asset *original, const kvga_asset *written, kvga_file_format format,
                   const kvga_logger *logger);

/* The same for a map that is written as a picture. */
void kv_log_map_losses(const kvga_map *map, const kvga_logger *logger);
