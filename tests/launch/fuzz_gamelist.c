/* Any list or DAT file is safe, and its records lie within it. */
#include <stdlib.h>

#include "console/catalog/gamelist.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static bool take_record(void *user, const list_record *record)
{
    const size_t *size = user;
    size_t length = 0;
    for (int i = 0; i < RECORD_FIELDS; i++)
        length += strlen(record->fields[i]);
    if ((size_t)record->offset + record->size > *size || length > 4 * *size + strlen("yes"))
        abort();
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    FILE *file = size > 0 ? fmemopen((void *)data, size, "r") : NULL;
    if (!file)
        return 0;
    gamelist_read(file, take_record, &size);
    rewind(file);
    dat_read(file, take_record, &size);
    fclose(file);
    return 0;
}
