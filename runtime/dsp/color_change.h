/* Finds where rows of pixels differ from their copy, a group of eight blocks at a time. */
#pragma once

#include <string.h>

#include "runtime/dsp/color_burst.h"
#include "runtime/dsp/color_lane.h"

enum { GROUP_BLOCKS = 8, GROUP = GROUP_BLOCKS * KV_SPAN_BLOCK };

/* Returns whether it differed. */
KV_INLINE bool take_bytes(uint8_t *kept, const uint8_t *row, int size)
{
    uint64_t differences = 0;
    int i = 0;
#pragma GCC unroll 4
    for (; i + (int)sizeof(uint64_t) <= size; i += sizeof(uint64_t)) {
        uint64_t before, now;
        memcpy(&before, kept + i, sizeof(before));
        memcpy(&now, row + i, sizeof(now));
        memcpy(kept + i, &now, sizeof(now));
        differences |= before ^ now;
    }
    for (; i < size; i++) {
        differences |= kept[i] ^ row[i];
        kept[i] = row[i];
    }
    return differences != 0;
}

#ifdef KV_HAVE_LANE

enum { BLOCK_BITS = LANE_PAIR_BITS };

/* Four bytes for each of four blocks, which are 0 unless it differs. */
KV_INLINE lane compare_half_group(const uint8_t *kept, const uint8_t *row, int size)
{
    lane differences[2 * sizeof(uint32_t)];
#pragma GCC unroll 8
    for (int i = 0; i < 2 * size; i++)
        differences[i] = load_lane(kept + i * KV_LANE_BYTES) ^ load_lane(row + i * KV_LANE_BYTES);
    if (size == 4) {
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++)
            differences[i] = differences[2 * i] | differences[2 * i + 1];
    }
    if (size >= 2) {
        differences[0] = fold_lanes(differences[0], differences[1]);
        differences[1] = fold_lanes(differences[2], differences[3]);
    }
    return fold_lanes(differences[0], differences[1]);
}

/* Returns BLOCK_BITS set for each block that differed. */
KV_INLINE uint32_t take_group(uint8_t *restrict kept, const uint8_t *row, int size)
{
    int half = GROUP / 2 * size;
    uint32_t bits = nonzero_pairs(fold_lanes(compare_half_group(kept, row, size),
                                             compare_half_group(kept + half, row + half, size)));
    if (bits) {
#pragma GCC unroll 16
        for (int i = 0; i < GROUP * size; i += KV_LANE_BYTES)
            store_lane(kept + i, load_lane(row + i));
    }
    return bits;
}

#else

enum { BLOCK_BITS = 1 };

KV_INLINE uint32_t take_group(uint8_t *restrict kept, const uint8_t *row, int size)
{
    const burst_pair *before = (const burst_pair *)kept, *now = (const burst_pair *)row;
    uint32_t bits = 0;
#pragma GCC unroll 32
    for (int i = 0; i < GROUP_BLOCKS * size; i++) {
        if (before[i] != now[i])
            bits |= 1 << i / size;
    }
    if (bits)
        memcpy(__builtin_assume_aligned(kept, BURST_ALIGNMENT),
               __builtin_assume_aligned(row, BURST_ALIGNMENT), GROUP * size);
    return bits;
}

#endif

/* A list whose last span may not have ended yet. */
typedef struct span_list {
    kv_span *next;
    uint32_t inside; /* ALL_BLOCKS within a span, and 0 outside. */
} span_list;

#define ALL_BLOCKS (UINT32_MAX >> (32 - GROUP_BLOCKS * BLOCK_BITS))

KV_INLINE void add_edge(span_list *list, int x, int y)
{
    if (list->inside) {
        list->next++->end = x;
    } else {
        list->next->y = y;
        list->next->start = x;
    }
    list->inside ^= ALL_BLOCKS;
}

/* The pixels from x on, which are too few for a group or are not aligned for one. */
KV_INLINE void take_rest(span_list *list, uint8_t *kept, const uint8_t *row, int x, int w, int y,
                         int size)
{
    for (; x + KV_SPAN_BLOCK <= w; x += KV_SPAN_BLOCK) {
        if (take_bytes(kept + x * size, row + x * size, KV_SPAN_BLOCK * size) != !!list->inside)
            add_edge(list, x, y);
    }
    if (x < w && take_bytes(kept + x * size, row + x * size, (w - x) * size) != !!list->inside)
        add_edge(list, x, y);
}

KV_INLINE kv_span *take_changes(kv_span *spans, const kv_kept_rows *rows, int top, int bottom,
                                int size)
{
    const uint32_t one_each = ALL_BLOCKS / ((1 << BLOCK_BITS) - 1);
    const int w = rows->w;
    bool aligned = BLOCK_BITS > 1 || can_burst((uintptr_t)rows->source | rows->source_stride);
    const int grouped = aligned ? w & -GROUP : 0;
    span_list list = { spans };
    for (int y = top; y < bottom; y++) {
        uint8_t *kept = rows->kept + y * rows->kept_stride;
        const uint8_t *row = rows->source + y * rows->source_stride;
        for (int x = 0; x != grouped; x += GROUP) {
            uint32_t bits = take_group(kept + x * size, row + x * size, size);
            if (KV_LIKELY(bits == list.inside))
                continue;
            uint32_t edges = (bits ^ (bits << BLOCK_BITS | (list.inside & 1))) & one_each;
            for (; edges; edges &= edges - 1)
                add_edge(&list, x + __builtin_ctz(edges) * (KV_SPAN_BLOCK / BLOCK_BITS), y);
        }
        if (grouped < w)
            take_rest(&list, kept, row, grouped, w, y, size);
        if (list.inside)
            add_edge(&list, w, y);
    }
    return list.next;
}

static kv_span *take_changes_1(kv_span *spans, const kv_kept_rows *rows, int top, int bottom)
{
    return take_changes(spans, rows, top, bottom, 1);
}

static kv_span *take_changes_2(kv_span *spans, const kv_kept_rows *rows, int top, int bottom)
{
    return take_changes(spans, rows, top, bottom, 2);
}

static kv_span *take_changes_4(kv_span *spans, const kv_kept_rows *rows, int top, int bottom)
{
    return take_changes(spans, rows, top, bottom, 4);
}

/* Not 0 if any index is from `first` to `first + more`, where `more` is below 128. */
KV_INLINE kv_vec within(kv_vec indices, uint8_t first, uint8_t more)
{
#if defined(KV_HAVE_LANE)
    typedef uint8_t bytes __attribute__((vector_size(KV_VEC_SIZE)));
    return (kv_vec)((bytes)indices - (bytes)kv_vec_splat(first) <= (bytes)kv_vec_splat(more));
#elif defined(__ARM_FEATURE_SIMD32)
    return __uqsub8(kv_vec_splat(more + 1), __usub8(indices, kv_vec_splat(first)));
#else
    /* A byte that borrows gains its top bit. */
    kv_vec offsets = kv_vec_add(indices, kv_vec_splat(-first));
    return (offsets - kv_vec_splat(more + 1)) & ~offsets & kv_vec_splat(0x80);
#endif
}

KV_NOINLINE void spoil_each(uint8_t *kept, const uint8_t *row, int count, const bool *has)
{
    for (int x = 0; x < count; x++) {
        if (has[row[x]]) {
            kept[x] = ~row[x];
            x |= KV_SPAN_BLOCK - 1;
        }
    }
}

static void spoil(const kv_kept_rows *rows, int top, int bottom, const kv_index_set *set)
{
    assert(set->first <= set->last);
    const uint8_t first = set->first, more = set->last - set->first;
    const int w = rows->w;
    const int grouped = more <= INT8_MAX ? w & -GROUP : 0;
    for (int y = top; y < bottom; y++) {
        uint8_t *kept = rows->kept + y * rows->kept_stride;
        const uint8_t *row = rows->source + y * rows->source_stride;
        for (int x = 0; x != grouped; x += GROUP) {
            kv_vec found = kv_vec_splat(0);
#pragma GCC unroll 16
            for (int i = 0; i < GROUP; i += KV_VEC_SIZE)
                found |= within(kv_vec_load(row + x + i, KV_VEC_SIZE), first, more);
            if (KV_UNLIKELY(kv_vec_any(found)))
                spoil_each(kept + x, row + x, GROUP, set->has);
        }
        if (grouped < w)
            spoil_each(kept + grouped, row + grouped, w - grouped, set->has);
    }
}
