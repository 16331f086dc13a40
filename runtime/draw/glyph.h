/* From text to glyph numbers. */
#pragma once

#include <kmsvga/text.h>

#include "base/utf8.h"

static inline bool kv_ends_row(const char *text)
{
    return text[0] == '\0' || text[0] == '\n' || (text[0] == '\r' && text[1] == '\n');
}
