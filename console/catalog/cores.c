#include "console/catalog/cores.h"

#include <elf.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/names.h"
#include "base/text.h"
#include "os/file.h"
#include "os/xdg.h"

enum { INFO_MAX_SIZE = 1 << 20 };

/* Patterns for glob. The star is Debian's multiarch name. */
static const char *const system_folders[] = {
    "usr/local/lib/libretro",
    "usr/lib/*/libretro",
    "usr/lib64/libretro",
    "usr/lib/libretro",
};

/* A .info file has a line such as: supported_extensions = "nes|fds" */
static bool read_endings(const char *path, char endings[static 1024])
{
    size_t size;
    char *text = (char *)kv_file_read(path, INFO_MAX_SIZE, &size, NULL);
    bool found = false;
    for (char *rest = text; rest && !found;)
        found = sscanf(strsep(&rest, "\n"), " supported_extensions = \"%1023[^\"]", endings) == 1;
    free(text);
    return found;
}

static char *find_endings(const char *name, const char *path, const char *root)
{
    char beside[PATH_MAX], packaged[PATH_MAX], endings[1024];
    snprintf(beside, sizeof beside, "%.*s.info", (int)(strlen(path) - strlen(".so")), path);
    snprintf(packaged, sizeof packaged, "%s/usr/share/libretro/info/%s_libretro.info", root, name);
    const known_core *known = known_core_named(name);
    if (read_endings(beside, endings) || (!known->name && read_endings(packaged, endings)))
        return strdup(endings);
    return strdup(known->name ? known->endings : "");
}

static void finish_core(installed_core *core)
{
    free(core->name);
    free(core->path);
    free(core->endings);
}

/* Keeps the list in order of rank, and of arrival within a rank. */
static bool add_core(core_list *list, const char *path, const char *root, kvga_error *error)
{
    const char *file = basename(path);
    installed_core core = { .name = strndup(file, strlen(file) - strlen(CORE_SUFFIX)),
                            .path = strdup(path) };
    core.endings = core.name ? find_endings(core.name, path, root) : NULL;
    if (!core.path || !core.endings || !kv_array_add(list, core)) {
        finish_core(&core);
        return kv_fail_memory(error);
    }
    installed_core *cores = list->items;
    size_t place = list->count - 1;
    for (; place > 0 && known_core_named(cores[place - 1].name) > known_core_named(core.name);
         place--)
        cores[place] = cores[place - 1];
    cores[place] = core;
    return true;
}

/* The folder is `literal`, whatever characters it has, and then `pattern`. */
static bool add_folder(core_list *list, const core_search *search, const char *literal,
                       const char *pattern, kvga_error *error)
{
    char whole[3 * PATH_MAX], *end = whole;
    for (size_t i = 0; literal[i] && i < PATH_MAX; i++) {
        if (strchr("\\*?[", literal[i]))
            *end++ = '\\';
        *end++ = literal[i];
    }
    snprintf(end, PATH_MAX, "/%s%s?*" CORE_SUFFIX, pattern, *pattern ? "/" : "");

    glob_t found = { 0 };
    bool ok = true;
    glob(whole, 0, NULL, &found);
    for (size_t i = 0; ok && i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i];
        if (core_file_machine(path) == search->machine &&
            !core_list_named(list, basename(path), NULL))
            ok = add_core(list, path, search->root ? search->root : "", error);
    }
    globfree(&found);
    return ok;
}

static bool add_users_folders(core_list *list, const core_search *search, kvga_error *error)
{
    const char *variable = getenv("KMSVGA_CORES");
    char folder[PATH_MAX];
    kv_bytes rest = kv_bytes_of(variable ? variable : "");
    while (rest.size > 0) {
        kv_text_copy(folder, sizeof folder, kv_text_take_word(&rest, ":"));
        if (folder[0] && !add_folder(list, search, folder, "", error))
            return false;
    }
    return !kv_xdg_path(folder, KV_XDG_DATA, "cores", NULL) ||
           add_folder(list, search, folder, "", error);
}

bool core_list_init(core_list *list, const core_search *search, kvga_error *error)
{
    core_search where = search ? *search : (core_search){ 0 };
    if (where.machine == EM_NONE)
        where.machine = core_own_machine();

    *list = (core_list){ 0 };
    bool ok = where.root || add_users_folders(list, &where, error);
    for (size_t i = 0; ok && i < KV_COUNT(system_folders); i++)
        ok = add_folder(list, &where, where.root ? where.root : "", system_folders[i], error);
    if (!ok)
        core_list_finish(list);
    return ok;
}

void core_list_finish(core_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        finish_core(&list->items[i]);
    free(list->items);
    *list = (core_list){ 0 };
}

const installed_core *core_list_named(const core_list *list, const char *name, kvga_error *error)
{
    kv_names names = { 0 };
    for (size_t i = 0; i < list->count; i++) {
        if (core_name_matches(name, list->items[i].name))
            return &list->items[i];
        kv_names_add(&names, list->items[i].name);
    }
    kv_error_set(error, KVGA_ERROR_NOT_FOUND, "no core called \"%s\" is installed; %s%s", name,
                 list->count ? "there are: " : "Debian's packages of cores are named libretro-*",
                 names.text);
    return NULL;
}

static void explain_no_core(const char *content, kvga_error *error)
{
    for (const known_core *core = known_cores; core->name; core++) {
        if (core_endings_match(core->endings, content)) {
            kv_error_set(error, KVGA_ERROR_NOT_FOUND,
                         "%s: no installed core runs it; install " CORE_PACKAGE_PREFIX "%s",
                         content, core->package);
            return;
        }
    }
    kv_error_set(error, KVGA_ERROR_ARGUMENT,
                 "%s: its ending does not tell which core runs it; name a core before it", content);
}

const installed_core *core_list_for_content(const core_list *list, const char *content,
                                            kvga_error *error)
{
    if (!core_endings_match(GENERIC_ENDINGS, content))
        for (size_t i = 0; i < list->count; i++)
            if (core_endings_match(list->items[i].endings, content))
                return &list->items[i];
    explain_no_core(content, error);
    return NULL;
}
