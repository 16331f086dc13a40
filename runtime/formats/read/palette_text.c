/* Palettes of decimal numbers: JASC's, GIMP's, and bare ones. */
#include "base/number.h"
#include "runtime/formats/format.h"
#include "runtime/formats/read/palette_lines.h"

enum { FOUR = KV_CHANNELS + 1 };

static int64_t decimal_of(kv_bytes word)
{
    return kv_digits_value(word, 10);
}

static bool is_comment(kv_bytes line)
{
    if (!kv_text_starts_with(line, "#"))
        return kv_palette_is_remark(line);
    kv_bytes word = kv_palette_first_word(line);
    return !kv_is_long_hex_color(word) && !kv_is_spreadsheet_error(word);
}

/* Moves to the next line that is neither blank nor a comment. */
static bool next_line(kv_lines *lines)
{
    while (kv_palette_next_line(lines)) {
        if (!is_comment(lines->line))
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
    uint8_t transparency[KVGA_COLORS];
    bool is_eight_bit; /* It says so, or has a level or an alpha that six bits cannot hold. */
    int first_index;
} level_list;

static bool check_level(int64_t level, kvga_error *error)
{
    if (level == KV_NOT_A_NUMBER)
        return kv_fail_format(error, "a colour needs three whole numbers: red, green and blue");
    return level <= UINT8_MAX ||
           kv_fail_format(error, "%lld is above %d", (long long)level, UINT8_MAX);
}

static bool add_levels(level_list *list, kv_bytes *line, int count, kvga_error *error)
{
    for (int i = 0; i < count; i++) {
        int64_t level = decimal_of(kv_palette_word(line));
        if (!check_level(level, error))
            return false;
        if (list->count == (int)sizeof list->levels)
            return kv_fail_too_many_colors(error);
        list->levels[list->count++] = (uint8_t)level;
        list->is_eight_bit |= level > KV_DAC_MAX;
    }
    return true;
}

typedef bool line_reader(level_list *list, kv_bytes line, kvga_error *error);

/* An alpha or a name may follow. */
static bool read_triple(level_list *list, kv_bytes line, kvga_error *error)
{
    return add_levels(list, &line, KV_CHANNELS, error);
}

static bool read_gpl_line(level_list *list, kv_bytes line, kvga_error *error)
{
    return kv_text_starts_with(line, "#") || kv_text_starts_with(line, "Name:") ||
           kv_text_starts_with(line, "Columns:") || kv_text_starts_with(line, "Channels:") ||
           read_triple(list, line, error);
}

/* A remark after a colour may start somewhat like a number: "1)" or "--". */
static int count_numbers(kv_bytes line)
{
    for (int count = 0;; count++) {
        kv_bytes word = kv_palette_word(&line);
        bool only_starts_so =
            kv_text_span(word, "0123456789-.") < word.size || kv_text_span(word, "-") == word.size;
        if (kv_text_span(word, "0123456789-") == 0 || (count == KV_CHANNELS && only_starts_so))
            return count;
    }
}

/* One level, or whole colours. Words may follow. */
static bool read_plain_line(level_list *list, kv_bytes line, kvga_error *error)
{
    int count = count_numbers(line);
    bool starts_color = list->count % KV_CHANNELS == 0;
    if (count != 1 && (count == 0 || count % KV_CHANNELS || !starts_color))
        return check_level(KV_NOT_A_NUMBER, error);
    return add_levels(list, &line, count, error);
}

/* Entries that are passed over stay black. */
static bool read_indexed_line(level_list *list, kv_bytes line, kvga_error *error)
{
    int64_t index = decimal_of(kv_palette_word(&line)) - list->first_index;
    if (index < list->count / KV_CHANNELS)
        return kv_fail_format(error, "its index must be above the one before");
    if (index >= KVGA_COLORS)
        return kv_fail_too_many_colors(error);
    list->count = (int)index * KV_CHANNELS;
    return read_triple(list, line, error);
}

static bool read_alpha_line(level_list *list, kv_bytes line, kvga_error *error)
{
    if (!add_levels(list, &line, KV_CHANNELS, error))
        return false;
    int64_t alpha = decimal_of(kv_palette_word(&line));
    if (alpha == KV_NOT_A_NUMBER || alpha > UINT8_MAX)
        return kv_fail_format(error, "the fourth number must be an alpha of 0 to %d", UINT8_MAX);
    list->transparency[list->count / KV_CHANNELS - 1] = (uint8_t)~alpha;
    list->is_eight_bit |= alpha > KV_DAC_MAX;
    return true;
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

/* What the first and the last of each line's four numbers do down the file. */
typedef struct column_survey {
    int64_t first_index;
    bool counts, rises;                        /* The first: by one, from 0 or 1; and at all. */
    bool is_constant, is_opaque, is_on_or_off; /* The last. */
} column_survey;

static column_survey survey_columns(kv_lines lines)
{
    column_survey found = { 0, true, true, true, true, true };
    int64_t first_above = 0, last_above = 0;
    for (int row = 0; row <= KVGA_COLORS && next_line(&lines); row++) {
        int64_t numbers[FOUR];
        for (int i = 0; i < FOUR; i++)
            numbers[i] = decimal_of(kv_palette_word(&lines.line));
        int64_t first = numbers[0], last = numbers[FOUR - 1];
        if (row == 0)
            found.first_index = first == 1;
        found.counts &= first == found.first_index + row;
        found.rises &= row == 0 || first > first_above;
        found.is_constant &= row == 0 || last == last_above;
        found.is_opaque &= last == UINT8_MAX;
        found.is_on_or_off &= last == 0 || last == UINT8_MAX;
        first_above = first;
        last_above = last;
    }
    return found;
}

static bool read_four_columns(level_list *list, kvga_file_format format, kv_lines lines,
                              kvga_error *error)
{
    column_survey found = survey_columns(lines);
    bool has_index = format == KVGA_FILE_PALETTE_TEXT_INDEXED;
    if (!has_index && format != KVGA_FILE_PALETTE_TEXT_RGBA) {
        has_index = found.counts;
        bool has_alpha =
            found.is_opaque || (!found.rises && (found.is_constant || found.is_on_or_off));
        if (has_index == has_alpha)
            return kv_fail_format(error,
                                  "of four numbers to a line, the first could be an index or the "
                                  "last an alpha: read it as palette-text-indexed or as "
                                  "palette-text-rgba (--as)");
    }
    list->first_index = found.counts ? (int)found.first_index : 0; /* Some editors count from 1. */
    if (!read_lines(list, lines, has_index ? read_indexed_line : read_alpha_line, error))
        return false;
    if (!list->is_eight_bit || (found.is_constant && list->transparency[0] == KV_CLEAR_ENTRY))
        memset(list->transparency, 0, sizeof list->transparency); /* The fourth is just padding. */
    return true;
}

/* Stands before the first colour, and so after a spreadsheet's row of headings, such as "R,G,B". */
static kv_lines skip_headings(kv_lines lines)
{
    kv_lines ahead = lines;
    next_line(&ahead);
    kv_bytes word = kv_palette_word(&ahead.line);
    if (kv_text_is(word, "index") || kv_text_is(word, "i"))
        word = kv_palette_word(&ahead.line);
    kv_bytes next = kv_palette_word(&ahead.line);
    bool has_headings = (kv_text_is(word, "r") && kv_text_is(next, "g")) ||
                        (kv_text_is(word, "red") && kv_text_is(next, "green"));
    return has_headings ? ahead : lines;
}

static bool read_bare(level_list *list, kvga_file_format format, kv_lines lines, kvga_error *error)
{
    list->is_eight_bit = kv_text_starts_with(kv_text_trim(lines.rest), KV_EIGHT_BIT_REMARK);
    lines = skip_headings(lines);
    kv_lines first = lines;
    next_line(&first);
    if (count_numbers(first.line) == FOUR || format == KVGA_FILE_PALETTE_TEXT_INDEXED ||
        format == KVGA_FILE_PALETTE_TEXT_RGBA)
        return read_four_columns(list, format, lines, error);
    return read_lines(list, lines, read_plain_line, error);
}

/* Colours that come soon after a line that is none let the reader say which line is wrong. */
static kvga_file_format detect_after_bad_start(kv_lines lines)
{
    enum { LINES_TRIED = 4 };
    for (int i = 0; i < LINES_TRIED && next_line(&lines); i++) {
        if (kv_is_long_hex_color(kv_palette_first_word(lines.line)))
            return KVGA_FILE_PALETTE_HEX;
        if (count_numbers(lines.line) >= KV_CHANNELS)
            return KVGA_FILE_PALETTE_TEXT8;
    }
    return KVGA_FILE_AUTO;
}

kvga_file_format kv_text_palette_detect(kv_bytes file)
{
    enum { HEAD_SIZE = 256 };
    kv_lines head = kv_palette_lines(kv_bytes_first(file, HEAD_SIZE));
    next_line(&head);
    if (kv_text_starts_with(head.line, KV_JASC_SIGNATURE))
        return KVGA_FILE_PALETTE_JASC;
    if (kv_text_starts_with(head.line, KV_GPL_SIGNATURE))
        return KVGA_FILE_PALETTE_GPL;

    kv_lines lines = kv_palette_lines(file);
    if (has_control_codes(lines.rest))
        return KVGA_FILE_AUTO;
    if (kv_text_span(kv_text_trim(lines.rest), "<{[") > 0) /* XML and JSON hold numbers too. */
        return KVGA_FILE_AUTO;
    kv_lines first = skip_headings(lines);
    next_line(&first);
    kv_bytes word = kv_palette_first_word(first.line);
    if (kv_is_long_hex_color(word))
        return KVGA_FILE_PALETTE_HEX;
    if (decimal_of(word) == KV_NOT_A_NUMBER)
        return kv_has_hex_colors(file) ? KVGA_FILE_PALETTE_HEX : detect_after_bad_start(first);

    /* If a line is wrong, decoding will say so. */
    level_list list = { 0 };
    read_bare(&list, KVGA_FILE_AUTO, lines, NULL);
    return list.is_eight_bit ? KVGA_FILE_PALETTE_TEXT8 : KVGA_FILE_PALETTE_TEXT6;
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
    int64_t stated = decimal_of(kv_palette_first_word(lines.line));
    if (stated == KV_NOT_A_NUMBER)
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
    default:
        return read_bare(list, format, lines, error);
    }
}

bool kv_text_palette_decode(kvga_asset *asset, kv_bytes file, kvga_error *error)
{
    level_list list = { 0 };
    kvga_file_format format = asset->format;
    if (!read_levels(&list, format, kv_palette_lines(file), error))
        return false;
    if (format == KVGA_FILE_PALETTE_TEXT6 && list.is_eight_bit)
        return kv_fail_format(error, "not a six-bit palette: it has a level above %d", KV_DAC_MAX);

    kv_asset_read_palette(asset, list.levels, list.count / KV_CHANNELS);
    memcpy(asset->transparency, list.transparency, sizeof list.transparency);
    bool goes_by_range =
        format == KVGA_FILE_PALETTE_TEXT_INDEXED || format == KVGA_FILE_PALETTE_TEXT_RGBA;
    if (format == KVGA_FILE_PALETTE_TEXT6 || (goes_by_range && !list.is_eight_bit))
        kv_asset_widen_palette(asset);
    return true;
}
