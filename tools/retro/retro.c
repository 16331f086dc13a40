/* kmsvga retro: the command line, and the steps from it to a running core. */
#include <ftw.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "app/config.h"
#include "app/report.h"
#include "app/xdg.h"
#include "tools/command.h"
#include "tools/installed.h"
#include "tools/retro/content.h"
#include "tools/retro/cores.h"
#include "tools/retro/play.h"
#include "tools/retro/save_folder.h"
#include "tools/retro/saves.h"

enum { MAX_ASSIGNMENTS = 256 };

typedef struct request {
    const char *core, *content; /* Either may be NULL. */
    const char *bios_folder, *import, *export;
    const char *assignments[MAX_ASSIGNMENTS];
    int assignment_count;
    bool list_cores, list_options;
} request;

extern const command command_retro;

static bool list_cores(kvga_error *error)
{
    core_list list;
    if (!core_list_init(&list, NULL, error))
        return false;
    for (size_t i = 0; i < list.count; i++)
        printf("%-26s %-20s %s\n", list.cores[i].name, list.cores[i].endings, list.cores[i].path);
    core_list_finish(&list);
    return true;
}

static bool load_core(plugin *core, const request *wanted, kvga_error *error)
{
    if (wanted->content && access(wanted->content, F_OK) != 0)
        return kv_fail_errno(error, "%s", wanted->content);
    const char *name = wanted->core;
    if (name && (strchr(name, '/') || (strchr(name, '.') && access(name, F_OK) == 0)))
        return plugin_load(core, name, error);

    core_list list;
    if (!core_list_init(&list, NULL, error))
        return false;
    const installed_core *found = name ? core_list_named(&list, name, error)
                                       : core_list_for_content(&list, wanted->content, error);
    bool ok = found && plugin_load(core, found->path, error);
    core_list_finish(&list);
    return ok;
}

static bool gather_wishes(retro_host *host, const request *wanted, kvga_error *error)
{
    bool ok = options_read_files(&host->options, host->core.name, wanted->content, error);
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
 * still runs, and the player hears of it when there is something to save. */
static bool prepare_save_folder(char path[PATH_MAX], const char *game, kvga_error *error)
{
    save_folder folder;
    if (!save_folder_find(&folder, game, error))
        return false;
    save_folder_claim(&folder, NULL);
    memcpy(path, folder.path, sizeof folder.path);
    return true;
}

static bool make_scratch_folder(char folder[PATH_MAX], kvga_error *error)
{
    const char *temporary = getenv("TMPDIR");
    snprintf(folder, PATH_MAX, "%s/kmsvga-XXXXXX", temporary && *temporary ? temporary : P_tmpdir);
    return mkdtemp(folder) || kv_fail_errno(error, "cannot make the folder %s", folder);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

static void remove_scratch_folder(const char *folder)
{
    enum { OPEN_FOLDERS = 8 };
    nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

/* What its saves and its window are named after. */
static const char *game_of(const retro_host *host, const request *wanted)
{
    return wanted->content ? wanted->content : host->core.name;
}

static bool play_game(retro_host *host, const request *wanted, kvga_error *error)
{
    host_start(host);
    bool ok = content_load(host, wanted->content, error);
    if (ok) {
        ok = options_check(&host->options, error) &&
             play_content(host, basename(game_of(host, wanted)), error);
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

/* The core starts before the app does, whose display mode depends on the core's frame rate. */
static bool host_core(retro_host *host, const request *wanted, const kv_run_settings *settings,
                      kvga_error *error)
{
    host->verbose = settings->verbose;
    host->logger = kv_stderr_logger(settings->verbose);
    choose_bios_folder(host->bios_folder, wanted->bios_folder);
    if (!load_core(&host->core, wanted, error) || !gather_wishes(host, wanted, error))
        return false;

    bool leaves_no_trace = settings->replay[0] || wanted->list_options;
    if (!(leaves_no_trace ? make_scratch_folder(host->save_folder, error)
                          : prepare_save_folder(host->save_folder, game_of(host, wanted), error)))
        return false;
    bool ok = wanted->list_options ? list_options(host, wanted->content, error)
                                   : play_game(host, wanted, error);
    if (leaves_no_trace)
        remove_scratch_folder(host->save_folder);
    return ok;
}

static bool carry_out(const request *wanted, kvga_error *error)
{
    if (wanted->list_cores)
        return list_cores(error);
    const char *game = wanted->content ? wanted->content : wanted->core;
    if (wanted->import)
        return saves_import(game, wanted->import, error);
    if (wanted->export)
        return saves_export(game, wanted->export, error);

    static retro_host host;
    kv_config config;
    bool ok = kv_config_load(&config, error) && host_core(&host, wanted, &config.run, error);
    options_finish(&host.options);
    kv_config_finish(&config);
    return ok;
}

static bool names_a_core(const char *argument)
{
    return core_endings_match("so", argument) || !strpbrk(argument, "./");
}

static int run(int argc, char **argv)
{
    static const struct option flags[] = {
        { "option", required_argument, NULL, 'o' },
        { "list-options", no_argument, NULL, 'l' },
        { "list-cores", no_argument, NULL, 'c' },
        { "bios", required_argument, NULL, 'b' },
        { "import-srm", required_argument, NULL, 'i' },
        { "export-srm", required_argument, NULL, 'e' },
        { 0 },
    };
    request wanted = { 0 };
    for (int flag; (flag = getopt_long(argc, argv, "o:", flags, NULL)) != -1;) {
        switch (flag) {
        case 'o':
            if (wanted.assignment_count == MAX_ASSIGNMENTS)
                return command_usage(&command_retro, "too many options; put them in retro.ini");
            wanted.assignments[wanted.assignment_count++] = optarg;
            break;
        case 'l':
            wanted.list_options = true;
            break;
        case 'c':
            wanted.list_cores = true;
            break;
        case 'b':
            wanted.bios_folder = optarg;
            break;
        case 'i':
            wanted.import = optarg;
            break;
        case 'e':
            wanted.export = optarg;
            break;
        default:
            return command_usage(&command_retro, NULL);
        }
    }
    int count = argc - optind;
    if (count > 2 || (count == 0 && !wanted.list_cores))
        return command_usage(&command_retro, "give a game's file, or a core and a game's file");
    if (wanted.import && wanted.export)
        return command_usage(&command_retro, "either import or export");
    if (count == 2 || (count == 1 && names_a_core(argv[optind])))
        wanted.core = argv[optind++];
    wanted.content = argv[optind];

    kvga_error error;
    return carry_out(&wanted, &error) ? 0 : kvga_error_report(&error);
}

const command command_retro = {
    .name = "retro",
    .arguments = "[OPTION...] [CORE] CONTENT",
    .summary = "Run a game on a libretro core",
    .options = "  CORE                    a name or a file; by default, CONTENT's ending chooses\n"
               "  -o, --option KEY=VALUE  set one of the core's options\n"
               "  --list-options          print the core's options, as a section of retro.ini\n"
               "  --list-cores            print the installed cores\n"
               "  --bios FOLDER           where the core finds its BIOS files\n"
               "  --import-srm FILE       make this the game's battery save\n"
               "  --export-srm FILE       copy the game's battery save out\n"
               "\n"
               "Select+R or F2 saves a state, Select+L or F4 loads it, and Esc quits.\n",
    .run = run,
};
