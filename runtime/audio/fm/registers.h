/* The registers of Yamaha's OPL3. An OPL2 has the first bank. */
#pragma once

enum {
    KV_OPL_HZ = 49716, /* The chip's frames a second. */
    KV_OPL_BANK = 0x100,
    KV_OPL_REGISTERS = 2 * KV_OPL_BANK,
    KV_OPL_BANK_CHANNELS = 9,
};

enum {
    KV_OPL_TIMER_1 = 0x02,
    KV_OPL_TIMER_2 = 0x03,
    KV_OPL_TIMER_CONTROL = 0x04,
    KV_OPL_RHYTHM = 0xbd,
    KV_OPL_NEW = 0x105, /* 1 turns on what an OPL3 adds. */

    /* Add an operator's offset to these. */
    KV_OPL_CHARACTER = 0x20,
    KV_OPL_LEVEL = 0x40,
    KV_OPL_ATTACK_DECAY = 0x60,
    KV_OPL_SUSTAIN_RELEASE = 0x80,
    KV_OPL_WAVE = 0xe0,

    /* Add a channel's number to these. */
    KV_OPL_FREQUENCY = 0xa0,
    KV_OPL_KEY_BLOCK = 0xb0,
    KV_OPL_CONNECTION = 0xc0,
};

enum {
    KV_OPL_QUIETEST = 0x3f, /* In KV_OPL_LEVEL, which counts steps of 0.75 dB down. */
    KV_OPL_KEY_ON = 0x20,   /* In KV_OPL_KEY_BLOCK. */
    KV_OPL_ADDITIVE = 0x01, /* These three are in KV_OPL_CONNECTION. */
    KV_OPL_LEFT = 0x10,
    KV_OPL_RIGHT = 0x20,
    KV_OPL_DRUM_KEYS = 0x1f, /* In KV_OPL_RHYTHM. */
};

/* The channel, 0 to 17, that a register of the group at `first` belongs to; or -1. */
static inline int kv_opl_channel_of(int reg, int first)
{
    int channel = reg % KV_OPL_BANK - first;
    if (channel < 0 || channel >= KV_OPL_BANK_CHANNELS)
        return -1;
    return reg / KV_OPL_BANK * KV_OPL_BANK_CHANNELS + channel;
}

/* The bits of a value for this register that hold keys down. */
static inline int kv_opl_key_bits(int reg)
{
    if (reg == KV_OPL_RHYTHM)
        return KV_OPL_DRUM_KEYS;
    return kv_opl_channel_of(reg, KV_OPL_KEY_BLOCK) >= 0 ? KV_OPL_KEY_ON : 0;
}
