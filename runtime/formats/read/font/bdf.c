/* Adobe's Glyph Bitmap Distribution Format, in which X11's fonts and many pixel fonts come. */
#include "base/number.h"
#include "base/text.h"
#include "base/utf8.h"
#include "runtime/formats/read/font/build.h"

#define BLANKS " \t"

typedef struct bdf_reader {
    kv_lines lines;
    kv_bytes keyword, values; /* Of the present line. */
    kv_font_plan plan;
    kvga_rect bounds; /* As in the file, where y is upwards from the baseline. */
    int ascent, descent, advance;
    kv_bytes registry, encoding; /* Together they name its character set. */
    kvga_error *error;
} bdf_reader;

static bool next_line(bdf_reader *reader)
{
    while (kv_lines_next(&reader->lines)) {
        reader->values = kv_text_trim(reader->lines.line);
        reader->keyword = kv_text_take_word(&reader->values, BLANKS);
        if (reader->keyword.size > 0)
            return true;
    }
    return false;
}

static bool take_number(bdf_reader *reader, int *value)
{
    enum { MOST = 0x10ffff };
    kv_bytes word = kv_text_take_word(&reader->values, BLANKS);
    return kv_int_parse(word, -MOST, MOST, value, reader->error);
}

static bool take_box(bdf_reader *reader, kvga_rect *box)
{
    return take_number(reader, &box->w) && take_number(reader, &box->h) &&
           take_number(reader, &box->x) && take_number(reader, &box->y);
}

static bool is(const bdf_reader *reader, const char *keyword)
{
    return kv_text_is(reader->keyword, keyword);
}

static bool skip_rows(bdf_reader *reader, int w, int h)
{
    for (int y = 0; w > 0 && y < h; y++) {
        if (!next_line(reader))
            return kv_fail_truncated(reader->error, "glyphs");
        kv_bytes row = reader->keyword;
        if (kv_text_span(row, "0123456789abcdefABCDEF") < row.size ||
            row.size < (size_t)(w + 3) / 4)
            return kv_fail_format(reader->error, "it is no row of %d pixels", w);
    }
    return true;
}

static bool read_glyph(bdf_reader *reader)
{
    int code_point = -1, advance = reader->advance;
    kvga_rect box = reader->bounds;
    while (!is(reader, "BITMAP") && !is(reader, "ENDCHAR")) {
        if (!next_line(reader))
            return kv_fail_truncated(reader->error, "glyphs");
        if ((is(reader, "ENCODING") && !take_number(reader, &code_point)) ||
            (is(reader, "DWIDTH") && !take_number(reader, &advance)) ||
            (is(reader, "BBX") && !take_box(reader, &box)))
            return false;
    }
    if (is(reader, "ENDCHAR")) /* Some editors give a blank glyph no bitmap. */
        box = (kvga_rect){ 0 };
    kv_glyph_plan glyph = { (uint32_t)code_point,
                            { box.x, reader->ascent - box.y - box.h, box.w, box.h },
                            advance,
                            .rows = reader->lines.rest };
    if (!skip_rows(reader, box.w, box.h))
        return false;
    return code_point < 0 || kv_font_plan_glyph(&reader->plan, glyph, reader->error);
}

/* After the points and the two resolutions, a font with shades of grey gives its bits a pixel. */
static bool check_depth(bdf_reader *reader)
{
    kv_bytes word;
    for (int i = 0; i < 4; i++)
        word = kv_text_take_word(&reader->values, BLANKS);
    return word.size == 0 || kv_text_is(word, "1") ||
           kv_fail(reader->error, KVGA_ERROR_UNSUPPORTED,
                   "it has shades of grey; save it with one bit a pixel");
}

static bool read_statement(bdf_reader *reader)
{
    if (is(reader, "CHARSET_REGISTRY"))
        reader->registry = kv_text_take_word(&reader->values, BLANKS "\"");
    if (is(reader, "CHARSET_ENCODING"))
        reader->encoding = kv_text_take_word(&reader->values, BLANKS "\"");
    if (is(reader, "STARTCHAR"))
        return read_glyph(reader);
    if (is(reader, "SIZE"))
        return check_depth(reader);
    if (is(reader, "FONT_ASCENT"))
        return take_number(reader, &reader->ascent);
    if (is(reader, "FONT_DESCENT"))
        return take_number(reader, &reader->descent);
    if (is(reader, "DWIDTH"))
        return take_number(reader, &reader->advance);
    if (!is(reader, "FONTBOUNDINGBOX"))
        return true;
    /* It comes first, and stands in for the properties that a font may leave out. */
    if (!take_box(reader, &reader->bounds))
        return false;
    reader->ascent = reader->bounds.y + reader->bounds.h;
    reader->descent = -reader->bounds.y;
    reader->advance = reader->bounds.w;
    return true;
}

static bool read_plan(bdf_reader *reader)
{
    while (next_line(reader)) {
        reader->plan.line_h = reader->ascent + reader->descent;
        if (is(reader, "ENDFONT"))
            return true;
        if (!read_statement(reader))
            return kv_fail_in(reader->error, "line %d", reader->lines.number);
    }
    return kv_fail_truncated(reader->error, "glyphs");
}

/* Other character sets agree with Unicode only as far as ASCII goes. */
static bool shows_wrong_characters(const bdf_reader *reader, const kvga_font *font)
{
    kv_bytes registry = reader->registry;
    bool is_unicode = registry.size == 0 || kv_text_is(registry, "ISO10646") ||
                      kv_text_is(registry, "Unicode") ||
                      (kv_text_is(registry, "ISO8859") && kv_text_is(reader->encoding, "1"));
    return !is_unicode && font->codes[font->code_count - 1].code_point >= KV_ASCII_END;
}

static void draw_glyph(const kvga_font *font, size_t index, const kv_glyph_plan *glyph)
{
    bdf_reader rows = { .lines.rest = glyph->rows };
    for (int y = 0; y < glyph->ink.h; y++) {
        next_line(&rows);
        for (int x = 0, digit = 0; x < glyph->ink.w; x++, digit <<= 1) {
            if (x % 4 == 0)
                digit = (int)kv_digits_value((kv_bytes){ rows.keyword.data + x / 4, 1 }, 16);
            if (digit & 8)
                kv_font_set_bit(font, index, kv_font_place(font, glyph, x, y));
        }
    }
}

kvga_file_format kv_bdf_detect(kv_bytes file)
{
    kv_bytes text = kv_text_trim(kv_text_without_byte_order_mark(file));
    return kv_text_starts_with(text, "STARTFONT") ? KVGA_FILE_FONT_BDF : KVGA_FILE_AUTO;
}

bool kv_bdf_decode(kvga_asset *asset, kv_bytes file, kvga_error *error)
{
    if (!kv_bdf_detect(file))
        return kv_fail_format(error, "not a BDF font");
    bdf_reader reader = { kv_lines_of(file), .error = error };
    bool ok = read_plan(&reader) && kv_font_build(asset, &reader.plan, error);
    for (size_t i = 0; ok && i < reader.plan.glyphs.count; i++)
        draw_glyph(&asset->font, i, &reader.plan.glyphs.items[i]);
    if (ok && shows_wrong_characters(&reader, &asset->font))
        asset->warning = "its character set is not Unicode or Latin-1, so characters beyond ASCII "
                         "may show as others: use an ISO10646 version of the font";
    kv_font_plan_finish(&reader.plan);
    return ok;
}
