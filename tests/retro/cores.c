/* Finding cores, in a root that holds only the first bytes of each. */
#include "console/catalog/cores.h"

#include <elf.h>
#include <stdio.h>
#include <string.h>

#include "os/file.h"
#include "tests/support/suite.h"

#define ROOT "root [1]" /* Not a pattern. */
#define ARM64_CORES ROOT "/usr/lib/aarch64-linux-gnu/libretro/"

static core_list list;
static kvga_error error;

static void put(const char *name, const void *data, size_t size)
{
    ck_assert(kv_file_make_parents(scratch_path(name), NULL));
    scratch_file(name, data, size);
}

static void put_core(const char *name, uint16_t machine)
{
    Elf32_Ehdr header = { .e_ident = ELFMAG, .e_machine = machine };
    put(name, &header, sizeof header);
}

static void search(uint16_t machine)
{
    static const char info[] = "# supported_extensions = \"no\"\r\n"
                               "supported_extensions = \"md|bin|gb\"\r\n";
    put_core(ARM64_CORES "genesis_libretro.so", EM_AARCH64);
    put_core(ARM64_CORES "bsnes_mercury_accuracy_libretro.so", EM_AARCH64);
    put_core(ARM64_CORES "bsnes_mercury_performance_libretro.so", EM_AARCH64);
    put_core(ARM64_CORES "mednafen_vb_libretro.so", EM_AARCH64);
    put_core(ARM64_CORES "mgba_libretro.so", EM_AARCH64);
    put_core(ROOT "/usr/local/lib/libretro/mgba_libretro.so", EM_AARCH64);
    put_core(ROOT "/usr/lib/arm-linux-gnueabihf/libretro/nestopia_libretro.so", EM_ARM);
    put(ARM64_CORES "text_libretro.so", info, strlen(info));
    put(ROOT "/usr/share/libretro/info/genesis_libretro.info", info, strlen(info));
    ck_assert(core_list_init(&list, &(core_search){ scratch_path(ROOT), machine }, NULL));
}

static const char *name_of(const installed_core *core)
{
    return core ? core->name : "";
}

START_TEST(only_cores_for_the_cpu_are_listed_and_each_once)
{
    search(EM_AARCH64);
    ck_assert_uint_eq(list.count, 5);
    ck_assert_ptr_nonnull(strstr(core_list_named(&list, "mgba", NULL)->path, "/usr/local/"));
    core_list_finish(&list);

    search(EM_ARM);
    ck_assert_uint_eq(list.count, 1);
    ck_assert_str_eq(list.items[0].name, "nestopia");
    core_list_finish(&list);
}
END_TEST

START_TEST(a_core_has_several_names)
{
    static const char *const names[] = { "mednafen_vb", "Mednafen-VB", "libretro-beetle-vb",
                                         "mednafen_vb_libretro.so" };
    search(EM_AARCH64);
    for (size_t i = 0; i < KV_COUNT(names); i++)
        ck_assert_str_eq(name_of(core_list_named(&list, names[i], NULL)), "mednafen_vb");
    ck_assert_ptr_null(core_list_named(&list, "mednafen", &error));
    assert_error(&error, KVGA_ERROR_NOT_FOUND, "mednafen_vb, genesis");
    core_list_finish(&list);
}
END_TEST

START_TEST(the_ending_chooses)
{
    static const char *const cases[][2] = {
        { "a.SFC", "bsnes_mercury_performance" },
        { "v1.2/a.b.gb", "mgba" },
        { "a.md", "genesis" },
        { "a.bin", "" },
        { "a.no", "" },
        { "a.g", "" },
        { "a.gb/b", "" },
        { "a.", "" },
    };
    search(EM_AARCH64);
    for (size_t i = 0; i < KV_COUNT(cases); i++)
        ck_assert_str_eq(name_of(core_list_for_content(&list, cases[i][0], NULL)), cases[i][1]);
    ck_assert_ptr_null(core_list_for_content(&list, "a.nes", &error));
    assert_error(&error, KVGA_ERROR_NOT_FOUND, "install libretro-nestopia");
    core_list_finish(&list);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, only_cores_for_the_cpu_are_listed_and_each_once);
    tcase_add_test(tests, a_core_has_several_names);
    tcase_add_test(tests, the_ending_chooses);
}
