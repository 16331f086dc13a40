/* Palettes as text: JASC, GIMP, hexadecimal, and bare decimal numbers. */

#include "base/number.h"
#include "base/text.h"
#include "runtime/formats/format.h"
#include "runtime/formats/read/decoder.h"

enum { NOT_A_NUMBER = -1 };

static kv_lines lines_of(kv_bytes file)
{
    while (file.size > 0 && file.data[file.size - 1] == KV_DOS_END_OF_FILE)
        file.size--;
    return kv_lines_of(file);
}

/* It is empty at the end of the line. */
static kv_bytes next_word(kv_bytes *line)
{
    return kv_text_take_word(line, " \t,;\"");
}

static kv_bytes first_word(kv_bytes line)
{
    return next_word(&line);
}

static int64_t decimal_of(kv_bytes word)
{
    return kv_digits_value(word, 10);
}

/* Eight digits are Paint.NET's AARRGGBB, or, after a '#', the web's RRGGBBAA. */
static int64_t hex_color_of(kv_bytes word)
{
    bool web = kv_bytes_start_with(word, "#");
    kv_text_skip(&word, "0x");
    uint32_t number;
    int digits = kv_hex_color_parse(word, &number);
    if (digits == 0)
        return NOT_A_NUMBER;
    return web && digits == KV_RGBA_DIGITS ? number >> 8 : number & ~KV_OPAQUE;
}

static bool is_comment(kv_bytes line)
{
    return kv_text_span(line, ";'") > 0 || kv_text_starts_with(line, "//") ||
           (kv_text_starts_with(line, "#") && hex_color_of(first_word(line)) == NOT_A_NUMBER);
}

/* Moves to the next line that is neither blank nor a comment. */
static bool next_line(kv_lines *lines)
{
    while (kv_lines_next(lines)) {
        lines->line = kv_bytes_after(lines->line, kv_text_span(lines->line, " \t,\""));
        if (lines->line.size > 0 && !is_comment(lines->line))
            return true;
    }
    return false;
}

static bool has_control_codes(kv_bytes text)
{
    for (size_t i = 0; i < text.size; i++) {
        if (text.data[i] < ' ' && (text.data[i] < '\t' || text.data[i] > '\r'))
            return true;
    }
    return false;
}

/* The levels read so far, three to a colour. */
typedef struct level_list {
    uint8_t levels[KVGA_COLORS * KV_CHANNELS];
    int count;
    bool numbered; /* Each colour comes after its index. */
    int first_index;
} level_list;

static bool add_level(level_list *list, int64_t level, kvga_error *error)
{
    if (level == NOT_A_NUMBER)
        return kv_fail_format(error, "a colour needs three whole numbers: red, green and blue");
    if (level > UINT8_MAX)
        return kv_fail_format(error, "%lld is above %d", (long long)level, UINT8_MAX);
    if (list->count == (int)sizeof list->levels)
        return kv_fail(error, KVGA_ERROR_LIMIT, "more than the limit of %d colours", KVGA_COLORS);
    list->levels[list->count++] = (uint8_t)level;
    return true;
}

static bool add_levels(level_list *list, kv_bytes line, int count, kvga_error *error)
{
    for (int i = 0; i < count; i++) {
        if (!add_level(list, decimal_of(next_word(&line)), error))
            return false;
    }
    return true;
}

typedef bool line_reader(level_list *list, kv_bytes line, kvga_error *error);

/* An alpha or a name may follow. */
static bool read_triple(level_list *list, kv_bytes line, kvga_error *error)
{
    return add_levels(list, line, KV_CHANNELS, error);
}

static bool read_gpl_line(level_list *list, kv_bytes line, kvga_error *error)
{
    return kv_text_starts_with(line, "#") || kv_text_starts_with(line, "Name:") ||
           kv_text_starts_with(line, "Columns:") || kv_text_starts_with(line, "Channels:") ||
           read_triple(list, line, error);
}

/* One colour or several, and perhaps a name. */
static bool read_hex_line(level_list *list, kv_bytes line, kvga_error *error)
{
    int64_t color = hex_color_of(next_word(&line));
    if (color == NOT_A_NUMBER)
        return kv_fail_format(error, "a colour needs six hexadecimal digits, such as ff8000");
    for (; color != NOT_A_NUMBER; color = hex_color_of(next_word(&line))) {
        for (int c = 0; c < KV_CHANNELS; c++) {
            if (!add_level(list, kv_channel((kvga_rgb)color, c), error))
                return false;
        }
    }
    return true;
}

/* A remark after a colour may start somewhat like a number: "1)" or "--". */
static int count_numbers(kv_bytes line)
{
    for (int count = 0;; count++) {
        kv_bytes word = next_word(&line);
        bool only_starts_so =
            kv_text_span(word, "0123456789-.") < word.size || kv_text_span(word, "-") == word.size;
        if (kv_text_span(word, "0123456789-") == 0 || (count == KV_CHANNELS && only_starts_so))
            return count;
    }
}

/* Some editors count the colours from 1. */
static bool read_numbered_line(level_list *list, kv_bytes line, kvga_error *error)
{
    int64_t index = decimal_of(next_word(&line));
    if (list->count == 0)
        list->first_index = index == 1;
    if (index != list->first_index + list->count / KV_CHANNELS)
        return kv_fail_format(error, "of four numbers, the first must be the colour's index");
    return read_triple(list, line, error);
}

/* One level, or whole colours, or a colour after its index. Words may follow. */
static bool read_decimal_line(level_list *list, kv_bytes line, kvga_error *error)
{
    int count = count_numbers(line);
    if (list->count == 0)
        list->numbered = count == KV_CHANNELS + 1;
    if (list->numbered)
        return read_numbered_line(list, line, error);

    bool starts_color = list->count % KV_CHANNELS == 0;
    if (count != 1 && (count == 0 || count % KV_CHANNELS || !starts_color))
        return add_level(list, NOT_A_NUMBER, error);
    return add_levels(list, line, count, error);
}

static bool read_lines(level_list *list, kv_lines lines, line_reader *read, kvga_error *error)
{
    while (next_line(&lines)) {
        if (!read(list, lines.line, error))
            return kv_fail_in(error, "line %d", lines.number);
    }
    if (list->count % KV_CHANNELS)
        return kv_fail_truncated(error, "last colour");
    return list->count > 0 || kv_fail_format(error, "it has no colours");
}

static bool are_six_bit(const level_list *list)
{
    for (int i = 0; i < list->count; i++) {
        if (list->levels[i] > KV_DAC_MAX)
            return false;
    }
    return true;
}

kvga_file_format kv_text_palette_detect(kv_bytes file)
{
    enum { HEAD_SIZE = 256 };
    kv_lines head = lines_of(kv_bytes_first(file, HEAD_SIZE));
    next_line(&head);
    if (kv_text_starts_with(head.line, KV_JASC_SIGNATURE))
        return KVGA_FILE_PALETTE_JASC;
    if (kv_text_starts_with(head.line, KV_GPL_SIGNATURE))
        return KVGA_FILE_PALETTE_GPL;

    kv_lines lines = lines_of(file);
    if (has_control_codes(lines.rest) || !next_line(&lines))
        return KVGA_FILE_AUTO;
    if (hex_color_of(first_word(lines.line)) != NOT_A_NUMBER)
        return KVGA_FILE_PALETTE_HEX;
    if (decimal_of(first_word(lines.line)) == NOT_A_NUMBER)
        return KVGA_FILE_AUTO;

    /* If a line is wrong, decoding will say so. */
    level_list list = { 0 };
    read_lines(&list, lines_of(file), read_decimal_line, NULL);
    return are_six_bit(&list) ? KVGA_FILE_PALETTE_TEXT6 : KVGA_FILE_PALETTE_TEXT8;
}

static bool skip_signature(kv_lines *lines, const char *signature, kvga_error *error)
{
    return (next_line(lines) && kv_text_starts_with(lines->line, signature)) ||
           kv_fail_format(error, "it does not start with \"%s\"", signature);
}

static bool read_jasc(level_list *list, kv_lines lines, kvga_error *error)
{
    if (!skip_signature(&lines, KV_JASC_SIGNATURE, error))
        return false;
    bool has_version = next_line(&lines);
    if (!has_version || !next_line(&lines))
        return kv_fail_truncated(error, "JASC header");
    int64_t stated = decimal_of(first_word(lines.line));
    if (stated == NOT_A_NUMBER)
        return kv_fail_format(error, "line %d: this should be the number of colours", lines.number);
    if (!read_lines(list, lines, read_triple, error))
        return false;
    return list->count / KV_CHANNELS == stated ||
           kv_fail_format(error, "line %d says %lld colours, but it has %d", lines.number,
                          (long long)stated, list->count / KV_CHANNELS);
}

static bool read_levels(level_list *list, kvga_file_format format, kv_lines lines,
                        kvga_error *error)
{
    switch (format) {
    case KVGA_FILE_PALETTE_JASC:
        return read_jasc(list, lines, error);
    case KVGA_FILE_PALETTE_GPL:
        return skip_signature(&lines, KV_GPL_SIGNATURE, error) &&
               read_lines(list, lines, read_gpl_line, error);
    case KVGA_FILE_PALETTE_HEX:
        return read_lines(list, lines, read_hex_line, error);
    default:
        return read_lines(list, lines, read_decimal_line, error);
    }
}

bool kv_text_palette_decode(kvga_asset *asset, kv_bytes file, kvga_error *error)
{
    level_list list = { 0 };
    if (!read_levels(&list, asset->format, lines_of(file), error))
        return false;
    kv_asset_read_palette(asset, list.levels, list.count / KV_CHANNELS);
    if (asset->format != KVGA_FILE_PALETTE_TEXT6)
        return true;
    if (!are_six_bit(&list))
        return kv_fail_format(error, "not a six-bit palette: it has a level above %d", KV_DAC_MAX);
    kv_asset_widen_palette(asset);
    return true;
}
