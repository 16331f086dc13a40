/* A vector of 8-bit pixels, for kernel templates: the widest register of the tier being compiled.
 * Each tier's header defines the type kv_vec, its size KV_VEC_SIZE, and these:
 *
 *   kv_vec_splat(byte)                      Every lane is the byte.
 *   kv_vec_load(from, n)                    The first n lanes. The rest are unspecified.
 *   kv_vec_store(to, v, n)                  Likewise.
 *   kv_vec_reverse(v, n)                    The first n lanes, back to front.
 *   kv_vec_add(a, b)                        Lane by lane, modulo 256.
 *   kv_vec_equal(a, b)                      A mask: 255 in equal lanes, and 0 in the rest.
 *   kv_vec_select(mask, yes, no)            Chooses lane by lane.
 *   kv_vec_keyed(source, key, over, under)  `under` where source equals key, `over` elsewhere.
 *   kv_vec_any(mask)                        Whether any lane of the mask is set.
 *
 * Tiers with real vectors, where KV_VEC_SIZE is 16 or more, add these. A group is 16 lanes.
 *
 *   kv_vec_narrow(v), kv_vec_widen(half)    The first group alone, as a kv_half, and back.
 *   kv_vec_load_groups(first, second)       Each group from its own place, if there are two.
 *   kv_vec_load_eights(places, offset)      Each eight lanes from places[i] + offset.
 *   kv_vec_zip(a, b)                        Lanes 0 to 7 of each in turn: a[0], b[0], a[1]...
 *   kv_vec_shuffle(v, order)                Lane i is lane order[i], below 16, of its group.
 *   kv_vec_pick_eight(first, second, order) Lanes 0 to 7 are those that `order`, below 32, names
 *                                           of 16 bytes from each place.
 *
 * Where KV_VEC_LOOKUP is defined, a kv_vec_table holds 256 bytes, in registers if there are enough.
 *
 *   KV_VEC_TABLE(table);                    Declares one.
 *   kv_vec_table_load(&table, bytes)
 *   kv_vec_lookup(&table, v)                Each lane becomes its entry.
 *   kv_vec_join(lower, upper)               The first half of each, one after the other.
 *   kv_vec_upper(v)                         Its second half, as a first half.
 *
 * Where KV_VEC_LANES is defined, a kv_lanes is a set of lanes, and memory can be accessed by one.
 *
 *   kv_lanes_first(count)                   Lanes 0 to count - 1.
 *   kv_lanes_unequal(among, a, b)           Those of a set in which two vectors differ.
 *   kv_vec_load_lanes(from, lanes, n)       The lanes are among the first n, which is 16 or 32.
 *   kv_vec_store_lanes(to, v, lanes, n)     Likewise.
 *   kv_vec_reverse_first(v, count)          The count need not be a constant.
 *
 * n is a constant power of two up to KV_VEC_SIZE. Memory need not be aligned, and only n bytes of
 * it are touched. The operators &, |, ^ and ~ work on vectors. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "runtime/dsp/tier.h"

#if defined(KV_TIER_NEON)
#include "runtime/dsp/vec_neon.h"
#elif defined(KV_TIER_SSSE3) || defined(KV_TIER_AVX2) || defined(KV_TIER_AVX512)
#include "runtime/dsp/vec_x86.h"
#else
#include "runtime/dsp/vec_word.h"
#endif
