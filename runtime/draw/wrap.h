/* Breaking text into rows, for any kind of lettering. It is inline so that the measure is too. */
#pragma once

#include "base/bytes.h"
#include "runtime/draw/glyph.h"
#include "runtime/dsp/tier.h"

/* How far the pen moves for a character. `previous` is 0 at a row's start. */
typedef int kv_measure(const void *lettering, uint32_t previous, uint32_t code_point);

typedef struct kv_text_row {
    kv_bytes text;
    int w;
} kv_text_row;

/* As much of the text's first line as fits. */
KV_INLINE kv_text_row kv_fit_row(const char *text, int room, kv_measure *measure,
                                 const void *lettering)
{
    const char *end = text;
    int w = 0;
    for (uint32_t previous = 0; !kv_ends_row(end);) {
        const char *next = end;
        uint32_t code_point = kv_next_character(&next);
        int advance = measure(lettering, previous, code_point);
        if (advance > (int64_t)room - w)
            break;
        w = kv_max(w + advance, 0);
        previous = code_point;
        end = next;
    }
    return (kv_text_row){ { (const uint8_t *)text, (size_t)(end - text) }, w };
}

/* Where a row that is cut short at `end` should break: at a space, after a hyphen, or else there.
 */
static inline const char *kv_find_break(const char *start, const char *end)
{
    const char *first_word = start + strspn(start, " ");
    for (const char *at = end; at > first_word; at--) {
        if (*at != ' ' && (at[-1] != '-' || at - 1 == first_word || at[-2] == ' '))
            continue;
        while (at[-1] == ' ')
            at--;
        return at;
    }
    if (end == start)
        kv_utf8_next(&end);
    return end;
}

/* Takes off a row, with the spaces or the newline at which it ends. It has at least one character,
 * if its line does. */
KV_INLINE kv_text_row kv_take_row(const char **text, int room, kv_measure *measure,
                                  const void *lettering)
{
    kv_text_row row = kv_fit_row(*text, room, measure, lettering);
    const char *end = *text + row.text.size;
    if (!kv_ends_row(end)) {
        end = kv_find_break(*text, end);
        row = (kv_text_row){ { row.text.data, (size_t)(end - *text) } };
        for (uint32_t previous = 0; *text < end;) {
            uint32_t code_point = kv_next_character(text);
            row.w += measure(lettering, previous, code_point);
            previous = code_point;
        }
        end += strspn(end, " ");
    }
    end += end[0] == '\r' && end[1] == '\n';
    *text = end + (*end == '\n');
    return row;
}
