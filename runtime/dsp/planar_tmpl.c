/* From four bit planes to a byte a pixel. Two exchanges of bits gather each pixel's four into a
 * nibble, and a shuffle looks up a vector of those at once. */
#include "base/core.h"
#include "runtime/dsp/planar.h"
#include "runtime/dsp/vec.h"

enum { PIXELS = 8, NIBBLE = 0x0f };

#if KV_VEC_SIZE >= 16
typedef uint32_t cell_lanes __attribute__((vector_size(KV_VEC_SIZE)));
#else
typedef uint32_t cell_lanes;
#endif

/* The bits of the mask change places with those so far above them. */
KV_INLINE cell_lanes exchange(cell_lanes cells, uint32_t mask, int distance)
{
    cell_lanes difference = (cells ^ cells >> distance) & mask;
    return cells ^ difference ^ difference << distance;
}

/* Pixels 0 to 3 go to the high nibbles of bytes 3 to 0, and pixels 4 to 7 to the low ones. */
KV_INLINE cell_lanes gather_nibbles(cell_lanes cells)
{
    return exchange(exchange(cells, 0x00aa00aa, 7), 0x0000cccc, 14);
}

#if KV_VEC_SIZE >= 16

enum { GROUP = 16, GROUPS = KV_VEC_SIZE / GROUP, BLOCK = KV_VEC_SIZE / sizeof(uint32_t) };

#define TWICE(...) __VA_ARGS__, __VA_ARGS__
static const uint8_t first_pair[] = { TWICE(TWICE(3, 2, 1, 0), TWICE(7, 6, 5, 4)) };
static const uint8_t left_halves[] = { TWICE(TWICE(255, 255, 255, 255, 0, 0, 0, 0)) };

/* A group of four cells makes two groups of pixels: one from each pair. */
KV_INLINE void convert_block(uint8_t *out, const uint32_t *cells, kv_vec colors)
{
    kv_vec nibbles =
        (kv_vec)gather_nibbles((cell_lanes)kv_vec_load((const uint8_t *)cells, KV_VEC_SIZE));
#pragma GCC unroll 2
    for (int pair = 0; pair < 2; pair++) {
        kv_vec order = kv_vec_load(first_pair, KV_VEC_SIZE) | kv_vec_splat(pair * PIXELS);
        kv_vec low = kv_vec_shuffle(nibbles, order), high = (kv_vec)((cell_lanes)low >> 4);
        kv_vec numbers = kv_vec_select(kv_vec_load(left_halves, KV_VEC_SIZE), high, low);
        kv_vec pixels = kv_vec_shuffle(colors, numbers & kv_vec_splat(NIBBLE));
#pragma GCC unroll 2
        for (int group = 0; group < GROUPS; group++)
            memcpy(out + (2 * group + pair) * GROUP, (uint8_t *)&pixels + group * GROUP, GROUP);
    }
}

/* The last block overlaps the one before. A line that is shorter than one is padded. */
static void to_indexed(uint8_t *out, const uint32_t *cells, int count, const uint8_t *colors)
{
    assert(count > 0);
    kv_vec table = kv_vec_load_groups(colors, colors);
    if (KV_UNLIKELY(count < BLOCK)) {
        uint32_t padded[BLOCK] = { 0 };
        uint8_t pixels[BLOCK * PIXELS];
        memcpy(padded, cells, count * sizeof *cells);
        convert_block(pixels, padded, table);
        memcpy(out, pixels, count * PIXELS);
        return;
    }
    size_t last = count - BLOCK;
    for (size_t i = 0; i < last; i += BLOCK)
        convert_block(out + i * PIXELS, cells + i, table);
    convert_block(out + last * PIXELS, cells + last, table);
}

#else

static void to_indexed(uint8_t *out, const uint32_t *cells, int count, const uint8_t *colors)
{
    assert(count > 0);
    for (int i = 0; i < count; i++, out += PIXELS) {
        uint32_t nibbles = gather_nibbles(cells[i]);
#pragma GCC unroll 4
        for (int x = 0; x < PIXELS / 2; x++) {
            out[x] = colors[nibbles >> (28 - 8 * x) & NIBBLE];
            out[x + PIXELS / 2] = colors[nibbles >> (24 - 8 * x) & NIBBLE];
        }
    }
}

#endif

void KV_TIERED(kv_planar_kernels_init)(void)
{
    kv_planar_kernels.to_indexed = to_indexed;
}
