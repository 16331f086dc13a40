#include "runtime/formats/read/font/build.h"

#include <stdlib.h>

#include "runtime/draw/glyph.h"

enum { MAX_KERNINGS = 1 << 20 };

static bool is_within_limit(int pixels)
{
    return pixels >= -KV_MAX_GLYPH_SIZE && pixels <= KV_MAX_GLYPH_SIZE;
}

bool kv_font_plan_glyph(kv_font_plan *plan, kv_glyph_plan glyph, kvga_error *error)
{
    kvga_rect ink = glyph.ink;
    if (ink.w < 0 || ink.h < 0)
        return kv_fail_format(error, "a glyph cannot be %dx%d", ink.w, ink.h);
    if (plan->glyphs.count == KVGA_ASSET_MAX_COUNT || !is_within_limit(glyph.advance) ||
        !is_within_limit(ink.x) || !is_within_limit(ink.y) || !is_within_limit(ink.w) ||
        !is_within_limit(ink.h))
        return kv_font_fail_limit(error);
    if (ink.w == 0 || ink.h == 0)
        glyph.ink = (kvga_rect){ 0 };
    return kv_array_add(&plan->glyphs, glyph) || kv_fail_memory(error);
}

bool kv_font_plan_kerning(kv_font_plan *plan, kv_kerning_plan pair, kvga_error *error)
{
    if (plan->kernings.count == MAX_KERNINGS || !is_within_limit(pair.amount))
        return kv_fail(error, KVGA_ERROR_LIMIT,
                       "the font is past the limit of %d kerning pairs of %d pixels", MAX_KERNINGS,
                       KV_MAX_GLYPH_SIZE);
    return kv_array_add(&plan->kernings, pair) || kv_fail_memory(error);
}

void kv_font_plan_finish(kv_font_plan *plan)
{
    free(plan->glyphs.items);
    free(plan->kernings.items);
}

static int by_code_point(const void *a, const void *b)
{
    const kvga_glyph_code *first = a, *second = b;
    if (first->code_point != second->code_point)
        return first->code_point < second->code_point ? -1 : 1;
    return (int)first->glyph - (int)second->glyph;
}

void kv_font_take_codes(kvga_font *font, kvga_glyph_code *codes, size_t count)
{
    qsort(codes, count, sizeof *codes, by_code_point);
    font->codes = codes;
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || codes[i].code_point != codes[font->code_count - 1].code_point)
            codes[font->code_count++] = codes[i];
    }
}

static bool add_codes(kvga_font *font, const kv_font_plan *plan, kvga_error *error)
{
    kvga_glyph_code *codes = kv_allocate(font->count, sizeof *codes, error);
    if (!codes)
        return false;
    for (int i = 0; i < font->count; i++)
        codes[i] = (kvga_glyph_code){ plan->glyphs.items[i].code_point, (uint32_t)i };
    kv_font_take_codes(font, codes, font->count);
    return true;
}

static bool add_kernings(kvga_font *font, const kv_font_plan *plan, kvga_error *error)
{
    if (plan->kernings.count == 0)
        return true;
    kvga_kerning *kernings = kv_allocate(plan->kernings.count, sizeof *kernings, error);
    if (!kernings)
        return false;
    font->kernings = kernings;
    for (size_t i = 0; i < plan->kernings.count; i++) {
        kv_kerning_plan pair = plan->kernings.items[i];
        int first = kvga_font_glyph(font, pair.first), second = kvga_font_glyph(font, pair.second);
        if (first >= 0 && second >= 0 && pair.amount != 0)
            kernings[font->kerning_count++] =
                (kvga_kerning){ (uint16_t)first, (uint16_t)second, (int16_t)pair.amount };
    }
    qsort(kernings, font->kerning_count, sizeof *kernings, kv_kerning_order);
    return true;
}

static kvga_glyph_metrics metrics_of(const kv_glyph_plan *glyph)
{
    return (kvga_glyph_metrics){ .left = (int16_t)kv_min(glyph->ink.x, 0),
                                 .w = (int16_t)(kv_max(glyph->ink.x, 0) + glyph->ink.w),
                                 .advance = (int16_t)glyph->advance };
}

/* A font whose glyphs all fill one cell needs none. */
static bool add_metrics(kvga_font *font, const kv_font_plan *plan, kvga_error *error)
{
    const kv_glyph_plan *glyphs = plan->glyphs.items;
    bool is_fixed = font->w <= glyphs[0].advance && plan->kernings.count == 0;
    for (int i = 0; i < font->count; i++)
        is_fixed &= glyphs[i].advance == glyphs[0].advance && glyphs[i].ink.x >= 0;
    if (is_fixed) {
        font->w = glyphs[0].advance;
        return true;
    }
    kvga_glyph_metrics *metrics = kv_allocate(font->count, sizeof *metrics, error);
    for (int i = 0; metrics && i < font->count; i++)
        metrics[i] = metrics_of(&glyphs[i]);
    font->metrics = metrics;
    return metrics != NULL;
}

bool kv_font_build(kvga_asset *asset, const kv_font_plan *plan, kvga_error *error)
{
    int w = 0, top = 0, bottom = plan->line_h;
    for (size_t i = 0; i < plan->glyphs.count; i++) {
        const kv_glyph_plan *glyph = &plan->glyphs.items[i];
        w = kv_max(w, metrics_of(glyph).w);
        top = kv_min(top, glyph->ink.y);
        bottom = kv_max(bottom, glyph->ink.y + glyph->ink.h);
    }
    if (w == 0 || plan->line_h <= 0)
        return kv_fail_format(error, "the font has no pixels");
    if (w > KV_MAX_GLYPH_SIZE || plan->line_h > KV_MAX_GLYPH_SIZE ||
        bottom - top > KV_MAX_GLYPH_SIZE)
        return kv_font_fail_limit(error);

    kvga_font *font = &asset->font;
    asset->kind = KVGA_ASSET_FONT;
    *font = (kvga_font){ w, bottom - top, (int)plan->glyphs.count, .top = (int16_t)top };
    font->line_h = (int16_t)(plan->line_h == font->h ? 0 : plan->line_h);
    if (!add_metrics(font, plan, error) || !add_codes(font, plan, error) ||
        !add_kernings(font, plan, error))
        return false;
    size_t glyph_size = (size_t)font->h * ((font->w + 7) / 8);
    if (font->count * glyph_size > KVGA_ASSET_MAX_DECODED)
        return kv_fail(error, KVGA_ERROR_LIMIT, "its glyphs take more than the limit of %d bytes",
                       KVGA_ASSET_MAX_DECODED);
    font->bits = kv_allocate(font->count, glyph_size, error);
    return font->bits != NULL;
}
