/* The kernel's block devices: whole disks and their partitions. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

enum { BLOCK_NAME_SIZE = 32, MAX_BLOCK_DEVICES = 256, SECTOR_SIZE = 512 };

typedef enum block_bus { BUS_INTERNAL, BUS_USB, BUS_SD } block_bus;

typedef struct block_device {
    char name[BLOCK_NAME_SIZE]; /* Such as "sda1". */
    char disk[BLOCK_NAME_SIZE]; /* Such as "sda". */
    char node[sizeof "/dev/" + BLOCK_NAME_SIZE];
    int partition; /* 0 for a whole disk. */
    block_bus bus;
    /* Names are used again. These tell one stick from the next, and one card in a reader. */
    ino_t sysfs_inode;
    uint64_t medium;
} block_device;

typedef struct block_list {
    block_device devices[MAX_BLOCK_DEVICES];
    size_t count;
} block_list;

/* In order of name, so a disk is before its partitions, and an SD card before USB. */
void block_list_read(block_list *list);

/* False if the kernel has no such device. */
bool block_describe(block_device *device, const char *name);

bool block_is_same(const block_device *a, const block_device *b);
bool block_has_partitions(const block_device *device);
uint64_t block_sectors(const block_device *device);

/* Waits until what was written has left the disk's own cache too. */
bool block_flush(const block_device *device);

/* Has the kernel refuse every write, even a file system's own. */
void block_protect(const block_device *device, bool protect);

/* These change the kernel's view alone, and not the disk's table. */
bool block_add_partition(block_device *added, const block_device *disk, int number,
                         uint64_t first_sector, uint64_t sectors);
void block_remove_partition(const block_device *disk, int number);
