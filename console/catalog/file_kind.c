#include "console/catalog/file_kind.h"

#include "base/path.h"
#include "base/text.h"
#include "console/catalog/known_cores.h"

#define CLUTTER_ENDINGS                                                                            \
    "srm|sav|rtc|mcr|mcd|eep|nv|hi|dsv|auto|cht|ips|bps|ups|cfg|opt|keys|txt|nfo|diz|pdf|htm|"     \
    "html|url|lnk|log|db|json|lpl|cache|old|bak|sfv|md5|mp4|avi|mkv|mp3|gif"

/* ".md" is Markdown's ending as well as the Mega Drive's. */
static bool is_note(kv_bytes name)
{
    static const char *const starts[] = { "readme",  "read me", "read_me",   "license",
                                          "licence", "copying", "changelog", "contributing" };
    for (size_t i = 0; i < KV_COUNT(starts); i++)
        if (kv_text_starts_with(name, starts[i]))
            return true;
    return bar_list_has("notes.md|todo.md|credits.md|index.md", (const char *)name.data);
}

static bool is_bios(const char *name)
{
    static const char names[] =
        "disksys.rom|gba_bios.bin|gb_bios.bin|gbc_bios.bin|lynxboot.img|bios7.bin|bios9.bin|"
        "firmware.bin|bios.gg|bios.sms|neogeo.zip|pgm.zip|qsound.zip|skns.zip|stvbios.zip|"
        "decocass.zip|isgsm.zip|nmk004.zip|cchip.zip|playch10.zip|megaplay.zip|megatech.zip";
    static const char *const starts[] = { "[BIOS]", "scph", "syscard", "bios_" };
    for (size_t i = 0; i < KV_COUNT(starts); i++)
        if (kv_text_starts_with(kv_bytes_of(name), starts[i]))
            return true;
    return bar_list_has(names, name);
}

file_kind file_kind_of(const char *path)
{
    const char *name = basename(path), *ending = kv_path_ending(name);
    if (name[0] == '.' || bar_list_has("desktop.ini", name))
        return FILE_CLUTTER;
    if (bar_list_has("png|jpg|jpeg", ending))
        return FILE_PICTURE;
    if (bar_list_has("ini", ending))
        return FILE_INI;
    if (bar_list_has("desktop", ending))
        return FILE_DESKTOP;
    if (bar_list_has("xml|dat", ending))
        return FILE_LIST;
    if (bar_list_has(CLUTTER_ENDINGS, ending) || kv_text_starts_with(kv_bytes_of(ending), "state"))
        return FILE_CLUTTER;
    if ((!ending[0] || bar_list_has("md", ending)) && is_note(kv_bytes_of(name)))
        return FILE_CLUTTER;
    return is_bios(name) ? FILE_BIOS : FILE_UNKNOWN;
}

bool folder_is_clutter(const char *name)
{
    return name[0] == '.' ||
           bar_list_has("__MACOSX|$RECYCLE.BIN|System Volume Information|lost+found|@eaDir", name);
}

bool member_may_be_game(const char *name)
{
    file_kind kind = file_kind_of(name);
    return basename(name)[0] && !strstr(name, "__MACOSX/") &&
           (kind == FILE_UNKNOWN || kind == FILE_BIOS);
}
