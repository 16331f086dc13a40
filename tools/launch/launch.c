#include <getopt.h>
#include <stdio.h>
#include <string.h>

#include "app/config.h"
#include "app/report.h"
#include "tools/command.h"
#include "tools/launch/card_settings.h"
#include "tools/launch/launcher.h"

extern const command command_launch;

typedef struct request {
    bool kiosk, listing;
    const char *game;
    char **folders;
} request;

/* A cabinet's stderr is seldom read, so the screen shows the latest warning and mistake too. */
typedef struct launcher_log {
    kvga_logger printer;
    launcher_diary diary;
} launcher_log;

static void write_log(void *user, kvga_log_level level, const char *message)
{
    launcher_log *log = user;
    launcher_diary *diary = &log->diary;
    kv_log(&log->printer, level, "%s", message);
    if (strncmp(message, KV_MISTAKE_PREFIX, strlen(KV_MISTAKE_PREFIX)) == 0) {
        const char *mistake = message + strlen(KV_MISTAKE_PREFIX);
        diary->mistake_is_new |= strcmp(mistake, diary->mistake) != 0;
        snprintf(diary->mistake, sizeof diary->mistake, "%s", mistake);
    } else if (level == KVGA_LOG_WARNING) {
        kv_error_set(&diary->warning, KVGA_ERROR_IO, "%s", message);
    }
}

/* With nobody there to start it again, a launcher outlasts any mistake. It waits for the display as
 * well: the card's driver may be yet to load, or an earlier launcher's game yet to die. */
static bool configure(kv_config *config, const request *asked, kvga_error *error)
{
    bool ok = kv_config_load(config, error);
    config->launcher.kiosk |= asked->kiosk;
    if (!asked->listing && !launcher_may_quit(&config->launcher))
        ok = config->run.skip_mistakes = config->display.wait_for_display = true;
    return ok && (!asked->game || kv_parse_text(NULL, asked->game, config->launcher.game, error));
}

static int list_games(const game_catalog *catalog)
{
    for (const game_entry *game = catalog->entries; game < catalog->entries + catalog->count;
         game++) {
        printf("%s\t%s", game->name, game->title);
        for (char **word = game->arguments; *word; word++)
            printf("\t%s", *word);
        putchar('\n');
    }
    return catalog->skipped > 0;
}

/* The menu's first frame does not wait for the volumes to be read. */
static int launch_once(const request *asked, game_shelf *shelf, launcher_log *log, bool first)
{
    kv_storage storage;
    kv_storage_read(&storage);
    if (asked->listing)
        shelf_set_storage(shelf, &storage);
    else
        card_settings_adopt_edits(&storage, shelf->catalog.logger);
    uint64_t card_digest = card_settings_digest(&storage);

    kv_config config;
    kvga_error error;
    bool ok = configure(&config, asked, &error);
    log->printer = kv_stderr_logger(config.run.verbose || asked->listing);
    log->diary.mistake[0] = '\0';
    shelf_set_folders(shelf, config.launcher.game_folders);
    ok = ok && (!first || shelf_fill(shelf, &error));
    if (ok && !asked->listing)
        return launcher_run(&config, card_digest, shelf, &log->diary);
    kv_config_finish(&config);
    return ok ? list_games(&shelf->catalog) : kvga_error_report(&error);
}

static int launch(const request *asked)
{
    launcher_log log = { .printer = kv_stderr_logger(false) };
    game_shelf shelf = {
        .catalog.logger = &(kvga_logger){ write_log, &log },
        .places.given_folders = asked->folders,
    };
    int status = launch_once(asked, &shelf, &log, true);
    while (status == LAUNCHER_RELOAD)
        status = launch_once(asked, &shelf, &log, false);
    shelf_finish(&shelf);
    return status;
}

static int run(int argc, char **argv)
{
    static const struct option options[] = {
        { "kiosk", no_argument, NULL, 'k' },
        { "game", required_argument, NULL, 'g' },
        { "list", no_argument, NULL, 'l' },
        { 0 },
    };
    request asked = { 0 };
    for (int option; (option = getopt_long(argc, argv, "", options, NULL)) != -1;) {
        if (option == '?')
            return command_usage(&command_launch, NULL);
        asked.kiosk |= option == 'k';
        asked.listing |= option == 'l';
        asked.game = option == 'g' ? optarg : asked.game;
    }
    asked.folders = argv + optind;
    return launch(&asked);
}

const command command_launch = {
    .name = "launch",
    .arguments = "[--kiosk] [--game NAME] [--list] [FOLDER...]",
    .summary = "Show the menu of games, and supervise the one that runs",
    .options = "  --kiosk      lock the service page and the console, and end abandoned games\n"
               "  --game NAME  run only this game, and start it again whenever it ends\n"
               "  --list       print each game's name, title and command, and exit\n"
               "  FOLDER       has more games, besides those in the usual folders\n",
    .run = run,
};
