#include "init/volume.h"

#include <stdint.h>
#include <string.h>
#include <unistd.h>

#include "base/bytes.h"

enum { EXT_SUPERBLOCK = 1024, EXT_MAGIC = 56, EXT_LABEL = 120, EXT_SIGNATURE = 0xef53 };

/* Places in a FAT boot sector. */
enum {
    FAT_SECTOR_SIZE = 11,
    FAT_CLUSTER_SECTORS = 13,
    FAT_RESERVED_SECTORS = 14,
    FAT_TABLES = 16,
    FAT16_ROOT_ENTRIES = 17,
    FAT16_TABLE_SECTORS = 22,
    FAT32_TABLE_SECTORS = 36,
    FAT16_LABEL = 43,
    FAT32_ROOT_CLUSTER = 44,
    FAT32_LABEL = 71,
    FAT_LABEL_SIZE = 11, /* The type's name follows it. */
    FAT_FIRST_CLUSTER = 2,
};

/* An entry of a FAT folder. */
enum {
    ENTRY_SIZE = 32,
    ENTRY_ATTRIBUTES = 11,
    ENTRY_DELETED = 0xe5,
    KIND_MASK = 0x0f, /* All four are set in a part of a long name. */
    KIND_LABEL = 0x08,
    MAX_ROOT_ENTRIES = 1024,
};

/* Places in an exFAT boot sector, whose sizes are powers of two. */
enum {
    EXFAT_NAME = 3,
    EXFAT_HEAP_SECTOR = 88,
    EXFAT_ROOT_CLUSTER = 96,
    EXFAT_SECTOR_SHIFT = 108,
    EXFAT_CLUSTER_SHIFT = 109,
    EXFAT_MAX_CLUSTER_SHIFT = 25, /* The sum of the two. */
};

/* The entry of its root folder that holds the label, in UTF-16. */
enum { EXFAT_KIND_LABEL = 0x83, EXFAT_LABEL_LENGTH = 1, EXFAT_LABEL = 2, EXFAT_LABEL_MAX = 11 };

/* Places in an MBR, and in each of its slots. */
enum { MBR_DISK_ID = 440, MBR_TABLE = 446, MBR_MAGIC = 510, MBR_SIGNATURE = 0xaa55 };
enum { SLOT_START = 8, SLOT_SECTORS = 12, SLOT_SIZE = 16 };

static bool read_at(int fd, void *data, size_t size, uint64_t offset)
{
    return pread64(fd, data, size, (off64_t)offset) == (ssize_t)size;
}

static void set_label(volume *found, const uint8_t *label, size_t size)
{
    while (size > 0 && label[size - 1] == ' ')
        size--;
    memcpy(found->label, label, size);
    found->label[size] = '\0';
}

static bool identify_ext(volume *found, int fd)
{
    uint8_t block[EXT_LABEL + VOLUME_LABEL_MAX];
    if (!read_at(fd, block, sizeof block, EXT_SUPERBLOCK) ||
        kv_le16(block + EXT_MAGIC) != EXT_SIGNATURE)
        return false;
    found->type = "ext4";
    set_label(found, block + EXT_LABEL, VOLUME_LABEL_MAX);
    return true;
}

/* Windows writes a label only to the root folder, and leaves the boot sector's as it was. */
static void read_root_label(volume *found, int fd, const uint8_t *boot, bool fat32)
{
    uint64_t sector_size = kv_le16(boot + FAT_SECTOR_SIZE);
    uint64_t table_sectors =
        fat32 ? kv_le32(boot + FAT32_TABLE_SECTORS) : kv_le16(boot + FAT16_TABLE_SECTORS);
    uint64_t sector = kv_le16(boot + FAT_RESERVED_SECTORS);
    sector += boot[FAT_TABLES] * table_sectors;
    uint64_t entries = kv_le16(boot + FAT16_ROOT_ENTRIES);
    if (fat32) {
        uint64_t cluster = kv_le32(boot + FAT32_ROOT_CLUSTER) - FAT_FIRST_CLUSTER;
        sector += cluster * boot[FAT_CLUSTER_SECTORS];
        entries = boot[FAT_CLUSTER_SECTORS] * sector_size / ENTRY_SIZE;
    }

    uint8_t entry[ENTRY_SIZE];
    for (uint64_t i = 0; i < entries && i < MAX_ROOT_ENTRIES; i++) {
        if (!read_at(fd, entry, sizeof entry, sector * sector_size + i * ENTRY_SIZE) || !entry[0])
            return;
        if (entry[0] != ENTRY_DELETED && (entry[ENTRY_ATTRIBUTES] & KIND_MASK) == KIND_LABEL) {
            set_label(found, entry, FAT_LABEL_SIZE);
            return;
        }
    }
}

static bool identify_fat(volume *found, int fd)
{
    uint8_t boot[512];
    if (!read_at(fd, boot, sizeof boot, 0))
        return false;
    bool fat32 = kv_le16(boot + FAT16_TABLE_SECTORS) == 0;
    const uint8_t *label = boot + (fat32 ? FAT32_LABEL : FAT16_LABEL);
    if (memcmp(label + FAT_LABEL_SIZE, "FAT", strlen("FAT")) != 0)
        return false;
    found->type = "vfat";
    set_label(found, label, FAT_LABEL_SIZE);
    read_root_label(found, fd, boot, fat32);
    return true;
}

static void set_exfat_label(volume *found, const uint8_t entry[ENTRY_SIZE])
{
    for (int i = 0; i < entry[EXFAT_LABEL_LENGTH] && i < EXFAT_LABEL_MAX; i++) {
        uint64_t letter = kv_le16(entry + EXFAT_LABEL + 2 * i);
        found->label[i] = (char)(letter <= '~' ? letter : '?');
    }
}

static bool identify_exfat(volume *found, int fd)
{
    uint8_t boot[512];
    if (!read_at(fd, boot, sizeof boot, 0) ||
        memcmp(boot + EXFAT_NAME, "EXFAT   ", strlen("EXFAT   ")) != 0)
        return false;
    int sector_shift = boot[EXFAT_SECTOR_SHIFT];
    int cluster_shift = sector_shift + boot[EXFAT_CLUSTER_SHIFT];
    if (cluster_shift > EXFAT_MAX_CLUSTER_SHIFT)
        return false;
    *found = (volume){ .type = "exfat" };

    uint64_t root = (uint64_t)kv_le32(boot + EXFAT_HEAP_SECTOR) << sector_shift;
    root += ((uint64_t)kv_le32(boot + EXFAT_ROOT_CLUSTER) - FAT_FIRST_CLUSTER) << cluster_shift;
    uint64_t entries = (UINT64_C(1) << cluster_shift) / ENTRY_SIZE;
    uint8_t entry[ENTRY_SIZE];
    for (uint64_t i = 0; i < entries && i < MAX_ROOT_ENTRIES; i++) {
        if (!read_at(fd, entry, sizeof entry, root + i * ENTRY_SIZE) || !entry[0])
            break;
        if (entry[0] == EXFAT_KIND_LABEL) {
            set_exfat_label(found, entry);
            break;
        }
    }
    return true;
}

bool volume_identify(volume *found, int fd)
{
    return identify_exfat(found, fd) || identify_ext(found, fd) || identify_fat(found, fd);
}

bool mbr_read(mbr *table, int fd)
{
    uint8_t sector[512];
    if (!read_at(fd, sector, sizeof sector, 0) || kv_le16(sector + MBR_MAGIC) != MBR_SIGNATURE)
        return false;
    *table = (mbr){ .disk_id = kv_le32(sector + MBR_DISK_ID) };
    for (int i = 0; i < MBR_SLOTS; i++) {
        const uint8_t *slot = sector + MBR_TABLE + i * SLOT_SIZE;
        uint64_t sectors = kv_le32(slot + SLOT_SECTORS);
        uint64_t end = kv_le32(slot + SLOT_START) + sectors;
        table->slot_used[i] = sectors > 0;
        if (sectors > 0 && end > table->end_sector)
            table->end_sector = end;
    }
    return true;
}
