#include "os/library.h"

#include <math.h>

#include "tests/support/suite.h"

#define FUNCTIONS(X) X(, ceil) X(, cos)

static struct {
    FUNCTIONS(KV_LIBRARY_POINTER)
} math;

START_TEST(each_function_lands_in_its_place)
{
    kv_library library = { "libm.so.6", FUNCTIONS(KV_LIBRARY_NAME), &math };
    ck_assert(kv_library_load(&library, NULL));
    ck_assert_double_eq(math.ceil(2.5), 3);
    ck_assert_double_eq(math.cos(0), 1);
}
END_TEST

START_TEST(what_is_missing_is_named)
{
    kvga_error error;
    kv_library absent = { "libabsent.so.9", FUNCTIONS(KV_LIBRARY_NAME), &math };
    ck_assert(!kv_library_load(&absent, &error));
    assert_error(&error, KVGA_ERROR_NOT_FOUND, "libabsent.so.9 is not installed");

    kv_library old = { "libm.so.6", "cos\0circle\0", &math };
    ck_assert(!kv_library_load(&old, &error));
    assert_error(&error, KVGA_ERROR_UNSUPPORTED, "libm.so.6 is too old: it has no circle");
    ck_assert(!kv_library_load(&old, NULL));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, each_function_lands_in_its_place);
    tcase_add_test(tests, what_is_missing_is_named);
}
