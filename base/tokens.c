#include "base/tokens.h"

#include <string.h>
#include <strings.h>

#include "base/number.h"
#include "base/text.h"

enum { THOUSAND = 1000 };

/* Web pages put no-break spaces between the numbers of a modeline. */
static size_t blank_length(const char *text)
{
    if (strncmp(text, KV_NO_BREAK_SPACE, strlen(KV_NO_BREAK_SPACE)) == 0)
        return strlen(KV_NO_BREAK_SPACE);
    return *text == ' ' || *text == '\t';
}

void kv_take_blanks(const char **text)
{
    while (blank_length(*text))
        *text += blank_length(*text);
}

bool kv_take_mark(const char **text, const char *marks)
{
    if (!**text || !strchr(marks, **text))
        return false;
    ++*text;
    kv_take_blanks(text);
    return true;
}

bool kv_take_word(const char **text, const char *word)
{
    size_t length = strlen(word);
    if (strncasecmp(*text, word, length) != 0 || ((*text)[length] && !blank_length(*text + length)))
        return false;
    *text += length;
    kv_take_blanks(text);
    return true;
}

bool kv_take_number(const char **text, int min, int max, int *number)
{
    kv_bytes digits = { (const uint8_t *)*text, strspn(*text, "0123456789") };
    if (!kv_int_parse(digits, min, max, number, NULL))
        return false;
    *text += digits.size;
    kv_take_blanks(text);
    return true;
}

/* Not strtod, which takes its decimal mark from the host program's locale. */
bool kv_take_thousandths(const char **text, int max, int *thousandths)
{
    if (!kv_take_number(text, 1, max, thousandths))
        return false;
    *thousandths *= THOUSAND;
    if (**text == '.') {
        ++*text;
        for (int unit = THOUSAND / 10; **text >= '0' && **text <= '9'; ++*text, unit /= 10)
            *thousandths += (**text - '0') * unit;
    }
    kv_take_blanks(text);
    return true;
}
