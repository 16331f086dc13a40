/* The PC's speaker, as a chip of two registers. */
#pragma once

#include "runtime/audio/chip.h"

enum { KV_SPEAKER_DIVISOR /* Of the timer's rate; 0 stands for 65536. */, KV_SPEAKER_ON };

kv_chip *kv_speaker_create(kvga_error *error);
