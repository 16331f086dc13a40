#include "tests/support/suite.h"

#include <errno.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "os/file.h"

enum { EXIT_SKIP = 77, TIMEOUT_SECONDS = 120 };

static char scratch[] = "/tmp/kmsvga-test-XXXXXX";

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status;
    (void)type;
    (void)walk;
    return remove(path);
}

static void remove_scratch(void)
{
    nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

void skip_suite(const char *reason)
{
    printf("skipped: %s\n", reason);
    remove_scratch();
    exit(EXIT_SKIP);
}

const char *corpus_folder(void)
{
    const char *folder = getenv("KMSVGA_CORPUS");
    if (!folder)
        folder = SOURCE_ROOT "/../shared/files";
    if (access(folder, R_OK) != 0)
        skip_suite("the sample files are not here; set KMSVGA_CORPUS");
    return folder;
}

const char *scratch_path(const char *name)
{
    static char paths[8][PATH_MAX];
    static size_t next;
    char *path = paths[next++ % KV_COUNT(paths)];
    snprintf(path, PATH_MAX, "%s/%s", scratch, name);
    return path;
}

const char *scratch_file(const char *name, const void *data, size_t size)
{
    const char *path = scratch_path(name);
    kvga_error error;
    if (!kv_file_make_parents(path, &error) || !kv_file_write(path, data, size, &error))
        ck_abort_msg("%s", error.message);
    return path;
}

void assert_error(const kvga_error *error, kvga_error_code code, const char *text)
{
    ck_assert_msg(strstr(error->message, text), "\"%s\" lacks \"%s\"", error->message, text);
    ck_assert_msg(error->code == code, "\"%s\" has code %d, not %d", error->message, error->code,
                  code);
}

int main(void)
{
    if (!mkdtemp(scratch)) {
        perror(scratch);
        return EXIT_FAILURE;
    }
    /* No test may see the user's configuration or touch their saves. */
    setenv("KMSVGA_CONFIG", scratch_file("system.ini", "", 0), 1);
    setenv("XDG_CONFIG_HOME", scratch_path("config"), 1);
    setenv("XDG_STATE_HOME", scratch_path("state"), 1);

    TCase *tests = tcase_create("tests");
    tcase_set_timeout(tests, TIMEOUT_SECONDS);
    add_tests(tests);
    Suite *suite = suite_create(program_invocation_short_name);
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    remove_scratch();
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
