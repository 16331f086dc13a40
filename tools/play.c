#include <getopt.h>
#include <stdlib.h>
#include <unistd.h>

#include "app/config/config.h"
#include "app/report.h"
#include "base/number.h"
#include "base/text.h"
#include "console/catalog/catalog.h"
#include "console/installed.h"
#include "console/launcher/settings.h"
#include "tools/command.h"

/* An entry's command may be `kmsvga play`, so entries can go round in a circle. */
#define DEPTH_VARIABLE "KMSVGA_PLAY_DEPTH"
enum { MAX_DEPTH = 8 };

extern const command command_play;

/* Our own games' entries say `kmsvga play NAME`, so their programs come before the catalog. It
 * returns if there is no such program. */
static void try_own_game(const char *name)
{
    char lower[NAME_MAX + 1], path[PATH_MAX];
    kv_text_copy(lower, sizeof lower, kv_bytes_of(name));
    for (char *letter = lower; *letter; letter++)
        *letter = (char)kv_lower(*letter);
    if (!strchr(name, '/') && installed_path(path, INSTALLED_GAMES, lower, NULL))
        execl(path, path, (char *)NULL);
}

/* It returns only if it fails. */
static void become(const game_entry *game, kvga_error *error)
{
    const char *depth_text = getenv(DEPTH_VARIABLE);
    int depth = 0;
    if (depth_text && !kv_int_parse(kv_bytes_of(depth_text), 0, MAX_DEPTH, &depth, NULL)) {
        kv_error_set(error, KVGA_ERROR_LIMIT, "%s: its command leads back to it", game->file);
        return;
    }
    setenv(DEPTH_VARIABLE, (char[]){ (char)('1' + depth), '\0' }, true);
    char own[PATH_MAX];
    const char *program = entry_program(game, own);
    /* Content is named by its whole path, so the user's own paths can keep their meaning. */
    if (game->is_content || chdir(game->folder) == 0)
        execv(program, entry_command(game));
    kv_error_set_errno(error, "cannot run %s", program);
}

/* The same folders as the launcher's. */
static bool find_all_games(game_catalog *catalog, kvga_error *error)
{
    launcher_settings settings = launcher_defaults;
    kv_config config;
    const kv_config_desc desc = { NULL, NULL, launcher_setting_table, &settings };
    bool ok = kv_config_load(&config, &desc, error) && catalog_add_usual_folders(catalog, error);
    kv_config_finish(&config);
    if (ok)
        catalog_add_folder_list(catalog, settings.game_folders);
    return ok;
}

static bool list_games(game_catalog *catalog, kvga_error *error)
{
    if (!find_all_games(catalog, error))
        return false;
    for (int i = 0; i < catalog_count(catalog); i++)
        puts(catalog->games.items[i].name);
    return true;
}

/* These two return only if they fail. */
static void play_named(game_catalog *catalog, const char *name, kvga_error *error)
{
    try_own_game(name);
    if (!find_all_games(catalog, error))
        return;
    const game_entry *game = catalog_find(catalog, name, error);
    if (!game)
        return;
    try_own_game(game->name);
    become(game, error);
}

static void play_first_installed(game_catalog *catalog, kvga_error *error)
{
    char folder[PATH_MAX];
    if (!installed_path(folder, INSTALLED_DATA, "games", error))
        return;
    if (!catalog_add_folder(catalog, folder, NULL) || catalog_count(catalog) == 0) {
        kv_error_set(error, KVGA_ERROR_NOT_FOUND,
                     "no games are installed in %s; in a checkout, run scripts/play", folder);
        return;
    }
    try_own_game(catalog->games.items[0].name);
    become(&catalog->games.items[0], error);
}

static int run(int argc, char **argv)
{
    static const struct option options[] = { { "list", no_argument, NULL, 'l' }, { 0 } };
    bool listing = false;
    for (int option; (option = getopt_long(argc, argv, "l", options, NULL)) != -1; listing = true)
        if (option != 'l')
            return command_usage(&command_play, NULL);
    if (argc - optind > (listing ? 0 : 1))
        return command_usage(&command_play, "too many arguments");

    kvga_error error;
    game_catalog catalog = { &kv_warning_logger };
    bool ok = false;
    if (listing)
        ok = list_games(&catalog, &error);
    else if (argv[optind])
        play_named(&catalog, argv[optind], &error);
    else
        play_first_installed(&catalog, &error);
    catalog_finish(&catalog);
    return ok ? EXIT_SUCCESS : kvga_error_report(&error);
}

const command command_play = {
    .name = "play",
    .arguments = "[GAME | --list]",
    .summary = "Run a game of the launcher's, by default the first that is installed",
    .options = "  --list  print the games' names, one a line\n",
    .run = run,
};
