/* Reads the text of a setting. Each call moves the text past what it accepts, and past the blanks
 * after that. */
#pragma once

#include <stdbool.h>

/* Any one of `marks`. */
bool kv_take_mark(const char **text, const char *marks);

/* In any letter case, and only if a blank or the end follows. */
bool kv_take_word(const char **text, const char *word);

bool kv_take_number(const char **text, int min, int max, int *number);

/* A decimal number whose whole part is from 1 to `max`. */
bool kv_take_thousandths(const char **text, int max, int *thousandths);

void kv_take_blanks(const char **text);
