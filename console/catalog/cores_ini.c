/* cores.ini, whose lines are SYSTEM = CORE and FILE = CORE. */
#include <unistd.h>

#include "base/text.h"
#include "console/catalog/chooser.h"
#include "os/ini_file.h"
#include "os/xdg.h"

static bool take_line(void *user, const char *section, const char *name, const char *value,
                      kvga_error *error)
{
    (void)section;
    core_chooser *chooser = user;
    core_choice choice = { system_named(name), pool_text(&chooser->texts, name),
                           pool_text(&chooser->texts, value) };
    if (!choice.system && !kv_path_ending(name)[0])
        return kv_fail(error, KVGA_ERROR_FORMAT,
                       "%s is neither a system's folder, such as nes, nor a game's file", name);
    if (!value[0])
        return kv_fail(error, KVGA_ERROR_FORMAT, "%s needs a core's name", name);
    return kv_array_add(&chooser->choices, choice) || kv_fail_memory(error);
}

void chooser_read(core_chooser *chooser, const char *path)
{
    const kv_ini_reader reader = { take_line, NULL, chooser, chooser->logger };
    kvga_error mistake;
    if (access(path, F_OK) == 0 && !kv_ini_read(path, &reader, &mistake))
        kv_log_mistake(chooser->logger, mistake.message);
}

void chooser_start_at(core_chooser *chooser, const char *path)
{
    char file[PATH_MAX];
    chooser->choices.count = 0;
    if (!chooser->search) {
        chooser_read(chooser, "/etc/kmsvga/" CHOICES_FILE);
        if (kv_xdg_path(file, KV_XDG_CONFIG, CHOICES_FILE, NULL))
            chooser_read(chooser, file);
    }
    for (const char *at = path; *at; at++)
        if (*at == '/' && kv_path_format(file, NULL, "%.*s/" CHOICES_FILE, (int)(at - path), path))
            chooser_read(chooser, file);
}
