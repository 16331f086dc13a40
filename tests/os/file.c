#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/app/helpers.h"

START_TEST(reading_refuses_what_is_over_the_limit)
{
    kvga_error error;
    size_t size;
    ck_assert_ptr_null(kv_file_read(scratch_text("five", "12345"), 4, &size, &error));
    assert_error(&error, KVGA_ERROR_LIMIT, "five: larger than the limit of 4 bytes");
    ck_assert_ptr_null(kv_file_read("/dev/zero", 100000, &size, &error));
    assert_error(&error, KVGA_ERROR_LIMIT, "/dev/zero");
    ck_assert_ptr_null(kv_file_read(scratch_path("absent"), 4, &size, &error));
    assert_error(&error, KVGA_ERROR_NOT_FOUND, "absent: No such file");
}
END_TEST

START_TEST(a_write_that_runs_out_of_room_harms_nothing)
{
    const char *path = scratch_text("kept", "old");
    static const char large[8192];
    signal(SIGXFSZ, SIG_IGN);
    ck_assert_int_eq(setrlimit(RLIMIT_FSIZE, &(struct rlimit){ 4096, 4096 }), 0);
    kvga_error error;
    ck_assert(!kv_file_write(path, large, sizeof large, &error));
    assert_error(&error, KVGA_ERROR_IO, "kept: File too large");
    assert_file_holds(path, "old");
    ck_assert_int_ne(access(scratch_path("kept.kmsvga-draft"), F_OK), 0);
}
END_TEST

START_TEST(writing_keeps_a_link_and_a_mode)
{
    const char *real = scratch_text("real", "old"), *link = scratch_path("link");
    ck_assert_int_eq(chmod(real, 0600), 0);
    ck_assert_int_eq(symlink(real, link), 0);
    ck_assert(kv_file_write(link, "new", 3, NULL));
    assert_file_holds(real, "new");
    struct stat status;
    ck_assert_int_eq(stat(real, &status), 0);
    ck_assert_int_eq(status.st_mode & 0777, 0600);
}
END_TEST

START_TEST(writing_keeps_a_link_that_leads_to_nothing_yet)
{
    const char *link = scratch_path("dangling");
    ck_assert_int_eq(symlink("drive/real", link), 0);
    ck_assert(!kv_file_write(link, "new", 3, NULL));
    ck_assert_int_eq(mkdir(scratch_path("drive"), 0700), 0);
    ck_assert(kv_file_write(link, "new", 3, NULL));
    assert_file_holds(scratch_path("drive/real"), "new");
}
END_TEST

START_TEST(writing_to_redirected_output_keeps_what_was_printed)
{
    ck_assert_ptr_nonnull(freopen(scratch_path("output"), "w", stdout));
    fputs("printed, ", stdout);
    ck_assert(kv_file_write("/dev/stdout", "written", 7, NULL));
    assert_file_holds(scratch_path("output"), "printed, written");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, reading_refuses_what_is_over_the_limit);
    tcase_add_test(tests, a_write_that_runs_out_of_room_harms_nothing);
    tcase_add_test(tests, writing_to_redirected_output_keeps_what_was_printed);
    tcase_add_test(tests, writing_keeps_a_link_and_a_mode);
    tcase_add_test(tests, writing_keeps_a_link_that_leads_to_nothing_yet);
}
