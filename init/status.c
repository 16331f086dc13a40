#include "init/status.h"

#include <ctype.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "init/card.h"
#include "init/layout.h"
#include "init/system.h"

#define DRAFT_PATH STATUS_PATH ".new"
#define NO_FOLDER "-"

/* A label may hold anything, a tab or a line break too. */
KV_PRINTF(4, 5)
static void put_line(FILE *file, const char *kind, const char *folder, const char *format, ...)
{
    char text[NOTICE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    for (char *letter = text; *letter; letter++)
        if (!isprint((unsigned char)*letter))
            *letter = '?';
    fprintf(file, "%s\t%s\t%s\n", kind, folder, text);
}

static void put_games(FILE *file, const drive *source)
{
    char title[DRIVE_TITLE_SIZE];
    drive_title(source, title);
    double bytes = (double)block_sectors(&source->device) * SECTOR_SIZE;
    if (bytes < 1e9)
        put_line(file, "games", source->folder, "Games on %s (%.0f MB)", title, bytes / 1e6);
    else
        put_line(file, "games", source->folder, "Games on %s (%.1f GB)", title, bytes / 1e9);
}

static void put_settings(FILE *file, const char *folder)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/kmsvga.ini", folder);
    if (access(path, F_OK) == 0)
        put_line(file, "settings", path, "Settings from the card's kmsvga.ini");
}

static void put_sources(FILE *file, const storage_status *status)
{
    const char *settings_folder = status->seed_is_played ? CARD_SEED : NULL;
    for (size_t i = 0; i < status->list.count; i++) {
        const drive *each = &status->list.drives[i];
        if (each->mounted && each->role == DRIVE_CARD_SYSTEM)
            put_line(file, "system", each->folder, "Cores on the card's system partition");
        if (each->mounted && each->role == DRIVE_CARD_GAMES)
            settings_folder = each->folder;
        if (each->mounted && each->has_games)
            put_games(file, each);
    }
    if (status->seed_is_played)
        put_line(file, "games", CARD_SEED, "Games that came with the card");
    if (settings_folder)
        put_settings(file, settings_folder);
}

static bool home_is_read_only(void)
{
    struct statvfs space;
    return statvfs(IMAGE_HOME, &space) == 0 && (space.f_flag & ST_RDONLY);
}

static void put_saves(FILE *file, const storage_status *status)
{
    const drive *home = NULL;
    bool card_is_missing = card_is_expected();
    for (size_t i = 0; i < status->list.count; i++) {
        const drive *each = &status->list.drives[i];
        if (saves_are_on(&status->home, each))
            home = each;
        if (each->role == DRIVE_CARD)
            card_is_missing = false;
    }
    const char *until = status->home_waits ? " until the game ends" : "";
    if (!home) {
        put_line(file, "saves", NO_FOLDER, "Saves are only in RAM%s%s", until,
                 card_is_missing ? ": the card is not found" : "");
        return;
    }
    char title[DRIVE_TITLE_SIZE];
    drive_title(home, title);
    if (home_is_read_only())
        put_line(file, "saves", NO_FOLDER, "Nothing can be saved: %s is read-only", title);
    else
        put_line(file, "saves", IMAGE_HOME, "Saves go to %s%s", title, until);
}

static bool disk_is_of_use(const drive_list *list, const char *disk)
{
    for (size_t i = 0; i < list->count; i++) {
        const drive *each = &list->drives[i];
        if (strcmp(each->device.disk, disk) == 0 && (each->has_games || drive_holds_saves(each)))
            return true;
    }
    return false;
}

/* Why a drive on which its owner will look for games gives none; otherwise NULL. */
static const char *complaint(const drive_list *list, const drive *source)
{
    if (source->role == DRIVE_TWIN)
        return "it is a copy of this card";
    bool is_stick = source->role == DRIVE_STICK && source->device.bus == BUS_USB &&
                    !disk_is_of_use(list, source->device.disk);
    if (!is_stick && (source->role != DRIVE_CARD_GAMES || source->mounted))
        return NULL;
    if (!source->volume.type)
        return "it is not FAT32, exFAT or ext4";
    return source->mounted ? "it has no roms folder" : "it is damaged";
}

static void put_disk_notice(FILE *file, const storage_status *status)
{
    for (size_t i = status->list.count; i-- > 0;) {
        const char *reason = complaint(&status->list, &status->list.drives[i]);
        if (!reason)
            continue;
        char title[DRIVE_TITLE_SIZE];
        drive_title(&status->list.drives[i], title);
        put_line(file, "notice", NO_FOLDER, "No games from %s: %s", title, reason);
        return;
    }
}

void status_publish(const storage_status *status)
{
    mkdir(STATUS_FOLDER, ACCESSPERMS);
    FILE *file = fopen(DRAFT_PATH, "we");
    if (!file) {
        say(LOG_ERR, "cannot write " DRAFT_PATH ": %m");
        return;
    }
    put_sources(file, status);
    put_saves(file, status);
    if (status->card_notice[0])
        put_line(file, "notice", NO_FOLDER, "%s", status->card_notice);
    else
        put_disk_notice(file, status);
    if (status->request_notice[0])
        put_line(file, "notice", NO_FOLDER, "%s", status->request_notice);
    if (status->home.pulled || home_is_read_only())
        put_line(file, "notice", IMAGE_HOME, "Saves cannot be stored: %s",
                 status->home.pulled ? "plug their drive back in" : "their drive is read-only");
    if (fclose(file) != 0 || rename(DRAFT_PATH, STATUS_PATH) < 0)
        say(LOG_ERR, "cannot write " STATUS_PATH ": %m");
}
