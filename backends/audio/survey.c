#include "backends/audio/survey.h"

#include "runtime/audio/units.h"

void kv_sound_survey_take(kv_sound_survey *survey, const kv_sound_place *place,
                          const kv_sound_settings *settings)
{
    *survey = (kv_sound_survey){ .chosen = -1 };
    kv_sound_ask_monitors(place, settings);
    kv_sound_cards_list(&survey->cards);
    kv_sound_choose(&survey->choices, &survey->cards, place, settings);
    if (kv_sound_is_off(settings))
        return;

    int index;
    kv_sound_device *device =
        kv_sound_open_best(&survey->choices, survey->choices.count, &survey->cards, settings,
                           &index, &survey->problem);
    if (!device)
        return;
    survey->chosen = index;
    survey->latency_ms = kv_sound_device_sizes(device).buffer / KV_FRAMES_PER_MS;
    kv_sound_device_close(device);
    if (!settings->unmute)
        kv_sound_check_audible(&survey->choices.choices[index], &survey->problem);
}
