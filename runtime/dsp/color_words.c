/* The tables for 16-bit pixels, worked out by the compiler. */
#include "runtime/dsp/color.h"

/* A channel of `bits` bits at `shift`, with its high bits repeated below so that full stays full.
 */
#define WIDEN(word, shift, bits)                                                                   \
    (((word) >> (shift) & ((1U << (bits)) - 1)) * ((1U << (bits)) + 1) >> (2 * (bits) - 8))
#define COLOR(word, green)                                                                         \
    (WIDEN(word, 5 + (green), 5) << 16 | WIDEN(word, 5, green) << 8 | WIDEN(word, 0, 5))

#define LOW_565(byte) COLOR(byte, 6)
#define HIGH_565(byte) COLOR((byte) << 8, 6)
#define LOW_1555(byte) COLOR(byte, 5)
#define HIGH_1555(byte) COLOR((byte) << 8, 5)

#define EACH_4(f, n) f(n), f((n) + 1), f((n) + 2), f((n) + 3)
#define EACH_16(f, n) EACH_4(f, n), EACH_4(f, (n) + 4), EACH_4(f, (n) + 8), EACH_4(f, (n) + 12)
#define EACH_64(f, n)                                                                              \
    EACH_16(f, n), EACH_16(f, (n) + 16), EACH_16(f, (n) + 32), EACH_16(f, (n) + 48)
#define EACH_BYTE(f) EACH_64(f, 0), EACH_64(f, 64), EACH_64(f, 128), EACH_64(f, 192)

const kv_word_table kv_rgb565_table = { { EACH_BYTE(LOW_565) }, { EACH_BYTE(HIGH_565) } };
const kv_word_table kv_xrgb1555_table = { { EACH_BYTE(LOW_1555) }, { EACH_BYTE(HIGH_1555) } };
