#include "console/retro/session.h"

#include <stdlib.h>
#include <unistd.h>

#include "app/config/config.h"
#include "app/report.h"
#include "console/catalog/chooser.h"
#include "console/installed.h"
#include "console/retro/host.h"
#include "console/retro/unpack.h"
#include "os/folder.h"
#include "os/xdg.h"

static bool load_core(plugin *core, const retro_request *wanted, kvga_error *error)
{
    if (wanted->content && access(wanted->content, F_OK) != 0)
        return kv_fail_errno(error, "%s", wanted->content);
    const char *name = wanted->core;
    if (name && (strchr(name, '/') || (strchr(name, '.') && access(name, F_OK) == 0)))
        return plugin_load(core, name, error);

    core_chooser chooser = { &kv_warning_logger };
    const installed_core *found = name ? core_list_named(chooser_cores(&chooser), name, error)
                                       : chooser_core_for(&chooser, wanted->content, error);
    bool ok = found && plugin_load(core, found->path, error);
    chooser_finish(&chooser);
    return ok;
}

static bool unpack_for(const plugin *core, unpacked_content *content, const char *given,
                       kvga_error *error)
{
    struct retro_system_info system = { 0 };
    core->get_system_info(&system);
    return content_unpack(content, given, system.valid_extensions ? system.valid_extensions : "",
                          error);
}

static bool gather_wishes(retro_host *host, const retro_request *wanted, kvga_error *error)
{
    bool ok =
        options_read_files(&host->options, host->core.name, wanted->content, &host->logger, error);
    for (int i = 0; ok && i < wanted->assignment_count; i++)
        ok = options_assign(&host->options, wanted->assignments[i], error);
    return ok;
}

/* The user's, unless only the installation has one. */
static void choose_bios_folder(char folder[PATH_MAX], const char *given)
{
    char installed[PATH_MAX];
    if (!given)
        given = getenv("KMSVGA_BIOS");
    if (given && given[0]) {
        snprintf(folder, PATH_MAX, "%s", given);
    } else if (!kv_xdg_path(folder, KV_XDG_DATA, "bios", NULL) || access(folder, F_OK) != 0) {
        if (installed_path(installed, INSTALLED_DATA, "bios", NULL) && access(installed, F_OK) == 0)
            memcpy(folder, installed, sizeof installed);
    }
}

/* Some cores write files of their own there, and expect it to exist. If it cannot be made, the game
 * still runs, and the player hears of it when there is something to save. Release it afterwards. */
static bool prepare_save_folder(retro_host *host, save_folder *folder, const retro_game *game,
                                kvga_error *error)
{
    if (!save_folder_find(folder, game, error) || !save_folder_lock(folder, error))
        return false;
    memcpy(host->save_folder, folder->path, sizeof folder->path);
    struct retro_system_info system = { 0 };
    host->core.get_system_info(&system);
    kvga_error cause;
    if (!save_folder_claim(folder, &cause) ||
        !saves_take_up(folder, system.library_name, &host->logger, &cause))
        kv_log(&host->logger, KVGA_LOG_WARNING, "%s", cause.message);
    choices_read(&host->choices, &host->options, folder->path, host->core.name, &host->logger);
    return true;
}

static bool play_game(retro_host *host, const retro_game *game, kvga_error *error)
{
    host_start(host);
    bool ok = content_load(host, game->content, error);
    if (ok) {
        ok = options_check(&host->options, error) &&
             play_content(host, basename(game->given), error);
        if (host->failure.code == KVGA_OK)
            choices_end_trial(&host->choices);
        host->core.unload_game();
    }
    host_stop(host);
    return ok;
}

/* It needs no content, but some cores declare more options once they have it. */
static bool list_options(retro_host *host, const char *content, kvga_error *error)
{
    /* What the core prints must stay out of the list. */
    int out = dup(STDOUT_FILENO);
    if (out < 0)
        return kv_fail_errno(error, "standard output");
    dup2(STDERR_FILENO, STDOUT_FILENO);
    host_start(host);
    bool ok = !content || content_load(host, content, error);
    if (ok && content)
        host->core.unload_game();
    host_stop(host);
    fflush(stdout);
    dup2(out, STDOUT_FILENO);
    close(out);
    if (!ok)
        return false;

    /* The list is wanted most when a wish is wrong. */
    kvga_error mistake;
    if (!options_check(&host->options, &mistake))
        kv_log(&host->logger, KVGA_LOG_WARNING, "%s", mistake.message);
    options_print(&host->options, host->core.name, stdout);
    return true;
}

static bool leave_no_trace(retro_host *host, const retro_game *game, bool lists_options,
                           kvga_error *error)
{
    if (!kv_folder_make_scratch(host->save_folder, error))
        return false;
    bool ok;
    if (lists_options)
        ok = list_options(host, game->content, error);
    else
        ok = play_game(host, game, error);
    kv_folder_remove(host->save_folder);
    return ok;
}

static bool play_with_saves(retro_host *host, const retro_game *game,
                            const unpacked_content *content, kvga_error *error)
{
    save_folder folder;
    bool ok = prepare_save_folder(host, &folder, game, error) &&
              unpacked_restore_changes(content, &folder, error);
    if (ok) {
        ok = play_game(host, game, error);
        ok &= unpacked_keep_changes(content, &folder, ok ? error : NULL);
    }
    save_folder_release(&folder);
    return ok;
}

/* The core starts before the app does, whose display mode depends on the core's frame rate. */
static bool host_core(retro_host *host, const retro_request *wanted,
                      const kv_run_settings *settings, kvga_error *error)
{
    host->verbose = settings->verbose;
    host->logger = kv_stderr_logger(settings->verbose);
    choose_bios_folder(host->bios_folder, wanted->bios_folder);
    if (!load_core(&host->core, wanted, error) || !gather_wishes(host, wanted, error))
        return false;

    if (settings->replay[0])
        choices_read_replay(&host->choices, &host->options, settings->replay);
    unpacked_content content;
    bool ok = unpack_for(&host->core, &content, wanted->content, error);
    const retro_game game = { wanted->content ? wanted->content : host->core.name, content.path };
    if (settings->replay[0] || wanted->list_options)
        ok = ok && leave_no_trace(host, &game, wanted->list_options, error);
    else
        ok = ok && play_with_saves(host, &game, &content, error);
    unpacked_finish(&content);
    return ok;
}

/* Only a zip needs its core, to tell which member is the game. */
bool session_exchange_save(const retro_request *wanted, save_exchanger *exchange, const char *srm,
                           kvga_error *error)
{
    const char *given = wanted->content;
    if (given && !core_endings_match("zip", given))
        return exchange(&(retro_game){ given, given }, srm, error);
    plugin core;
    if (!load_core(&core, wanted, error))
        return false;
    unpacked_content content;
    bool ok = unpack_for(&core, &content, given, error) &&
              exchange(&(retro_game){ given ? given : core.name, content.path }, srm, error);
    unpacked_finish(&content);
    return ok;
}

bool session_run(const retro_request *wanted, kvga_error *error)
{
    static retro_host host;
    kv_config config;
    /* The app reads the settings again, and gives the warnings. */
    bool ok = kv_config_load(&config, &(kv_config_desc){ 0 }, error) &&
              host_core(&host, wanted, &config.run, error);
    options_finish(&host.options);
    choices_finish(&host.choices);
    kv_config_finish(&config);
    return ok;
}
