/* Text on every tier against a plain loop, and the way from UTF-8 to glyphs. */
#include <kmsvga/text.h>

#include <limits.h>
#include <string.h>

#include "tests/draw/plain.h"

static const kvga_font page_437 = { 8, 8, .count = 256 };

/* Some characters, with their glyphs in code page 437 and in the table below; -1 for none. */
static const struct character {
    const char *utf8;
    int in_437, in_table;
} characters[] = {
    { "A", 'A', 7 },     { "~", '~', -1 },     { "?", '?', 200 },    { "\x01", 1, -1 },
    { "\x7f", 127, -1 }, { "é", 130, 255 },    { "☺", 1, -1 },       { "█", 219, 0 },
    { "😀", -1, 33 },    { "\xff", '?', 200 }, { "\x80", '?', 200 },
};
static const kvga_glyph_code table[] = {
    { '?', 200 }, { 'A', 7 }, { 0xe9, 255 }, { 0x2588, 0 }, { 0x1f600, 33 },
};

/* Returns its advance. */
static int plain_glyph(picture *target, int64_t x, int64_t y, const kvga_font *font,
                       const struct character *c, uint8_t color)
{
    int glyph = font->codes ? c->in_table : c->in_437;
    if (glyph < 0 || glyph >= font->count)
        glyph = font->codes ? table[0].glyph : '?';
    if (glyph >= font->count)
        return font->metrics ? (font->w + 1) / 2 : font->w;
    kvga_glyph_metrics m = { 0, (int16_t)font->w, (int16_t)font->w };
    if (font->metrics)
        m = font->metrics[glyph];
    int pitch = (font->w + 7) / 8;
    for (int row = 0; row < font->h; row++)
        for (int column = 0; column < m.w; column++)
            if (font->bits[(glyph * font->h + row) * pitch + column / 8] << column % 8 & 0x80)
                plain_put(target, x + m.left + column, y + row, KVGA_BLIT_COPY, 0, 0, color);
    return m.advance;
}

static guarded random_font(uint64_t *random, kvga_font *font)
{
    *font = (kvga_font){ .w = random_next(random) % 4 ? random_between(random, 1, 34) : 8 };
    if (random_next(random) % 100 == 0) /* About what the kernel takes at once. */
        font->w = random_between(random, 1000, 1100);
    font->h = random_between(random, 1, 20);
    font->count = random_next(random) % 4 ? 256 : random_between(random, 1, 140);
    if (random_next(random) % 3 == 0) {
        font->codes = table;
        font->code_count = KV_COUNT(table);
    }
    static kvga_glyph_metrics metrics[256];
    if (random_next(random) % 3 == 0)
        font->metrics = metrics;
    for (int i = 0; font->metrics && i < font->count; i++) {
        metrics[i].left = (int16_t)random_between(random, -4, 4);
        metrics[i].w = (int16_t)random_between(random, 0, font->w);
        metrics[i].advance = (int16_t)random_between(random, -2, font->w + 2);
    }
    size_t size = (size_t)font->count * font->h * ((font->w + 7) / 8);
    guarded bits = guarded_create(size, random_next(random) % 2 ? GUARD_BEFORE : GUARD_AFTER);
    random_bytes(random, bits.bytes, size);
    font->bits = bits.bytes;
    return bits;
}

START_TEST(random_text)
{
    enum { LONGEST = 300 };
    uint64_t random = 1;
    for (int i = 0; i < 1500; i++) {
        kvga_font font;
        guarded bits = random_font(&random, &font);
        bool wide = i % 25 == 0 || font.w > 100;
        picture target = target_create(&random, wide ? 1300 : random_between(&random, 1, 160),
                                       random_between(&random, 8, 40));
        int x = random_coordinate(&random, 20, 20), y = random_coordinate(&random, 10, 20);
        uint8_t color = random_next(&random);

        char text[4 * LONGEST + 1] = "", *end = text;
        int64_t left = x, top = y;
        for (int length = wide ? LONGEST / (1 + font.w / 100 * 10) : random_between(&random, 0, 40);
             length > 0; length--) {
            if (!wide && random_next(&random) % 16 == 0) {
                end = stpcpy(end, i % 2 ? "\n" : "\r\n");
                left = x;
                top += font.h;
                continue;
            }
            const struct character *c = &characters[random_next(&random) % KV_COUNT(characters)];
            end = stpcpy(end, c->utf8);
            left += plain_glyph(&target, left, top, &font, c, color);
        }
        for (int tier = -1; next_tier(&target, &tier);) {
            kvga_text(&target.surface, x, y, &font, text, color);
            assert_as_expected(&target, i);
        }
        picture_destroy(&target);
        guarded_destroy(&bits);
    }
}
END_TEST

/* Printable ASCII is found without a search, wherever a table has it and whatever it lacks. */
START_TEST(ascii_is_found_in_any_table)
{
    enum { CODES = 130, FIRST = 1 };
    uint64_t random = 3;
    uint8_t bits[256];
    char text[CODES] = "";
    for (int i = 0; i < 256; i++)
        bits[i] = (uint8_t)i;
    for (int i = 0; FIRST + i < 128; i++)
        text[i] = (char)(FIRST + i == '\n' ? ' ' : FIRST + i);
    for (int i = 0; i < 100; i++) {
        kvga_glyph_code codes[CODES];
        kvga_font font = { 8, 1, 250, bits, codes };
        for (int code = i % 2 ? 0 : random_between(&random, 0, 40); code < CODES - i % 7 * 9;
             code++)
            if (i % 3 || random_next(&random) % 20)
                codes[font.code_count++] = (kvga_glyph_code){ code, random_next(&random) % 256 };
        uint8_t row[CODES][8] = { 0 }, expected[CODES][8] = { 0 };
        kvga_text(&(kvga_surface){ row[0], sizeof(row), 1 }, 0, 0, &font, text, 1);
        for (int n = 0; text[n]; n++) {
            int glyph = kvga_font_glyph(&font, (uint8_t)text[n]);
            if (glyph < 0 && text[n] != ' ')
                glyph = kvga_font_glyph(&font, '?');
            for (int x = 0; glyph >= 0 && x < 8; x++)
                expected[n][x] = glyph >> (7 - x) & 1;
        }
        ck_assert_int_eq(memcmp(row, expected, sizeof(row)), 0);
    }
}
END_TEST

START_TEST(text_along_a_line)
{
    static const struct {
        const char *text;
        kvga_point from, to, places[3];
        int count;
    } cases[] = {
        { "AAA", { 2, 40 }, { 43, 9 }, { { 2, 40 }, { 23, 24 }, { 43, 9 } }, 3 },
        { "A\nAA", { 5, 6 }, { 30, 30 }, { { 5, 6 } }, 1 },
        { "AAA", { INT_MIN, INT_MAX }, { INT_MAX, INT_MIN }, { { 0, -1 } }, 1 },
        { "", { 0, 0 }, { 9, 9 }, .count = 0 },
    };
    uint64_t random = 2;
    uint8_t bits[256 * 8];
    random_bytes(&random, bits, sizeof(bits));
    kvga_font font = { 8, 8, 256, bits };
    picture target = picture_create(&random, 60, 60);
    for (int i = 0; i < cases[_i].count; i++)
        plain_glyph(&target, cases[_i].places[i].x, cases[_i].places[i].y, &font, characters, 5);
    kvga_text_along(&target.surface, cases[_i].from.x, cases[_i].from.y, cases[_i].to.x,
                    cases[_i].to.y, &font, cases[_i].text, 5);
    assert_as_expected(&target, _i);
    picture_destroy(&target);
}
END_TEST

START_TEST(bounds_count_characters_and_rows)
{
    static const struct {
        const char *text;
        int columns, rows;
    } cases[] = {
        { "", 0, 0 },
        { "abc\n", 3, 1 },
        { "a\r\nbé█😀\r\n\r\nc", 4, 4 },
        { "\xc0\xaf", 2, 1 },         /* Too long a form. */
        { "\xed\xa0\x80", 3, 1 },     /* A surrogate. */
        { "\xf4\x90\x80\x80", 4, 1 }, /* Past the last code point. */
        { "\xe2\x96\n\xe2", 2, 2 },   /* Cut short. */
    };
    for (size_t i = 0; i < KV_COUNT(cases); i++) {
        kvga_rect bounds = kvga_text_bounds(&(kvga_font){ 6, 11 }, cases[i].text);
        ck_assert_int_eq(bounds.w, 6 * cases[i].columns);
        ck_assert_int_eq(bounds.h, 11 * cases[i].rows);
    }
}
END_TEST

START_TEST(code_page_437_has_every_glyph)
{
    /* The low pictures and the upper half, in order. */
    static const uint32_t low[] = U"☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼";
    static const uint32_t high[] = U"⌂ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»"
                                   U"░▒▓│┤╡╢╖╕╣║╗╝╜╛┐└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀"
                                   U"αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00a0";
    for (int glyph = 1; glyph < 256; glyph++) {
        uint32_t code = glyph < ' '   ? low[glyph - 1]
                        : glyph < 127 ? (uint32_t)glyph
                                      : high[glyph - 127];
        ck_assert_int_eq(kvga_font_glyph(&page_437, code), glyph);
    }
    ck_assert_int_eq(kvga_font_glyph(&page_437, U'β'), 225);
    ck_assert_int_eq(kvga_font_glyph(&page_437, U'€'), -1);
    ck_assert_int_eq(kvga_font_glyph(&(kvga_font){ .count = 128 }, U'é'), -1);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, random_text);
    tcase_add_test(tests, ascii_is_found_in_any_table);
    tcase_add_loop_test(tests, text_along_a_line, 0, 4);
    tcase_add_test(tests, bounds_count_characters_and_rows);
    tcase_add_test(tests, code_page_437_has_every_glyph);
}
