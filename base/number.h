/* Numbers from text. The text must be the number and nothing else. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

/* Digits alone, in a base of up to 16. -1 if it is anything else, or above INT64_MAX. */
int64_t kv_digits_value(kv_bytes digits, int base);

/* Decimal, with or without a sign. The error gives the range. */
bool kv_integer_parse(kv_bytes text, int64_t min, int64_t max, int64_t *value, kvga_error *error);
bool kv_int_parse(kv_bytes text, int min, int max, int *value, kvga_error *error);

enum { KV_RGB_DIGITS = 6, KV_RGBA_DIGITS = 8 };

/* Six or eight hexadecimal digits, with or without a '#'. Returns how many, or 0 if it is no
 * colour. Formats disagree on which end the alpha is at, so that is left to the caller. */
int kv_hex_color_parse(kv_bytes text, uint32_t *value);
