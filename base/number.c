#include "base/number.h"

#include <inttypes.h>

#include "base/text.h"

enum { MAX_QUOTED = 64 };

static int digit_value(int letter)
{
    if (letter >= '0' && letter <= '9')
        return letter - '0';
    return letter >= 'a' && letter <= 'f' ? letter - 'a' + 10 : -1;
}

int64_t kv_digits_value(kv_bytes digits, int base)
{
    int64_t value = 0;
    for (size_t i = 0; i < digits.size; i++) {
        int digit = digit_value(kv_lower(digits.data[i]));
        if (digit < 0 || digit >= base || __builtin_mul_overflow(value, base, &value) ||
            __builtin_add_overflow(value, digit, &value))
            return -1;
    }
    return digits.size > 0 ? value : -1;
}

bool kv_integer_parse(kv_bytes text, int64_t min, int64_t max, int64_t *value, kvga_error *error)
{
    kv_bytes digits = text;
    bool negative = kv_text_skip(&digits, "-");
    if (!negative)
        kv_text_skip(&digits, "+");
    int64_t magnitude = kv_digits_value(digits, 10);
    int64_t number = negative ? -magnitude : magnitude;
    if (magnitude < 0 || number < min || number > max)
        return kv_fail(error, KVGA_ERROR_ARGUMENT,
                       "\"%.*s\" is not a whole number from %" PRId64 " to %" PRId64,
                       KV_SHOW(kv_bytes_first(text, MAX_QUOTED)), min, max);
    *value = number;
    return true;
}

bool kv_int_parse(kv_bytes text, int min, int max, int *value, kvga_error *error)
{
    int64_t wide;
    if (!kv_integer_parse(text, min, max, &wide, error))
        return false;
    *value = (int)wide;
    return true;
}

int kv_hex_color_parse(kv_bytes text, uint32_t *value)
{
    kv_text_skip(&text, "#");
    int64_t number = kv_digits_value(text, 16);
    if (number < 0 || (text.size != KV_RGB_DIGITS && text.size != KV_RGBA_DIGITS))
        return 0;
    *value = (uint32_t)number;
    return (int)text.size;
}
