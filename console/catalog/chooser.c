#include "console/catalog/chooser.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "build_config.h"
#include "console/catalog/disc.h"
#include "console/catalog/file_kind.h"
#include "console/catalog/sheet.h"
#include "console/catalog/zip.h"
#include "os/file.h"

bool archive_is_unread(const char *path)
{
    return core_endings_match(KV_HAVE_ZIP ? "7z|rar" : "7z|rar|zip", path);
}

bool archive_refuse(const char *path, kvga_error *error)
{
    return kv_fail(error, KVGA_ERROR_UNSUPPORTED, "%s: unpack it first: kmsvga does not read %s",
                   path, kv_path_ending(path));
}

const core_list *chooser_cores(core_chooser *chooser)
{
    kvga_error fault;
    if (!chooser->has_cores && !core_list_init(&chooser->cores, chooser->search, &fault))
        kv_log(chooser->logger, KVGA_LOG_WARNING, "%s", fault.message);
    chooser->has_cores = true;
    return &chooser->cores;
}

static bool is_folder_game(const game_system *system, const char *path)
{
    struct stat status;
    return (system->traits & SYSTEM_FOLDERS) && !core_endings_match(system->endings, path) &&
           !core_endings_match("zip", path) && stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

/* A core whose endings nothing tells is trusted with its system's. */
static bool can_run(const char *endings, const game_system *system, const char *path)
{
    return core_endings_match(endings[0] ? endings : system->endings, path) ||
           core_endings_match(KV_HAVE_ZIP ? "zip" : "", path) || is_folder_game(system, path);
}

static const installed_core *systems_core(const core_list *cores, const game_system *system,
                                          const char *path)
{
    for (kv_bytes rest = kv_bytes_of(system->cores); rest.size > 0;) {
        kv_bytes name = kv_text_take_word(&rest, "|");
        for (size_t i = 0; i < cores->count; i++)
            if (kv_text_is(name, cores->items[i].name) &&
                can_run(cores->items[i].endings, system, path))
                return &cores->items[i];
    }
    return NULL;
}

/* One that is not in our table, but whose .info names an ending that is this system's alone. */
static const installed_core *strange_core(const core_list *cores, const game_system *system,
                                          const char *path)
{
    char sample[NAME_MAX];
    snprintf(sample, sizeof sample, ".%.*s", (int)strcspn(system->endings, "|"), system->endings);
    if (system_for_ending(path))
        return core_list_for_content(cores, path, NULL);
    for (size_t i = 0; i < cores->count; i++) {
        const installed_core *core = &cores->items[i];
        if (!known_core_named(core->name)->name && system_for_ending(sample) == system &&
            core_endings_match(core->endings, sample) && can_run(core->endings, system, path))
            return core;
    }
    return NULL;
}

/* A game's own line wins over its system's. NULL if there is neither. */
static const char *chosen_core(const core_chooser *chooser, const game_system *system,
                               const char *path)
{
    const char *for_system = NULL, *for_game = NULL;
    for (size_t i = 0; i < chooser->choices.count; i++) {
        const core_choice *choice = &chooser->choices.items[i];
        if (choice->system && choice->system == system)
            for_system = choice->core;
        if (!choice->system && kv_text_is(kv_bytes_of(basename(path)), choice->file_name))
            for_game = choice->core;
    }
    return for_game ? for_game : for_system;
}

/* Up to two of Debian's packages, or else the file of a core that Debian lacks. */
static void advise(core_verdict *verdict, const char *path)
{
    const game_system *system = verdict->system;
    const char *packages[2] = { 0 };
    size_t count = 0;
    for (const known_core *core = known_cores; core->name && count < KV_COUNT(packages); core++)
        if (bar_list_has(system->cores, core->name) && can_run(core->endings, system, path))
            packages[count++] = core->package;
    if (count > 0) {
        snprintf(verdict->wanted, sizeof verdict->wanted, CORE_PACKAGE_PREFIX "%s%s%s", packages[0],
                 count > 1 ? " or " CORE_PACKAGE_PREFIX : "", count > 1 ? packages[1] : "");
        return;
    }
    char name[64] = "";
    kv_bytes rest = kv_bytes_of(system->cores);
    do {
        kv_text_copy(name, sizeof name, kv_text_take_word(&rest, "|"));
    } while (rest.size > 0 && known_core_named(name)->name);
    if (core_endings_match("zip", path) || system->traits & SYSTEM_CLOSED ||
        kv_text_starts_with(kv_bytes_of(system->cores), name))
        snprintf(verdict->wanted, sizeof verdict->wanted, "%s" CORE_SUFFIX, name);
    else
        snprintf(verdict->wanted, sizeof verdict->wanted,
                 "one that reads .%.16s, such as %s" CORE_SUFFIX, kv_path_ending(path), name);
}

static bool belongs_at_home(const core_list *cores, const game_system *home, const char *path)
{
    if (core_endings_match(home->endings, path) || core_endings_match("zip|7z|rar", path) ||
        is_folder_game(home, path))
        return true;
    return !(home->traits & SYSTEM_CLOSED) && !core_endings_match(GENERIC_ENDINGS, path) &&
           systems_core(cores, home, path);
}

/* A disc that does not tell is for the one system that an installed core could run it as. */
static const game_system *only_system_for(const core_list *cores, const char *path)
{
    const game_system *only = NULL;
    for (const game_system *system = game_systems; system->name; system++) {
        if (!core_endings_match(system->endings, path) || !systems_core(cores, system, path))
            continue;
        if (only)
            return NULL;
        only = system;
    }
    return only;
}

static const game_system *by_name(const core_list *cores, const char *name)
{
    if (core_endings_match(DISC_ENDINGS, name))
        return only_system_for(cores, name);
    const game_system *system = system_for_ending(name);
    if (!system && !core_endings_match("iso", name) && core_list_for_content(cores, name, NULL))
        return system_of_strangers;
    return system;
}

static const game_system *by_contents(const core_list *cores, const char *path)
{
    if (core_endings_match("md", path) && !is_mega_drive_rom(path))
        return NULL;
    const game_system *system = NULL;
    if (core_endings_match("cue|ccd|toc|chd|iso", path))
        system = disc_system(path);
    return system ? system : by_name(cores, path);
}

static const game_system *by_first_disc(const core_list *cores, const char *path)
{
    kv_buffer text;
    kv_file_load(path, SHEET_MAX_SIZE, &text, NULL);
    kv_lines lines = kv_lines_of(kv_buffer_bytes(&text));
    kv_bytes name;
    char disc[PATH_MAX];
    bool has_one = sheet_next_disc(&lines, &name) && sheet_path(disc, path, name);
    free(text.data);
    return has_one ? by_contents(cores, disc) : NULL;
}

/* `member` becomes the name of the one that tells. A note in Markdown is the last resort. */
static const game_system *by_members(const core_list *cores, const char *path,
                                     char member[PATH_MAX])
{
    const game_system *system = NULL;
    zip_reader zip;
    bool opened = zip_open(&zip, path, NULL);
    while (opened && (!system || core_endings_match("md", member)) && zip_next(&zip)) {
        const char *name = zip.member.name;
        const game_system *told = member_may_be_game(name) ? by_name(cores, name) : NULL;
        if (told) {
            system = told;
            memcpy(member, name, strlen(name) + 1);
        }
    }
    zip_close(&zip);
    return system;
}

/* `telling` becomes the name whose ending the core must know. */
static const game_system *identify(const core_list *cores, const game_system *home,
                                   const char *path, char telling[PATH_MAX])
{
    kv_text_copy(telling, PATH_MAX, kv_bytes_of(path));
    if (home && home != system_of_programs && belongs_at_home(cores, home, path))
        return home;
    if (core_endings_match("zip", path))
        return by_members(cores, path, telling);
    if (core_endings_match("m3u", path))
        return by_first_disc(cores, path);
    if (home && home->traits & SYSTEM_CLOSED && !system_for_ending(path))
        return NULL;
    return by_contents(cores, path);
}

core_verdict chooser_judge(core_chooser *chooser, const game_system *home, const char *path)
{
    const core_list *cores = chooser_cores(chooser);
    char telling[PATH_MAX];
    core_verdict verdict = { identify(cores, home, path, telling) };
    const char *chosen = chosen_core(chooser, verdict.system, path);
    if (chosen && !verdict.system)
        verdict.system = home ? home : system_of_strangers;
    if (!verdict.system)
        return verdict;

    if (chosen)
        verdict.core = core_list_named(cores, chosen, NULL);
    else if (verdict.system == system_of_strangers)
        verdict.core = core_list_for_content(cores, telling, NULL);
    else
        verdict.core = systems_core(cores, verdict.system, telling);
    if (!chosen && !verdict.core)
        verdict.core = strange_core(cores, verdict.system, telling);

    bool goes_whole = core_endings_match(verdict.system->endings, path) ||
                      (verdict.core && core_endings_match(verdict.core->endings, path));
    if (archive_is_unread(path) && !goes_whole)
        verdict.core = NULL;
    else if (!verdict.core && chosen)
        snprintf(verdict.wanted, sizeof verdict.wanted, "%s, as " CHOICES_FILE " says", chosen);
    else if (!verdict.core)
        advise(&verdict, telling);
    return verdict;
}

bool chooser_has_core_of(core_chooser *chooser, const game_system *system)
{
    const core_list *cores = chooser_cores(chooser);
    for (size_t i = 0; i < cores->count; i++)
        if (bar_list_has(system->cores, cores->items[i].name))
            return true;
    return false;
}

static void explain(const core_verdict *verdict, const char *path, kvga_error *error)
{
    if (verdict->wanted[0])
        kv_error_set(error, KVGA_ERROR_NOT_FOUND, "%s: no installed core runs it; install %s", path,
                     verdict->wanted);
    else if (archive_is_unread(path))
        archive_refuse(path, error);
    else
        kv_error_set(error, KVGA_ERROR_ARGUMENT,
                     "%s: it does not tell which core runs it; name a core before it, or put it in "
                     "its system's folder",
                     path);
}

static bool check_zip(const char *path, kvga_error *error)
{
    zip_reader zip;
    bool ok = zip_open(&zip, path, error);
    zip_close(&zip);
    return ok;
}

const installed_core *chooser_core_for(core_chooser *chooser, const char *path, kvga_error *error)
{
    char given[PATH_MAX], folder[PATH_MAX], whole[PATH_MAX];
    if (!kv_path_format(given, error, "%s", path))
        return NULL;
    kv_path_simplify(given);
    const char *name = basename(given);
    if (!kv_path_format(whole, error, "%.*s.", (int)(name - given), given))
        return NULL;
    if (!realpath(whole, folder))
        memcpy(folder, whole, sizeof whole);
    if (!kv_path_format(whole, error, "%s/%s", folder, name))
        return NULL;

    chooser_start_at(chooser, whole);
    core_verdict verdict = chooser_judge(chooser, system_of_folder(folder, &(size_t){ 0 }), whole);
    if (!verdict.core &&
        (verdict.system || !core_endings_match("zip", path) || check_zip(path, error)))
        explain(&verdict, path, error);
    return verdict.core;
}

void chooser_finish(core_chooser *chooser)
{
    core_list_finish(&chooser->cores);
    free(chooser->choices.items);
    pool_finish(&chooser->texts);
}
