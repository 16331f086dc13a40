#include "console/ui/interview.h"

#include <libevdev/libevdev.h>

enum { CHOOSE_SECONDS = 20, OFFER_SECONDS = 8, ANSWER_SECONDS = 5, CONFIRM_SECONDS = 10 };

static void enter(kv_interview *interview, kv_interview_stage stage, int seconds)
{
    interview->stage = stage;
    interview->ticks_left = interview->ticks_allowed = seconds * KV_INTERVIEW_TICKS_PER_SECOND;
}

/* The device must still be plugged in. */
static bool changes_direction(const kv_interview *interview)
{
    kv_control control = kv_control_order[interview->step];
    const kv_sources *present = &interview->device->mapping.seats[interview->seat][control];
    const kv_sources *answer = &interview->answers.seats[0][control];
    if (control < KV_RIGHT || control > KV_UP || present->count == 0)
        return false;
    return answer->count == 0 || !kv_sources_have(present, answer->list[0]);
}

static void next_question(kv_interview *interview)
{
    if (interview->keeps_directions && changes_direction(interview)) {
        interview->stage = KV_INTERVIEW_CANCELLED;
        return;
    }
    if (++interview->step < KV_BASIC_CONTROLS)
        enter(interview, KV_INTERVIEW_ASKING, ANSWER_SECONDS);
    else if (interview->answers.seats[0][KV_B1].count > 0)
        enter(interview, KV_INTERVIEW_CONFIRMING, CONFIRM_SECONDS);
    else
        interview->stage = KV_INTERVIEW_CANCELLED;
}

/* A trigger rests at one end of its axis, and that end must not be taken for an answer. */
static void choose(kv_interview *interview, const kv_device *device, kv_source button)
{
    interview->device = device;
    interview->profile = device->profile;
    interview->seat = kv_max(kv_mapping_seat_of(&device->mapping, button), 0);
    for (int axis = ABS_Z; axis < ABS_CNT; axis++) {
        int value = libevdev_get_event_value(device->evdev, EV_ABS, axis);
        interview->resting_sides[axis] =
            (int8_t)kv_panel_axis_side(interview->panel, device, axis, value);
    }
    enter(interview, KV_INTERVIEW_ASKING, ANSWER_SECONDS);
}

/* An answer that was given before skips the question. */
static void answer(kv_interview *interview, kv_source source)
{
    if (kv_mapping_seat_of(&interview->answers, source) == KV_NO_SEAT)
        kv_sources_add(&interview->answers.seats[0][kv_control_order[interview->step]], source);
    next_question(interview);
}

static bool is_candidate(const kv_interview *interview, const kv_device *device, kv_source source)
{
    if (interview->stage == KV_INTERVIEW_CHOOSING)
        return device->evdev && !source.side && (device->profile.pad || device->profile.keyboard) &&
               (!interview->device || device == interview->device);
    return device == interview->device &&
           (!source.side || source.side != interview->resting_sides[source.code]);
}

static void on_source(void *user, const kv_device *device, kv_source source, bool active)
{
    kv_interview *interview = user;
    if (!is_candidate(interview, device, source))
        return;
    if (!active && kv_same_source(source, interview->pressed))
        interview->awaits_release = false;
    if (!active || interview->awaits_release)
        return;

    interview->awaits_release = true;
    interview->pressed = source;
    if (interview->stage == KV_INTERVIEW_CHOOSING)
        choose(interview, device, source);
    else if (interview->stage == KV_INTERVIEW_ASKING)
        answer(interview, source);
    else if (interview->stage == KV_INTERVIEW_CONFIRMING &&
             kv_same_source(source, interview->answers.seats[0][KV_B1].list[0]))
        interview->stage = KV_INTERVIEW_ACCEPTED;
}

void kv_interview_init(kv_interview *interview, kv_panel *panel)
{
    *interview = (kv_interview){ .panel = panel };
    enter(interview, KV_INTERVIEW_CHOOSING, CHOOSE_SECONDS);
    panel->listener = (kv_source_listener){ on_source, interview };
}

void kv_interview_finish(kv_interview *interview)
{
    interview->panel->listener = (kv_source_listener){ 0 };
}

void kv_interview_offer(kv_interview *interview, const kv_device *device)
{
    interview->device = device;
    interview->profile = device->profile;
    enter(interview, KV_INTERVIEW_CHOOSING, OFFER_SECONDS);
}

static bool is_unplugged(const kv_interview *interview)
{
    const kv_device *device = interview->panel->devices;
    while (device && device != interview->device)
        device = device->next;
    return interview->device && !device;
}

bool kv_interview_tick(kv_interview *interview)
{
    if (interview->stage >= KV_INTERVIEW_ACCEPTED)
        return false;
    bool timed_out = --interview->ticks_left == 0;
    if (is_unplugged(interview) || (timed_out && interview->stage != KV_INTERVIEW_ASKING)) {
        interview->stage = KV_INTERVIEW_CANCELLED;
    } else if (timed_out) {
        interview->awaits_release = false; /* A switch may be stuck. */
        next_question(interview);
    }
    return interview->stage != KV_INTERVIEW_CANCELLED;
}
