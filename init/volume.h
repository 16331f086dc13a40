/* What a device holds: the kind and the label of a file system, or an MBR. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { VOLUME_LABEL_MAX = 16, MBR_SLOTS = 4 };

typedef struct volume {
    /* As mount takes it: "ext4", which serves for ext2 and ext3, "vfat" or "exfat". */
    const char *type;
    char label[VOLUME_LABEL_MAX + 1]; /* An exFAT label has ? for what is not ASCII. */
} volume;

/* False if the device holds none of them. */
bool volume_identify(volume *found, int fd);

typedef struct mbr {
    uint32_t disk_id;
    bool slot_used[MBR_SLOTS];
    uint64_t end_sector; /* The first that is past every partition. */
} mbr;

/* False if the disk has none. */
bool mbr_read(mbr *table, int fd);
