/* Every blit and fill is this one walk over a rectangle, specialised by operation and width. */
#include "runtime/dsp/blit_ink.h"

enum {
    FILL = KV_BLIT_OPERATION + 1,
    V = KV_VEC_SIZE,
    LONG_ROW = 32 * V, /* From here, the C library copies and fills more quickly. */
};

/* A kernel's arguments. The first two are constants once everything is inlined. */
typedef struct job {
    int operation;
    bool mirror;
    uint8_t *to;
    const uint8_t *from;
    ptrdiff_t to_stride, from_stride;
    ptrdiff_t w;
    int h;
    uint8_t key; /* A fill's colour. */
} job;

KV_INLINE job row_below(job j)
{
    j.to += j.to_stride;
    j.from += j.from_stride;
    return j;
}

/* What is drawn on the n pixels from column x of the top row. */
KV_INLINE kv_vec source_piece(job j, ptrdiff_t x, int n)
{
    if (j.operation == FILL)
        return kv_vec_splat(j.key);
    return j.mirror ? kv_vec_reverse(kv_vec_load(j.from + j.w - n - x, n), n)
                    : kv_vec_load(j.from + x, n);
}

/* What they become. */
KV_INLINE kv_vec piece(job j, ptrdiff_t x, int n)
{
    kv_vec source = source_piece(j, x, n);
    return kv_combine(j.operation, source, kv_vec_splat(j.key), source, kv_vec_load(j.to + x, n));
}

/* What is left of the job to the right of n columns. ARMv7's vector loads and stores take no
 * offset, so moving the pointers on is quicker there than counting columns. */
KV_INLINE job after(job j, int n)
{
    j.to += n;
    j.from += j.mirror ? 0 : n;
    j.w -= n;
    return j;
}

/* The first few pieces of a row, up to four. With no store between their loads, those can go in
 * pairs, and an in-order CPU need not wait for each. */
KV_INLINE job draw_pieces(job j, int n, int count)
{
    kv_vec pieces[4];
    job unread = j;
#pragma GCC unroll 4
    for (int i = 0; i < count; i++, unread = after(unread, n))
        pieces[i] = piece(unread, 0, n);
#pragma GCC unroll 4
    for (int i = 0; i < count; i++, j = after(j, n))
        kv_vec_store(j.to, pieces[i], n);
    j.from = unread.from;
    return j;
}

/* Draws a row as `whole` pieces of n pixels, and a last piece that ends where the row does. That
 * may overlap the one before, so it is worked out first, from pixels that are not yet drawn on. */
KV_INLINE void draw_row(job j, int n, ptrdiff_t whole)
{
    kv_vec last = piece(j, j.w - n, n);
    job rest = j;
    if (whole & 1)
        rest = draw_pieces(rest, n, 1);
    if (whole & 2)
        rest = draw_pieces(rest, n, 2);
    for (ptrdiff_t fours = whole >> 2; fours != 0; fours--)
        rest = draw_pieces(rest, n, 4);
    kv_vec_store(j.to + j.w - n, last, n);
}

KV_INLINE void draw_each_row(job j, int n, ptrdiff_t whole)
{
    for (;; j = row_below(j)) {
        draw_row(j, n, whole);
        if (--j.h == 0)
            return;
    }
}

/* In 32-bit words a key of 0, the usual one, saves an instruction in five. */
KV_INLINE void draw_rows(job j, int n, ptrdiff_t whole)
{
    if (V < 8 && j.operation == KVGA_BLIT_KEYED && j.key == 0) {
        j.key = 0;
        draw_each_row(j, n, whole);
    } else {
        draw_each_row(j, n, whole);
    }
}

/* Two rows of one piece each. */
KV_INLINE job draw_pair(job j, int n)
{
    job next = row_below(j);
    kv_draw_two(j.operation, j.to, next.to, source_piece(j, 0, n), source_piece(next, 0, n),
                kv_vec_splat(j.key), n);
    return next;
}

/* The commonest sprites are so small that a loop is much of their cost. */
KV_INLINE void draw_square(job j, int n)
{
    j.w = n;
#pragma GCC unroll 8
    for (int y = 2; y < n; y += 2)
        j = row_below(draw_pair(j, n));
    draw_pair(j, n);
}

KV_INLINE void draw_long(job j)
{
    for (int y = 0; y < j.h; y++) {
        if (j.operation == FILL)
            memset(j.to + y * j.to_stride, j.key, j.w);
        else
            memmove(j.to + y * j.to_stride, j.from + y * j.from_stride, j.w);
    }
}

/* The memset of 32-bit ARM has no vectors. */
KV_INLINE bool has_library_call(job j)
{
    if (j.operation == FILL)
        return V < 16 || sizeof(uintptr_t) == sizeof(uint64_t);
    return j.operation == KVGA_BLIT_COPY && !j.mirror;
}

/* For widths above two vectors. */
KV_INLINE void draw_wide(job j)
{
    if (!j.mirror && j.to_stride == j.w && j.from_stride == j.w) {
        j.w *= j.h;
        j.h = 1;
    }
    if (j.w <= 3 * V)
        draw_rows(j, V, 2);
    else if (j.w <= 4 * V)
        draw_rows(j, V, 3);
    else if (j.w >= LONG_ROW && has_library_call(j))
        draw_long(j);
    else
        draw_rows(j, V, (j.w - 1) / V);
}

#ifdef KV_VEC_LANES

/* For any width up to n. A keyed sprite need not even read the target. */
KV_INLINE void draw_lanes(job j, int n)
{
    kv_lanes row = kv_lanes_first((int)j.w);
    kv_vec key = kv_vec_splat(j.key);
    for (;; j = row_below(j)) {
        kv_vec source = j.operation == FILL ? key : kv_vec_load_lanes(j.from, row, n);
        if (j.mirror)
            source = kv_vec_reverse_first(source, (int)j.w);
        if (j.operation == KVGA_BLIT_KEYED) {
            kv_vec_store_lanes(j.to, source, kv_lanes_unequal(row, source, key), n);
        } else {
            kv_vec under = kv_vec_load_lanes(j.to, row, n);
            kv_vec_store_lanes(j.to, kv_combine(j.operation, source, key, source, under), row, n);
        }
        if (--j.h == 0)
            return;
    }
}

/* For widths up to two vectors. */
KV_INLINE void draw(job j)
{
    if (j.w <= 16)
        draw_lanes(j, 16);
    else if (j.w <= V)
        draw_lanes(j, V);
    else
        draw_rows(j, V, 1);
}

#else

/* For rows of exactly one piece. */
KV_INLINE void draw_column(job j, int n)
{
    j.w = n;
    if (j.h % 2) {
        draw_row(j, n, 0);
        if (j.h == 1)
            return;
        j = row_below(j);
    }
    for (int pairs = j.h >> 1;; j = row_below(j)) {
        j = draw_pair(j, n);
        if (--pairs == 0)
            return;
    }
}

/* For widths from n to 2n. */
KV_INLINE void draw_narrow(job j, int n)
{
    if (j.w == n) {
        draw_column(j, n);
    } else if (n == 16 && KV_WORD_SIZE == 8 && j.w == 2 * n) {
        j.w = 2 * n; /* As a constant, with which AArch64 moves both pieces at once. */
        draw_rows(j, n, 1);
    } else {
        draw_rows(j, n, 1);
    }
}

/* For widths below 4. On 32-bit ARM, a byte's store can depend on the key without a branch. */
KV_INLINE void draw_speck(job j)
{
    if (j.operation == KVGA_BLIT_KEYED && KV_WORD_SIZE == 4)
        kv_ink_speck(KV_INK_PLAIN, j.mirror, j.to, j.to_stride, j.from, j.from_stride,
                     (kv_size){ (int)j.w, j.h }, j.key, NULL);
    else if (j.w < 2)
        draw_rows(j, 1, 0);
    else
        draw_rows(j, 2, 1);
}

/* For widths up to two vectors. */
KV_INLINE void draw(job j)
{
    if (j.w < 4)
        draw_speck(j);
    else if (j.w >= V)
        draw_narrow(j, V);
    else if (V > 16 && j.w >= 16)
        draw_narrow(j, 16);
    else if (V > 8 && j.w >= 8)
        draw_narrow(j, 8);
    else if (V > 4)
        draw_narrow(j, 4);
}

#endif

KV_INLINE bool is_square(kv_size size, int n)
{
    if (sizeof(uintptr_t) < sizeof(uint64_t))
        return V >= n && KV_UNLIKELY(size.w == n) && KV_LIKELY(size.h == n);
    /* As one number, which takes one comparison. */
    return V >= n && ((uint64_t)size.h << 32 | (uint32_t)size.w) == ((uint64_t)n << 32 | n);
}

/* Only these repay the code for squares. */
KV_INLINE bool is_common(int operation)
{
    return operation == KVGA_BLIT_KEYED || operation == KVGA_BLIT_COPY || operation == FILL;
}

#define PARAMETERS                                                                                 \
    uint8_t *to, ptrdiff_t to_stride, const uint8_t *from, ptrdiff_t from_stride, kv_size size,    \
        uint8_t key

/* In 32-bit words a keyed pixel is dear enough that clear ones are worth skipping. */
KV_INLINE bool skips(int operation, kv_size size)
{
    return V < 8 && operation == KVGA_BLIT_KEYED && size.w >= 16;
}

/* Wide work has a function of its own, so that narrow work saves no registers. */
#define KERNEL(name, operation, mirror)                                                            \
    KV_NOINLINE void name##_wide(PARAMETERS)                                                       \
    {                                                                                              \
        draw_wide(                                                                                 \
            (job){ operation, mirror, to, from, to_stride, from_stride, size.w, size.h, key });    \
    }                                                                                              \
    static void name(PARAMETERS)                                                                   \
    {                                                                                              \
        assert(size.w > 0 && size.h > 0);                                                          \
        job j = { operation, mirror, to, from, to_stride, from_stride, size.w, size.h, key };      \
        if (is_common(operation) && KV_LIKELY(is_square(size, 8)))                                 \
            draw_square(j, 8);                                                                     \
        else if (is_common(operation) && is_square(size, 16))                                      \
            draw_square(j, 16);                                                                    \
        else if (size.w <= 2 * V)                                                                  \
            draw(j);                                                                               \
        else if (skips(operation, size))                                                           \
            kv_blit_kernels.inked[KV_INK_PLAIN][mirror](to, to_stride, from, from_stride, size,    \
                                                        key, NULL);                                \
        else                                                                                       \
            name##_wide(to, to_stride, from, from_stride, size, key);                              \
    }

#define EACH_OPERATION(X) X(COPY) X(KEYED) X(BEHIND) X(INVERT) X(AND) X(OR) X(XOR) X(MASK)

#define DEFINE(operation)                                                                          \
    KERNEL(blit_##operation, KVGA_BLIT_##operation, false)                                         \
    KERNEL(mirror_##operation, KVGA_BLIT_##operation, true)

EACH_OPERATION(DEFINE)

KERNEL(fill_kernel, FILL, false)

/* A 32-bit CPU's floating-point unit stores two aligned words at once. Eight equal bytes are never
 * a signalling NaN, which a copy might alter. */
typedef double __attribute__((may_alias)) word_pair;

enum { FILL_BLOCK = 4 * sizeof(word_pair) };

KV_INLINE void fill_block(uint8_t *to, word_pair colors)
{
#pragma GCC unroll 4
    for (size_t i = 0; i < FILL_BLOCK / sizeof colors; i++)
        ((word_pair *)to)[i] = colors;
}

/* For rows that are all aligned alike. The pieces at each end overlap the others. */
KV_NOINLINE void fill_by_pairs(uint8_t *to, ptrdiff_t stride, kv_size size, uint8_t color)
{
    const uint64_t ends = UINT64_MAX / UINT8_MAX * color;
    word_pair colors;
    memcpy(&colors, &ends, sizeof colors);
    if (stride == size.w)
        size = (kv_size){ size.w * size.h, 1 };
    size_t first = -(uintptr_t)to % sizeof colors, span = (size.w - first) & -sizeof colors;
    size_t doubles = (span - 1) / (2 * FILL_BLOCK);
    bool has_odd_block = span - doubles * 2 * FILL_BLOCK > FILL_BLOCK;
    for (; size.h > 0; size.h--, to += stride) {
        memcpy(to, &ends, sizeof ends);
        memcpy(to + size.w - sizeof ends, &ends, sizeof ends);
        uint8_t *next = to + first, *end = next + doubles * 2 * FILL_BLOCK;
        do {
            fill_block(next, colors);
            fill_block(next + FILL_BLOCK, colors);
        } while ((next += 2 * FILL_BLOCK) != end);
        if (has_odd_block)
            fill_block(next, colors);
        fill_block(to + first + span - FILL_BLOCK, colors);
    }
}

static void fill(uint8_t *to, ptrdiff_t stride, kv_size size, uint8_t color)
{
    if (V < 8 && size.w >= 2 * FILL_BLOCK + 16 && stride % sizeof(word_pair) == 0)
        fill_by_pairs(to, stride, size, color);
    else
        fill_kernel(to, stride, to, stride, size, color);
}

#define INSTALL(operation)                                                                         \
    kv_blit_kernels.blit[KVGA_BLIT_##operation] = blit_##operation;                                \
    kv_blit_kernels.blit[KVGA_BLIT_##operation | KVGA_BLIT_MIRROR_X] = mirror_##operation;

void KV_TIERED(kv_blit_kernels_init)(void)
{
    EACH_OPERATION(INSTALL)
    kv_blit_kernels.fill = fill;
    KV_TIERED(kv_blit_pieces_init)();
    KV_TIERED(kv_blit_recolor_init)();
    KV_TIERED(kv_blit_spin_init)();
    KV_TIERED(kv_blit_stencil_init)();
    KV_TIERED(kv_blit_stretch_init)();
    KV_TIERED(kv_blit_text_init)();
    KV_TIERED(kv_blit_turn_init)();
}
