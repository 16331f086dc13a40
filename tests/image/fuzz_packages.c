/* Any status file of dpkg's is read safely, and its dependencies come to an end. */
#include <stdlib.h>

#include "base/buffer.h"
#include "console/image/package_list.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* A fuzzer would take long to find these lines, so the lowest bytes stand for them. */
    static const char *const fields[] = { "\n\nStatus: install ok installed\nPackage: ",
                                          "\nDepends: ", "\nProvides: " };
    kv_buffer text = { 0 };
    kv_buffer_print(&text, "%sa", fields[0]);
    for (size_t i = 0; i < size; i++) {
        if (data[i] < KV_COUNT(fields))
            kv_buffer_print(&text, "%s", fields[data[i]]);
        else
            kv_buffer_add_byte(&text, data[i]);
    }
    package_list packages = { 0 };
    if (package_list_parse(&packages, kv_buffer_bytes(&text)) && package_list_name(&packages, "a"))
        package_list_resolve(&packages);
    free(packages.items);
    free(text.data);
    return 0;
}
