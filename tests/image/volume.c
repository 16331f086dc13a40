#include "init/volume.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "tests/support/suite.h"

static uint8_t disk[8192];

#define PUT(offset, text) memcpy(disk + (offset), text, sizeof(text) - 1)

static volume identify(size_t size)
{
    int fd = open(scratch_file("disk", disk, size), O_RDONLY);
    volume found = { "none" };
    volume_identify(&found, fd);
    close(fd);
    memset(disk, 0, sizeof disk);
    return found;
}

START_TEST(an_ext_label_may_fill_its_field)
{
    PUT(1080, "\x53\xef");
    PUT(1144, "sixteen-letters!/mnt");
    volume found = identify(sizeof disk);
    ck_assert_str_eq(found.type, "ext4");
    ck_assert_str_eq(found.label, "sixteen-letters!");
}

START_TEST(fat16_has_a_label_in_its_boot_sector)
{
    PUT(11, "\0\2\1\1\0\2\x10\0\0\0\0\1");
    PUT(43, "MY SAVES   FAT16   ");
    volume found = identify(sizeof disk);
    ck_assert_str_eq(found.type, "vfat");
    ck_assert_str_eq(found.label, "MY SAVES");
}

START_TEST(the_label_in_the_root_folder_wins)
{
    /* 2 reserved sectors, 2 tables of 3, and the root in the second cluster of 2: sector 10. */
    PUT(11, "\0\2\2\2\0\2");
    PUT(36, "\3\0\0\0\0\0\0\0\3");
    PUT(71, "NO NAME    FAT32   ");
    PUT(5120, "Along name \x0f");
    PUT(5152, "\xe5LD        \x08");
    PUT(5184, "KMSVGA     \x08");
    ck_assert_str_eq(identify(sizeof disk).label, "KMSVGA");
}

/* Sectors of 512 bytes, clusters of 2 from sector 4, and the root in the third: sector 8. */
static void put_exfat(void)
{
    PUT(3, "EXFAT   ");
    PUT(88, "\4");
    PUT(96, "\4");
    PUT(108, "\x09\1");
}

START_TEST(exfat_has_its_label_in_the_root_folder)
{
    put_exfat();
    PUT(4096, "\x03\3O\0L\0D\0");
    PUT(4128, "\x83\3Z\0o\0\xeb\0X\0");
    volume found = identify(sizeof disk);
    ck_assert_str_eq(found.type, "exfat");
    ck_assert_str_eq(found.label, "Zo?");
}

START_TEST(exfat_may_have_no_label_and_remains_of_ext)
{
    put_exfat();
    PUT(1080, "\x53\xef");
    volume found = identify(sizeof disk);
    ck_assert_str_eq(found.type, "exfat");
    ck_assert_str_eq(found.label, "");
}

START_TEST(an_mbr_ends_with_its_furthest_partition)
{
    PUT(440, "\x78\x56\x34\x12");
    PUT(454, "\xff\xff\xff\xff\2");
    PUT(486, "\x10\0\0\0\x10");
    PUT(510, "\x55\xaa");
    int fd = open(scratch_file("disk", disk, sizeof disk), O_RDONLY);
    memset(disk, 0, sizeof disk);
    mbr table;
    ck_assert(mbr_read(&table, fd));
    close(fd);
    ck_assert_uint_eq(table.disk_id, 0x12345678);
    ck_assert(table.end_sector == UINT64_C(0x100000001));
    ck_assert_mem_eq(table.slot_used, ((bool[]){ true, false, true, false }), MBR_SLOTS);
}

START_TEST(other_disks_are_passed_over)
{
    PUT(3, "NTFS    ");
    ck_assert_str_eq(identify(sizeof disk).type, "none");
    PUT(1080, "\x53\xef");
    ck_assert_str_eq(identify(1100).type, "none");
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, an_ext_label_may_fill_its_field);
    tcase_add_test(tests, fat16_has_a_label_in_its_boot_sector);
    tcase_add_test(tests, the_label_in_the_root_folder_wins);
    tcase_add_test(tests, exfat_has_its_label_in_the_root_folder);
    tcase_add_test(tests, exfat_may_have_no_label_and_remains_of_ext);
    tcase_add_test(tests, an_mbr_ends_with_its_furthest_partition);
    tcase_add_test(tests, other_disks_are_passed_over);
}
