/* From text to glyph numbers. */
#pragma once

#include <kmsvga/text.h>

#include "base/utf8.h"

static inline bool kv_ends_row(const char *text)
{
    return text[0] == '\0' || text[0] == '\n' || (text[0] == '\r' && text[1] == '\n');
}

static inline uint32_t kv_next_character(const char **text)
{
    return (uint8_t)**text < KV_ASCII_END ? (uint8_t)*(*text)++ : kv_utf8_next(text);
}

/* The glyph that is shown for a character: its own, or '?', or -1 for a blank. Many fonts leave
 * the space out. */
static inline int kv_glyph_for(const kvga_font *font, uint32_t code_point)
{
    /* Most tables start with a run of ASCII, which needs no search. */
    if (font->codes && font->code_count > 0) {
        uint32_t place = code_point - font->codes[0].code_point;
        if (place < font->code_count && font->codes[place].code_point == code_point &&
            font->codes[place].glyph < (uint32_t)font->count)
            return (int)font->codes[place].glyph;
    }
    int glyph = kvga_font_glyph(font, code_point);
    if (glyph >= 0 || code_point == ' ')
        return glyph;
    return kvga_font_glyph(font, '?');
}

static inline int kv_advance(const kvga_font *font, int glyph)
{
    if (!font->metrics)
        return font->w;
    return glyph >= 0 ? font->metrics[glyph].advance : (font->w + 1) / 2;
}

static inline int kv_line_h(const kvga_font *font)
{
    return font->line_h > 0 ? font->line_h : font->h;
}

/* Either glyph may be -1. */
int kv_kerning(const kvga_font *font, int first, int second);

/* Compares two kvga_kerning, for sorting. */
int kv_kerning_order(const void *a, const void *b);

/* How far the pen moves for a character that follows another, or follows 0 at a row's start. It
 * takes a kvga_font, as a kv_measure does its lettering. */
static inline int kv_font_measure(const void *lettering, uint32_t previous, uint32_t code_point)
{
    const kvga_font *font = lettering;
    if (!font->metrics && font->kerning_count == 0)
        return font->w;
    int glyph = kv_glyph_for(font, code_point);
    if (previous == 0 || font->kerning_count == 0)
        return kv_advance(font, glyph);
    return kv_kerning(font, kv_glyph_for(font, previous), glyph) + kv_advance(font, glyph);
}
