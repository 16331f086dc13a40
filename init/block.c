#include "init/block.h"

#include <ctype.h>
#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <linux/blkpg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <unistd.h>

#include "init/system.h"
#include "os/file.h"

#define SYSFS "/sys/class/block/"

/* 0 if there is none. */
static uint64_t read_number(const char *name, const char *attribute)
{
    char *text = kv_file_text(SYSFS "%s/%s", name, attribute);
    uint64_t number = text ? strtoull(text, NULL, 10) : 0;
    free(text);
    return number;
}

static block_bus bus_of(const char *sysfs_path)
{
    if (strstr(sysfs_path, "/usb"))
        return BUS_USB;
    return strstr(sysfs_path, "/mmc_host/") ? BUS_SD : BUS_INTERNAL;
}

bool block_describe(block_device *device, const char *name)
{
    char link[PATH_MAX], path[PATH_MAX];
    struct stat status;
    snprintf(link, sizeof link, SYSFS "%s", name);
    if (!realpath(link, path) || stat(path, &status) < 0)
        return false;
    *device = (block_device){
        .partition = (int)read_number(name, "partition"),
        .bus = bus_of(path),
        .sysfs_inode = status.st_ino,
    };
    /* A partition's folder is within its disk's. */
    if (device->partition)
        *strrchr(path, '/') = '\0';
    snprintf(device->disk, sizeof device->disk, "%.*s", BLOCK_NAME_SIZE - 1, basename(path));
    snprintf(device->name, sizeof device->name, "%.*s", BLOCK_NAME_SIZE - 1, name);
    snprintf(device->node, sizeof device->node, "/dev/%.*s", BLOCK_NAME_SIZE - 1, name);
    device->medium = read_number(device->disk, "diskseq");
    return true;
}

void block_list_read(block_list *list)
{
    glob_t found = { 0 };
    glob(SYSFS "*", 0, NULL, &found);
    list->count = 0;
    for (size_t i = 0; i < found.gl_pathc && list->count < MAX_BLOCK_DEVICES; i++)
        if (block_describe(&list->devices[list->count], basename(found.gl_pathv[i])))
            list->count++;
    globfree(&found);
}

bool block_is_same(const block_device *a, const block_device *b)
{
    return a->sysfs_inode == b->sysfs_inode && a->medium == b->medium;
}

bool block_has_partitions(const block_device *device)
{
    char pattern[PATH_MAX];
    snprintf(pattern, sizeof pattern, SYSFS "%s/*/partition", device->name);
    glob_t found = { 0 };
    bool any = glob(pattern, GLOB_NOSORT, NULL, &found) == 0;
    globfree(&found);
    return any;
}

uint64_t block_sectors(const block_device *device)
{
    return read_number(device->name, "size");
}

bool block_flush(const block_device *device)
{
    int fd = open(device->node, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return false;
    bool ok = fsync(fd) == 0;
    close(fd);
    return ok;
}

static bool control(const block_device *device, unsigned long request, void *argument)
{
    int fd = open(device->node, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return false;
    bool ok = ioctl(fd, request, argument) == 0;
    close(fd);
    return ok;
}

void block_protect(const block_device *device, bool protect)
{
    control(device, BLKROSET, &(int){ protect });
}

static bool change_partition(const block_device *disk, int operation, struct blkpg_partition place)
{
    struct blkpg_ioctl_arg request = { .op = operation, .datalen = sizeof place, .data = &place };
    return control(disk, BLKPG, &request);
}

bool block_add_partition(block_device *added, const block_device *disk, int number,
                         uint64_t first_sector, uint64_t sectors)
{
    struct blkpg_partition place = {
        .start = (long long)(first_sector * SECTOR_SIZE),
        .length = (long long)(sectors * SECTOR_SIZE),
        .pno = number,
    };
    bool ends_in_digit = isdigit((unsigned char)disk->name[strlen(disk->name) - 1]);
    char name[2 * BLOCK_NAME_SIZE];
    snprintf(name, sizeof name, "%s%s%d", disk->name, ends_in_digit ? "p" : "", number);
    return change_partition(disk, BLKPG_ADD_PARTITION, place) && block_describe(added, name);
}

void block_remove_partition(const block_device *disk, int number)
{
    change_partition(disk, BLKPG_DEL_PARTITION, (struct blkpg_partition){ .pno = number });
}
