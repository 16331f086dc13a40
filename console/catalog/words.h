/* Splits a command into its arguments. Only the quoting is a shell's: nothing is expanded. */
#pragma once

#include "base/error.h"

/* Blanks part words. Single quotes keep all that is between them. A backslash keeps the next
 * character; within double quotes, only a double quote or a backslash.
 *
 * The list ends with NULL, and one free() frees it and its words. */
char **words_split(const char *text, kvga_error *error);

/* A copy of a list that ends with NULL, in the same form. */
char **words_copy(const char *const *words, kvga_error *error);
