#include "base/utf8.h"

/* The C library's decoders depend on the locale, which is the program's to set. */
uint32_t kv_utf8_next(const char **text)
{
    static const uint32_t least[] = { 0, 0x80, 0x800, 0x10000 };
    const uint8_t *bytes = (const uint8_t *)(*text)++;
    if (bytes[0] < KV_ASCII_END)
        return bytes[0];
    if (bytes[0] < 0xc0 || bytes[0] >= 0xf8)
        return KV_NOT_UTF8;

    int following = 1 + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    uint32_t code_point = bytes[0] & 0x3f >> following;
    for (int i = 1; i <= following; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return KV_NOT_UTF8;
        code_point = code_point << 6 | (bytes[i] & 0x3f);
    }
    bool surrogate = code_point >= 0xd800 && code_point <= 0xdfff;
    if (code_point < least[following] || code_point > 0x10ffff || surrogate)
        return KV_NOT_UTF8;
    *text += following;
    return code_point;
}
