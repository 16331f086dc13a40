/* Palettes of hexadecimal colours. */
#include <ctype.h>

#include "base/number.h"
#include "runtime/formats/read/palette_lines.h"

enum { SHORT_DIGITS = 3, SHORT_ALPHA_DIGITS = 4, ALPHA_FIRST = 24, ALPHA_LAST = 0, VARIES = -1 };

typedef struct hex_color {
    uint32_t number;
    bool has_alpha; /* At an end that only the whole file can show. */
    bool is_web;    /* It comes after '#'. */
} hex_color;

typedef struct hex_list {
    hex_color colors[KVGA_COLORS];
    int count;
    bool names_paint_net;
} hex_list;

static bool is_short_color(kv_bytes word)
{
    return kv_text_skip(&word, "#") && kv_digits_value(word, 16) >= 0 &&
           (word.size == SHORT_DIGITS || word.size == SHORT_ALPHA_DIGITS);
}

static bool parse_color(kv_bytes word, hex_color *color)
{
    *color = (hex_color){ .is_web = kv_bytes_start_with(word, "#") };
    if (is_short_color(word)) {
        for (size_t i = 1; i < word.size; i++) {
            int64_t digit = kv_digits_value((kv_bytes){ word.data + i, 1 }, 16);
            color->number = color->number << 8 | (uint32_t)digit * 0x11;
        }
        color->has_alpha = word.size > 1 + SHORT_DIGITS;
        return true;
    }
    kv_text_skip(&word, "0x");
    int digits = kv_hex_color_parse(word, &color->number);
    color->has_alpha = digits == KV_RGBA_DIGITS;
    return digits > 0;
}

typedef struct letter_counts {
    size_t decimal, hexadecimal, alphanumeric;
} letter_counts;

static letter_counts count_letters(kv_bytes word)
{
    letter_counts counts = { 0 };
    for (size_t i = 0; i < word.size; i++) {
        int letter = kv_lower(word.data[i]);
        counts.decimal += isdigit(letter) != 0;
        counts.hexadecimal += isxdigit(letter) != 0;
        counts.alphanumeric += isdigit(letter) || (letter >= 'a' && letter <= 'z');
    }
    return counts;
}

/* Whether a word that is no colour was more likely meant as one than as a name or a comment. */
static bool is_mistyped(kv_bytes word)
{
    kv_text_skip(&word, "#");
    letter_counts counts = count_letters(word);
    if (word.size < SHORT_DIGITS)
        return false;
    if (counts.decimal > 0)
        return counts.hexadecimal * 2 >= word.size;
    return word.size >= KV_RGB_DIGITS && counts.hexadecimal + 2 >= word.size;
}

/* "#256 colours" and "#add more" start with colours, to the letter. "#f00 red" and "#000 black"
 * can be nothing else. */
static bool may_start_a_comment(kv_bytes word, kv_bytes rest)
{
    hex_color next;
    kv_bytes next_word = kv_palette_first_word(rest), digits = kv_bytes_after(word, 1);
    if (!is_short_color(word) || next_word.size == 0 || parse_color(next_word, &next))
        return false;
    size_t decimal = count_letters(digits).decimal;
    bool is_grey = memcmp(digits.data, digits.data + 1, digits.size - 1) == 0;
    return !is_grey &&
           (decimal == 0 || (decimal == digits.size && !memchr(digits.data, '0', decimal)));
}

/* A word that stands alone among colours, and has a colour's length, is taken for a slip too. */
static bool is_comment(const hex_list *list, kv_bytes line)
{
    if (!kv_bytes_start_with(line, "#"))
        return kv_palette_is_remark(line);
    hex_color color;
    kv_bytes word = kv_palette_word(&line), digits = kv_bytes_after(word, 1);
    letter_counts counts = count_letters(digits);
    bool is_among_colors = list->count > 0 && kv_palette_first_word(line).size == 0;
    bool has_the_look = counts.alphanumeric == KV_RGB_DIGITS || counts.hexadecimal == digits.size;
    if (is_among_colors && digits.size > 0 && counts.alphanumeric == digits.size && has_the_look)
        return false;
    return !parse_color(word, &color) && !is_mistyped(word) && !kv_is_spreadsheet_error(word);
}

static bool fail_word(kv_bytes word, kvga_error *error)
{
    return kv_fail_format(error,
                          "a colour needs six hexadecimal digits, such as ff8000, not \"%.*s\"; a "
                          "comment starts with \"# \"",
                          KV_SHOW(kv_bytes_first(word, 40)));
}

/* One colour or several, and perhaps a name. */
static bool read_line(hex_list *list, kv_bytes line, kvga_error *error)
{
    hex_color color;
    kv_bytes word = kv_palette_word(&line);
    if (may_start_a_comment(word, line) || !parse_color(word, &color))
        return fail_word(word, error);
    do {
        if (list->count == KVGA_COLORS)
            return kv_fail_too_many_colors(error);
        list->colors[list->count++] = color;
        word = kv_palette_word(&line);
    } while (parse_color(word, &color));

    bool may_be_a_slip = kv_bytes_start_with(word, "#") || word.size >= KV_RGB_DIGITS - 1;
    return !may_be_a_slip || !is_mistyped(word) || fail_word(word, error);
}

static bool read_list(hex_list *list, kv_lines lines, kvga_error *error)
{
    while (kv_palette_next_line(&lines)) {
        kv_bytes line = lines.line;
        if (is_comment(list, line))
            list->names_paint_net |= kv_text_starts_with(kv_palette_first_word(line), "paint.net");
        else if (!read_line(list, line, error))
            return kv_fail_in(error, "line %d", lines.number);
    }
    return list->count > 0 || kv_fail_format(error, "it has no colours");
}

/* The byte that every colour with an alpha has at this shift, clear black aside. */
static int constant_byte(const hex_list *list, int shift)
{
    int constant = VARIES;
    for (int i = 0; i < list->count; i++) {
        hex_color color = list->colors[i];
        int byte = (uint8_t)(color.number >> shift);
        if (!color.has_alpha || color.number == 0)
            continue;
        if (constant != VARIES && byte != constant)
            return VARIES;
        constant = byte;
    }
    return constant;
}

static kvga_argb argb_of(hex_color color, int alpha_shift)
{
    if (!color.has_alpha)
        return KV_OPAQUE | color.number;
    return alpha_shift == ALPHA_FIRST ? color.number : color.number >> 8 | color.number << 24;
}

/* An alpha is far likelier than a colour's level to be the same throughout, and likeliest to be ff.
 * Failing that, '#' means the web's order. */
static bool find_alpha(const hex_list *list, int *shift, kvga_error *error)
{
    bool matters = false, is_web = true;
    for (int i = 0; i < list->count; i++) {
        hex_color color = list->colors[i];
        matters |= argb_of(color, ALPHA_FIRST) != argb_of(color, ALPHA_LAST);
        is_web &= color.is_web || !color.has_alpha;
    }
    int first = constant_byte(list, ALPHA_FIRST), last = constant_byte(list, ALPHA_LAST);
    bool says_first = first != VARIES && (last == VARIES || (first == 0xff && last != 0xff));
    bool says_last = last != VARIES && (first == VARIES || (last == 0xff && first != 0xff));

    if (!matters || list->names_paint_net || (says_first && !is_web))
        *shift = ALPHA_FIRST;
    else if (says_last || (is_web && (!says_first || list->count == 1)))
        *shift = ALPHA_LAST;
    else
        return kv_fail_format(error, "its colours could be aarrggbb or rrggbbaa: read it as "
                                     "palette-hex-argb or as palette-hex-rgba (--as)");
    return true;
}

bool kv_hex_palette_decode(kvga_asset *asset, kv_bytes file, kvga_error *error)
{
    hex_list list = { 0 };
    int shift = asset->format == KVGA_FILE_PALETTE_HEX_ARGB ? ALPHA_FIRST : ALPHA_LAST;
    if (!read_list(&list, kv_palette_lines(file), error) ||
        (asset->format == KVGA_FILE_PALETTE_HEX && !find_alpha(&list, &shift, error)))
        return false;

    bool is_padding = constant_byte(&list, shift) == 0;
    asset->color_count = list.count;
    for (int i = 0; i < list.count; i++) {
        kvga_argb color = argb_of(list.colors[i], shift);
        asset->palette.colors[i] = color & ~KV_OPAQUE;
        asset->transparency[i] = is_padding ? 0 : (uint8_t)(~color >> 24);
    }
    return true;
}

bool kv_has_hex_colors(kv_bytes file)
{
    hex_list list = { 0 };
    read_list(&list, kv_palette_lines(file), NULL);
    return list.count > 0;
}
