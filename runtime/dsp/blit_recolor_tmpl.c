/* Palette offsets, remaps and blends. They work on scratch copies with the rows end to end, so even
 * a narrow sprite fills whole vectors. */
#include "runtime/dsp/blit_combine.h"

enum { V = KV_VEC_SIZE };

static void add(uint8_t *out, const uint8_t *in, int count, uint8_t offset)
{
    for (int i = 0; i < count; i += V)
        kv_vec_store(out + i, kv_vec_add(kv_vec_load(in + i, V), kv_vec_splat(offset)), V);
}

static void remap(uint8_t *out, const uint8_t *in, int count, const kvga_remap *table)
{
    for (ptrdiff_t start = 0; start < count; start += V) {
#ifdef KV_VEC_LOOKUP
        kv_vec_store(out + start, kv_vec_lookup(table->to, kv_vec_load(in + start, V)), V);
#else
#pragma GCC unroll 16
        for (int i = 0; i < V; i++)
            out[start + i] = table->to[in[start + i]];
#endif
    }
}

KV_NOINLINE void blend(uint8_t *out, const uint8_t *in, const uint8_t *under, int count,
                       const kvga_blend *table)
{
#if KV_VEC_SIZE >= 16
    /* A pass of its own, which compilers turn into an interleaving of two vectors. */
    uint16_t index[KV_STAGE_SIZE];
    for (ptrdiff_t start = 0; start < count; start += V)
        for (int i = 0; i < V; i++)
            index[start + i] = in[start + i] * KVGA_COLORS + under[start + i];

    const uint8_t *entries = (const uint8_t *)table;
    for (ptrdiff_t start = 0; start < count; start += V)
#pragma GCC unroll 32
        for (int i = 0; i < V; i++)
            out[start + i] = entries[index[start + i]];
#else
#pragma GCC unroll 4
    for (ptrdiff_t i = 0; i < count; i++)
        out[i] = table->source[in[i]].to[under[i]];
#endif
}

KV_INLINE void merge(int operation, uint8_t *to, const uint8_t *from, const uint8_t *colors,
                     int count, kv_vec key)
{
    for (int i = 0; i < count; i += V) {
        kv_vec source = kv_vec_load(from + i, V), color = kv_vec_load(colors + i, V);
        kv_vec_store(to + i, kv_combine(operation, source, key, color, kv_vec_load(to + i, V)), V);
    }
}

static void recolor(uint8_t *to, const uint8_t *from, int count, const kv_paint *paint, uint8_t key)
{
    assert(count > 0 && count <= KV_STAGE_SIZE);
    _Alignas(KV_STAGE_ALIGN) uint8_t changed[KV_STAGE_SIZE];
    const uint8_t *colors = from;
    if (paint->offset) {
        add(changed, colors, count, paint->offset);
        colors = changed;
    }
    if (paint->remap) {
        remap(changed, colors, count, paint->remap);
        colors = changed;
    }
    if (paint->blend) {
        blend(changed, colors, to, count, paint->blend);
        colors = changed;
    }

    int operation = paint->flags & KV_BLIT_OPERATION;
    if (operation == KVGA_BLIT_KEYED) /* The usual one has a loop of its own. */
        merge(KVGA_BLIT_KEYED, to, from, colors, count, kv_vec_splat(key));
    else
        merge(operation, to, from, colors, count, kv_vec_splat(key));
}

void KV_TIERED(kv_blit_recolor_init)(void)
{
    kv_blit_kernels.recolor = recolor;
}
