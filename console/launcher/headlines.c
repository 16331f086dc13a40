#include "console/launcher/headlines.h"

#include <cJSON.h>
#include <stdio.h>

static const char *const job_names[HEADLINES] = {
    [HEADLINE_SPRITES] = "keyed16",
    [HEADLINE_SCENE] = "scene256",
    [HEADLINE_PRESENT] = "present_xrgb",
};

static const char *text_at(const cJSON *object, const char *key)
{
    const cJSON *item = cJSON_GetObjectItem(object, key);
    return cJSON_IsString(item) ? item->valuestring : "";
}

static double number_at(const cJSON *object, const char *key)
{
    const cJSON *item = cJSON_GetObjectItem(object, key);
    return cJSON_IsNumber(item) ? item->valuedouble : 0;
}

/* A job's tiers come in rising order, so its last result is the one that stays. */
static void take_result(bench_headlines *found, const cJSON *result)
{
    for (headline i = 0; i < HEADLINES; i++) {
        if (strcmp(text_at(result, "name"), job_names[i]) != 0)
            continue;
        found->figures[i].ns = number_at(result, "ns");
        found->figures[i].gain = number_at(result, "gain");
        snprintf(found->tier, sizeof found->tier, "%s", text_at(result, "tier"));
    }
}

bench_headlines headlines_parse(const char *json)
{
    cJSON *run = cJSON_Parse(json);
    bench_headlines found = { .throttled = number_at(run, "throttled") > 0 };
    const char *board = text_at(run, "board"), *cpu = text_at(run, "cpu");
    snprintf(found.machine, sizeof found.machine, "%s%s%s", board, *board && *cpu ? ", " : "", cpu);
    const cJSON *results = cJSON_GetObjectItem(run, "results");
    for (const cJSON *result = results ? results->child : NULL; result; result = result->next)
        take_result(&found, result);
    cJSON_Delete(run);
    return found;
}
