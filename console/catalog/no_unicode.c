#include "console/catalog/unicode.h"

char *unicode_compose(const char *text)
{
    return strdup(text);
}

char *unicode_fold(const char *text)
{
    return strdup(text);
}

bool unicode_is_letter_or_digit(uint32_t character)
{
    (void)character;
    return true;
}

uint32_t unicode_upper(uint32_t character)
{
    return character;
}
