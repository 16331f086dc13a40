/* Making a font of glyphs that each have their own size and place. */
#pragma once

#include "base/array.h"
#include "runtime/formats/read/decoder.h"

enum { KV_MAX_GLYPH_SIZE = 256 }; /* Pixels, each way. */

static inline bool kv_font_fail_limit(kvga_error *error)
{
    return kv_fail(error, KVGA_ERROR_LIMIT, "the font is past the limit of %d glyphs of %dx%d",
                   KVGA_ASSET_MAX_COUNT, KV_MAX_GLYPH_SIZE, KV_MAX_GLYPH_SIZE);
}

typedef struct kv_glyph_plan {
    uint32_t code_point;
    kvga_rect ink; /* From the pen, which moves along the top of the row. */
    int advance;

    /* Where a reader finds the pixels: rows of text, or a corner on a sheet. */
    kv_bytes rows;
    int sheet;
    kvga_point corner;
    kvga_argb channel; /* The bits of the one channel that holds it; 0 if it has them all. */
} kv_glyph_plan;

typedef struct kv_kerning_plan {
    uint32_t first, second; /* Code points. */
    int amount;
} kv_kerning_plan;

/* It starts zeroed. */
typedef struct kv_font_plan {
    KV_ARRAY(kv_glyph_plan) glyphs;
    KV_ARRAY(kv_kerning_plan) kernings;
    int line_h;
} kv_font_plan;

/* These check the limits. */
bool kv_font_plan_glyph(kv_font_plan *plan, kv_glyph_plan glyph, kvga_error *error);
bool kv_font_plan_kerning(kv_font_plan *plan, kv_kerning_plan pair, kvga_error *error);

void kv_font_plan_finish(kv_font_plan *plan);

/* Gives the asset the planned font, with glyphs that are blank. */
bool kv_font_build(kvga_asset *asset, const kv_font_plan *plan, kvga_error *error);

/* Where pixel (x, y) of a glyph's ink lies in its cell. */
static inline kvga_point kv_font_place(const kvga_font *font, const kv_glyph_plan *glyph, int x,
                                       int y)
{
    return (kvga_point){ kv_max(glyph->ink.x, 0) + x, glyph->ink.y - font->top + y };
}

static inline void kv_font_set_bit(const kvga_font *font, size_t glyph, kvga_point at)
{
    size_t row = glyph * font->h + at.y;
    ((uint8_t *)font->bits)[row * ((font->w + 7) / 8) + at.x / 8] |= 0x80 >> at.x % 8;
}

/* Builds the font and cuts its glyphs from the first picture of each sheet. If they have several
 * colours between them, the asset gets them as true-colour pictures too. */
bool kv_font_cut(kvga_asset *asset, const kv_font_plan *plan, kvga_asset *const *sheets,
                 kvga_error *error);

/* Sorts the codes, keeps the first glyph of each, and gives them to the font. */
void kv_font_take_codes(kvga_font *font, kvga_glyph_code *codes, size_t count);
