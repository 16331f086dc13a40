/* Kernels for rows of display colours. A colour is XRGB8888 with X zero. */
#pragma once

#include <kmsvga/scaler.h>

#include "runtime/dsp/tier.h"

enum {
    KV_RGB_MASK = 0xffffff,
    KV_WEIGHT_BITS = 6, /* A whole weight must fit the signed byte that x86 multiplies by. */
    KV_WEIGHT_ONE = 1 << KV_WEIGHT_BITS,
    KV_LANE_BYTES = 16, /* What one shuffle can reach. */
    KV_ROW_SLACK = 64,  /* Bytes after a row that a "padded" kernel may read or overwrite. */
    KV_SPAN_BLOCK = 8,  /* Pixels that count as changed together. */
    KV_MOST_REPEATS = 3,
};

/* At -O2, GCC vectorises only loops that leave no pixels over. So some go by whole blocks. */
enum { KV_COLOR_BLOCK = KV_ROW_SLACK / sizeof(uint32_t) };

KV_INLINE int kv_whole_blocks(int count)
{
    return (count + KV_COLOR_BLOCK - 1) & -KV_COLOR_BLOCK;
}

KV_INLINE int kv_span_blocks(int count)
{
    return (count + KV_SPAN_BLOCK - 1) / KV_SPAN_BLOCK;
}

/* The pixels of row y from `start` up to `end`: whole blocks, but at the end of the row. */
typedef struct kv_span {
    uint16_t y, start, end;
} kv_span;

/* Some rows with one palette, and their spans that have changed, in order. */
typedef struct kv_strip {
    int top, bottom;
    const kv_span *spans, *end;
    bool is_whole;         /* There is a span for all of each row. */
    const uint8_t *pixels; /* Of the picture's top row. Only the strip's are up to date. */
    ptrdiff_t stride;
} kv_strip;

/* Rows of pixels, and a copy of them whose rows are aligned to eight bytes. */
typedef struct kv_kept_rows {
    const uint8_t *source;
    ptrdiff_t source_stride;
    uint8_t *kept;
    ptrdiff_t kept_stride;
    int w;
} kv_kept_rows;

KV_INLINE uint16_t kv_rgb565_of(uint32_t color)
{
    return (color >> 8 & 0xf800) | (color >> 5 & 0x07e0) | (color >> 3 & 0x1f);
}

/* Some indices, all of them from `first` to `last`. When there are none, `last` is negative and
 * `has` means nothing. */
typedef struct kv_index_set {
    int first, last;
    bool has[KVGA_COLORS];
} kv_index_set;

/* A palette, as whole colours for loads and as channels for vector look-ups. */
typedef struct kv_color_table {
    uint32_t colors[KVGA_COLORS];
    uint8_t blue[KVGA_COLORS], green[KVGA_COLORS], red[KVGA_COLORS];
#if defined(__aarch64__) || defined(__arm__)
    uint32_t splats[KVGA_COLORS][4]; /* Whole vectors, for NEON. */
#endif
} kv_color_table;

static inline void kv_color_table_set(kv_color_table *table, uint8_t index, kvga_rgb color)
{
    table->colors[index] = color & KV_RGB_MASK;
    table->blue[index] = (uint8_t)color;
    table->green[index] = (uint8_t)(color >> 8);
    table->red[index] = (uint8_t)(color >> 16);
#if defined(__aarch64__) || defined(__arm__)
    for (int i = 0; i < 4; i++)
        table->splats[index][i] = color & KV_RGB_MASK;
#endif
}

/* The colour of a 16-bit pixel is that of its low byte ORed with that of its high byte. */
typedef struct kv_word_table {
    uint32_t low[256], high[256];
} kv_word_table;

extern const kv_word_table kv_rgb565_table, kv_xrgb1555_table;

/* A mix of pixel `index` and the next. The weights add up to at most KV_WEIGHT_ONE. */
typedef struct kv_tap {
    uint16_t index;
    uint8_t first, second;
} kv_tap;

_Static_assert(sizeof(kv_tap) == sizeof(uint32_t), "a row of taps lines up with a row of colours");

/* Pixel i of the result is pixel sources[i] of the source.
 *
 * With `has_lanes`, the same is also spelt out for byte shuffles: byte i of the result is byte
 * starts[i / KV_LANE_BYTES] + picks[i]. All three arrays go on into the row's slack. */
typedef struct kv_gather {
    int count, pixel_bytes;
    uint16_t *sources;
    bool has_lanes;
    uint32_t *starts;
    uint8_t *picks;
} kv_gather;

/* `out` is aligned for its pixels, and may be display memory. Only indexed pixels use the table. */
typedef void kv_expand_kernel(void *out, const void *pixels, int count,
                              const kv_color_table *table);

/* Writes each pixel several times over to `h` rows of display memory, aligned for their pixels. */
typedef void kv_repeat_kernel(uint8_t *screen, ptrdiff_t stride, int h, const uint8_t *pixels,
                              int count);

/* For pixels of one size, whatever they mean. */
typedef struct kv_pixel_kernels {
    /* Brings the copy of these rows up to date, lists the spans that differed in order, and returns
     * the end of the list. */
    kv_span *(*take_changes)(kv_span *spans, const kv_kept_rows *rows, int top, int bottom);

    /* The input is w by h pixels, and the output h by w. */
    void (*transpose)(uint8_t *out, ptrdiff_t out_stride, const uint8_t *in, ptrdiff_t in_stride,
                      int w, int h);
    void (*reverse)(uint8_t *out, const uint8_t *in, int count);

    /* Once, twice and three times across. There are none for pixels of one byte. */
    kv_repeat_kernel *repeat[KV_MOST_REPEATS];
} kv_pixel_kernels;

extern struct kv_color_kernels {
    kv_pixel_kernels by_size[3];

    /* Makes the copy differ in each block that has an index of the set. */
    void (*spoil)(const kv_kept_rows *rows, int top, int bottom, const kv_index_set *set);

    void (*load_table)(kv_color_table *table, const kvga_rgb *colors);
    kv_expand_kernel *expand[KVGA_PIXEL_XRGB1555 + 1]; /* From each kvga_pixel_format. */

    /* The same for indices to RGB565. Each "colour" of this table is such a pixel. */
    void (*load_rgb565_table)(kv_color_table *table, const kvga_rgb *colors);
    kv_expand_kernel *expand_to_rgb565;

    /* Expands a strip's spans of indices, all whole blocks, to three by three pixels of XRGB8888.
     * `screen` is the picture's corner. It is NULL where `expand` and `repeat` are as quick. */
    void (*triple)(uint8_t *screen, ptrdiff_t stride, const kv_strip *strip,
                   const kv_color_table *table);

    /* These three are padded. */
    void (*mix_rows)(uint32_t *out, const uint32_t *first, const uint32_t *second, kv_tap tap,
                     int count);
    void (*mix_pixels)(uint32_t *out, const uint32_t *colors, const kv_tap *taps,
                       const kv_gather *neighbours);
    /* To each kvga_buffer_format but XRGB8888. An index is a colour's low byte. */
    void (*pack[KVGA_BUFFER_INDEXED + 1])(void *out, const uint32_t *colors, int count);

    /* Writes the row twice: padded to `copy`, and exactly to `screen` unless that is NULL. The
     * shuffles then hide in the wait for display memory. No source may be more than one past the
     * one before it. */
    void (*gather)(uint8_t *screen, uint8_t *copy, const uint8_t *pixels, const kv_gather *plan);

    /* A memcpy that goes round the caches. Nothing else may read or write what it wrote until
     * end_stream. Both are NULL where the tier has no such stores: ARM cores notice whole lines
     * being written, and stop caching them, by themselves. */
    void (*stream)(uint8_t *screen, const uint8_t *row, size_t size);
    void (*end_stream)(void);
} kv_color_kernels;

/* For pixels of 1, 2 or 4 bytes. */
KV_INLINE kv_pixel_kernels *kv_pixel_kernels_for(unsigned bytes)
{
    return &kv_color_kernels.by_size[bytes / 2];
}

KV_DECLARE_TIERED(kv_color_kernels_init);
