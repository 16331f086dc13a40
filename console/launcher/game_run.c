#include "console/launcher/game_run.h"

#include <errno.h>
#include <malloc.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "app/host.h"
#include "console/catalog/volume.h"

/* The game reads it through /proc, so that a script in between need pass on no descriptor. */
static bool open_caption(game_run *run, char *variable, size_t size)
{
    run->caption_file = memfd_create("caption", MFD_CLOEXEC);
    run->has_caption = run->caption_file >= 0;
    snprintf(variable, size, KV_CAPTION_VARIABLE "=/proc/%d/fd/%d", getpid(), run->caption_file);
    return run->has_caption;
}

void run_start(game_run *run, game_process *process, const game_entry *game,
               const run_setting *setting)
{
    snprintf(run->title, sizeof run->title, "%s", game->title);
    snprintf(run->file, sizeof run->file, "%s", game->file);
    const kv_config *config = kv_app_config(setting->app);
    bool shares_keyboards = kv_app_lend(setting->app);
    malloc_trim(0); /* What the menu and the display have freed is for the game. */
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
    char caption[64];
    if (setting->takes_coins && open_caption(run, caption, sizeof caption))
        variables[count++] = caption;
    int errors = last_words_open(&run->words);
    process_start(process, game, &(game_setup){ variables, STDOUT_FILENO, errors });
}

void run_tend(game_run *run, const credit_meter *credits)
{
    last_words_listen(&run->words);
    if (!run->has_caption)
        return;
    char text[CREDITS_TEXT_SIZE] = "";
    if (credits_are_urgent(credits))
        credits_describe(credits, text);
    TEMP_FAILURE_RETRY(pwrite(run->caption_file, text, sizeof text, 0));
}

void run_finish(game_run *run)
{
    last_words_close(&run->words);
    if (run->has_caption)
        close(run->caption_file);
    run->has_caption = false;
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
    run_finish(run);
    if (ending == ENDING_CRASHED)
        explain(run, process, news);
    else
        kv_error_set(news, KVGA_ERROR_IO, "%s %s", run->title, phrases[ending]);
}
