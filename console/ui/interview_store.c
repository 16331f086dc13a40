/* An interview's answers, as a section of the configuration. */
#include <stdio.h>

#include "app/config/config.h"
#include "console/ui/interview.h"

/* Identical pads may be wired differently, so each gets a section for its own port. */
static bool needs_port(const kv_interview *interview)
{
    const kv_profile *profile = &interview->profile;
    const kv_panel *panel = interview->panel;
    bool needed = false;
    for (const kv_device *other = panel->devices; other; other = other->next)
        needed |= other != interview->device && strcmp(other->profile.name, profile->name) == 0;
    for (size_t i = 0; i < panel->rules.list.count; i++)
        needed |= *panel->rules.list.items[i].port &&
                  kv_rule_matches(&panel->rules.list.items[i], profile);
    return needed;
}

/* FNV-1a. A section's title is too short for the name and the port themselves. */
static uint32_t hash_text(uint32_t hash, const char *text)
{
    for (; *text; text++)
        hash = (hash ^ (uint8_t)*text) * 0x01000193;
    return hash;
}

typedef struct section_draft {
    kv_name title, id, targets[KV_BASIC_CONTROLS], sources[KV_BASIC_CONTROLS];
    kv_ini_entry entries[3 + KV_BASIC_CONTROLS];
    size_t count;
} section_draft;

static void add_entry(section_draft *draft, const char *name, const char *value)
{
    if (*value)
        draft->entries[draft->count++] = (kv_ini_entry){ name, value };
}

static void draft_identity(section_draft *draft, const kv_interview *interview)
{
    const kv_profile *profile = &interview->profile;
    /* A Bluetooth pad's port is the adapter's address, which all such pads share. */
    const char *place =
        *profile->serial && !strchr(profile->port, '/') ? profile->serial : profile->port;
    const char *port = needs_port(interview) ? place : "";
    snprintf(draft->id.text, KV_NAME_SIZE, "%04x:%04x", profile->vendor, profile->product);
    snprintf(draft->title.text, KV_NAME_SIZE, "pad %04x:%04x %08x", profile->vendor,
             profile->product, (unsigned)hash_text(hash_text(0x811c9dc5, profile->name), port));
    add_entry(draft, "name", profile->name);
    add_entry(draft, "id", draft->id.text);
    add_entry(draft, "port", port);
}

static void draft_answers(section_draft *draft, const kv_interview *interview)
{
    for (int i = 0; i < KV_BASIC_CONTROLS; i++) {
        const kv_sources *answer = &interview->answers.seats[0][kv_control_order[i]];
        snprintf(draft->targets[i].text, KV_NAME_SIZE, "p%d.%s", interview->seat + 1,
                 kv_control_names[kv_control_order[i]]);
        draft->sources[i] = answer->count ? kv_source_name(answer->list[0]) : (kv_name){ "none" };
        add_entry(draft, draft->targets[i].text, draft->sources[i].text);
    }
}

bool kv_interview_store(const kv_interview *interview, kvga_error *error)
{
    section_draft draft = { 0 };
    draft_identity(&draft, interview);
    draft_answers(&draft, interview);
    for (const kv_ini_entry *entry = draft.entries; entry < draft.entries + draft.count; entry++)
        if (!kv_rules_add(&interview->panel->rules, draft.title.text, entry->name, entry->value,
                          error))
            return false;
    kv_panel_remap(interview->panel);
    return kv_config_store(&(kv_ini_section){ draft.title.text, draft.entries, draft.count },
                           error);
}
