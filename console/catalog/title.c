#include "console/catalog/title.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"
#include "base/utf8.h"
#include "console/catalog/unicode.h"

enum { DELETE = 0x7f, FIRST_LATIN_1 = 0xa0, UTF8_LEAD = 0xc0, UTF8_TAIL = 0x80, TAIL_BITS = 6 };

bool text_is_ascii(const char *text)
{
    while (*text && (uint8_t)*text < KV_ASCII_END)
        text++;
    return !*text;
}

void text_add_mended(kv_buffer *out, const char *text)
{
    while (*text) {
        const char *start = text;
        while ((uint8_t)*text >= ' ' && (uint8_t)*text < DELETE)
            text++;
        if (text > start) {
            kv_buffer_add(out, start, (size_t)(text - start));
            continue;
        }
        uint32_t character = kv_utf8_next(&text);
        bool is_stray = character == KV_NOT_UTF8 && *start != KV_NOT_UTF8;
        if (is_stray)
            character = (uint8_t)*start;
        if ((character < ' ' && character != '\n') ||
            (character >= DELETE && character < FIRST_LATIN_1)) {
            kv_buffer_add_byte(out, ' ');
        } else if (is_stray) {
            kv_buffer_add_byte(out, (uint8_t)(UTF8_LEAD | character >> TAIL_BITS));
            kv_buffer_add_byte(out, (uint8_t)(UTF8_TAIL | character % (1 << TAIL_BITS)));
        } else {
            kv_buffer_add(out, start, (size_t)(text - start));
        }
    }
}

static void copy_whole_characters(char *string, size_t size, kv_bytes text)
{
    size_t length = text.size < size ? text.size : size - 1;
    while (length < text.size && length > 0 && (text.data[length] & UTF8_LEAD) == UTF8_TAIL)
        length--;
    kv_text_copy(string, size, kv_bytes_first(text, length));
}

/* The caller frees the result, which is NULL if there is no memory. ASCII needs no tables. */
static char *mend_and_map(const char *text, char *(*map)(const char *))
{
    kv_buffer mended = { 0 };
    text_add_mended(&mended, text);
    const char *valid = kv_buffer_text(&mended);
    char *mapped = text_is_ascii(valid) ? strdup(valid) : map(valid);
    free(mended.data);
    return mapped;
}

void title_compose(char *composed, size_t size, const char *text)
{
    char *mapped = mend_and_map(text, unicode_compose);
    copy_whole_characters(composed, size, kv_text_trim(kv_bytes_of(mapped ? mapped : "")));
    free(mapped);
}

/* Unicode does not take these for letters with accents. NULL for any other. */
static const char *plain_spelling(uint32_t character)
{
    static const struct {
        uint32_t character;
        const char *spelling;
    } plain[] = {
        { '\'', "" },  { '.', "" },   { u'’', "" },  { u'æ', "ae" }, { u'œ', "oe" }, { u'ø', "o" },
        { u'ł', "l" }, { u'đ', "d" }, { u'ð', "d" }, { u'þ', "th" }, { u'ı', "i" },
    };
    for (size_t i = 0; i < KV_COUNT(plain); i++)
        if (plain[i].character == character)
            return plain[i].spelling;
    return NULL;
}

static bool is_ascii_letter(uint32_t character)
{
    return character < KV_ASCII_END && kv_lower((int)character) != kv_upper((int)character);
}

static bool is_part_of_word(uint32_t character)
{
    if (character >= KV_ASCII_END)
        return unicode_is_letter_or_digit(character);
    return is_ascii_letter(character) || (character >= '0' && character <= '9');
}

void title_fold(char *folded, size_t size, const char *text)
{
    char *mapped = mend_and_map(text, unicode_fold);
    size_t length = 0;
    bool between_words = false;
    for (const char *at = mapped ? mapped : ""; *at;) {
        kv_bytes spelling = { (const uint8_t *)at };
        uint32_t character = kv_utf8_next(&at);
        spelling.size = (size_t)((const uint8_t *)at - spelling.data);
        const char *plain = plain_spelling(character);
        if (plain) {
            spelling = kv_bytes_of(plain);
        } else if (!is_part_of_word(character)) {
            between_words = length > 0;
            continue;
        }
        if (length + between_words + spelling.size >= size)
            break;
        for (size_t i = 0; i < spelling.size; i++) {
            if (between_words)
                folded[length++] = ' ';
            between_words = false;
            folded[length++] = (char)kv_lower(spelling.data[i]);
        }
    }
    folded[length] = '\0';
    free(mapped);
}

uint32_t title_initial(const char *folded)
{
    static const struct {
        uint32_t first, last, initial;
    } scripts[] = {
        { 0x3040, 0x30ff, u'あ' }, /* Kana */
        { 0x3400, 0x9fff, u'漢' }, /* Han */
        { 0xac00, 0xd7af, u'가' }, /* Hangul */
    };
    uint32_t first = kv_utf8_next(&folded);
    if (first < KV_ASCII_END)
        return is_ascii_letter(first) ? (uint32_t)kv_upper((int)first) : '#';
    for (size_t i = 0; i < KV_COUNT(scripts); i++)
        if (first >= scripts[i].first && first <= scripts[i].last)
            return scripts[i].initial;
    return unicode_upper(first);
}

kv_bytes title_take_tag(const char **tags)
{
    const char *start = *tags + strspn(*tags, " ");
    const char *end = NULL;
    if (*start == '(' || *start == '[')
        end = strchr(start, *start == '(' ? ')' : ']');
    if (!end)
        return kv_bytes_of("");
    *tags = end + 1;
    return (kv_bytes){ (const uint8_t *)start, (size_t)(*tags - start) };
}

static bool is_only_tags(const char *text)
{
    while (title_take_tag(&text).size > 0)
        continue;
    return !text[strspn(text, " ")];
}

const char *title_tags(const char *name)
{
    const char *at = name + (*name != '\0');
    while (*at && !(strchr("([", *at) && is_only_tags(at)))
        at++;
    return at;
}

void title_tidy(char title[TITLE_SIZE], const char *name)
{
    static const char *const articles[] = { "The", "A",  "An",  "Le",  "La",
                                            "Les", "El", "Der", "Die", "Das" };
    kv_bytes bare = kv_bytes_first(kv_bytes_of(name), (size_t)(title_tags(name) - name));
    bare = kv_text_trim(bare);
    const uint8_t *dash = memmem(bare.data, bare.size, " - ", strlen(" - "));
    kv_bytes main = kv_bytes_first(bare, dash ? (size_t)(dash - bare.data) : bare.size);
    kv_bytes subtitle = kv_bytes_after(bare, main.size);

    const uint8_t *comma = memrchr(main.data, ',', main.size);
    kv_bytes noun = kv_bytes_first(main, comma ? (size_t)(comma - main.data) : main.size);
    kv_bytes article = kv_text_trim(kv_bytes_after(main, noun.size + strlen(",")));
    char turned[TITLE_SIZE];
    kv_text_copy(turned, sizeof turned, bare);
    for (size_t i = 0; i < KV_COUNT(articles); i++)
        if (kv_text_is(article, articles[i]))
            snprintf(turned, sizeof turned, "%s %.*s%.*s", articles[i], KV_SHOW(noun),
                     KV_SHOW(subtitle));
    title_compose(title, TITLE_SIZE, turned);
}
