#include "console/retro/preferences.h"

#include <stdlib.h>

enum { KEYBOARD, REWIND, REWIND_MB, FAST_FORWARD, PREFERENCES };

#define VALUES(...)                                                                                \
    (const struct retro_core_option_value[]){ __VA_ARGS__ },                                       \
        KV_COUNT(((const struct retro_core_option_value[]){ __VA_ARGS__ }))

static const option_desc descs[PREFERENCES] = {
    [KEYBOARD] = { OPTIONS_HOST, "kmsvga_keyboard", "Keyboard",
                   "Whether the keys type into the machine, or work its pads.", "auto",
                   VALUES({ "auto", "Automatic" }, { "core", "Types" }, { "pads", "Works pads" }) },
    [REWIND] = { OPTIONS_HOST, "kmsvga_rewind", "Rewind",
                 "Keeping the past takes memory and time, so it can wait for the first press.",
                 "on demand",
                 VALUES({ "on demand", "On demand" }, { "always", "Always" },
                        { "never", "Never" }) },
    [REWIND_MB] = { OPTIONS_HOST, "kmsvga_rewind_mb", "Memory for rewind", NULL, "32",
                    VALUES({ "1", "1 MB" }, { "8", "8 MB" }, { "32", "32 MB" }, { "128", "128 MB" },
                           { "512", "512 MB" }) },
    [FAST_FORWARD] = { OPTIONS_HOST, "kmsvga_fast_forward", "Fast-forward speed", NULL, "4",
                       VALUES({ "2", "2x" }, { "3", "3x" }, { "4", "4x" }, { "8", "8x" }) },
};

bool preferences_declare(option_set *options)
{
    bool ok = true;
    for (int i = 0; ok && i < PREFERENCES; i++)
        ok = options_add(options, &descs[i]);
    return ok;
}

static int number_of(const option_set *options, const option_desc *desc)
{
    int choice = options_choice(options, desc->key);
    return (int)strtol(desc->values[choice].value, NULL, 10);
}

retro_preferences preferences_read(const option_set *options)
{
    return (retro_preferences){
        .keyboard = options_choice(options, descs[KEYBOARD].key),
        .rewind = options_choice(options, descs[REWIND].key),
        .rewind_bytes = (size_t)number_of(options, &descs[REWIND_MB]) << 20,
        .fast_frames = number_of(options, &descs[FAST_FORWARD]),
    };
}
