/* Shared libraries that are loaded on first use, so that a program which never calls one does not
 * pay for it. A user lists the functions that it calls, and reaches them through a table:
 *
 *     #define FUNCTIONS(X) X(gz, open) X(gz, close)
 *     static struct { FUNCTIONS(KV_LIBRARY_POINTER) } gz;
 *     static kv_library library = { "libz.so.1", FUNCTIONS(KV_LIBRARY_NAME), &gz };
 */
#pragma once

#include "base/error.h"

/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define KV_LIBRARY_POINTER(prefix, name) __typeof__(prefix##name) *name;
#define KV_LIBRARY_NAME(prefix, name) #prefix #name "\0"

typedef struct kv_library {
    const char *soname;
    const char *names; /* One after another, ending in an empty one. */
    void *table;       /* A function pointer for each of them, in that order. */
    bool loaded;
} kv_library;

/* Fills the table, unless that is done already. Any thread may call it. The library then stays
 * loaded, since some leave exit handlers behind. */
bool kv_library_load(kv_library *library, kvga_error *error);

/* Names a library in an ELF note, for whoever copies a program together with what it needs. The
 * linker keeps the note only in programs that hold the file which has it. */
#define KV_LIBRARY_NOTE_OWNER "kmsvga"
#define KV_LIBRARY_NOTE(soname)                                                                    \
    __asm__(".pushsection .note.kmsvga, \"a\", %note\n"                                            \
            ".balign 4\n"                                                                          \
            ".long 2f - 1f, 4f - 3f, 0\n" /* The sizes of the two strings, and a type. */          \
            "1: .asciz \"" KV_LIBRARY_NOTE_OWNER "\"\n"                                            \
            "2: .balign 4\n"                                                                       \
            "3: .asciz \"" soname "\"\n"                                                           \
            "4: .balign 4\n"                                                                       \
            ".popsection")
