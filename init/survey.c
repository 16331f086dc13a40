#include "init/survey.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "init/card.h"
#include "init/layout.h"
#include "init/system.h"

/* All that the kernel shows of a partition that only holds others. */
enum { EXTENDED_PARTITION_SECTORS = 2 };

drive *survey_find(drive_list *list, drive_role role)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->drives[i].role == role)
            return &list->drives[i];
    return NULL;
}

static const drive *find_named(const drive_list *list, const char *name)
{
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->drives[i].device.name, name) == 0)
            return &list->drives[i];
    return NULL;
}

static bool is_present(const block_list *present, const block_device *device)
{
    for (size_t i = 0; i < present->count; i++)
        if (block_is_same(&present->devices[i], device))
            return true;
    return false;
}

static void drop(drive *gone, saves *home)
{
    if (saves_are_on(home, gone)) {
        saves_lose(home);
        say(LOG_ERR, "the partition has gone, so saves stay in RAM");
    }
    if (gone->has_games)
        say(LOG_NOTICE, "the games in %s have gone", gone->folder);
    drive_unmount(gone);
}

static void drop_absent(drive_list *list, const block_list *present, saves *home)
{
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (is_present(present, &list->drives[i].device))
            list->drives[kept++] = list->drives[i];
        else
            drop(&list->drives[i], home);
    }
    list->count = kept;
}

static void use_card_partition(drive *fresh)
{
    int number = fresh->device.partition;
    if (number == CARD_SAVES) {
        fresh->role = DRIVE_CARD_SAVES;
        fresh->volume.type = "ext4";
    } else if (number == CARD_SYSTEM) {
        fresh->role = DRIVE_CARD_SYSTEM;
        fresh->volume.type = "squashfs";
    } else if (number >= CARD_GAMES) {
        fresh->role = DRIVE_CARD_GAMES;
    } else {
        return;
    }
    if (fresh->volume.type && drive_mount(fresh) && number == CARD_SYSTEM)
        card_link_system();
}

static bool has_saves_label(const drive *fresh)
{
    const char *label = getenv(IMAGE_LABEL_VARIABLE);
    return fresh->volume.type && label && label[0] && strcasecmp(fresh->volume.label, label) == 0;
}

/* A card has a place for saves. A stick that merely bears the label must not hide them. */
static bool is_for_saves(drive *fresh)
{
    if (!has_saves_label(fresh))
        return false;
    if (!card_is_expected())
        return true;
    bool used_before = drive_mount(fresh) && drive_has_folder(fresh, "kmsvga");
    drive_unmount(fresh);
    return used_before;
}

static void use_other_volume(drive *fresh)
{
    if (is_for_saves(fresh))
        fresh->role = DRIVE_LABELLED_SAVES;
    else if (fresh->device.bus != BUS_INTERNAL)
        fresh->role = DRIVE_STICK;
    if (fresh->role != DRIVE_UNUSED && fresh->volume.type)
        drive_mount(fresh);
}

/* False if it cannot be looked at yet. Opening a disk has the kernel read its partition table. */
static bool examine(drive_list *list, drive *fresh)
{
    bool is_whole = !fresh->device.partition;
    const drive *disk = is_whole ? fresh : find_named(list, fresh->device.disk);
    int fd = disk ? open(fresh->device.node, O_RDONLY | O_NONBLOCK | O_CLOEXEC) : -1;
    if (fd < 0)
        return false;
    bool is_flashed = is_whole && card_is_on(fd);
    bool holds_volume = !block_has_partitions(&fresh->device) &&
                        block_sectors(&fresh->device) > EXTENDED_PARTITION_SECTORS;
    if (holds_volume)
        volume_identify(&fresh->volume, fd);
    close(fd);

    if (is_flashed)
        fresh->role = survey_find(list, DRIVE_CARD) ? DRIVE_TWIN : DRIVE_CARD;
    else if (disk->role == DRIVE_CARD && holds_volume)
        use_card_partition(fresh);
    else if (disk->role != DRIVE_TWIN && holds_volume)
        use_other_volume(fresh);

    if (fresh->role == DRIVE_CARD_GAMES)
        fresh->has_games = fresh->mounted;
    else if (fresh->role == DRIVE_STICK || fresh->role == DRIVE_LABELLED_SAVES)
        fresh->has_games = drive_has_folder(fresh, "roms");
    if (fresh->has_games)
        say(LOG_NOTICE, "games are in %s", fresh->folder);
    return true;
}

void survey_drives(drive_list *list, saves *home)
{
    static block_list present;
    block_list_read(&present);
    drop_absent(list, &present, home);
    for (size_t i = 0; i < present.count; i++) {
        drive fresh = { .device = present.devices[i] };
        if (!find_named(list, fresh.device.name) && examine(list, &fresh))
            list->drives[list->count++] = fresh;
    }
}
