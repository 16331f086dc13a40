/* Splitting any text is safe, and quoting the words gives the same words back. */
#include <stdlib.h>
#include <string.h>

#include "console/catalog/words.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static char *quote_all(char **words, size_t size)
{
    char *text = calloc(size + 1, sizeof "\"\\x\" "), *end = text;
    for (; text && *words; words++) {
        *end++ = '"';
        for (const char *letter = *words; *letter; *end++ = *letter++)
            if (*letter == '"' || *letter == '\\')
                *end++ = '\\';
        end = stpcpy(end, "\" ");
    }
    return text;
}

static bool same(char **a, char **b)
{
    while (*a && *b && strcmp(*a, *b) == 0)
        a++, b++;
    return !*a && !*b;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    char **words = text ? words_split(text, NULL) : NULL;
    char *quoted = words ? quote_all(words, size) : NULL;
    char **again = quoted ? words_split(quoted, NULL) : NULL;
    if (quoted && (!again || !same(words, again)))
        abort();
    free(again);
    free(quoted);
    free(words);
    free(text);
    return 0;
}
