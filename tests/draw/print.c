/* Proportional fonts against a plain reference, and the layout of kvga_print. */
#include <kmsvga/kmsvga.h>

#include <string.h>

#include "base/core.h"
#include "tests/support/random.h"
#include "tests/support/suite.h"

enum { W = 150, H = 60, GLYPHS = 4, MAX_CELL = 20 };

typedef struct random_font {
    kvga_font font;
    uint8_t bits[GLYPHS * MAX_CELL * 3], pixels[GLYPHS][MAX_CELL * MAX_CELL];
    kvga_glyph_metrics metrics[GLYPHS];
    kvga_surface images[GLYPHS];
    kvga_kerning kerning;
} random_font;

static bool has_bit(const kvga_font *font, int glyph, int x, int y)
{
    return font->bits[(glyph * font->h + y) * ((font->w + 7) / 8) + x / 8] & 0x80 >> x % 8;
}

static void make_font(random_font *made, uint64_t *seed)
{
    static const kvga_glyph_code codes[] = { { 'a', 0 }, { 'b', 1 }, { 'c', 2 }, { 'z', 3 } };
    kvga_font *font = &made->font;
    *font =
        (kvga_font){ .count = GLYPHS, made->bits, codes, GLYPHS, made->metrics, &made->kerning };
    font->w = random_between(seed, 1, MAX_CELL);
    font->h = random_between(seed, 1, MAX_CELL);
    font->kerning_count = random_between(seed, 0, 1);
    font->images = random_between(seed, 0, 3) ? NULL : made->images;
    font->top = (int16_t)random_between(seed, -2, 0);
    font->line_h = (int16_t)random_between(seed, 0, MAX_CELL);
    made->kerning = (kvga_kerning){ 0, 1, (int16_t)random_between(seed, -4, 4) };
    random_bytes(seed, made->bits, sizeof made->bits);
    random_bytes(seed, made->pixels, sizeof made->pixels);
    bool leans = random_between(seed, 0, 1);
    for (int i = 0; i < GLYPHS; i++) {
        kvga_glyph_metrics *metrics = &made->metrics[i];
        metrics->left = (int16_t)random_between(seed, -2 * leans, 0);
        metrics->w = (int16_t)random_between(seed, 0, font->w);
        metrics->advance = (int16_t)random_between(seed, leans ? 0 : metrics->w, font->w + 2);
        made->images[i] = (kvga_surface){ made->pixels[i], font->w, font->h };
    }
}

static void plain_glyph(const kvga_surface *target, int x, int y, const kvga_font *font, int glyph)
{
    for (int row = 0; row < font->h; row++) {
        for (int column = 0; column < font->metrics[glyph].w; column++) {
            int color = font->images ? font->images[glyph].pixels[row * font->w + column]
                                     : 7 * has_bit(font, glyph, column, row);
            if (color)
                kvga_put_pixel(target, x + font->metrics[glyph].left + column, y + font->top + row,
                               color);
        }
    }
}

static void plain_text(const kvga_surface *target, int left, int y, const kvga_font *font,
                       const char *text)
{
    int x = left;
    for (const char *c = text; *c; c++) {
        int glyph = kvga_font_glyph(font, *c);
        if (*c == '\n') {
            x = left;
            y += font->line_h ? font->line_h : font->h;
        } else if (glyph < 0) {
            x += (font->w + 1) / 2;
        } else {
            if (font->kerning_count && c > text && strncmp(c - 1, "ab", 2) == 0)
                x += font->kernings->amount;
            plain_glyph(target, x, y, font, glyph);
            x += font->metrics[glyph].advance;
        }
    }
}

START_TEST(proportional_text_matches_the_reference)
{
    for (uint64_t number = 0; number < 500; number++) {
        uint64_t seed = number;
        random_font made;
        make_font(&made, &seed);
        char text[60] = { 0 };
        for (int i = random_between(&seed, 0, sizeof text - 2); i >= 0; i--)
            text[i] = "aabbcczz abcabcabcz\n"[random_between(&seed, 0, 19)];
        uint8_t actual[H][W] = { 0 }, expected[H][W] = { 0 };
        kvga_rect clip = { 9, 7, number % 2 ? W : W - 30, H - 20 };
        int x = random_between(&seed, -20, 30), y = random_between(&seed, -5, 30);
        kvga_text(&(kvga_surface){ actual[0], W, H, .clip = clip }, x, y, &made.font, text, 7);
        plain_text(&(kvga_surface){ expected[0], W, H, .clip = clip }, x, y, &made.font, text);
        if (memcmp(actual, expected, sizeof actual) != 0)
            ck_abort_msg("case %d differs", (int)number);
    }
}
END_TEST

/* Each glyph is one pixel, whose colour is its character. */
static const kvga_font *letter_font(void)
{
    static uint8_t letters[128], bits[128];
    static kvga_surface images[128];
    static const kvga_font font = { 1, 1, 128, bits, .images = images };
    for (int i = 0; i < 128; i++) {
        letters[i] = i;
        bits[i] = 0x80;
        images[i] = (kvga_surface){ &letters[i], 1, 1 };
    }
    return &font;
}

static const struct {
    const char *text;
    kvga_rect box;
    kvga_text_style style;
    const char *page; /* Three rows of eight. */
    size_t length;
} layouts[] = {
    { "to be or not", { 0, 0, 5 }, { 0 }, "to be...or......not.....", 12 },
    { "to be   or", { 0, 0, 6 }, { .align_x = KVGA_ALIGN_END }, ".to be......or..........", 10 },
    { "well-made", { 0, 0, 7 }, { 0 }, "well-...made............", 9 },
    { "go to -12", { 0, 0, 8 }, { 0 }, "go to...-12.............", 9 },
    { "  indented", { 0, 0, 8 }, { 0 }, "  indented..............", 10 },
    { "a\r\n\nb\n", { 1, 0 }, { 0 }, ".a...............b......", 6 },
    { "one two three", { 0, 0, 4, 2 }, { 0 }, "one.....two.............", 8 },
    { "mid",
      { 0, 0, 7, 3 },
      { .align_x = KVGA_ALIGN_CENTER, .align_y = KVGA_ALIGN_CENTER },
      "..........mid...........",
      3 },
    { "end",
      { 8, 3 },
      { .align_x = KVGA_ALIGN_END, .align_y = KVGA_ALIGN_END },
      ".....................end",
      3 },
    { "a b", { 0, 0, 1, 3 }, { .line_gap = 1 }, "a...............b.......", 3 },
    { "to be typed", { 0, 0, 8 }, { .typed = 7 }, "to be...ty..............", 11 },
    { "none", { 0, 0, 8 }, { .typed = -1 }, "........................", 4 },
    { "a\nb", { 1, 0 }, { .outline = '+', .shadow = '#' }, "+a+.....+b+......+#.....", 3 },
};

START_TEST(text_is_laid_out_in_its_box)
{
    char page[] = "........................";
    kvga_text_style style = layouts[_i].style;
    style.font = letter_font();
    kvga_printed printed = kvga_print(&(kvga_surface){ (uint8_t *)page, 8, 3 }, layouts[_i].box,
                                      &style, "%s", layouts[_i].text);
    ck_assert_str_eq(page, layouts[_i].page);
    ck_assert_uint_eq(printed.length, layouts[_i].length);
    ck_assert_int_eq(printed.is_typed, !style.typed);
}
END_TEST

START_TEST(long_text_is_measured_whole)
{
    const kvga_text_style style = { .align_x = KVGA_ALIGN_CENTER, .line_gap = 2 };
    kvga_printed printed = kvga_print(NULL, (kvga_rect){ 10, 20, 84 }, &style, "%03000d", 1);
    ck_assert_mem_eq(&printed.bounds, (&(kvga_rect){ 12, 20, 80, 2998 }), sizeof printed.bounds);
    ck_assert_uint_eq(printed.length, 3000);
    printed = kvga_print(NULL, (kvga_rect){ 0, 0, 3, 3 }, &style, "éé");
    ck_assert_uint_eq(printed.length, strlen("é"));
}
END_TEST

START_TEST(each_row_of_a_glyph_can_have_its_colour)
{
    uint8_t pixels[8][8] = { 0 };
    const uint8_t colors[] = { 1, 1, 2, 3, 3, 3, 4, 5 };
    kvga_print(&(kvga_surface){ pixels[0], 8, 8 }, (kvga_rect){ 0 },
               &(kvga_text_style){ .row_colors = colors }, "█");
    for (int y = 0; y < 8; y++)
        ck_assert_int_eq(pixels[y][y], colors[y]);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, proportional_text_matches_the_reference);
    tcase_add_loop_test(tests, text_is_laid_out_in_its_box, 0, KV_COUNT(layouts));
    tcase_add_test(tests, long_text_is_measured_whole);
    tcase_add_test(tests, each_row_of_a_glyph_can_have_its_colour);
}
