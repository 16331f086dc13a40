/* Cutting a sheet into cells. */
#include <kmsvga/asset.h>

#include <limits.h>

#include "base/core.h"
#include "base/divide.h"

static int cells_along(int length, int cell, kvga_grid grid)
{
    if (cell <= 0 || grid.margin < 0 || grid.spacing < 0)
        return 0;
    int64_t room = (int64_t)length - grid.margin + grid.spacing;
    return kv_clamp(kv_divide(room, (int64_t)cell + grid.spacing), 0, INT_MAX);
}

int kvga_grid_count(const kvga_surface *sheet, kvga_grid grid)
{
    int64_t columns = cells_along(sheet->w, grid.w, grid);
    return kv_clamp(columns * cells_along(sheet->h, grid.h, grid), 0, INT_MAX);
}

kvga_surface kvga_grid_cell(const kvga_surface *sheet, kvga_grid grid, int index)
{
    int columns = cells_along(sheet->w, grid.w, grid);
    if (columns == 0 || index < 0 || index >= kvga_grid_count(sheet, grid))
        return (kvga_surface){ 0 };
    int column = index % columns, row = index / columns;
    int x = grid.margin + column * grid.w + column * grid.spacing;
    int y = grid.margin + row * grid.h + row * grid.spacing;
    return kvga_surface_view(sheet, (kvga_rect){ x, y, grid.w, grid.h });
}
