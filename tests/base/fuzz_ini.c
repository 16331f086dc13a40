/* The input's first line is a value, which must read back after it is stored in the rest. */
#include <stdlib.h>

#include "base/ini.h"
#include "base/text.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

typedef struct search {
    char value[256];
    bool found;
} search;

static bool check_entry(void *user, const char *section, const char *name, const char *value,
                        kvga_error *error)
{
    (void)error;
    search *wanted = user;
    if (!kv_text_is(kv_bytes_of(section), "s") || !kv_text_is(kv_bytes_of(name), "v"))
        return true;
    if (strcmp(value, wanted->value) != 0)
        abort();
    wanted->found = true;
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    kv_bytes value, text;
    kv_text_split((kv_bytes){ data, size }, "\n", &value, &text);
    search wanted = { 0 };
    kv_text_copy(wanted.value, sizeof wanted.value, value);
    const kv_ini_section section = { "s", &(kv_ini_entry){ "v", wanted.value }, 1, size % 2 };
    const kv_ini_reader reader = { check_entry, .user = &wanted };
    kv_buffer out = { 0 };
    if (kv_ini_rewrite(text, &section, &out, NULL)) {
        kv_ini_parse(kv_buffer_bytes(&out), "", &reader, NULL);
        if (!wanted.found && out.size < KV_INI_MAX_LINE)
            abort();
    }
    free(out.data);
    return 0;
}
