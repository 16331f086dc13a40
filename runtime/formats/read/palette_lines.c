#include "runtime/formats/read/palette_lines.h"

#include "base/number.h"
#include "runtime/formats/format.h"

kv_lines kv_palette_lines(kv_bytes file)
{
    while (file.size > 0 && file.data[file.size - 1] == KV_DOS_END_OF_FILE)
        file.size--;
    return kv_lines_of(file);
}

bool kv_palette_next_line(kv_lines *lines)
{
    while (kv_lines_next(lines)) {
        kv_bytes line = kv_text_trim(lines->line);
        lines->line = kv_bytes_after(line, kv_text_span(line, " \t,\"" KV_NO_BREAK_SPACE));
        if (lines->line.size > 0)
            return true;
    }
    return false;
}

kv_bytes kv_palette_word(kv_bytes *line)
{
    return kv_text_take_word(line, " \t,;|\"" KV_NO_BREAK_SPACE);
}

bool kv_palette_is_remark(kv_bytes line)
{
    return kv_text_span(line, ";'") > 0 || kv_text_starts_with(line, "//") ||
           kv_text_starts_with(line, "sep=");
}

bool kv_is_spreadsheet_error(kv_bytes word)
{
    static const char *const errors[] = { "#DIV/0!", "#N/A",  "#NAME?", "#NULL!",
                                          "#NUM!",   "#REF!", "#VALUE!" };
    for (size_t i = 0; i < KV_COUNT(errors); i++) {
        if (kv_text_is(word, errors[i]))
            return true;
    }
    return false;
}

bool kv_is_long_hex_color(kv_bytes word)
{
    uint32_t number;
    kv_text_skip(&word, "0x");
    return kv_hex_color_parse(word, &number) > 0;
}
