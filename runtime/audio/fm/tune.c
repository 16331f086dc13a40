#include "runtime/audio/fm/tune.h"

void kv_tune_write(kv_tune *tune, int reg, int value)
{
    kv_chip_write write = { (uint32_t)tune->frames, (uint16_t)reg, (uint16_t)value };
    tune->has_notes |= (value & kv_opl_key_bits(reg)) != 0;
    if (tune->writes.count == KVGA_FM_MAX_WRITES)
        tune->failure = KVGA_ERROR_LIMIT;
    else if (!kv_array_add(&tune->writes, write))
        tune->failure = KVGA_ERROR_MEMORY;
}
