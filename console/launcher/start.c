/* Starting the launcher, and starting it again when its settings change. */
#include "console/launcher/start.h"

#include <stdio.h>

#include "app/report.h"
#include "console/launcher/card_settings.h"
#include "console/launcher/launcher.h"
#include "console/retro/menu/settings.h"
#include "os/file.h"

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
static bool configure(kv_config *config, launcher_settings *settings, const launch_request *asked,
                      const kvga_logger *logger, kvga_error *error)
{
    *settings = launcher_defaults;
    play_settings checked; /* Only the launcher can show a mistake. */
    const kv_config_desc desc = {
        logger, NULL, launcher_setting_table, settings, play_setting_table, &checked
    };
    bool ok = kv_config_load(config, &desc, error);
    settings->kiosk |= asked->kiosk;
    if (!asked->listing && !launcher_may_quit(settings))
        ok = config->run.skip_mistakes = config->display.wait_for_display = true;
    return ok && (!asked->game || kv_parse_text(NULL, asked->game, settings->game, error));
}

static void print_lines(const game_catalog *catalog)
{
    for (int i = 0; i < catalog_count(catalog); i++) {
        const game_entry *game = &catalog->games.items[i];
        printf("%s\t%s", game->name, game->title);
        for (char **word = entry_command(game); *word; word++)
            printf("\t%s", *word);
        putchar('\n');
    }
}

static bool print_json(const game_catalog *catalog, kvga_error *error)
{
    kv_json json = { 0 };
    kv_json_open(&json, NULL, '[');
    for (int i = 0; i < catalog_count(catalog); i++) {
        const game_entry *game = &catalog->games.items[i];
        json.breaks_line = true;
        kv_json_open(&json, NULL, '{');
        kv_json_text(&json, "title", game->title);
        kv_json_text(&json, "system", game->system->name);
        kv_json_text(&json, "path", game->file);
        kv_json_text(&json, "picture", game->picture);
        kv_json_open(&json, "command", '[');
        for (char **word = entry_command(game); *word; word++)
            kv_json_text(&json, NULL, *word);
        kv_json_close(&json, ']');
        kv_json_close(&json, '}');
    }
    kv_json_close(&json, ']');
    return kv_json_save(&json, NULL, error);
}

static int list_games(const game_catalog *catalog, bool as_json)
{
    kvga_error error;
    if (!as_json)
        print_lines(catalog);
    else if (!print_json(catalog, &error))
        return kvga_error_report(&error);
    return catalog->skipped > 0;
}

/* A headless run comes out the same each time, and a misspelt --game is an error at once. */
static bool waits_for_games(const launch_request *asked, const kv_config *config,
                            const launcher_settings *settings)
{
    return asked->listing || config->display.backend == KV_BACKEND_HEADLESS ||
           (settings->game[0] && !config->run.skip_mistakes);
}

static int launch_once(const launch_request *asked, game_shelf *shelf, launcher_log *log,
                       bool first)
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
    launcher_settings settings;
    log->diary.mistake[0] = '\0';
    bool ok = configure(&config, &settings, asked, shelf->catalog.logger, &error);
    log->printer = kv_stderr_logger(config.run.verbose || asked->listing);
    shelf_set_folders(shelf, settings.game_folders);
    if (ok && first && waits_for_games(asked, &config, &settings))
        ok = shelf_fill(shelf, &error);
    else if (ok && first)
        ok = shelf_begin(shelf, &error);
    if (ok && !asked->listing)
        return launcher_run(&config, &settings, card_digest, shelf, &log->diary);
    kv_config_finish(&config);
    return ok ? list_games(&shelf->catalog, asked->json) : kvga_error_report(&error);
}

int launcher_start(const launch_request *asked)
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
