#include "init/orphans.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"
#include "init/copy.h"
#include "init/layout.h"
#include "init/system.h"
#include "os/clock.h"
#include "os/file.h"

/* Each has a folder for each mark. */
#define IN_RAM "/run/orphans"
#define ON_CARD "/kmsvga/orphans"

#define MARK_FILE "/.kmsvga-mark"
#define MARK "%016" PRIx64

uint64_t orphans_read_mark(const drive *partition)
{
    char *text = kv_file_text("%s" MARK_FILE, partition->folder);
    uint64_t mark = text ? strtoull(text, NULL, 16) : 0;
    free(text);
    return mark;
}

static uint64_t renew_mark(const drive *partition)
{
    char path[PATH_MAX], text[sizeof "0123456789abcdef"];
    snprintf(path, sizeof path, "%s" MARK_FILE, partition->folder);
    snprintf(text, sizeof text, MARK, (uint64_t)kv_now_ns());
    act_as(PLAYER_ID);
    kv_file_write(path, text, strlen(text), NULL);
    act_as(0);
    return orphans_read_mark(partition);
}

/* Settings are changed a line at a time, so a file of them in RAM is not the whole. */
static bool is_save(const FTSENT *entry)
{
    bool is_loose = entry->fts_level == 1 && entry->fts_info != FTS_D;
    return !is_loose && strcmp(kv_path_ending(entry->fts_name), "ini") != 0;
}

static void copy_from_home(uint64_t mark, bool gathering)
{
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, IN_RAM "/" MARK, mark);
    if (mkdir(IN_RAM, S_IRWXU) == 0 && chown(IN_RAM, PLAYER_ID, PLAYER_ID) < 0)
        say(LOG_ERR, "cannot hand " IN_RAM " to the player: %m");
    copy_tree(&(copy_job){
        .from = IMAGE_SAVES,
        .to = folder,
        .rule = COPY_FRESH,
        .moves = gathering,
        .only_updates = gathering,
        .as_player = true,
        .wants = is_save,
    });
}

void orphans_note(uint64_t mark)
{
    copy_from_home(mark, false);
}

void orphans_gather(uint64_t mark)
{
    copy_from_home(mark, true);
}

static bool move_over(const char *from, const char *to)
{
    copy_job job = { from, to, COPY_KEEP_REPLACED, .moves = true, .as_player = true };
    return copy_tree(&job).failed == 0;
}

static bool deliver(const char *store, uint64_t mark, const drive *partition)
{
    char from[PATH_MAX], to[PATH_MAX];
    snprintf(to, sizeof to, "%s/kmsvga", partition->folder);
    return kv_path_format(from, NULL, "%s/" MARK, store, mark) && move_over(from, to);
}

static void move_to_card(const char *store)
{
    if (access(IN_RAM, F_OK) < 0)
        return;
    act_as(PLAYER_ID);
    kv_file_make_parents(store, NULL);
    act_as(0);
    move_over(IN_RAM, store);
}

uint64_t orphans_settle(const drive *partition, const drive *card)
{
    char on_card[PATH_MAX];
    snprintf(on_card, sizeof on_card, "%s" ON_CARD, card ? card->folder : "");
    uint64_t mark = orphans_read_mark(partition);
    bool delivered = !card || deliver(on_card, mark, partition);
    delivered &= deliver(IN_RAM, mark, partition);
    if (card)
        move_to_card(on_card);
    return delivered ? renew_mark(partition) : mark;
}
