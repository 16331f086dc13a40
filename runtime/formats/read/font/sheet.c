/* Fonts whose glyphs are drawn on pictures. */
#include <stdlib.h>

#include "base/utf8.h"
#include "runtime/formats/read/font/build.h"

enum { MAX_PIXELS_CUT = 1 << 26 };

static kvga_argb color_at(const kvga_asset *sheet, int x, int y)
{
    return kvga_asset_color(sheet, (size_t)y * sheet->pictures->w + x);
}

/* 0 where there is none. */
static kvga_argb ink_at(kvga_asset *const *sheets, const kv_glyph_plan *glyph, int x, int y)
{
    kvga_argb color = color_at(sheets[glyph->sheet], glyph->corner.x + x, glyph->corner.y + y);
    if (glyph->channel)
        return color & glyph->channel & 0x80808080 ? UINT32_MAX : 0;
    return kv_is_clear(color) ? 0 : color | KV_OPAQUE;
}

static bool check_cutouts(const kv_font_plan *plan, kvga_asset *const *sheets, kvga_error *error)
{
    int64_t pixels = 0;
    for (size_t i = 0; i < plan->glyphs.count; i++) {
        const kv_glyph_plan *glyph = &plan->glyphs.items[i];
        const kvga_surface *sheet = sheets[glyph->sheet]->pictures;
        kvga_point at = glyph->corner;
        if (glyph->ink.w > 0 && (at.x < 0 || at.x > sheet->w - glyph->ink.w || at.y < 0 ||
                                 at.y > sheet->h - glyph->ink.h))
            return kv_fail_format(error, "the glyph for U+%04X reaches outside its picture",
                                  (unsigned)glyph->code_point);
        pixels += (int64_t)glyph->ink.w * glyph->ink.h;
    }
    return pixels <= MAX_PIXELS_CUT ||
           kv_fail(error, KVGA_ERROR_LIMIT, "its glyphs have more than the limit of %d pixels",
                   MAX_PIXELS_CUT);
}

/* Sets the bits, and the true colours if the asset has room for them. True if there are several. */
static bool cut_glyphs(kvga_asset *asset, const kv_font_plan *plan, kvga_asset *const *sheets)
{
    const kvga_font *font = &asset->font;
    kvga_argb last = 0;
    bool has_colors = false;
    for (size_t i = 0; i < plan->glyphs.count; i++) {
        const kv_glyph_plan *glyph = &plan->glyphs.items[i];
        for (int y = 0; y < glyph->ink.h; y++) {
            for (int x = 0; x < glyph->ink.w; x++) {
                kvga_argb ink = ink_at(sheets, glyph, x, y);
                if (!ink)
                    continue;
                kvga_point at = kv_font_place(font, glyph, x, y);
                kv_font_set_bit(font, i, at);
                if (asset->true_colors)
                    asset->true_colors[(i * font->h + at.y) * font->w + at.x] = ink;
                has_colors |= last && ink != last;
                last = ink;
            }
        }
    }
    return has_colors;
}

bool kv_font_cut(kvga_asset *asset, const kv_font_plan *plan, kvga_asset *const *sheets,
                 kvga_error *error)
{
    kvga_font *font = &asset->font;
    if (!check_cutouts(plan, sheets, error) || !kv_font_build(asset, plan, error))
        return false;
    if (!cut_glyphs(asset, plan, sheets))
        return true;
    if (!kv_asset_add_pictures(asset, font->count, font->w, font->h, KV_TRUE_COLOR, error))
        return false;
    cut_glyphs(asset, plan, sheets);
    font->images = asset->pictures;
    return true;
}

/* On a sheet with nothing clear, the paper is the colour that there is most of. */
static bool clear_paper(kvga_asset *sheet, kvga_error *error)
{
    size_t uses[KVGA_COLORS] = { 0 }, count = (size_t)sheet->pictures->w * sheet->pictures->h;
    int paper = 0;
    for (size_t i = 0; i < count; i++) {
        uint8_t index = sheet->pixels[i];
        if (kv_is_clear(kvga_asset_color(sheet, i)))
            return true;
        paper = ++uses[index] > uses[paper] ? index : paper;
    }
    if (!sheet->true_colors && !kv_asset_make_true_color(sheet, error))
        return false;
    for (size_t i = 0; i < count; i++) {
        if (sheet->pixels[i] == paper)
            sheet->true_colors[i] = 0;
    }
    return true;
}

static bool has_ink_in_column(const kvga_asset *sheet, int x, int top, int h)
{
    for (int y = top; y < top + h; y++) {
        if (!kv_is_clear(color_at(sheet, x, y)))
            return true;
    }
    return false;
}

static void trim_sides(kv_glyph_plan *glyph, const kvga_asset *sheet, int gap)
{
    kvga_point *at = &glyph->corner;
    int *w = &glyph->ink.w, h = glyph->ink.h, space_w = (*w + 1) / 2;
    for (; *w > 0 && !has_ink_in_column(sheet, at->x, at->y, h); --*w)
        at->x++;
    while (*w > 0 && !has_ink_in_column(sheet, at->x + *w - 1, at->y, h))
        --*w;
    glyph->advance = *w > 0 ? *w + gap : space_w;
}

static bool plan_cells(kv_font_plan *plan, const kvga_asset *sheet, const kvga_font_sheet *layout,
                       kvga_error *error)
{
    kvga_grid grid = layout->grid;
    const char *next = layout->characters;
    int cells = kvga_grid_count(sheet->pictures, grid);
    bool has_space = false;
    for (int i = 0; next ? *next : i < kv_min(cells, KV_ASCII_END - ' '); i++) {
        if (i == cells)
            return kv_fail(error, KVGA_ERROR_ARGUMENT,
                           "it has only %d cells of %dx%d, which is too few for the characters",
                           cells, grid.w, grid.h);
        ptrdiff_t offset = kvga_grid_cell(sheet->pictures, grid, i).pixels - sheet->pixels;
        kv_glyph_plan glyph = {
            .code_point = (uint32_t)(' ' + i),
            .ink = { 0, 0, grid.w, grid.h },
            .advance = grid.w,
            .corner = { (int)(offset % sheet->pictures->w), (int)(offset / sheet->pictures->w) },
        };
        if (next)
            glyph.code_point = kv_utf8_next(&next);
        if (layout->proportional)
            trim_sides(&glyph, sheet, kv_min(layout->gap, KV_MAX_GLYPH_SIZE));
        has_space |= glyph.code_point == ' ';
        if (!kv_font_plan_glyph(plan, glyph, error))
            return false;
    }
    kv_glyph_plan space = { ' ', .advance = layout->proportional ? (grid.w + 1) / 2 : grid.w };
    return has_space || kv_font_plan_glyph(plan, space, error);
}

bool kv_font_from_sheet(kvga_asset *asset, kvga_asset *sheet, const kvga_font_sheet *layout,
                        kvga_error *error)
{
    if (sheet->kind != KVGA_ASSET_PICTURES)
        return kv_fail(error, KVGA_ERROR_ARGUMENT, "it is no picture, so no font is cut from it");
    if (kvga_grid_count(sheet->pictures, layout->grid) == 0)
        return kv_fail(error, KVGA_ERROR_ARGUMENT, "it has no cell of %dx%d", layout->grid.w,
                       layout->grid.h);
    kvga_font_sheet resolved = *layout;
    resolved.gap = layout->gap ? kv_max(layout->gap, 0) : 1;
    kv_font_plan plan = { .line_h = layout->grid.h };
    asset->format = sheet->format;
    bool ok = clear_paper(sheet, error) && plan_cells(&plan, sheet, &resolved, error) &&
              kv_font_cut(asset, &plan, &sheet, error);
    kv_font_plan_finish(&plan);
    return ok;
}
