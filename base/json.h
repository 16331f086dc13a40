/* Writing JSON. cJSON would do, but every game would then link it, and Debian has no static one. */
#pragma once

#include "base/buffer.h"

/* It starts zeroed, and its owner frees `out.data`. Each value takes a key, which is NULL for the
 * outermost and in an array. */
typedef struct kv_json {
    kv_buffer out;
    bool needs_comma;
    bool breaks_line; /* Set it, and the next value starts a line. */
} kv_json;

/* The bracket is '{' or '[', and then its partner. */
void kv_json_open(kv_json *json, const char *key, char bracket);
void kv_json_close(kv_json *json, char bracket);

/* NULL gives null. A byte that is not UTF-8 becomes U+FFFD. */
void kv_json_text(kv_json *json, const char *key, const char *text);
void kv_json_integer(kv_json *json, const char *key, int64_t value);
/* To this many significant digits, with a point in every locale. What is not finite gives null. */
void kv_json_real(kv_json *json, const char *key, double value, int digits);
