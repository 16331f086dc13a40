/* What a program that was built against an earlier libkmsvga.so.1 relies on. */
#include <kmsvga/kmsvga.h>

#include <dlfcn.h>
#include <stdio.h>

#include "build_config.h"
#include "tests/support/suite.h"

static const struct {
    const char *name;
    size_t actual, wide, narrow;
} layout[] = {
#define STRUCT(type, wide, narrow) { "the size of " #type, sizeof(type), wide, narrow },
#define FIELD(type, field, wide, narrow) { #type "." #field, offsetof(type, field), wide, narrow },
#include "tests/api/layout.inc"
};

START_TEST(no_struct_has_grown_and_no_field_has_moved)
{
    for (size_t i = 0; i < KV_COUNT(layout); i++) {
        size_t pinned = sizeof(void *) == sizeof(uint64_t) ? layout[i].wide : layout[i].narrow;
        ck_assert_msg(layout[i].actual == pinned, "%s is %zu, not %zu", layout[i].name,
                      layout[i].actual, pinned);
    }
}
END_TEST

START_TEST(the_shared_library_has_every_export)
{
    void *library = dlopen(BUILD_ROOT "/libkmsvga.so.1", RTLD_NOW);
    ck_assert_msg(library, "%s", dlerror());
    FILE *list = fopen(SOURCE_ROOT "/tests/api/exports.txt", "r");
    ck_assert_ptr_nonnull(list);
    int count = 0;
    for (char name[64]; fscanf(list, "%63s", name) == 1; count++)
        ck_assert_msg(dlsym(library, name), "%s is gone", name);
    ck_assert_int_gt(count, 0);
    fclose(list);
}
END_TEST

START_TEST(the_header_the_library_and_the_build_have_one_version)
{
    char text[32];
    int version = kvga_version();
    snprintf(text, sizeof text, "%d.%d.%d", version / 10000, version / 100 % 100, version % 100);
    ck_assert_str_eq(text, KV_VERSION);
    ck_assert_int_eq(version, KVGA_VERSION);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, no_struct_has_grown_and_no_field_has_moved);
    tcase_add_test(tests, the_shared_library_has_every_export);
    tcase_add_test(tests, the_header_the_library_and_the_build_have_one_version);
}
