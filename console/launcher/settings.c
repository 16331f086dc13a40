#include "console/launcher/settings.h"

#include <kmsvga/input.h>

#include "base/names.h"
#include "base/text.h"

#define SEPARATORS "," KV_BLANKS

enum { MAX_SECONDS = 7 * 24 * 60 * 60, MIN_CODE_LENGTH = 4 };

const launcher_settings launcher_defaults = {
    .idle_seconds = -1,
    .blank_seconds = 15 * 60,
    .hang_seconds = 10,
    .service_code = { { KVGA_PAD_UP, KVGA_PAD_UP, KVGA_PAD_DOWN, KVGA_PAD_B2, KVGA_PAD_LEFT,
                        KVGA_PAD_B1 },
                      6 },
};

static bool parse_code(const kv_setting *setting, const char *text, void *field, kvga_error *error)
{
    (void)setting;
    /* In the order of the pad byte. */
    static const char *const controls[] = { "up", "down", "left", "right", "b1",
                                            "b2", "b3",   "b4",   NULL };
    service_code code = { 0 };
    kv_bytes rest = kv_bytes_of(text), word = kv_text_take_word(&rest, SEPARATORS);
    while (word.size > 0 && code.length < SERVICE_CODE_MAX) {
        int control;
        if (!kv_name_parse(controls, word, &control, error))
            return false;
        code.presses[code.length++] = KVGA_PAD_UP >> control;
        word = kv_text_take_word(&rest, SEPARATORS);
    }
    if (word.size > 0 || code.length < MIN_CODE_LENGTH)
        return kv_fail(error, KVGA_ERROR_ARGUMENT, "give %d to %d presses, such as: up, up, b2, b1",
                       MIN_CODE_LENGTH, SERVICE_CODE_MAX);
    *(service_code *)field = code;
    return true;
}

#define FIELD(name) #name, offsetof(launcher_settings, name)

const kv_setting launcher_setting_table[] = {
    { FIELD(kiosk), kv_parse_bool },
    { FIELD(game), kv_parse_text },
    { FIELD(game_folders), kv_parse_text },
    { FIELD(idle_seconds), kv_parse_int, .max = MAX_SECONDS },
    { FIELD(blank_seconds), kv_parse_int, .max = MAX_SECONDS },
    { FIELD(hang_seconds), kv_parse_int, .max = MAX_SECONDS },
    { FIELD(credit_seconds), kv_parse_int, .max = MAX_SECONDS },
    { FIELD(service_code), parse_code },
    { FIELD(bench_arguments), kv_parse_text },
    { 0 },
};
