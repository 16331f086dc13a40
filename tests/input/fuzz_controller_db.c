#include "input/map/controller_db.h"
#include "tests/input/devices.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The first line is for the pad at hand, since a fuzzer would be slow to guess its GUID. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char guid[] = "03000000790000000600000010010000,";
    FILE *file = fmemopen(NULL, sizeof guid + size, "w+");
    fputs(guid, file);
    fwrite(data, 1, size, file);
    rewind(file);
    struct libevdev *pad = device_describe("dragonrise", NULL);
    kv_mapping mapping;
    kv_controller_db_find(file, pad, &mapping);
    libevdev_free(pad);
    fclose(file);
    return 0;
}
