#include "init/transfer.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/core.h"
#include "init/copy.h"
#include "init/layout.h"

typedef struct transfer {
    const char *request, *noun;
    const char *home_folder, *drive_folder;
    bool inward;
} transfer;

static const transfer transfers[] = {
    { "export-saves", "saves", IMAGE_SAVES, IMAGE_EXPORTED_SAVES, false },
    { "import-saves", "saves", IMAGE_SAVES, IMAGE_EXPORTED_SAVES, true },
    { "export-reports", "reports", IMAGE_SAVES "/reports", IMAGE_EXPORTED_REPORTS, false },
};

/* Leaves out what shares the saves' folder, earlier exports, and what a PC's desktop strews. */
static bool is_cargo(const FTSENT *entry)
{
    static const char *const others[] = { "kmsvga.ini", "card-settings.ini", "games", "reports" };
    const char *name = entry->fts_name, *ending = strrchr(name, '.');
    for (size_t i = 0; i < KV_COUNT(others); i++)
        if (entry->fts_level == 1 && strcasecmp(name, others[i]) == 0)
            return false;
    return strncmp(name, "._", 2) != 0 && strcmp(name, ".DS_Store") != 0 &&
           !(ending && strcmp(ending, COPY_PREVIOUS_ENDING) == 0);
}

/* 0 if it will not do. An SD card that is only read may be the one that the machine boots from. */
static int merit(const drive *candidate, const transfer *what)
{
    if (!candidate->mounted)
        return 0;
    bool has_folder = drive_has_folder(candidate, what->drive_folder);
    if (what->inward && !has_folder)
        return 0;
    if (candidate->role == DRIVE_CARD_GAMES)
        return 4;
    if (candidate->role != DRIVE_STICK && candidate->role != DRIVE_LABELLED_SAVES)
        return 0;
    if (has_folder)
        return 3;
    if (candidate->has_games)
        return 2;
    return candidate->device.bus == BUS_USB;
}

/* Of equals, the last to be plugged in. */
static drive *choose_drive(drive_list *list, const transfer *what)
{
    drive *best = NULL;
    int best_merit = 1;
    for (size_t i = 0; i < list->count; i++) {
        int its_merit = merit(&list->drives[i], what);
        if (its_merit >= best_merit) {
            best = &list->drives[i];
            best_merit = its_merit;
        }
    }
    return best;
}

static copy_result copy_in(const char *folder, const transfer *what)
{
    copy_result result = copy_tree(&(copy_job){
        .from = folder,
        .to = what->home_folder,
        .rule = COPY_KEEP_REPLACED,
        .as_player = true,
        .wants = is_cargo,
    });
    sync();
    return result;
}

static copy_result copy_out(drive *target, const char *folder, const transfer *what)
{
    if (access(what->home_folder, F_OK) < 0)
        return (copy_result){ 0 };
    if (!drive_begin_writing(target))
        return (copy_result){ .failed = 1, .error = errno == EACCES ? EROFS : errno };
    copy_result result = copy_tree(&(copy_job){
        .from = what->home_folder,
        .to = folder,
        .rule = COPY_KEEP_PREVIOUS,
        .wants = is_cargo,
    });
    if (!drive_end_writing(target) && !result.failed)
        return (copy_result){ .failed = 1, .error = errno };
    return result;
}

static void serve(drive_list *list, const transfer *what, char answer[NOTICE_SIZE])
{
    drive *other = choose_drive(list, what);
    if (!other) {
        snprintf(answer, NOTICE_SIZE, "%s",
                 what->inward ? "No drive has a folder named " IMAGE_EXPORTED_SAVES
                              : "There is nowhere to copy to: plug in a USB stick");
        return;
    }
    char folder[PATH_MAX], title[DRIVE_TITLE_SIZE];
    snprintf(folder, sizeof folder, "%s/%s", other->folder, what->drive_folder);
    drive_title(other, title);
    copy_result result = what->inward ? copy_in(folder, what) : copy_out(other, folder, what);

    const char *direction = what->inward ? "from" : "to";
    int count = result.copied + result.unchanged;
    if (result.failed)
        snprintf(answer, NOTICE_SIZE, "Not all %s were copied %s %s: %s", what->noun, direction,
                 title, strerror(result.error));
    else if (count == 0)
        snprintf(answer, NOTICE_SIZE, "There are no %s to copy", what->noun);
    else
        snprintf(answer, NOTICE_SIZE, "Copied %d file%s %s %s on %s", count, count == 1 ? "" : "s",
                 direction, what->drive_folder, title);
}

void transfer_serve(drive_list *list, const char *request, char answer[NOTICE_SIZE])
{
    snprintf(answer, NOTICE_SIZE, "There is no request named %.32s", request);
    for (size_t i = 0; i < KV_COUNT(transfers); i++)
        if (strcmp(request, transfers[i].request) == 0)
            serve(list, &transfers[i], answer);
}
