#include "console/catalog/words.h"

#include <stdlib.h>

#include "tests/support/suite.h"

static const struct {
    const char *text, *words[6];
} cases[] = {
    { "" },
    { " \t " },
    { "a b c d e", { "a", "b", "c", "d", "e" } },
    { "  run \t it  ", { "run", "it" } },
    { "\"a b\" 'c d' e\\ f", { "a b", "c d", "e f" } },
    { "--name=\"Ann's game\"s", { "--name=Ann's games" } },
    { "'' \"\"", { "", "" } },
    { "\"a\\\"b\\\\c\\d\" 'e\\'", { "a\"b\\c\\d", "e\\" } },
    { "ends\\", { "ends\\" } },
    { "$HOME ~ *;`id` >x", { "$HOME", "~", "*;`id`", ">x" } },
};

static void assert_words(char **words, const char *const *expected)
{
    ck_assert_ptr_nonnull(words);
    for (; *expected; words++, expected++)
        ck_assert_pstr_eq(*words, *expected);
    ck_assert_ptr_null(*words);
}

START_TEST(quotes_group_and_nothing_expands)
{
    char **words = words_split(cases[_i].text, NULL), **copy = words_copy(cases[_i].words, NULL);
    assert_words(words, cases[_i].words);
    assert_words(copy, cases[_i].words);
    free(words);
    free(copy);
}

START_TEST(an_open_quote_is_refused)
{
    kvga_error error;
    ck_assert_ptr_null(words_split("play Ann's game", &error));
    assert_error(&error, KVGA_ERROR_FORMAT, "quote (')");
    ck_assert_ptr_null(words_split("play \"a\\\"", &error));
    assert_error(&error, KVGA_ERROR_FORMAT, "quote (\")");
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, quotes_group_and_nothing_expands, 0, KV_COUNT(cases));
    tcase_add_test(tests, an_open_quote_is_refused);
}
