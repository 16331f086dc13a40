/* Finds what the CPU can run, and holds the kernel tables. They are defined here so that a static
 * link which uses any kernel also gets the constructor that fills them. */
#include <kmsvga/cpu.h>

#include <stdlib.h>
#include <strings.h>
#include <sys/auxv.h>

#include "runtime/dsp/blit.h"
#include "runtime/dsp/color.h"
#include "runtime/dsp/planar.h"
#include "runtime/dsp/sound.h"
#include "runtime/dsp/tile.h"

struct kv_blit_kernels kv_blit_kernels;
struct kv_color_kernels kv_color_kernels;
struct kv_sound_kernels kv_sound_kernels;
struct kv_planar_kernels kv_planar_kernels;
struct kv_tile_kernels kv_tile_kernels;

enum { FAMILIES = 5 };

#define INITS(tier)                                                                                \
    { kv_blit_kernels_init_##tier, kv_color_kernels_init_##tier, kv_sound_kernels_init_##tier,     \
      kv_planar_kernels_init_##tier, kv_tile_kernels_init_##tier }

static void (*const inits[KVGA_CPU_TIERS][FAMILIES])(void) = {
    [KVGA_CPU_PORTABLE] = INITS(portable),
#if defined(__x86_64__) || defined(__i386__)
    [KVGA_CPU_SSSE3] = INITS(ssse3),
    [KVGA_CPU_AVX2] = INITS(avx2),
    [KVGA_CPU_AVX512] = INITS(avx512),
#elif defined(__aarch64__) || defined(__arm__)
    [KVGA_CPU_NEON] = INITS(neon),
#endif
};

static kvga_cpu_tier current;

const char *kvga_cpu_name(kvga_cpu_tier tier)
{
    static const char *const names[] = { "portable", "neon", "ssse3", "avx2", "avx512" };
    return (unsigned)tier < KVGA_CPU_TIERS ? names[tier] : NULL;
}

bool kvga_cpu_supports(kvga_cpu_tier tier)
{
#if defined(__x86_64__) || defined(__i386__)
    __builtin_cpu_init();
    if (tier == KVGA_CPU_SSSE3)
        return __builtin_cpu_supports("ssse3");
    if (tier == KVGA_CPU_AVX2)
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
    if (tier == KVGA_CPU_AVX512)
        return __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") &&
               __builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("bmi2");
#elif defined(__aarch64__)
    if (tier == KVGA_CPU_NEON)
        return true;
#elif defined(__arm__)
    if (tier == KVGA_CPU_NEON)
        return getauxval(AT_HWCAP) & HWCAP_ARM_NEON;
#endif
    return tier == KVGA_CPU_PORTABLE;
}

kvga_cpu_tier kvga_cpu_current(void)
{
    return current;
}

kvga_cpu_tier kvga_cpu_limit(kvga_cpu_tier highest)
{
    for (kvga_cpu_tier tier = KVGA_CPU_PORTABLE; tier <= highest && tier < KVGA_CPU_TIERS; tier++) {
        if (!kvga_cpu_supports(tier))
            continue;
        for (int family = 0; family < FAMILIES; family++)
            inits[tier][family]();
        current = tier;
    }
    return current;
}

/* Before main and other constructors, so that no drawing call has to check. A misspelt name is
 * reported when an app opens. */
__attribute__((constructor(101))) static void choose_tier(void)
{
    const char *name = getenv("KMSVGA_CPU");
    kvga_cpu_tier highest = name ? KVGA_CPU_PORTABLE : KVGA_CPU_TIERS;
    while (highest < KVGA_CPU_TIERS && strcasecmp(name, kvga_cpu_name(highest)) != 0)
        highest++;
    kvga_cpu_limit(highest);
}
