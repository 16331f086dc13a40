/* The planar kernel on every tier, against a loop that takes one bit at a time. */
#include <kmsvga/cpu.h>

#include "runtime/dsp/planar.h"
#include "tests/support/guard.h"
#include "tests/support/random.h"
#include "tests/support/suite.h"

static int color_number(uint32_t cell, int x)
{
    int number = 0;
    for (int plane = 0; plane < 4; plane++)
        number |= (cell >> (8 * plane + 7 - x) & 1) << plane;
    return number;
}

static void check_line(uint64_t *seed, int count, guard_side side)
{
    guarded in = guarded_create(count * sizeof(uint32_t), side);
    guarded out = guarded_create((size_t)count * 8, side), colors = guarded_create(16, side);
    const uint32_t *cells = (const uint32_t *)in.bytes;
    random_bytes(seed, in.bytes, count * sizeof *cells);
    random_bytes(seed, colors.bytes, 16);
    kv_planar_kernels.to_indexed(out.bytes, cells, count, colors.bytes);
    for (int x = 0; x < 8 * count; x++)
        if (out.bytes[x] != colors.bytes[color_number(cells[x / 8], x % 8)])
            ck_abort_msg("pixel %d of %d cells is wrong", x, count);
    guarded_destroy(&in);
    guarded_destroy(&out);
    guarded_destroy(&colors);
}

START_TEST(lines_of_every_length_match_and_stay_in_bounds)
{
    uint64_t seed = 1;
    ck_assert_int_eq(kvga_cpu_limit(_i), _i);
    for (int count = 1; count <= 82; count++) {
        check_line(&seed, count, GUARD_BEFORE);
        check_line(&seed, count, GUARD_AFTER);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    for (kvga_cpu_tier tier = 0; tier < KVGA_CPU_TIERS; tier++)
        if (kvga_cpu_supports(tier))
            tcase_add_loop_test(tests, lines_of_every_length_match_and_stay_in_bounds, tier,
                                tier + 1);
}
