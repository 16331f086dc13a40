#include <stdlib.h>
#include <string.h>

#include "console/elf_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void touch(const char *text)
{
    if (text && strlen(text) == SIZE_MAX)
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    uint8_t *copy = memcpy(malloc(size + 1), data, size);
    elf_file elf;
    if (elf_open(&elf, (kv_bytes){ copy, size })) {
        touch(elf_interpreter(&elf));
        touch(elf_next_dynamic(&elf, DT_NEEDED, &(size_t){ 0 }));
        touch(elf_next_note(&elf, "kmsvga", &(size_t){ 0 }));
        kv_bytes section = elf_section(&elf, "a");
        if (section.size && section.data + section.size > copy + size)
            abort();
        elf_strip(&elf, copy);
        if (elf.bytes.size > size)
            abort();
    }
    free(copy);
    return 0;
}
