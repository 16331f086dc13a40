#include "base/text.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static bool is_in(const char *set, uint8_t byte)
{
    while (*set && (uint8_t)*set != byte)
        set++;
    return *set;
}

size_t kv_text_span(kv_bytes text, const char *set)
{
    size_t length = 0;
    while (length < text.size && is_in(set, text.data[length]))
        length++;
    return length;
}

size_t kv_text_span_until(kv_bytes text, const char *set)
{
    size_t length = 0;
    while (length < text.size && !is_in(set, text.data[length]))
        length++;
    return length;
}

static bool cut_end(kv_bytes *text, const char *suffix)
{
    size_t length = strlen(suffix);
    if (length > text->size || memcmp(text->data + text->size - length, suffix, length) != 0)
        return false;
    text->size -= length;
    return true;
}

kv_bytes kv_text_trim(kv_bytes text)
{
    static const char spaces[] = KV_BLANKS "\r\n";
    do {
        text = kv_bytes_after(text, kv_text_span(text, spaces));
    } while (kv_text_skip(&text, KV_NO_BREAK_SPACE));
    do {
        while (text.size > 0 && is_in(spaces, text.data[text.size - 1]))
            text.size--;
    } while (cut_end(&text, KV_NO_BREAK_SPACE));
    return text;
}

bool kv_text_starts_with(kv_bytes text, const char *prefix)
{
    for (size_t i = 0; prefix[i]; i++)
        if (i == text.size || kv_lower(text.data[i]) != kv_lower((uint8_t)prefix[i]))
            return false;
    return true;
}

bool kv_text_is(kv_bytes text, const char *word)
{
    return kv_text_starts_with(text, word) && text.size == strlen(word);
}

bool kv_text_skip(kv_bytes *text, const char *prefix)
{
    if (!kv_text_starts_with(*text, prefix))
        return false;
    *text = kv_bytes_after(*text, strlen(prefix));
    return true;
}

kv_bytes kv_text_take_word(kv_bytes *rest, const char *separators)
{
    kv_bytes start = kv_bytes_after(*rest, kv_text_span(*rest, separators));
    kv_bytes word = kv_bytes_first(start, kv_text_span_until(start, separators));
    *rest = kv_bytes_after(start, word.size);
    return word;
}

bool kv_text_split(kv_bytes text, const char *separators, kv_bytes *before, kv_bytes *after)
{
    size_t length = kv_text_span_until(text, separators);
    *before = kv_bytes_first(text, length);
    *after = kv_bytes_after(text, length + 1);
    return length < text.size;
}

bool kv_text_copy(char *string, size_t size, kv_bytes text)
{
    kv_bytes part = kv_bytes_first(text, size - 1);
    memmove(string, part.data, part.size);
    string[part.size] = '\0';
    return part.size == text.size;
}

kv_bytes kv_text_without_byte_order_mark(kv_bytes file)
{
    kv_text_skip(&file, BYTE_ORDER_MARK);
    return file;
}

kv_lines kv_lines_of(kv_bytes file)
{
    kv_bytes text = kv_text_without_byte_order_mark(file);
    return (kv_lines){ .rest = text, .line = kv_bytes_first(text, 0) };
}

bool kv_lines_next(kv_lines *lines)
{
    lines->line = kv_bytes_first(lines->rest, kv_text_span_until(lines->rest, "\r\n"));
    if (lines->rest.size == 0)
        return false;
    lines->rest = kv_bytes_after(lines->rest, lines->line.size);
    kv_text_skip(&lines->rest, "\r");
    kv_text_skip(&lines->rest, "\n");
    lines->number++;
    return true;
}
