#include "input/evdev/survey.h"

#include <stdlib.h>
#include <string.h>

typedef struct inspection {
    kv_input_survey *survey;
    kv_panel panel;
    kv_node *nodes, **end;
} inspection;

static void visit(void *user, int number)
{
    inspection *all = user;
    kv_node *node = kv_node_open(number, all->panel.settings->controller_db);
    if (!node)
        return;
    if (!node->failure)
        kv_panel_add(&all->panel, &node->device);
    *all->end = node;
    all->end = &node->next;
    all->survey->count++;
}

static kv_surveyed_node describe(const kv_node *node, const kv_panel *panel)
{
    kv_surveyed_node entry = {
        .readable = !node->failure,
        .profile = node->device.profile,
        .role = kv_advice_role(node),
        .remedy =
            node->failure ? kv_advice_access(node) : kv_advice_twin(&node->device, panel->devices),
    };
    memcpy(entry.path, node->path, sizeof entry.path);
    return entry;
}

static bool fill(kv_input_survey *survey, const inspection *all, kvga_error *error)
{
    survey->nodes = kv_allocate(survey->count, sizeof *survey->nodes, error);
    if (!survey->nodes)
        return false;
    kv_surveyed_node *entry = survey->nodes;
    for (const kv_node *node = all->nodes; node; node = node->next)
        *entry++ = describe(node, &all->panel);
    if (survey->count == 0)
        survey->remedy = (kv_phrase){ "plug in a pad or a keyboard; if one is there, load the "
                                      "driver (sudo modprobe evdev)" };
    else if (!all->panel.devices)
        survey->remedy = (kv_phrase){ "plug in a pad or a keyboard that this user may read" };
    return true;
}

bool kv_input_survey_take(kv_input_survey *survey, const kv_input_settings *settings,
                          kvga_error *error)
{
    *survey = (kv_input_survey){ 0 };
    inspection all = { .survey = survey, .end = &all.nodes };
    if (!kv_panel_init(&all.panel, settings, error))
        return false;
    kv_node_each(visit, &all);
    bool ok = fill(survey, &all, error);
    kv_node_close_all(all.nodes);
    kv_panel_finish(&all.panel);
    return ok;
}

void kv_input_survey_finish(kv_input_survey *survey)
{
    free(survey->nodes);
    survey->nodes = NULL;
}
