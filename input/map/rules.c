#include "input/map/rules.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/names.h"
#include "base/number.h"
#include "base/setting.h"
#include "base/text.h"

#define DEVICE_PREFIX "pad "

typedef enum specificity { ALL_KEYBOARDS, ONE_MODEL, ONE_PORT, SPECIFICITIES } specificity;

static bool parse_label(const kv_setting *setting, const char *text, void *field, kvga_error *error)
{
    (void)setting;
    kv_label_copy(field, text);
    return *text || kv_fail(error, KVGA_ERROR_ARGUMENT, "empty; `kmsvga doctor` shows what to put");
}

static bool parse_id(const kv_setting *setting, const char *text, void *field, kvga_error *error)
{
    (void)setting;
    enum { DIGITS = 4 };
    kv_bytes vendor_text, product_text;
    kv_text_split(kv_bytes_of(text), ":", &vendor_text, &product_text);
    int64_t vendor = kv_digits_value(vendor_text, 16), product = kv_digits_value(product_text, 16);
    if (vendor_text.size != DIGITS || product_text.size != DIGITS || vendor < 0 || product < 0)
        return kv_fail(error, KVGA_ERROR_ARGUMENT, "\"%s\" is not an ID such as 045e:028e", text);
    kv_rule *rule = field;
    rule->has_id = true;
    rule->vendor = (uint16_t)vendor;
    rule->product = (uint16_t)product;
    return true;
}

static const kv_setting device_table[] = {
    { "name", offsetof(kv_rule, name), parse_label },
    { "id", 0, parse_id },
    { "port", offsetof(kv_rule, port), parse_label },
    { "player", offsetof(kv_rule, player), kv_parse_int, .min = 1, .max = KVGA_PLAYERS },
    { "ignore", offsetof(kv_rule, ignore), kv_parse_bool },
    { "encoder", offsetof(kv_rule, encoder), kv_parse_bool },
    { NULL },
};

/* From KV_LEFT_STICK on. */
static const char *const stick_end_names[] = {
    "left_stick_up",    "left_stick_down",   "left_stick_left",
    "left_stick_right", "right_stick_up",    "right_stick_down",
    "right_stick_left", "right_stick_right", NULL,
};

/* "b1", or "p2.b1" for the second seat. */
static bool parse_target(const char *name, bool for_device, int *seat, int *job, kvga_error *error)
{
    *seat = 0;
    if (kv_lower(name[0]) == 'p' && name[1] >= '1' && name[1] < '1' + KVGA_PLAYERS &&
        name[2] == '.') {
        *seat = name[1] - '1';
        name += strlen("p1.");
    }
    if (kv_name_parse(kv_control_names, kv_bytes_of(name), job, NULL))
        return true;
    if (kv_name_parse(stick_end_names, kv_bytes_of(name), job, NULL)) {
        *job += KV_LEFT_STICK;
        return true;
    }
    kv_nearest nearest = { name };
    for (int i = 0; i < KV_CONTROLS; i++)
        kv_nearest_offer(&nearest, kv_control_names[kv_control_order[i]]);
    for (const char *const *end = stick_end_names; *end; end++)
        kv_nearest_offer(&nearest, *end);
    for (const kv_setting *setting = device_table; for_device && setting->name; setting++)
        kv_nearest_offer(&nearest, setting->name);
    return kv_fail(error, KV_ERROR_UNKNOWN_NAME, "no such setting here; the nearest is %s",
                   nearest.name);
}

static bool parse_sources(const char *text, bool for_trigger, kv_sources *sources,
                          kvga_error *error)
{
    *sources = (kv_sources){ 0 };
    kv_bytes rest = kv_bytes_of(text);
    if (kv_text_is(rest, "none"))
        return true;
    for (;;) {
        kv_bytes word = kv_text_take_word(&rest, "," KV_BLANKS);
        kv_source source;
        if (word.size == 0)
            return true;
        if (!kv_source_parse(word, &source, error))
            return false;
        if (source.whole && !for_trigger)
            return kv_fail(error, KVGA_ERROR_ARGUMENT, "say which end of the axis: -%.*s or +%.*s",
                           KV_SHOW(word), KV_SHOW(word));
        if (!kv_sources_add(sources, source))
            return kv_fail(error, KVGA_ERROR_LIMIT, "more than %d buttons and axes", KV_SOURCES);
    }
}

static bool add_binding(kv_rule *rule, const char *name, const char *text, kvga_error *error)
{
    int seat, job;
    if (!parse_target(name, *rule->label, &seat, &job, error))
        return false;
    rule->stated[seat] |= 1U << job;
    return parse_sources(text, job == KV_L2 || job == KV_R2, &rule->mapping.seats[seat][job],
                         error);
}

static bool add_pad_key(kv_rules *rules, const char *name, const char *text, kvga_error *error)
{
    int player, control;
    if (!parse_target(name, false, &player, &control, error))
        return false;
    if (control >= KV_CONTROLS)
        return kv_fail(error, KVGA_ERROR_ARGUMENT, "a stick presses no key; its directions do");
    return kv_code_parse(EV_KEY, kv_bytes_of(text), &rules->pad_keys[player][control], error);
}

/* A section that comes again, as in the user's file after the system's, is the same rule. */
static kv_rule *find_rule(kv_rules *rules, const char *label, kvga_error *error)
{
    for (size_t i = 0; i < rules->list.count; i++)
        if (strcasecmp(rules->list.items[i].label, label) == 0)
            return &rules->list.items[i];
    if (rules->list.count == KV_RULE_LIMIT) {
        kv_error_set(error, KVGA_ERROR_LIMIT, "more than %d devices' sections", KV_RULE_LIMIT);
        return NULL;
    }
    if (!kv_array_add(&rules->list, (kv_rule){ 0 })) {
        kv_error_set(error, KVGA_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    kv_rule *rule = &rules->list.items[rules->list.count - 1];
    kv_label_copy(rule->label, label);
    return rule;
}

bool kv_rules_have_section(const char *section)
{
    kv_bytes title = kv_bytes_of(section);
    return kv_text_starts_with(title, DEVICE_PREFIX) || kv_text_is(title, "keyboard");
}

bool kv_rules_add(kv_rules *rules, const char *section, const char *name, const char *text,
                  kvga_error *error)
{
    char title[KV_LABEL_SIZE];
    kv_label_copy(title, section);
    if (strcasecmp(title, "pad keys") == 0)
        return add_pad_key(rules, name, text, error);

    bool for_device = kv_text_starts_with(kv_bytes_of(title), DEVICE_PREFIX);
    kv_rule *rule = find_rule(rules, for_device ? title + strlen(DEVICE_PREFIX) : "", error);
    if (!rule)
        return false;
    if (for_device && kv_setting_find(device_table, name))
        return kv_setting_apply(device_table, rule, name, text, error);
    return add_binding(rule, name, text, error);
}

bool kv_rules_copy(kv_rules *copy, const kv_rules *rules, kvga_error *error)
{
    *copy = (kv_rules){ 0 };
    memcpy(copy->pad_keys, rules->pad_keys, sizeof copy->pad_keys);
    for (size_t i = 0; i < rules->list.count; i++)
        if (!kv_array_add(&copy->list, rules->list.items[i]))
            return kv_fail_memory(error);
    return true;
}

void kv_rules_finish(kv_rules *rules)
{
    free(rules->list.items);
    *rules = (kv_rules){ 0 };
}

/* The "/input0" that ends a port may be left out. */
static bool matches_port(const char *port, const kv_profile *profile)
{
    size_t length = strlen(port);
    if (strncasecmp(port, profile->port, length) == 0 &&
        (profile->port[length] == '\0' || profile->port[length] == '/'))
        return true;
    return strcasecmp(port, profile->serial) == 0;
}

bool kv_rule_matches(const kv_rule *rule, const kv_profile *profile)
{
    if (!*rule->label)
        return profile->keyboard && !profile->pad;
    if (!*rule->name && !*rule->port && !rule->has_id)
        return strcasecmp(rule->label, profile->name) == 0;
    if (rule->has_id && (rule->vendor != profile->vendor || rule->product != profile->product))
        return false;
    return (!*rule->name || strcasecmp(rule->name, profile->name) == 0) &&
           (!*rule->port || matches_port(rule->port, profile));
}

static specificity specificity_of(const kv_rule *rule)
{
    if (*rule->port)
        return ONE_PORT;
    return *rule->label ? ONE_MODEL : ALL_KEYBOARDS;
}

/* A source loses the job that it had, but the left stick can give directions as well. */
static void dismiss(kv_mapping *mapping, kv_source source, int seat, int new_job)
{
    bool is_direction = new_job >= KV_RIGHT && new_job <= KV_UP;
    bool is_left_stick = new_job >= KV_LEFT_STICK && new_job < KV_RIGHT_STICK;
    const kv_mapping before = *mapping;
    kv_mapping_remove(mapping, source);
    if (!is_direction && !is_left_stick)
        return;
    int first = is_direction ? KV_LEFT_STICK : KV_RIGHT;
    for (int job = first; job < first + KV_STICK_ENDS; job++)
        mapping->seats[seat][job] = before.seats[seat][job];
}

static void overlay(const kv_rule *rule, kv_mapping *mapping)
{
    for (int seat = 0; seat < KVGA_PLAYERS; seat++)
        for (int job = 0; job < KV_JOBS; job++)
            for (int i = 0; i < rule->mapping.seats[seat][job].count; i++)
                dismiss(mapping, rule->mapping.seats[seat][job].list[i], seat, job);
    for (int seat = 0; seat < KVGA_PLAYERS; seat++)
        for (int job = 0; job < KV_JOBS; job++)
            if (rule->stated[seat] >> job & 1)
                mapping->seats[seat][job] = rule->mapping.seats[seat][job];
}

bool kv_rules_state(const kv_rules *rules, const kv_profile *profile, kv_control control)
{
    for (size_t i = 0; i < rules->list.count; i++)
        if (kv_rule_matches(&rules->list.items[i], profile) &&
            rules->list.items[i].stated[0] >> control & 1)
            return true;
    return false;
}

/* The first button that a face button has given up for another, and that has no job now. */
static kv_sources idle_face_button(const kv_mapping *mapping, const kv_mapping *before)
{
    for (int face = KV_B1; face >= KV_B4; face--) {
        const kv_sources *sources = &before->seats[0][face];
        if (sources->count > 0 && kv_mapping_seat_of(mapping, sources->list[0]) == KV_NO_SEAT &&
            mapping->seats[0][face].count > 0)
            return (kv_sources){ 1, { sources->list[0] } };
    }
    return (kv_sources){ 0 };
}

/* A section that moves some face buttons counts on an order for the rest, and another database may
 * have another. So a face button whose own was taken gets the one that was given up for it. */
static void refill_face_buttons(const kv_rules *rules, const kv_profile *profile,
                                kv_mapping *mapping, const kv_mapping *before)
{
    for (int face = KV_B1; face >= KV_B4; face--)
        if (mapping->seats[0][face].count == 0 && before->seats[0][face].count > 0 &&
            !kv_rules_state(rules, profile, face))
            mapping->seats[0][face] = idle_face_button(mapping, before);
}

int kv_rules_apply(const kv_rules *rules, kv_profile *profile, kv_mapping *mapping)
{
    /* A pad's sensors and touchpad share its ID and port, and must not become pads with it. */
    if (profile->ignored)
        return 0;
    const kv_mapping before = *mapping;
    int player = 0;
    for (specificity level = 0; level < SPECIFICITIES; level++) {
        for (size_t i = 0; i < rules->list.count; i++) {
            const kv_rule *rule = &rules->list.items[i];
            if (specificity_of(rule) != level || !kv_rule_matches(rule, profile))
                continue;
            overlay(rule, mapping);
            player = rule->player ? rule->player : player;
            profile->encoder |= rule->encoder;
            if (rule->ignore)
                profile->ignored = "the configuration says so";
        }
    }
    /* An encoder's idle inputs may have nothing wired to them. */
    if (profile->pad && !profile->encoder)
        refill_face_buttons(rules, profile, mapping, &before);
    return player;
}
