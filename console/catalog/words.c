#include "console/catalog/words.h"

#include <stdlib.h>
#include <string.h>

static const char blanks[] = " \t";

/* The words' bytes follow the list. */
static char **allocate_list(size_t count, size_t bytes, char **letters, kvga_error *error)
{
    char **list = kv_allocate(1, (count + 1) * sizeof *list + bytes, error);
    *letters = list ? (char *)(list + count + 1) : NULL;
    return list;
}

static bool escapes(char quote, char next)
{
    return quote == '"' ? next == '"' || next == '\\' : !quote && next;
}

/* Moves both cursors past one word. */
static bool take_word(const char **text, char **letters, kvga_error *error)
{
    const char *in = *text;
    char *out = *letters, quote = '\0';
    for (; *in && (quote || !strchr(blanks, *in)); in++) {
        if (*in == quote)
            quote = '\0';
        else if (!quote && (*in == '"' || *in == '\''))
            quote = *in;
        else if (*in == '\\' && escapes(quote, in[1]))
            *out++ = *++in;
        else
            *out++ = *in;
    }
    *out++ = '\0';
    *text = in;
    *letters = out;
    return !quote || kv_fail(error, KVGA_ERROR_FORMAT, "a quote (%c) is not closed", quote);
}

char **words_split(const char *text, kvga_error *error)
{
    size_t size = strlen(text) + 1;
    char *letters;
    char **list = allocate_list(size / 2, size, &letters, error);
    for (char **word = list; list && *(text += strspn(text, blanks)); word++) {
        *word = letters;
        if (!take_word(&text, &letters, error)) {
            free(list);
            return NULL;
        }
    }
    return list;
}

char **words_copy(const char *const *words, kvga_error *error)
{
    size_t count = 0, bytes = 0;
    for (; words[count]; count++)
        bytes += strlen(words[count]) + 1;
    char *letters;
    char **list = allocate_list(count, bytes, &letters, error);
    for (size_t i = 0; list && i < count; i++) {
        list[i] = letters;
        letters = stpcpy(letters, words[i]) + 1;
    }
    return list;
}
