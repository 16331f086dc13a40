/* What grows: arrays, buffers and JSON. */
#include <math.h>
#include <stdlib.h>

#include "base/array.h"
#include "base/json.h"
#include "tests/support/suite.h"

START_TEST(an_array_keeps_its_items_and_seldom_grows)
{
    KV_ARRAY(size_t) squares = { 0 };
    int growths = 0;
    for (size_t i = 0; i < 10000; i++) {
        growths += squares.count == squares.capacity;
        ck_assert(kv_array_add(&squares, i * i));
    }
    ck_assert_int_lt(growths, 20);
    ck_assert(!kv_array_reserve(&squares, SIZE_MAX / 4));
    for (size_t i = 0; i < squares.count; i++)
        ck_assert_uint_eq(squares.items[i], i * i);
    free(squares.items);
}
END_TEST

START_TEST(a_buffer_is_a_string_and_remembers_a_failure)
{
    kv_buffer buffer = { 0 };
    ck_assert_str_eq(kv_buffer_text(&buffer), "");
    kv_buffer_print(&buffer, "%0500d", 0);
    buffer.size = 0;
    kv_buffer_add(&buffer, "ab", 1);
    ck_assert_str_eq(kv_buffer_text(&buffer), "a");
    ck_assert_ptr_null(kv_buffer_extend(&buffer, SIZE_MAX));
    kv_buffer_add_byte(&buffer, 'b');
    ck_assert(!kv_buffer_check(&buffer, NULL));
    free(buffer.data);
}
END_TEST

START_TEST(json_keeps_any_text_as_text)
{
    kv_json json = { 0 };
    kv_json_open(&json, NULL, '{');
    kv_json_text(&json, "a\"", "\\\n\u00e9?\xff");
    kv_json_open(&json, "b", '[');
    kv_json_integer(&json, NULL, -3);
    kv_json_real(&json, NULL, 1.25e-9, 3);
    kv_json_real(&json, NULL, INFINITY, 3);
    kv_json_text(&json, NULL, NULL);
    kv_json_close(&json, ']');
    kv_json_close(&json, '}');
    ck_assert_str_eq(
        kv_buffer_text(&json.out),
        "{\"a\\\"\": \"\\\\\\u000a\u00e9?\\ufffd\", \"b\": [-3, 1.25e-09, null, null]}");
    free(json.out.data);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, an_array_keeps_its_items_and_seldom_grows);
    tcase_add_test(tests, a_buffer_is_a_string_and_remembers_a_failure);
    tcase_add_test(tests, json_keeps_any_text_as_text);
}
