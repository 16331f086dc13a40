#include "app/sound/module.h"

/* In the pattern, # is any digit. */
static bool has_at(kv_bytes file, size_t offset, const char *pattern)
{
    kv_bytes text = kv_bytes_after(file, offset);
    for (size_t i = 0; pattern[i]; i++) {
        if (i == text.size)
            return false;
        bool is_digit = text.data[i] >= '0' && text.data[i] <= '9';
        if (pattern[i] == '#' ? !is_digit : (uint8_t)pattern[i] != text.data[i])
            return false;
    }
    return true;
}

bool kv_module_starts_with_title(kv_bytes file)
{
    enum { STM = 20, S3M = 44, MOD = 1080 };
    static const struct {
        size_t offset;
        const char *pattern;
    } signs[] = {
        { MOD, "M.K." }, { MOD, "M!K!" }, { MOD, "M&K!" }, { MOD, "N.T." },
        { MOD, "#CHN" }, { MOD, "##CH" }, { MOD, "FLT#" }, { MOD, "TDZ#" },
        { MOD, "CD#1" }, { S3M, "SCRM" }, { S3M, "PTMF" }, { STM, "!Scream!" },
    };
    for (size_t i = 0; i < KV_COUNT(signs); i++)
        if (has_at(file, signs[i].offset, signs[i].pattern))
            return true;
    return false;
}
