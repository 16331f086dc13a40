/* Titles, as they are shown, sorted and searched. What is too long for its room is cut between two
 * characters. */
#pragma once

#include "base/buffer.h"

enum { TITLE_SIZE = 1024 };

bool text_is_ascii(const char *text);

/* Adds the text as valid UTF-8. A byte that is not part of a character is taken for Latin-1, and a
 * control character other than a newline becomes a space. */
void text_add_mended(kv_buffer *out, const char *text);

/* Mends, trims and composes it, so that an accent is one character with its letter. */
void title_compose(char *composed, size_t size, const char *text);

/* In lower case and without accents or punctuation, with single spaces between the words. */
void title_fold(char *folded, size_t size, const char *text);

/* Of a folded title: a capital, one character for all of a script that has none, or '#'. */
uint32_t title_initial(const char *folded);

/* Where the tags at the end of a file's name start, as in "Quest (Europe) (Rev 1) [!]". */
const char *title_tags(const char *name);

/* Takes the next tag off those, with its brackets. It is empty when none is left. */
kv_bytes title_take_tag(const char **tags);

/* Makes "The Quest - Part 2" of "Quest, The - Part 2 (Europe)". */
void title_tidy(char title[TITLE_SIZE], const char *name);
