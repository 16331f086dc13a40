/* The sections of the configuration that map devices: [pad LABEL], [keyboard] and [pad keys]. */
#pragma once

#include "base/array.h"
#include "input/map/mapping.h"

enum { KV_RULE_LIMIT = 256 };

/* One section. It applies to the devices that match all that it states. */
typedef struct kv_rule {
    char label[KV_LABEL_SIZE]; /* Stands for the name if nothing is stated; empty in [keyboard]. */
    char name[KV_LABEL_SIZE];
    char port[KV_LABEL_SIZE];
    bool has_id;
    uint16_t vendor, product;

    int player; /* From 1; 0 leaves it open. */
    bool ignore;
    bool encoder;
    uint32_t stated[KVGA_PLAYERS]; /* A bit for each job that `mapping` replaces. */
    kv_mapping mapping;
} kv_rule;

/* Zeroed, there are none. */
typedef struct kv_rules {
    KV_ARRAY(kv_rule) list;
    uint16_t pad_keys[KVGA_PLAYERS][KV_CONTROLS]; /* The key that each control presses, or 0. */
} kv_rules;

bool kv_rules_have_section(const char *section);

/* Takes a line of such a section. */
bool kv_rules_add(kv_rules *rules, const char *section, const char *name, const char *text,
                  kvga_error *error);

bool kv_rules_copy(kv_rules *copy, const kv_rules *rules, kvga_error *error);
void kv_rules_finish(kv_rules *rules);

bool kv_rule_matches(const kv_rule *rule, const kv_profile *profile);

/* Whether one of them says what works this control on the device, be it nothing. */
bool kv_rules_state(const kv_rules *rules, const kv_profile *profile, kv_control control);

/* Applies all that match a device, the more specific over the less. Returns the player whom they
 * give it, from 1, or 0. */
int kv_rules_apply(const kv_rules *rules, kv_profile *profile, kv_mapping *mapping);
