#include "console/launcher/game_run.h"

#include <stdio.h>
#include <unistd.h>

#include "app/host.h"
#include "console/catalog/volume.h"

void run_start(game_run *run, game_process *process, const game_entry *game,
               const run_setting *setting)
{
    snprintf(run->title, sizeof run->title, "%s", game->title);
    snprintf(run->file, sizeof run->file, "%s", game->file);
    const kv_config *config = kv_app_config(setting->app);
    bool shares_keyboards = kv_app_lend(setting->app);
    const char *variables[8] = {
        "KMSVGA_SHARED_VT=yes",
        shares_keyboards ? "KMSVGA_SHARE_KEYBOARDS=yes" : "KMSVGA_SHARE_KEYBOARDS=no",
    };
    int count = 2;
    if (setting->is_kiosk)
        variables[count++] = "KMSVGA_IN_KIOSK=yes";
    if (config->run.skip_mistakes)
        variables[count++] = "KMSVGA_SKIP_MISTAKES=yes";
    if (config->display.wait_for_display)
        variables[count++] = "KMSVGA_WAIT_FOR_DISPLAY=yes";
    char folder[PATH_MAX], bios[sizeof "KMSVGA_BIOS=" + PATH_MAX];
    if (volume_find_bios(folder, setting->storage, game->file)) {
        snprintf(bios, sizeof bios, "KMSVGA_BIOS=%s", folder);
        variables[count++] = bios;
    }
    int errors = last_words_open(&run->words);
    process_start(process, game, &(game_setup){ variables, STDOUT_FILENO, errors });
}

/* After a signal, the last line may have nothing to do with it. */
static void explain(const game_run *run, const game_process *process, kvga_error *news)
{
    const char *said = run->words.text, *fault = process->fault.message;
    if (access(run->file, F_OK) != 0)
        kv_error_set(news, KVGA_ERROR_IO, "%s is no longer there. Was its stick pulled out?",
                     run->file);
    else if (process->was_signalled && said[0])
        kv_error_set(news, KVGA_ERROR_IO, "%s, after saying \"%s\"", fault, said);
    else
        kv_error_set(news, KVGA_ERROR_IO, "%s", said[0] ? said : fault);
    kv_error_prefix(news, "%s failed", run->title);
}

void run_end(game_run *run, const game_process *process, game_ending ending, kvga_error *news)
{
    static const char *const phrases[] = {
        [ENDING_FINISHED] = "finished",
        [ENDING_LEFT] = "was left",
        [ENDING_IDLE] = "was ended, since nobody was playing",
        [ENDING_UNPAID] = "was ended, since its time was up",
        [ENDING_STOPPED] = "was ended, since a signal had stopped it",
        [ENDING_HUNG] = "was ended, since it had hung",
    };
    last_words_close(&run->words);
    if (ending == ENDING_CRASHED)
        explain(run, process, news);
    else
        kv_error_set(news, KVGA_ERROR_IO, "%s %s", run->title, phrases[ending]);
}
