#include <stdlib.h>

#include "backends/console/kms/plan.h"
#include "tests/support/random.h"
#include "tests/support/suite.h"

static const kvga_frame vga = { .w = 320, .h = 200 };
static const kv_plan_request full_hd = { 1920, 1080, .may_scale = true };

static void assert_plan(const kv_plan *plan, int w, int h, kvga_rect place, bool nearest)
{
    ck_assert_int_eq(plan->w, w);
    ck_assert_int_eq(plan->h, h);
    ck_assert_mem_eq(&plan->place, &place, sizeof place);
    ck_assert_int_eq(plan->nearest, nearest);
}

START_TEST(uneven_factors_are_prescaled_and_smoothed)
{
    kv_plan_request request = full_hd;
    request.has_nearest = _i;
    kv_plan plans[KV_MAX_PLANS];
    ck_assert_int_eq(kv_make_plans(&request, &vga, plans), 3);
    assert_plan(&plans[0], 960, 600, (kvga_rect){ 240, 0, 1440, 1080 }, false);
    assert_plan(&plans[1], 1280, 600, (kvga_rect){ 0, 0, 1920, 1080 }, false);
    assert_plan(&plans[2], 1920, 1080, (kvga_rect){ 0, 0, 1920, 1080 }, false);
    ck_assert(plans[0].on_plane && plans[1].on_plane && !plans[2].on_plane);
}
END_TEST

START_TEST(a_nearest_filter_takes_the_frame_at_its_own_size)
{
    kv_plan_request request = full_hd;
    request.has_nearest = true;
    kv_plan plans[KV_MAX_PLANS];
    request.layout = (kvga_layout){ .fit = KVGA_FIT_INTEGER };
    kv_make_plans(&request, &vga, plans);
    assert_plan(&plans[0], 320, 200, (kvga_rect){ 320, 40, 1280, 1000 }, true);

    request.layout = (kvga_layout){ .filter = KVGA_FILTER_NEAREST, .rotation = KVGA_ROTATE_90 };
    kv_make_plans(&request, &vga, plans);
    assert_plan(&plans[0], 200, 320, (kvga_rect){ 555, 0, 810, 1080 }, true);
}
END_TEST

START_TEST(scanlines_take_two_rows_of_the_buffer)
{
    kv_plan_request request = full_hd;
    request.layout.scanlines = true;
    kv_plan plans[KV_MAX_PLANS];
    kv_make_plans(&request, &vga, plans);
    assert_plan(&plans[0], 960, 400, (kvga_rect){ 240, 0, 1440, 1080 }, false);
    ck_assert(plans[0].on_plane && plans[0].layout.scanlines);

    request.has_nearest = true;
    request.layout.filter = KVGA_FILTER_NEAREST;
    request.layout.rotation = KVGA_ROTATE_90;
    kv_make_plans(&request, &vga, plans);
    assert_plan(&plans[0], 400, 320, (kvga_rect){ 555, 0, 810, 1080 }, true);
}
END_TEST

START_TEST(a_plane_that_will_not_turn_may_still_scale)
{
    kv_plan_request request = full_hd;
    request.has_rotation = true;
    request.layout.rotation = KVGA_ROTATE_180;
    kv_plan plans[KV_MAX_PLANS];
    ck_assert_int_eq(kv_make_plans(&request, &vga, plans), 5);
    ck_assert(plans[0].upside_down && plans[0].layout.rotation == KVGA_ROTATE_0);
    ck_assert(!plans[1].upside_down && plans[1].layout.rotation == KVGA_ROTATE_180);
    assert_plan(&plans[1], plans[0].w, plans[0].h, plans[0].place, false);
}
END_TEST

START_TEST(rgb565_stays_so_where_no_colour_is_lost)
{
    const kvga_frame core = { .w = 256, .h = 224, .format = KVGA_PIXEL_RGB565 };
    kv_plan_request request = full_hd;
    request.has_rgb565 = _i != 1;
    request.needs_border = _i == 2;
    request.layout.scanlines = _i == 3;
    kv_plan plans[KV_MAX_PLANS];
    kv_make_plans(&request, _i == 4 ? &vga : &core, plans);
    ck_assert_int_eq(plans[0].format, _i == 0 ? KVGA_BUFFER_RGB565 : KVGA_BUFFER_XRGB8888);
    ck_assert_int_eq(plans[1].format, KVGA_BUFFER_XRGB8888);
}
END_TEST

START_TEST(the_cpu_does_what_a_plane_cannot_or_need_not)
{
    const kv_plan_request requests[] = {
        { 1920, 1080, .may_scale = false },
        { 240, 135, .may_scale = true },
        { 640, 400, { .fit = KVGA_FIT_INTEGER }, .may_scale = true },
    };
    for (size_t i = 0; i < KV_COUNT(requests); i++) {
        kv_plan plans[KV_MAX_PLANS];
        ck_assert_int_eq(kv_make_plans(&requests[i], &vga, plans), 1);
        ck_assert(!plans[0].on_plane);
    }
}
END_TEST

static kv_plan_request random_request(uint64_t *seed)
{
    kv_plan_request request = { .may_scale = true };
    request.screen_w = random_between(seed, 1, 4096);
    request.screen_h = random_between(seed, 1, 2400);
    request.layout.fit = random_between(seed, KVGA_FIT_ASPECT, KVGA_FIT_STRETCH);
    request.layout.rotation = random_between(seed, KVGA_ROTATE_0, KVGA_ROTATE_270);
    request.layout.margins.left = random_between(seed, 0, 100);
    request.layout.margins.bottom = random_between(seed, 0, 100);
    request.has_nearest = random_between(seed, 0, 1);
    request.needs_border = random_between(seed, 0, 1);
    request.has_rotation = random_between(seed, 0, 1);
    request.layout.scanlines = random_between(seed, 0, 1);
    return request;
}

/* To within one pixel of the buffer. */
static void assert_lands_on(int buffer_edge, int buffer_size, int plane_size, int edge)
{
    ck_assert_int_le(abs(buffer_edge * plane_size - edge * buffer_size), plane_size);
}

START_TEST(every_plan_puts_the_picture_where_the_cpu_would)
{
    uint64_t seed = 1;
    for (int round = 0; round < 500; round++) {
        kv_plan_request request = random_request(&seed);
        kvga_frame frame = { .w = random_between(&seed, 1, 700) };
        frame.h = random_between(&seed, 1, 500);
        kvga_rect want =
            kvga_layout_place(&request.layout, &frame, request.screen_w, request.screen_h);
        kv_plan plans[KV_MAX_PLANS];
        int count = kv_make_plans(&request, &frame, plans);
        for (const kv_plan *plan = plans; plan < plans + count; plan++) {
            kvga_rect got = kvga_layout_place(&plan->layout, &frame, plan->w, plan->h);
            if (plan->upside_down) {
                got.x = plan->w - got.x - got.w;
                got.y = plan->h - got.y - got.h;
            }
            kvga_rect place = plan->place;
            assert_lands_on(got.x, plan->w, place.w, want.x - place.x);
            assert_lands_on(got.y, plan->h, place.h, want.y - place.y);
            assert_lands_on(got.x + got.w, plan->w, place.w, want.x + want.w - place.x);
            assert_lands_on(got.y + got.h, plan->h, place.h, want.y + want.h - place.y);
            ck_assert(!request.needs_border ||
                      (place.w == request.screen_w && place.h == request.screen_h));
        }
    }
}
END_TEST

START_TEST(a_panel_on_its_side_turns_the_whole_layout)
{
    static const kv_display_settings settings = {
        .layout = { .rotation = KVGA_ROTATE_270,
                    .margins = { 1, 2, 3, 4 },
                    .screen_aspect = 2 * KVGA_FIXED_ONE },
    };
    kvga_layout layout =
        kv_plan_request_make(&(kv_output){ .panel_rotation = KVGA_ROTATE_90 }, &settings).layout;
    const int margins[] = { 4, 1, 2, 3 };
    ck_assert_int_eq(layout.rotation, KVGA_ROTATE_0);
    ck_assert_mem_eq(&layout.margins, margins, sizeof margins);
    ck_assert_int_eq(layout.screen_aspect, KVGA_FIXED_ONE / 2);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, uneven_factors_are_prescaled_and_smoothed, 0, 2);
    tcase_add_test(tests, a_nearest_filter_takes_the_frame_at_its_own_size);
    tcase_add_test(tests, scanlines_take_two_rows_of_the_buffer);
    tcase_add_test(tests, a_plane_that_will_not_turn_may_still_scale);
    tcase_add_loop_test(tests, rgb565_stays_so_where_no_colour_is_lost, 0, 5);
    tcase_add_test(tests, the_cpu_does_what_a_plane_cannot_or_need_not);
    tcase_add_test(tests, every_plan_puts_the_picture_where_the_cpu_would);
    tcase_add_test(tests, a_panel_on_its_side_turns_the_whole_layout);
}
