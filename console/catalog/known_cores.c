#include "console/catalog/known_cores.h"

#include "base/path.h"
#include "base/text.h"
#include "console/catalog/core_file.h"

/* The .libretro files that come with these give no endings. The .info files that do are a package
 * of their own, and describe newer builds, which read more. */
const known_core known_cores[] = {
    { "nestopia", "nestopia", "nes|fds|unf|unif" },
    { "gambatte", "gambatte", "gb|gbc|dmg" },
    { "mgba", "mgba", "gba|gb|gbc|sgb" },
    { "snes9x", "snes9x", "sfc|smc|swc|fig|bs" },
    { "bsnes_mercury_performance", "bsnes-mercury-performance", "sfc|smc" },
    { "bsnes_mercury_balanced", "bsnes-mercury-balanced", "sfc|smc" },
    { "bsnes_mercury_accuracy", "bsnes-mercury-accuracy", "sfc|smc" },
    { "mednafen_psx", "beetle-psx", "cue|toc|m3u|ccd" },
    { "mednafen_pce_fast", "beetle-pce-fast", "pce|cue|ccd" },
    { "mednafen_vb", "beetle-vb", "vb|vboy" },
    { "mednafen_wswan", "beetle-wswan", "ws|wsc" },
    { "desmume", "desmume", "nds" },
    { "genesis_plus_gx", "genesisplusgx", "md|gen|smd|bin|sms|gg|sg|cue|iso|chd|m3u" },
    { 0 },
};

const known_core *known_core_named(const char *name)
{
    const known_core *core = known_cores;
    while (core->name && strcmp(core->name, name) != 0)
        core++;
    return core;
}

bool bar_list_has(const char *list, const char *word)
{
    size_t length = strlen(word);
    while (length > 0 && *list) {
        size_t size = strcspn(list, "|");
        if (size == length && kv_text_is((kv_bytes){ (const uint8_t *)list, size }, word))
            return true;
        list += size + (list[size] == '|');
    }
    return false;
}

bool core_endings_match(const char *endings, const char *file)
{
    return bar_list_has(endings, kv_path_ending(file));
}

static int fold(char letter)
{
    return letter == '-' ? '_' : kv_lower((unsigned char)letter);
}

static bool spells(const char *typed, const char *name)
{
    if (strncmp(typed, CORE_PACKAGE_PREFIX, strlen(CORE_PACKAGE_PREFIX)) == 0)
        typed += strlen(CORE_PACKAGE_PREFIX);
    for (; *name; name++, typed++)
        if (fold(*typed) != fold(*name))
            return false;
    return !*typed || strcmp(typed, "_libretro") == 0 || strcmp(typed, CORE_SUFFIX) == 0;
}

bool core_name_matches(const char *typed, const char *name)
{
    const char *package = known_core_named(name)->package;
    return spells(typed, name) || (package && spells(typed, package));
}
