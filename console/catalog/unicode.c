#include "console/catalog/unicode.h"

#include <utf8proc.h>

static char *map(const char *text, utf8proc_option_t options)
{
    utf8proc_uint8_t *mapped = NULL;
    utf8proc_map((const utf8proc_uint8_t *)text, (utf8proc_ssize_t)strlen(text), &mapped, options);
    return (char *)mapped;
}

char *unicode_compose(const char *text)
{
    return map(text, UTF8PROC_COMPOSE);
}

char *unicode_fold(const char *text)
{
    /* NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange) */
    return map(text, UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK |
                         UTF8PROC_IGNORE);
}

bool unicode_is_letter_or_digit(uint32_t character)
{
    char kind = utf8proc_category_string((utf8proc_int32_t)character)[0];
    return kind == 'L' || kind == 'N';
}

uint32_t unicode_upper(uint32_t character)
{
    return (uint32_t)utf8proc_toupper((utf8proc_int32_t)character);
}
