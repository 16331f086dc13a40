#include <stdio.h>

#include "input/evdev/survey.h"
#include "input/map/controller_db.h"
#include "tools/doctor/report.h"

static void print_node(const kv_surveyed_node *node)
{
    const kv_profile *profile = &node->profile;
    if (node->readable)
        printf("  %s  %s (%04x:%04x)\n    %s\n", node->path, profile->name, profile->vendor,
               profile->product, node->role.text);
    else
        printf("  %s\n", node->path);
    if (node->readable && profile->port[0])
        printf("    port: %s\n", profile->port);
    report_problem(node->remedy.text);
}

bool report_inputs(const kv_config *config, kvga_error *error)
{
    kv_input_survey survey;
    if (!kv_input_survey_take(&survey, &config->input, error))
        return false;
    puts("Pads, keyboards and mice");
    for (int i = 0; i < survey.count; i++)
        print_node(&survey.nodes[i]);
    if (config->input.controller_db[0])
        printf("  Pad mappings: %s\n", config->input.controller_db);
    printf("  Built-in mappings: %d pads, from the database of SDL (libsdl.org; zlib licence)\n",
           kv_built_in_pad_count);
    report_problem(survey.remedy.text);
    kv_input_survey_finish(&survey);
    return true;
}
