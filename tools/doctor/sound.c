#include <stdio.h>

#include "backends/audio/survey.h"
#include "backends/console/survey.h"
#include "tools/doctor/report.h"

static bool find_picture(kv_sound_place *place, const kv_config *config, kvga_error *error)
{
    kv_display_survey *survey = kv_display_survey_create(&config->display, error);
    if (!survey)
        return false;
    *place = (kv_sound_place){ .desktop = survey->backend == KV_BACKEND_WINDOW };
    if (survey->backend == KV_BACKEND_KMS && !survey->problem.code)
        snprintf(place->connector, sizeof place->connector, "%.*s",
                 (int)sizeof place->connector - 1,
                 kv_connector_name(survey->choice.connector).text);
    kv_display_survey_destroy(survey);
    return true;
}

static void print_card(const kv_sound_card *card)
{
    printf("  %s  %s%s\n", card->id, card->name, card->plays || card->hdmi ? "" : ", no output");
    for (int output = 0; card->hdmi >> output; output++)
        printf("    HDMI output %d: %s\n", output,
               card->monitors >> output & 1 ? "a monitor takes sound" : "no monitor takes sound");
}

bool report_sound(const kv_config *config, kvga_error *error)
{
    kv_sound_place place;
    if (!find_picture(&place, config, error))
        return false;
    kv_sound_survey survey;
    kv_sound_survey_take(&survey, &place, &config->sound);

    puts("Sound");
    for (int i = 0; i < survey.cards.count; i++)
        print_card(&survey.cards.cards[i]);
    if (survey.chosen >= 0)
        printf("  A game would play on %s, with a buffer of %d ms\n",
               survey.choices.choices[survey.chosen].device, survey.latency_ms);
    else
        printf("  A game would be silent%s\n",
               kv_sound_is_off(&config->sound) ? ", since sound_device is none" : "");
    report_problem(survey.problem.message);
    return true;
}
