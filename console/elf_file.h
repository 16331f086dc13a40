/* Little-endian ELF files of either width, for any CPU. Results point into the file's bytes. */
#pragma once

#include <elf.h>

#include "base/bytes.h"

typedef struct elf_file {
    kv_bytes bytes;
    bool wide;        /* 64 bits. */
    uint16_t machine; /* Such as EM_AARCH64. */
} elf_file;

/* False for any other kind of file, and for one that has been cut short. */
bool elf_open(elf_file *elf, kv_bytes bytes);

/* The dynamic loader's path; NULL for a static program or a library. */
const char *elf_interpreter(const elf_file *elf);

/* The next string with a tag such as DT_NEEDED; NULL after the last. The cursor starts at 0. */
const char *elf_next_dynamic(const elf_file *elf, int tag, size_t *cursor);

/* Likewise, the text of the next note that has this owner. */
const char *elf_next_note(const elf_file *elf, const char *owner, size_t *cursor);

/* Empty if there is no such section. */
kv_bytes elf_section(const elf_file *elf, const char *name);

/* Drops all that is never loaded, such as symbols and debug information. `data` is where the
 * file's bytes can be written. */
void elf_strip(elf_file *elf, uint8_t *data);
