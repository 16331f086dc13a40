/* Lettering, and the shape of the screen. */
#include <stdlib.h>

#include "base/text.h"
#include "console/ui/canvas.h"
#include "console/ui/letter.h"
#include "console/ui/screen_shape.h"
#include "console/ui/unifont.h"
#include "os/file.h"
#include "tests/support/suite.h"

static const char system_font[] = "/usr/share/unifont/unifont.hex";

static bool look_alike(uint32_t one, uint32_t other)
{
    letter_shape a = letter_for(&kvga_font_8x16, one), b = letter_for(&kvga_font_8x16, other);
    return memcmp(a.rows, b.rows, sizeof a.rows) == 0;
}

START_TEST(curly_quotes_and_dashes_show)
{
    ck_assert(look_alike(U'’', '\'') && look_alike(U'“', '"') && look_alike(U'—', '-'));
}

/* The system's font if there is one, or else a small one with a PC's line endings. */
START_TEST(the_search_finds_what_reading_the_font_through_does)
{
    static const char small[] =
        "0416:00000000494922221C1C222249490000\r\n"
        "30DD:0000010001080114010C7FF001000100092009101108210841080500020000"
        "00\r\n";
    const char *offered = scratch_file("unifont.hex", small, strlen(small));
    unifont_offer(offered);
    kv_buffer font;
    ck_assert(kv_file_load(system_font, 1 << 24, &font, NULL) ||
              kv_file_load(offered, 1 << 24, &font, NULL));
    kv_lines lines = kv_lines_of(kv_buffer_bytes(&font));
    for (unifont_glyph listed; kv_lines_next(&lines);) {
        if (lines.number % 97 != 2 && lines.rest.size > 0)
            continue;
        ck_assert(unifont_parse(lines.line, &listed));
        const unifont_glyph *found = unifont_find(listed.code_point);
        ck_assert(found && memcmp(found, &listed, sizeof listed) == 0);
    }
    free(font.data);
    ck_assert_ptr_null(unifont_find(0x10fffd));
    ck_assert(!look_alike(U'Ж', '?') && !look_alike(U'ポ', U'Ж'));
    ck_assert_int_eq(text_width(text_small(0), "aЖポ"), 8 + 8 + 16);
    ck_assert_int_eq(text_width(text_bold(0), "aポ"), 16 + 16);
}

START_TEST(a_paragraph_breaks_at_spaces_and_newlines_and_counts_letters)
{
    const kvga_rect area = { .w = 4 * 8, .h = 1000 };
    ck_assert_int_eq(canvas_paragraph_h(area, text_small(0), "éééé éé\nx"), 3 * 17);
    ck_assert_int_eq(canvas_paragraph_h(area, text_small(0), "ééééééééé"), 3 * 17);
    ck_assert_int_le(canvas_paragraph_h((kvga_rect){ .h = 40 }, text_small(0), "no room"), 40);
}

START_TEST(the_canvas_fills_the_screen)
{
    enum { FOUR_BY_THREE = KVGA_FIXED_ONE * 4 / 3 };
    static const struct {
        int w, h;
        kvga_fixed glass;
        kvga_rotation rotation;
        screen_shape shape;
    } cases[] = {
        { 1920, 1080, .shape = { 854, 480 } },
        { 1920, 1080, 0, KVGA_ROTATE_90, { 480, 854 } },
        { 1280, 1024, .shape = { 640, 512 } },
        { 1080, 1920, 0, KVGA_ROTATE_270, { 854, 480 } },
        { 720, 240, FOUR_BY_THREE, .shape = { 640, 480, .is_coarse = true } },
        { 720, 240, FOUR_BY_THREE, KVGA_ROTATE_90, { 480, 640, .is_coarse = true } },
    };
    for (size_t i = 0; i < KV_COUNT(cases); i++) {
        const kvga_layout layout = { .rotation = cases[i].rotation,
                                     .screen_aspect = cases[i].glass };
        screen_shape shape =
            screen_shape_of(&(kv_display_status){ .w = cases[i].w, .h = cases[i].h }, &layout);
        ck_assert_int_eq(shape.w, cases[i].shape.w);
        ck_assert_int_eq(shape.h, cases[i].shape.h);
        ck_assert_int_eq(shape.is_coarse, cases[i].shape.is_coarse);
        const kvga_frame frame = { NULL, shape.w, shape.h, .aspect = shape.aspect };
        kvga_rect place = kvga_layout_place(&layout, &frame, cases[i].w, cases[i].h);
        ck_assert(place.w == cases[i].w && place.h == cases[i].h);
    }
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, curly_quotes_and_dashes_show);
    tcase_add_test(tests, the_search_finds_what_reading_the_font_through_does);
    tcase_add_test(tests, a_paragraph_breaks_at_spaces_and_newlines_and_counts_letters);
    tcase_add_test(tests, the_canvas_fills_the_screen);
}
