#include "runtime/formats/write/sheet.h"

#include <kmsvga/blit.h>

#include "runtime/formats/read/decoder.h"
#include "runtime/formats/read/unpack.h"
#include "runtime/formats/write/encoder.h"

kvga_rect kv_cell_size(const kvga_asset *asset)
{
    kvga_rect cell = { 0 };
    for (int i = 0; i < asset->count; i++) {
        cell.w = kv_max(cell.w, asset->pictures[i].w);
        cell.h = kv_max(cell.h, asset->pictures[i].h);
    }
    return cell;
}

bool kv_sheet_create(kvga_surface *sheet, const kvga_asset *asset, kvga_error *error)
{
    kvga_rect cell = kv_cell_size(asset);
    int columns = 1;
    while (columns * columns < asset->count)
        columns++;
    int w = columns * cell.w, h = (asset->count + columns - 1) / columns * cell.h;
    if (!kv_check_picture_size(w, h, error))
        return kv_fail_in(error, "its sheet");

    *sheet = (kvga_surface){ kv_allocate(h, w, error), w, h, .key = asset->pictures[0].key };
    if (!sheet->pixels)
        return false;
    memset(sheet->pixels, sheet->key, (size_t)w * h);
    for (int i = 0; i < asset->count; i++)
        kvga_blit(sheet, i % columns * cell.w, i / columns * cell.h, &asset->pictures[i],
                  KVGA_BLIT_COPY);
    return true;
}

static void copy_images(kvga_asset *glyphs, const kvga_asset *font)
{
    glyphs->palette = font->palette;
    glyphs->color_count = font->color_count;
    memcpy(glyphs->transparency, font->transparency, sizeof glyphs->transparency);
    for (int i = 0; i < glyphs->count; i++) {
        kvga_blit(&glyphs->pictures[i], 0, 0, &font->font.images[i], KVGA_BLIT_COPY);
        glyphs->pictures[i].key = font->font.images[i].key;
    }
}

static bool depict_font(kvga_asset *glyphs, const kvga_asset *asset, kvga_error *error)
{
    const kvga_font *font = &asset->font;
    if (!kv_asset_add_pictures(glyphs, font->count, font->w, font->h, KV_INDEXED, error))
        return false;
    if (font->images) {
        copy_images(glyphs, asset);
        return true;
    }
    size_t row_size = (size_t)(font->w + 7) / 8;
    for (size_t row = 0; row < (size_t)font->count * font->h; row++)
        kv_unpack_pixels(glyphs->pixels + row * font->w, font->bits + row * row_size, font->w, 1);
    kv_asset_make_greys(glyphs, 2);
    return true;
}

static bool depict_palette(kvga_asset *row, const kvga_asset *palette, kvga_error *error)
{
    row->palette = palette->palette;
    memcpy(row->transparency, palette->transparency, sizeof row->transparency);
    row->color_count = kv_color_count(palette);
    if (!kv_asset_add_pictures(row, 1, row->color_count, 1, KV_INDEXED, error))
        return false;
    for (int i = 0; i < row->color_count; i++)
        row->pixels[i] = (uint8_t)i;
    return true;
}

kvga_asset *kv_asset_depict(const kvga_asset *asset, kvga_error *error)
{
    kvga_asset *pictures = kv_allocate(1, sizeof *pictures, error);
    if (!pictures)
        return NULL;
    if (asset->kind == KVGA_ASSET_FONT ? depict_font(pictures, asset, error)
                                       : depict_palette(pictures, asset, error))
        return pictures;
    kvga_asset_destroy(pictures);
    return NULL;
}
