#include "app/save/bundle.h"
#include "app/save/format.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    kvga_error error;
    kvga_save_destroy(kv_save_decode(data, size, &error));

    char name[PATH_MAX];
    kv_bytes bundle = { data, size }, file;
    while (bundle.size > 0 && kv_bundle_take(&bundle, name, &file, &error))
        continue;
    return 0;
}
