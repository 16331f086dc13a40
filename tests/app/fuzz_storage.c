#include "app/config/storage.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    kv_storage storage;
    kv_storage_parse(&storage, (const char *)data, size);
    for (const kv_storage_line *line = storage.lines; line < storage.lines + storage.count; line++)
        if (line->path[sizeof line->path - 1] || line->text[sizeof line->text - 1])
            abort();
    return 0;
}
