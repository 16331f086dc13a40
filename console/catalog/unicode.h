/* What needs Unicode's tables. A build without them knows only ASCII's letters. */
#pragma once

#include "base/core.h"

/* These take valid UTF-8, and return a string for the caller to free, or NULL if there is no
 * memory. The second drops letter case and accents. */
char *unicode_compose(const char *text);
char *unicode_fold(const char *text);

/* For a character beyond ASCII. */
bool unicode_is_letter_or_digit(uint32_t character);
uint32_t unicode_upper(uint32_t character);
