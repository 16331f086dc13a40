#include "app/save/format.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    kvga_error error;
    kvga_save_destroy(kv_save_decode(data, size, &error));
    return 0;
}
