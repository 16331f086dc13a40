#include "input/settings.h"

#include <unistd.h>

static bool parse_readable_path(const kv_setting *setting, const char *text, void *field,
                                kvga_error *error)
{
    if (*text && access(text, R_OK) < 0)
        return kv_fail_errno(error, "cannot read %s", text);
    return kv_parse_text(setting, text, field, error);
}

#define FIELD(name) #name, offsetof(kv_input_settings, name)

const kv_setting kv_input_setting_table[] = {
    { FIELD(share_keyboards), kv_parse_bool },
    { FIELD(pad_keys), kv_parse_bool },
    { FIELD(dead_zone), kv_parse_int, .min = 5, .max = 95 },
    { FIELD(pointer_speed), kv_parse_int, .min = 1, .max = 1000 },
    { FIELD(controller_db), parse_readable_path },
    { NULL },
};
