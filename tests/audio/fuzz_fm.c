/* The input is tried as it is, and after each signature. It also serves as the instruments. */
#include <stdlib.h>

#include "runtime/audio/fm/tune.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define START(text) { (const uint8_t *)(text), sizeof(text) - 1 }

static void check_tune(const kv_tune *tune)
{
    uint32_t frame = 0;
    for (size_t i = 0; i < tune->writes.count; i++) {
        kv_chip_write write = tune->writes.items[i];
        if (write.frame < frame || write.frame > tune->frames || write.reg >= KV_OPL_REGISTERS ||
            write.value > UINT8_MAX)
            abort();
        frame = write.frame;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const kv_bytes starts[] = {
        START(""),
        START("MThd\0\0\0\6"),
        START("MThd\0\0\0\6\0\0\0\1\0\140MTrk\0\0"),
        START("MUS\x1a\0\0\20\0\0\0\0\0\0\0\0\0"),
        START("DBRAWOPL\0\0\1\0"),
        START("DBRAWOPL\2\0\0\0"),
    };
    static uint8_t bank[8 + 175 * 36] = "#OPL_II#";
    for (size_t i = 8; size > 0 && i < sizeof bank; i++)
        bank[i] = data[i % size];
    kvga_fm_desc desc = { size % 2 ? bank : NULL, sizeof bank };
    for (size_t i = 0; i < KV_COUNT(starts); i++) {
        uint8_t *file = malloc(starts[i].size + size + 1);
        memcpy(file + 1, starts[i].data, starts[i].size); /* So that it ends with its memory. */
        memcpy(file + 1 + starts[i].size, data, size);
        kv_tune tune = { 0 };
        if (kv_tune_read(&tune, (kv_bytes){ file + 1, starts[i].size + size }, &desc, NULL))
            check_tune(&tune);
        free(tune.writes.items);
        free(file);
    }
    return 0;
}
