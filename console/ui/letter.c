#include "console/ui/letter.h"

#include "build_config.h"
#include "console/ui/unifont.h"

#if KV_HAVE_UNICODE
#include <utf8proc.h>
#endif

typedef struct character_facts {
    bool is_mark, is_invisible;
    uint32_t base; /* The letter without its accent, say. */
} character_facts;

static character_facts facts_of(uint32_t code_point)
{
#if KV_HAVE_UNICODE
    const utf8proc_property_t *property = utf8proc_get_property((int32_t)code_point);
    int32_t parts[4] = { '?' };
    utf8proc_decompose_char((int32_t)code_point, parts, KV_COUNT(parts),
                            UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT, NULL);
    return (character_facts){ property->category == UTF8PROC_CATEGORY_MN, property->ignorable,
                              (uint32_t)parts[0] };
#else
    return (character_facts){ .base = code_point };
#endif
}

/* Our own punctuation matches our letters better than Unifont's would, and is always there. */
static uint32_t plainer(uint32_t code_point)
{
    if (code_point < ' ')
        return ' ';
    if ((code_point >= U'‐' && code_point <= U'―') || code_point == U'−')
        return '-';
    if (code_point >= U'‘' && code_point <= U'‛')
        return '\'';
    if (code_point >= U'“' && code_point <= U'‟')
        return '"';
    return code_point;
}

static letter_shape own_letter(const kvga_font *font, int glyph)
{
    letter_shape shape = { font->w, font->h };
    for (int y = 0; y < font->h; y++)
        shape.rows[y] = (uint16_t)(font->bits[glyph * font->h + y] << 8);
    return shape;
}

/* Narrow letters stand among ours, so they get our thick strokes and our baseline. */
static letter_shape borrowed_letter(const unifont_glyph *glyph, bool is_mark)
{
    enum { NARROW = 8, OUR_BASELINE = 12, ITS_BASELINE = 13 };
    letter_shape shape = { glyph->w, UNIFONT_H, .is_mark = is_mark };
    int lift = 0;
    while (glyph->w == NARROW && lift < ITS_BASELINE - OUR_BASELINE && !glyph->rows[lift])
        lift++;
    for (int y = lift; y < UNIFONT_H; y++) {
        uint16_t row = glyph->rows[y];
        uint16_t thicker = (uint16_t)(row << 1 & ~(row >> 1)); /* Gaps of one dot stay open. */
        shape.rows[y - lift] = glyph->w == NARROW ? row | thicker : row;
    }
    return shape;
}

letter_shape letter_for(const kvga_font *font, uint32_t code_point)
{
    int own = kvga_font_glyph(font, plainer(code_point));
    if (own >= 0)
        return own_letter(font, own);
    character_facts facts = facts_of(code_point);
    const unifont_glyph *glyph = facts.is_invisible ? NULL : unifont_find(code_point);
    if (glyph)
        return borrowed_letter(glyph, facts.is_mark);
    if (facts.is_invisible || facts.is_mark)
        return (letter_shape){ 0, font->h, .is_mark = true };
    own = kvga_font_glyph(font, facts.base);
    return own_letter(font, own >= 0 ? own : '?');
}
