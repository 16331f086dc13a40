#include "base/ini.h"

#include <stdlib.h>

#include "tests/support/suite.h"

static kv_buffer found;

static void forget(void)
{
    free(found.data);
    found = (kv_buffer){ 0 };
}

static bool list_entry(void *user, const char *section, const char *name, const char *value,
                       kvga_error *error)
{
    (void)user, (void)error;
    kv_buffer_print(&found, "%s|%s|%s\n", section, name, value);
    return true;
}

static const char *entries_of(kv_bytes text)
{
    kvga_error error = { 0 };
    found.size = 0;
    bool ok = kv_ini_parse(text, "f", &(kv_ini_reader){ list_entry }, &error);
    ck_assert_msg(ok, "%s", error.message);
    return kv_buffer_text(&found);
}

static const char *const readings[][2] = {
    { "title = \"Rock ; Roll\" ; a song", "|title|Rock ; Roll\n" },
    { "title = \" Say \"\"hi\"\" # now \"", "|title| Say \"hi\" # now \n" },
    { "title = 12\" single ; the 7\" is rare", "|title|12\" single\n" },
    { "title = \"Weird ; unclosed", "|title|\"Weird\n" },
    { "title = Track #2;3 # of 9", "|title|Track #2;3\n" },
    { "title = \"\"\nname = ; none", "|title|\n|name|\n" },
    { "path = \"C:\\games\\\"", "|path|C:\\games\\\n" },
    { "command = \"./a b\" --say=\"x ; y\" ; z", "|command|\"./a b\" --say=\"x ; y\"\n" },
    { "id : 045e:028e", "|id|045e:028e\n" },
    { "[G (U) [b1] v1.nes] ; see [x]\na=1", "G (U) [b1] v1.nes|a|1\n" },
    { "[Rock ; Roll].nes];[x]\na=1", "Rock ; Roll].nes|a|1\n" },
    { "[a[b.nes]\na=1", "a[b.nes|a|1\n" },
};

START_TEST(quotes_comments_and_brackets_read_as_they_were_meant)
{
    ck_assert_str_eq(entries_of(kv_bytes_of(readings[_i][0])), readings[_i][1]);
}
END_TEST

START_TEST(a_line_may_be_as_long_as_its_limit_and_a_comment_longer)
{
    kv_buffer text = { 0 };
    kv_buffer_print(&text, ";%0*d\na=%0*d", 2 * KV_INI_MAX_LINE, 0, KV_INI_MAX_LINE - 2, 0);
    ck_assert_uint_eq(strlen(entries_of(kv_buffer_bytes(&text))), KV_INI_MAX_LINE + 2);
    kv_buffer_add_byte(&text, '0');
    kvga_error error;
    ck_assert(!kv_ini_parse(kv_buffer_bytes(&text), "f", &(kv_ini_reader){ list_entry }, &error));
    assert_error(&error, KVGA_ERROR_LIMIT, "f:2: longer than 8192 bytes");
    free(text.data);
}
END_TEST

START_TEST(a_broken_heading_does_not_give_its_entries_to_the_one_before)
{
    kv_bytes text = kv_bytes_of("[a]\nx\ny=1\n[b\ny=2\n[c]\ny=3");
    kvga_error error;
    ck_assert(!kv_ini_parse(text, "f", &(kv_ini_reader){ list_entry }, &error));
    assert_error(&error, KVGA_ERROR_FORMAT, "f:2: expected");
    assert_error(&error, KVGA_ERROR_FORMAT, "(the first of 2 mistakes)");
    ck_assert_str_eq(kv_buffer_text(&found), "a|y|1\nc|y|3\n");
}
END_TEST

static const struct {
    const char *before, *value;
    bool replaces;
    const char *after;
} rewritings[] = {
    { "", "1", false, "[s]\nv = 1\n" },
    { "[S]\n  V=50   ; quiet\r\nw=2", "70", false, "[S]\r\n  V=70   ; quiet\r\nw=2\r\n" },
    { "[s]\nv = ; unset\n", "a ; \"b\"", false, "[s]\nv = \"a ; \"\"b\"\"\" ; unset\n" },
    { "[s]\nw=2 ; why\nx=3\n[t]\nv=4\n", "1", true, "[s]\nv = 1\n; why\n[t]\nv=4\n" },
    { "[s]\n[t]\n[s]\nv=4\nv=5\n", "1", false, "[s]\n[t]\n[s]\nv=1\nv=1\n" },
    { "[s]\nv=4 ; why\nw=5\n", NULL, false, "[s]\n; why\nw=5\n" },
    { "\xef\xbb\xbf[t]", "1", false, "\xef\xbb\xbf[t]\n\n[s]\nv = 1\n" },
};

START_TEST(storing_changes_the_value_and_keeps_the_comment)
{
    const kv_ini_section section = { "s", &(kv_ini_entry){ "v", rewritings[_i].value }, 1,
                                     rewritings[_i].replaces };
    ck_assert(kv_ini_rewrite(kv_bytes_of(rewritings[_i].before), &section, &found, NULL));
    ck_assert_str_eq(kv_buffer_text(&found), rewritings[_i].after);
}
END_TEST

static const char *const unstorable[][3] = {
    { "s", "v", "a\nw=1" },
    { "s", "v=w", "1" },
    { "s", ";v", "1" },
    { "s] ; t", "v", "1" },
};

START_TEST(stored_text_cannot_become_another_setting)
{
    const char *const *words = unstorable[_i];
    const kv_ini_section section = { words[0], &(kv_ini_entry){ words[1], words[2] }, 1 };
    kvga_error error;
    ck_assert(!kv_ini_rewrite(kv_bytes_of(""), &section, &found, &error));
    assert_error(&error, KVGA_ERROR_ARGUMENT, "cannot be stored");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, forget);
    tcase_add_loop_test(tests, quotes_comments_and_brackets_read_as_they_were_meant, 0,
                        KV_COUNT(readings));
    tcase_add_test(tests, a_line_may_be_as_long_as_its_limit_and_a_comment_longer);
    tcase_add_test(tests, a_broken_heading_does_not_give_its_entries_to_the_one_before);
    tcase_add_loop_test(tests, storing_changes_the_value_and_keeps_the_comment, 0,
                        KV_COUNT(rewritings));
    tcase_add_loop_test(tests, stored_text_cannot_become_another_setting, 0, KV_COUNT(unstorable));
}
