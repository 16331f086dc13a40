/* Every input node as a game would take it, for `kmsvga doctor`. Nothing is grabbed. */
#pragma once

#include "input/evdev/advice.h"

typedef struct kv_surveyed_node {
    char path[KV_NODE_PATH_SIZE];
    bool readable;
    kv_profile profile; /* Name, ID and port. Zeroed unless it is readable. */
    kv_phrase role;     /* What it was taken for and its players, or why it is not used. */
    kv_phrase remedy;   /* Empty if nothing is wrong. */
} kv_surveyed_node;

typedef struct kv_input_survey {
    kv_surveyed_node *nodes;
    int count;
    kv_phrase remedy; /* Empty unless there is nothing to play with. */
} kv_input_survey;

/* Fails only if memory is short. After success, kv_input_survey_finish frees the nodes. */
bool kv_input_survey_take(kv_input_survey *survey, const kv_input_settings *settings,
                          kvga_error *error);
void kv_input_survey_finish(kv_input_survey *survey);
