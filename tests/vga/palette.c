#include <kmsvga/palette.h>

#include <limits.h>
#include <stdlib.h>

#include "os/file.h"
#include "tests/support/random.h"
#include "tests/support/suite.h"

enum { HALF = KVGA_FIXED_ONE / 2 };

static kvga_palette standard, palette;

static void set_up(void)
{
    kvga_palette_default(&standard);
    palette = standard;
}

START_TEST(the_default_is_the_bios_palette)
{
    size_t size;
    uint8_t *levels = kv_file_read(SOURCE_ROOT "/tests/vga/cases/default.pal", 768, &size, NULL);
    ck_assert(levels && size == 768);
    for (int i = 0; i < KVGA_COLORS; i++)
        ck_assert_uint_eq(standard.colors[i],
                          kvga_rgb_from_6bit(levels[3 * i], levels[3 * i + 1], levels[3 * i + 2]));
    free(levels);
}
END_TEST

START_TEST(channels_convert_both_ways)
{
    ck_assert_uint_eq(kvga_rgb_from_6bit(63, 0x40, 32), 0xff0082);
    ck_assert_uint_eq(kvga_rgb_from_8bit(1, 2, 3), 0x010203);
    kvga_channels wide = kvga_rgb_to_8bit(0x010203);
    ck_assert(wide.red == 1 && wide.green == 2 && wide.blue == 3);
    for (int level = 0; level < 64; level++) {
        kvga_channels back = kvga_rgb_to_6bit(kvga_rgb_from_6bit(level, 63 - level, 7));
        ck_assert(back.red == level && back.green == 63 - level && back.blue == 7);
    }
}
END_TEST

START_TEST(fades_reach_both_ends_exactly)
{
    kvga_palette_fade(&palette, &standard, 0x102030, INT32_MAX);
    ck_assert(palette.colors[0] == 0x102030 && palette.colors[15] == 0x102030);
    kvga_palette_crossfade(&palette, &palette, &standard, HALF);
    ck_assert_uint_eq(palette.colors[15], 0x889098);
    kvga_palette_crossfade(&palette, &palette, &standard, KVGA_FIXED_ONE);
    ck_assert_mem_eq(&palette, &standard, sizeof palette);
    kvga_palette_fade(&palette, &palette, 0xffffff, INT32_MIN);
    ck_assert_mem_eq(&palette, &standard, sizeof palette);
}
END_TEST

START_TEST(cycling_goes_either_way_by_any_steps)
{
    static const int steps[] = { 0, 1, -1, 7, 24, -25, INT_MAX, INT_MIN };
    for (size_t i = 0; i < KV_COUNT(steps); i++) {
        palette = standard;
        kvga_palette_cycle(&palette, 32, 55, steps[i]);
        kvga_palette_cycle(&palette, 55, 32, steps[i]);
        for (int j = 0; j < 24; j++)
            ck_assert_uint_eq(palette.colors[32 + (j + steps[i] % 24 + 24) % 24],
                              standard.colors[32 + j]);
        ck_assert_uint_eq(palette.colors[31], standard.colors[31]);
        ck_assert_uint_eq(palette.colors[56], standard.colors[56]);
    }
}
END_TEST

START_TEST(a_ramp_has_even_steps)
{
    kvga_palette_ramp(&palette, 0, 255, 0x00ff00, 0xff0000);
    kvga_palette_ramp(&palette, 9, 8, 0, 0);
    for (int i = 0; i < KVGA_COLORS; i++)
        ck_assert_uint_eq(palette.colors[i], kvga_rgb_from_8bit(i, 255 - i, 0));
    kvga_palette_ramp(&palette, 3, 3, 0x111111, 0x222222);
    ck_assert_uint_eq(palette.colors[3], 0x111111);
}
END_TEST

START_TEST(the_nearest_is_the_lowest_of_equals)
{
    ck_assert_uint_eq(kvga_palette_nearest(&standard, 0x000000), 0);
    ck_assert_uint_eq(kvga_palette_nearest(&standard, 0xfefefe), 15);
    ck_assert_uint_eq(kvga_palette_nearest(&standard, 0xf80402), 40);
}
END_TEST

START_TEST(a_light_table_darkens_and_keeps_unchanged_indices)
{
    kvga_remap light;
    kvga_remap_light(&light, &standard, 0, 0);
    for (int i = 0; i < KVGA_COLORS; i++)
        ck_assert_int_eq(light.to[i], i);
    kvga_palette_ramp(&palette, 0, 255, 0, 0xffffff);
    kvga_remap_light(&light, &palette, 0, HALF);
    ck_assert(light.to[200] == 100 && light.to[254] == 127);
}
END_TEST

START_TEST(blend_modes_do_their_arithmetic)
{
    static kvga_blend blend;
    kvga_palette_ramp(&palette, 0, 255, 0, 0xffffff);
    kvga_blend_build(&blend, &palette, KVGA_BLEND_NORMAL, HALF / 2);
    ck_assert_int_eq(blend.source[200].to[40], 80);
    kvga_blend_build(&blend, &palette, KVGA_BLEND_ADD, KVGA_FIXED_ONE);
    ck_assert(blend.source[200].to[40] == 240 && blend.source[200].to[99] == 255);
    kvga_blend_build(&blend, &palette, KVGA_BLEND_MULTIPLY, KVGA_FIXED_ONE);
    ck_assert(blend.source[51].to[200] == 40 && blend.source[255].to[9] == 9);
}
END_TEST

START_TEST(a_blend_table_holds_the_nearest_colours)
{
    static kvga_blend blend;
    uint64_t seed = 1;
    for (int i = 0; i < KVGA_COLORS && _i; i++)
        palette.colors[i] = random_next(&seed) >> 8;
    kvga_blend_build(&blend, &palette, KVGA_BLEND_NORMAL, HALF);
    for (int pair = 0; pair < KVGA_COLORS * KVGA_COLORS; pair += 7) {
        int source = pair / KVGA_COLORS;
        int target = pair % KVGA_COLORS;
        kvga_rgb mixed = kvga_rgb_mix(palette.colors[target], palette.colors[source], HALF);
        int expected =
            mixed == palette.colors[target] ? target : kvga_palette_nearest(&palette, mixed);
        if (blend.source[source].to[target] != expected)
            ck_abort_msg("%d over %d is not the nearest", source, target);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_test(tests, the_default_is_the_bios_palette);
    tcase_add_test(tests, channels_convert_both_ways);
    tcase_add_test(tests, fades_reach_both_ends_exactly);
    tcase_add_test(tests, cycling_goes_either_way_by_any_steps);
    tcase_add_test(tests, a_ramp_has_even_steps);
    tcase_add_test(tests, the_nearest_is_the_lowest_of_equals);
    tcase_add_test(tests, a_light_table_darkens_and_keeps_unchanged_indices);
    tcase_add_test(tests, blend_modes_do_their_arithmetic);
    tcase_add_loop_test(tests, a_blend_table_holds_the_nearest_colours, 0, 2);
}
