#include "init/games_partition.h"

#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "init/card.h"
#include "init/copy.h"
#include "init/layout.h"
#include "init/system.h"

#define LABEL "GAMES"
#define MBR_TYPE_EXFAT "7"
#define WORKSHOP "/mnt"
#define MADE_MARK "games-partition-made"

/* SD cards erase in blocks of 4 MiB. */
enum { ALIGNMENT_SECTORS = (4 << 20) / SECTOR_SIZE, MIN_SECTORS = (8 << 20) / SECTOR_SIZE };

/* Of a volume, this part is left for long folders and exFAT's own tables. */
enum { SLACK_DIVISOR = 16 };

typedef struct seeding {
    games_progress *progress;
    void *user;
    uint64_t bytes;
} seeding;

/* With each file and folder rounded up to a cluster. */
static uint64_t seed_clusters(uint64_t cluster_size)
{
    uint64_t clusters = 0;
    FTS *walk = walk_open(CARD_SEED);
    for (const FTSENT *entry; walk && (entry = fts_read(walk));)
        if (entry->fts_info == FTS_F || entry->fts_info == FTS_D)
            clusters += (entry->fts_statp->st_size + cluster_size - 1) / cluster_size;
    walk_close(walk);
    return clusters;
}

bool games_partition_holds_seed(const char *folder)
{
    struct statvfs space;
    return statvfs(folder, &space) == 0 &&
           seed_clusters(space.f_frsize) <= space.f_blocks - space.f_blocks / SLACK_DIVISOR;
}

static bool is_skeleton(const FTSENT *entry)
{
    return entry->fts_level == 1 || entry->fts_info != FTS_F;
}

static bool report(void *user, uint64_t bytes_done)
{
    const seeding *self = user;
    return self->progress(self->user, (int)(bytes_done * 100 / (self->bytes + 1)));
}

static bool fill(const block_device *partition, seeding *self)
{
    if (mount(partition->node, WORKSHOP, "exfat", MS_NOATIME, "iocharset=utf8") < 0) {
        say(LOG_ERR, "cannot mount %s as exfat: %m", partition->node);
        return false;
    }
    self->bytes = seed_clusters(1);
    copy_result result = copy_tree(&(copy_job){
        .from = CARD_SEED,
        .to = WORKSHOP,
        .rule = COPY_FRESH,
        .wants = games_partition_holds_seed(WORKSHOP) ? NULL : is_skeleton,
        .goes_on = report,
        .user = self,
    });
    /* Unmounting would not tell of a write that failed. */
    bool synced = sync_volume(WORKSHOP);
    return umount(WORKSHOP) == 0 && synced && !result.failed && block_flush(partition);
}

static bool format(const block_device *partition)
{
    return card_run_tool((const char *[]){ "mkfs.exfat", "-L", LABEL, partition->node, NULL }, "");
}

static bool commit(const block_device *card, uint64_t first, uint64_t sectors)
{
    char slot[96];
    snprintf(slot, sizeof slot, "%" PRIu64 ",%" PRIu64 "," MBR_TYPE_EXFAT "\n", first, sectors);
    /* The card is in use, and the new partition's file system is no leftover to be wiped. */
    const char *const words[] = { "sfdisk",       "--append",
                                  "--no-reread",  "--no-tell-kernel",
                                  "--wipe=never", "--wipe-partitions=never",
                                  card->node,     NULL };
    return card_run_tool(words, slot) && block_flush(card);
}

static games_outcome make(const block_device *card, const mbr *table, seeding *self)
{
    uint64_t first = table->end_sector + ALIGNMENT_SECTORS - 1;
    first -= first % ALIGNMENT_SECTORS;
    /* An MBR reaches no further than 2 TiB. */
    uint64_t end = kv_min64((int64_t)block_sectors(card), UINT32_MAX);
    if (end < first + MIN_SECTORS)
        return GAMES_NO_ROOM;

    say(LOG_NOTICE, "making the games partition");
    self->progress(self->user, 0);
    block_device partition;
    if (!block_add_partition(&partition, card, CARD_GAMES, first, end - first)) {
        say(LOG_ERR, "cannot add a partition to %s: %m", card->node);
        return GAMES_FAILED;
    }
    if (!format(&partition) || !fill(&partition, self) || !commit(card, first, end - first)) {
        block_remove_partition(card, CARD_GAMES);
        return GAMES_FAILED;
    }
    return GAMES_PRESENT;
}

static bool read_table(mbr *table, const block_device *card)
{
    int fd = open(card->node, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return false;
    bool ok = card_is_on(fd) && mbr_read(table, fd);
    close(fd);
    return ok;
}

static void leave_mark(const char *path)
{
    int fd = open(path, O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, DEFFILEMODE);
    if (fd < 0)
        return;
    fsync(fd);
    close(fd);
}

games_outcome games_partition_ensure(const block_device *card, const drive *saves,
                                     games_progress *progress, void *user)
{
    mbr table;
    if (!read_table(&table, card))
        return GAMES_FAILED;
    char mark[PATH_MAX];
    snprintf(mark, sizeof mark, "%s/" MADE_MARK, saves ? saves->folder : "/run");
    bool marked = access(mark, F_OK) == 0, present = table.slot_used[CARD_GAMES - 1];
    if (marked)
        return present ? GAMES_PRESENT : GAMES_DELETED;

    games_outcome outcome = GAMES_PRESENT;
    if (!present)
        outcome = make(card, &table, &(seeding){ .progress = progress, .user = user });
    if (outcome != GAMES_PRESENT)
        return outcome;
    leave_mark(mark);
    if (!present)
        say(LOG_NOTICE, "the games partition is made");
    return GAMES_PRESENT;
}
