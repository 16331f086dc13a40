/* The built-in fonts. */
#include <string.h>

#include <kmsvga/kmsvga.h>

#include "tests/support/suite.h"

static const kvga_font *const fonts[] = { &kvga_font_8x8, &kvga_font_8x14, &kvga_font_8x16 };
static const int heights[] = { 8, 14, 16 };

static const uint8_t *glyph(const kvga_font *font, int number)
{
    return font->bits + number * font->h;
}

START_TEST(every_glyph_but_the_spaces_is_drawn_and_distinct)
{
    const kvga_font *font = fonts[_i];
    ck_assert(font->w == 8 && font->h == heights[_i] && font->count == 256);
    ck_assert_mem_eq(glyph(font, ' '), (uint8_t[16]){ 0 }, font->h);
    for (int one = 1; one < 255; one++)
        for (int other = 1; other < one; other++)
            if (memcmp(glyph(font, one), glyph(font, other), font->h) == 0)
                ck_abort_msg("glyphs %02X and %02X are the same", one, other);
}
END_TEST

enum { UP, DOWN, LEFT, RIGHT };

static unsigned edge(const kvga_font *font, int number, int side)
{
    const uint8_t *rows = glyph(font, number);
    if (side == UP || side == DOWN)
        return rows[side == UP ? 0 : font->h - 1];
    unsigned column = 0;
    for (int y = 0; y < font->h; y++)
        column = column << 1 | (rows[y] >> (side == LEFT ? 7 : 0) & 1);
    return column;
}

START_TEST(box_drawing_joins)
{
    enum { FIRST = 0xb3, LAST = 0xda };
    /* For each glyph, how many lines leave it upwards, downwards, to the left and to the right. */
    static const char arms[] = "1100 1110 1120 2210 0210 0120 2220 2200 0220 2020 2010 1020 0110 "
                               "1001 1011 0111 1101 0011 1111 1102 2201 2002 0202 2022 0222 2202 "
                               "0022 2222 1022 2011 0122 0211 2001 1002 0102 0201 2211 1122 1010 "
                               "0101";
    static const uint8_t vertical[] = { ' ', 0xb3, 0xba };
    static const uint8_t horizontal[] = { ' ', 0xc4, 0xcd };
    const kvga_font *font = fonts[_i];
    for (int number = FIRST; number <= LAST; number++) {
        for (int side = UP; side <= RIGHT; side++) {
            int lines = arms[(number - FIRST) * 5 + side] - '0';
            unsigned straight = side <= DOWN ? edge(font, vertical[lines], UP)
                                             : edge(font, horizontal[lines], LEFT);
            ck_assert_msg(edge(font, number, side) == straight && !straight == !lines,
                          "side %d of glyph %02X", side, number);
        }
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_glyph_but_the_spaces_is_drawn_and_distinct, 0,
                        KV_COUNT(fonts));
    tcase_add_loop_test(tests, box_drawing_joins, 0, KV_COUNT(fonts));
}
