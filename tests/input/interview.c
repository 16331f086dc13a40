#include "console/ui/interview.h"

#include "tests/input/cabinet.h"
#include "tests/support/suite.h"

static kv_interview interview;

static kv_device *begin_with(const char *model)
{
    kv_device *pad = plug(model, NULL);
    kv_interview_init(&interview, &cabinet.panel);
    tap(pad, "BTN_START");
    ck_assert_int_eq(interview.stage, KV_INTERVIEW_ASKING);
    return pad;
}

static void wait_out_the_question(void)
{
    for (int ticks = interview.ticks_left; ticks > 0; ticks--)
        kv_interview_tick(&interview);
}

static void assert_answer(kv_control control, const char *expected)
{
    const kv_sources *answer = &interview.answers.seats[0][control];
    kv_name name = answer->count ? kv_source_name(answer->list[0]) : (kv_name){ "none" };
    ck_assert_str_eq(name.text, expected);
}

START_TEST(a_trigger_answers_when_pulled_and_not_at_rest)
{
    kv_device *pad = begin_with("xbox360");
    static const int pull[] = { 4, 128, 255, 128, 0 };
    for (size_t i = 0; i < KV_COUNT(pull); i++)
        report(pad, "ABS_Z", pull[i]);
    assert_answer(KV_UP, "+abs_z");
    ck_assert_int_eq(interview.step, 1);
}
END_TEST

START_TEST(one_press_gives_one_answer_and_other_pads_none)
{
    kv_device *pad = begin_with("ds4");
    tap(plug("xbox360", NULL), "BTN_SOUTH");
    report(pad, "BTN_TL2", 1);
    report(pad, "ABS_Z", 255);
    report(pad, "BTN_TL2", 0);
    assert_answer(KV_UP, "btn_tl2");
    ck_assert_int_eq(interview.step, 1);
}
END_TEST

START_TEST(waiting_skips_and_in_the_end_cancels)
{
    kv_device *pad = begin_with("xbox360");
    while (kv_control_order[interview.step] != KV_B1)
        wait_out_the_question();
    tap(pad, "BTN_EAST");
    tap(pad, "BTN_EAST");
    while (interview.stage == KV_INTERVIEW_ASKING)
        wait_out_the_question();
    assert_answer(KV_UP, "none");
    assert_answer(KV_B1, "btn_east");
    assert_answer(KV_B2, "none");

    tap(pad, "BTN_SOUTH");
    ck_assert_int_eq(interview.stage, KV_INTERVIEW_CONFIRMING);
    if (_i)
        tap(pad, "BTN_EAST");
    wait_out_the_question();
    ck_assert_int_eq(interview.stage, _i ? KV_INTERVIEW_ACCEPTED : KV_INTERVIEW_CANCELLED);
}
END_TEST

START_TEST(a_visitor_cannot_spoil_the_directions)
{
    kv_device *pad = begin_with("xbox360");
    interview.keeps_directions = true;
    report(pad, "ABS_HAT0Y", -1);
    report(pad, "ABS_HAT0Y", 0);
    ck_assert_int_eq(interview.stage, KV_INTERVIEW_ASKING);
    if (_i)
        tap(pad, "BTN_SOUTH");
    else
        wait_out_the_question();
    ck_assert_int_eq(interview.stage, KV_INTERVIEW_CANCELLED);
}
END_TEST

START_TEST(unplugging_cancels)
{
    unplug(begin_with("xbox360"));
    ck_assert(!kv_interview_tick(&interview));
    ck_assert_int_eq(interview.stage, KV_INTERVIEW_CANCELLED);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, cabinet_setup, cabinet_teardown);
    tcase_add_test(tests, a_trigger_answers_when_pulled_and_not_at_rest);
    tcase_add_test(tests, one_press_gives_one_answer_and_other_pads_none);
    tcase_add_loop_test(tests, waiting_skips_and_in_the_end_cancels, 0, 2);
    tcase_add_loop_test(tests, a_visitor_cannot_spoil_the_directions, 0, 2);
    tcase_add_test(tests, unplugging_cancels);
}
