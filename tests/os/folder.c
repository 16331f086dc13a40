#include "os/folder.h"

#include <sys/stat.h>
#include <unistd.h>

#include "tests/app/helpers.h"

static bool note_name(void *user, const char *path, kvga_error *error)
{
    return kv_path_format(user, error, "%s %s", (char *)user, path);
}

static void assert_walk(const char *folder, bool through_links, const char *expected)
{
    char found[PATH_MAX] = "";
    ck_assert(kv_folder_walk(folder, through_links, note_name, found, NULL));
    ck_assert_str_eq(found, expected);
}

START_TEST(files_come_in_order_and_links_are_followed_only_when_asked)
{
    ck_assert_int_eq(chdir(scratch_path("")), 0);
    ck_assert(mkdir("top", ACCESSPERMS) == 0 && mkdir("top/b", ACCESSPERMS) == 0);
    scratch_text("top/c", "");
    scratch_text("top/b/.d", "");
    scratch_text("top/Z", "");
    ck_assert(symlink("b", "top/link") == 0 && symlink("..", "top/b/circle") == 0);
    ck_assert(symlink("absent", "top/dangling") == 0 && mkfifo("top/pipe", ACCESSPERMS) == 0);

    assert_walk("top/", false, " top/Z top/b/.d top/c");
    assert_walk("top", true, " top/Z top/b/.d top/c top/dangling top/link/.d");
    assert_walk("top/link", false, " top/link/.d");
    assert_walk("top/c", false, " top/c");
}
END_TEST

START_TEST(a_missing_folder_is_named)
{
    kvga_error error;
    ck_assert(!kv_folder_walk(scratch_path("absent"), false, note_name, NULL, &error));
    assert_error(&error, KVGA_ERROR_NOT_FOUND, "absent: No such file");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, files_come_in_order_and_links_are_followed_only_when_asked);
    tcase_add_test(tests, a_missing_folder_is_named);
}
