/* Lines, words, numbers, names and paths. */
#include "base/text.h"

#include "base/names.h"
#include "base/number.h"
#include "base/path.h"
#include "tests/support/suite.h"

#define assert_text(text, expected)                                                                \
    do {                                                                                           \
        char found[256];                                                                           \
        ck_assert(kv_text_copy(found, sizeof found, text));                                        \
        ck_assert_str_eq(found, expected);                                                         \
    } while (0)

START_TEST(lines_end_in_any_way_and_follow_a_byte_order_mark)
{
    kv_lines lines = kv_lines_of(kv_bytes_of("\xef\xbb\xbf"
                                             "a\r\n\rb\n\nc"));
    static const char *const expected[] = { "a", "", "b", "", "c" };
    for (size_t i = 0; i < KV_COUNT(expected); i++) {
        ck_assert(kv_lines_next(&lines));
        assert_text(lines.line, expected[i]);
    }
    ck_assert(!kv_lines_next(&lines));
    ck_assert_int_eq(lines.number, 5);
    ck_assert_uint_eq(lines.line.size, 0);
}
END_TEST

START_TEST(words_pass_over_empty_fields_but_a_split_keeps_them)
{
    kv_bytes rest = kv_bytes_of("::a::bc:"), before, after;
    ck_assert(kv_text_split(rest, ":", &before, &after));
    assert_text(before, "");
    assert_text(kv_text_take_word(&rest, ":"), "a");
    assert_text(kv_text_take_word(&rest, ":"), "bc");
    assert_text(kv_text_take_word(&rest, ":"), "");
    ck_assert(!kv_text_split(kv_bytes_of("whole"), ":", &before, &after));
    assert_text(before, "whole");
    assert_text(kv_text_trim(kv_bytes_of(" \u00a0\ta \u00e0\u00a0 \r\n")), "a \u00e0");
}
END_TEST

START_TEST(a_number_is_all_of_its_text_and_within_its_range)
{
    static const char *const wrong[] = { "",    "-",  "+-1", "1 ",
                                         "1e1", "11", "-11", "18446744073709551621" };
    int value = 0;
    for (size_t i = 0; i < KV_COUNT(wrong); i++)
        ck_assert_msg(!kv_int_parse(kv_bytes_of(wrong[i]), -10, 10, &value, NULL), "%s", wrong[i]);
    ck_assert(kv_int_parse(kv_bytes_of("-010"), -10, 10, &value, NULL));
    ck_assert_int_eq(value, -10);
    ck_assert_int_eq(kv_digits_value(kv_bytes_of("7fffFFFFffffFFFF"), 16), INT64_MAX);
    ck_assert_int_eq(kv_digits_value(kv_bytes_of("8000000000000000"), 16), -1);

    uint32_t color = 0;
    ck_assert_int_eq(kv_hex_color_parse(kv_bytes_of("#Ff8000"), &color), KV_RGB_DIGITS);
    ck_assert_uint_eq(color, 0xff8000);
    ck_assert_int_eq(kv_hex_color_parse(kv_bytes_of("ff80001"), &color), 0);
}
END_TEST

START_TEST(a_long_list_of_names_ends_between_two)
{
    kv_names names = { 0 };
    for (int i = 0; i < 1000; i++)
        kv_names_add(&names, "bramble");
    ck_assert_str_eq(names.text + strlen(names.text) - strlen(", bramble, ..."), ", bramble, ...");
}
END_TEST

START_TEST(the_nearest_name_has_the_fewest_slips)
{
    kv_nearest nearest = { "Scanline" };
    static const char *const names[] = { "scaling", "scanlines", "mode" };
    for (size_t i = 0; i < KV_COUNT(names); i++)
        kv_nearest_offer(&nearest, names[i]);
    ck_assert_str_eq(nearest.name, "scanlines");
    ck_assert_uint_eq(nearest.slips, 1);
}
END_TEST

static const char *const paths[][2] = {
    { "a/./b//c/", "a/b/c" },  { "a/../../b", "../b" }, { "../../a/..", "../.." },
    { "/../a/../../b", "/b" }, { "/a/..", "/" },        { "./...", "..." },
};

START_TEST(a_path_is_simplified_without_climbing_above_the_root)
{
    char path[PATH_MAX];
    ck_assert(kv_path_format(path, NULL, "%s", paths[_i][0]));
    kv_path_simplify(path);
    ck_assert_str_eq(path, paths[_i][1]);
}
END_TEST

START_TEST(a_path_that_is_too_long_is_refused_and_not_cut)
{
    char path[PATH_MAX] = "old";
    kvga_error error;
    ck_assert(!kv_path_format(path, &error, "%s/%0*d", path, PATH_MAX - 4, 0));
    assert_error(&error, KVGA_ERROR_LIMIT, "too long a path: old/000");
    ck_assert(kv_path_format(path, &error, "%s/%0*d", path, PATH_MAX - 5, 0));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, lines_end_in_any_way_and_follow_a_byte_order_mark);
    tcase_add_test(tests, words_pass_over_empty_fields_but_a_split_keeps_them);
    tcase_add_test(tests, a_number_is_all_of_its_text_and_within_its_range);
    tcase_add_test(tests, a_long_list_of_names_ends_between_two);
    tcase_add_test(tests, the_nearest_name_has_the_fewest_slips);
    tcase_add_loop_test(tests, a_path_is_simplified_without_climbing_above_the_root, 0,
                        KV_COUNT(paths));
    tcase_add_test(tests, a_path_that_is_too_long_is_refused_and_not_cut);
}
