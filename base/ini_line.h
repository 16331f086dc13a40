/* One line of INI text, as the reader and the rewriter both see it. */
#pragma once

#include "base/buffer.h"

typedef enum kv_ini_kind {
    KV_INI_REMARK, /* Blank, or only a comment. */
    KV_INI_HEADING,
    KV_INI_ENTRY,
    KV_INI_BROKEN_HEADING,
    KV_INI_BROKEN_ENTRY,
} kv_ini_kind;

/* The spans lie in the line, and are trimmed. */
typedef struct kv_ini_line {
    kv_ini_kind kind;
    kv_bytes name;    /* The section's, or the entry's. */
    kv_bytes value;   /* With its quotes. */
    kv_bytes comment; /* After an entry, with its mark. */
} kv_ini_line;

kv_ini_line kv_ini_line_parse(kv_bytes line);

/* Makes a string of a value, in room for its size and a NUL. */
void kv_ini_unquote(char *string, kv_bytes value);

/* The reverse, with quotes only if it needs them. */
void kv_ini_quote(kv_buffer *out, const char *string);
