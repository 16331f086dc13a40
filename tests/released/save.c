#include <kmsvga/save.h>

#include <stdlib.h>

#include "tests/support/suite.h"

START_TEST(a_save_of_the_first_release_loads)
{
    /* A copy, since a save that is taken for damaged gets renamed. */
    setenv("XDG_STATE_HOME", scratch_path("state"), 1);
    setenv("RELEASED", SOURCE_ROOT "/tests/released/0.1.0/state/.", 1);
    /* NOLINTNEXTLINE(cert-env33-c) */
    ck_assert_int_eq(system("cp -R \"$RELEASED\" \"$XDG_STATE_HOME\""), 0);

    setenv("KMSVGA_BACKEND", "headless", 1);
    kvga_error error;
    kvga_app *app = kvga_app_open(&(kvga_app_desc){ .name = "quest" }, &error);
    ck_assert_msg(app, "%s", error.message);
    kvga_save *save = kvga_app_load(app, "Slot 1/é", &error);
    ck_assert_msg(save, "%s", error.message);
    ck_assert_uint_eq(save->version, 7);
    ck_assert_uint_eq(save->size, 256);
    for (size_t i = 0; i < save->size; i++)
        ck_assert_uint_eq(((const uint8_t *)save->data)[i], i);
    kvga_save_destroy(save);
    ck_assert(kvga_app_close(app, &error));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_save_of_the_first_release_loads);
}
