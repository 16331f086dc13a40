/* retro.ini, whose headings name cores and games. */
#include <unistd.h>

#include "base/names.h"
#include "base/text.h"
#include "console/catalog/cores.h"
#include "console/retro/options.h"
#include "os/ini_file.h"
#include "os/xdg.h"

#define FILE_NAME "retro.ini"

enum { MAX_SLIPS = 2 };

typedef struct reading {
    option_set *set;
    const char *core, *content; /* The content may be NULL. */
    const char *path;
    bool for_game; /* Whose section to take. */
} reading;

static bool heads_game(const reading *file, const char *section)
{
    return file->content && kv_text_is(kv_bytes_of(section), basename(file->content));
}

/* Another game may well have a name like this one's, if its file is there too. */
static bool misnames_game(const reading *file, const char *section)
{
    if (!file->content)
        return false;
    const char *game = basename(file->content);
    kv_nearest nearest = { section };
    kv_nearest_offer(&nearest, game);
    char other[PATH_MAX];
    return nearest.slips <= MAX_SLIPS &&
           kv_path_format(other, NULL, "%.*s%s", (int)(game - file->content), file->content,
                          section) &&
           access(other, F_OK) != 0;
}

static bool names_a_core(const char *section)
{
    for (const known_core *core = known_cores; core->name; core++)
        if (core_name_matches(section, core->name))
            return true;
    core_list installed;
    bool found =
        core_list_init(&installed, NULL, NULL) && core_list_named(&installed, section, NULL);
    core_list_finish(&installed);
    return found;
}

static bool check_heading(void *user, const char *section, kvga_error *error)
{
    const reading *file = user;
    if (heads_game(file, section) || core_name_matches(section, file->core))
        return true;
    bool names_a_file = kv_path_ending(section)[0];
    if ((names_a_file && !misnames_game(file, section)) || names_a_core(section))
        return true;
    kv_nearest nearest = { section };
    kv_nearest_offer(&nearest, file->core);
    if (file->content)
        kv_nearest_offer(&nearest, basename(file->content));
    for (const known_core *core = known_cores; core->name; core++)
        kv_nearest_offer(&nearest, core->name);
    return kv_fail(error, KV_ERROR_UNKNOWN_NAME,
                   "[%s] names no core and no game's file; the nearest is [%s]", section,
                   nearest.name);
}

static bool take_line(void *user, const char *section, const char *name, const char *value,
                      kvga_error *error)
{
    const reading *file = user;
    if (!section[0])
        return kv_fail(error, KVGA_ERROR_FORMAT,
                       "%s needs a heading above it, such as [nestopia] or [game.nes]", name);
    bool wanted =
        file->for_game ? heads_game(file, section) : core_name_matches(section, file->core);
    return !wanted || options_wish(file->set, WISH_FILE, name, value, file->path, error);
}

static bool read_files(reading *file, const kv_ini_reader *reader, kvga_error *error)
{
    char own[PATH_MAX] = "";
    kv_xdg_path(own, KV_XDG_CONFIG, FILE_NAME, NULL);
    const char *const paths[] = { "/etc/kmsvga/" FILE_NAME, own };
    bool ok = true;
    for (size_t i = 0; ok && i < KV_COUNT(paths); i++) {
        file->path = paths[i];
        ok = access(paths[i], F_OK) != 0 || kv_ini_read(paths[i], reader, error);
    }
    file->path = NULL;
    return ok;
}

bool options_read_files(option_set *set, const char *core, const char *content,
                        const kvga_logger *logger, kvga_error *error)
{
    reading file = { set, core, content };
    if (!read_files(&file, &(kv_ini_reader){ take_line, check_heading, &file, logger }, error))
        return false;
    file.for_game = true;
    return read_files(&file, &(kv_ini_reader){ take_line, .user = &file }, error);
}
