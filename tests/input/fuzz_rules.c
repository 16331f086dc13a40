#include <stdlib.h>
#include <string.h>

#include "input/map/layouts.h"
#include "input/map/rules.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Lines of name=value, each tried in every kind of section. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    kv_rules rules = { 0 };
    for (char *rest = text; rest;) {
        char *value = strsep(&rest, "\n");
        const char *name = strsep(&value, "=");
        const char *const sections[] = { "pad pad", "keyboard", "pad keys", name };
        for (size_t i = 0; value && i < KV_COUNT(sections); i++)
            kv_rules_add(&rules, sections[i], name, value, NULL);
    }
    kv_profile profile = { .name = "pad", .port = "usb-1/input0", .keyboard = true };
    kv_mapping mapping;
    kv_mapping_for_keyboard(&mapping, &(kv_profile){ 0 });
    kv_rules_apply(&rules, &profile, &mapping);
    kv_rules_finish(&rules);
    free(text);
    return 0;
}
