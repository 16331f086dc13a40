#include "runtime/formats/color/color_set.h"

/* The colour's slot, or the empty one that it would take. */
static inline size_t slot_of(const kv_color_set *set, kvga_argb color)
{
    size_t slot = kv_color_hash(color, KV_COLOR_SET_BITS);
    while (set->slots[slot] && set->colors[set->slots[slot] - 1] != color)
        slot = (slot + 1) % KV_COUNT(set->slots);
    return slot;
}

bool kv_color_set_has(const kv_color_set *set, kvga_argb color)
{
    return set->slots[slot_of(set, color)] != 0;
}

static inline int add(kv_color_set *set, kvga_argb color)
{
    size_t slot = slot_of(set, color);
    if (set->slots[slot])
        return set->slots[slot] - 1;
    if (set->count == KVGA_COLORS)
        return -1;
    set->colors[set->count] = color;
    set->slots[slot] = (uint16_t)++set->count;
    return set->count - 1;
}

int kv_color_set_add(kv_color_set *set, kvga_argb color)
{
    return add(set, color);
}

bool kv_color_set_index(kv_color_set *set, uint8_t *indices, const kvga_argb *colors, size_t count,
                        kv_alpha_use alpha)
{
    for (size_t i = 0; i < count; i++) {
        kvga_argb rounded = kv_is_clear(colors[i]) ? 0 : colors[i] | KV_OPAQUE;
        int index = add(set, alpha == KV_ALPHA_KEPT ? colors[i] : rounded);
        if (index < 0)
            return false;
        indices[i] = (uint8_t)index;
    }
    return true;
}
