/* The reference traces, and the trace format. */
#include <kmsvga/kmsvga.h>

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "build_config.h"
#include "os/file.h"
#include "tests/support/suite.h"
#include "tools/trace/replay.h"

enum { CASES = 56 };

static kvga_vga *vga;
static kvga_error error;
static size_t mismatches;

static void set_up(void)
{
    vga = kvga_vga_create(NULL);
    ck_assert_ptr_nonnull(vga);
}

static void tear_down(void)
{
    kvga_vga_destroy(vga);
}

static bool replay(const char *text)
{
    return trace_replay(vga, text, strlen(text), NULL, &mismatches, &error);
}

static void assert_picture(const char *trace_path)
{
    char path[4096];
    snprintf(path, sizeof path, "%.*spng", (int)(strlen(trace_path) - strlen("trace")), trace_path);
    kvga_asset *expected = kvga_asset_load(path, &(kvga_asset_desc){ .as_stored = true }, &error);
    ck_assert_msg(expected, "%s", error.message);

    kvga_frame frame = trace_picture(vga);
    ck_assert_int_eq(frame.w, expected->pictures[0].w);
    ck_assert_int_eq(frame.h, expected->pictures[0].h);
    ck_assert_msg(memcmp(frame.pixels, expected->pixels, expected->pixel_count) == 0, "%s", path);
    ck_assert_mem_eq(frame.palette, &expected->palette, sizeof expected->palette);
    ck_assert_uint_eq(frame.raster.count, 0);
    kvga_asset_destroy(expected);
}

START_TEST(reference_case_matches_in_every_read_and_pixel)
{
    glob_t found;
    ck_assert_int_eq(glob(SOURCE_ROOT "/tests/vga/cases/*.trace", 0, NULL, &found), 0);
    ck_assert_uint_eq(found.gl_pathc, CASES);
    const char *path = found.gl_pathv[_i];

    size_t size;
    char *text = (char *)kv_file_read(path, 1 << 20, &size, &error);
    ck_assert_msg(text && replay(text), "%s: %s", path, error.message);
    ck_assert_msg(mismatches == 0, "%s: %zu reads differ", path, mismatches);
    if (KV_HAVE_PNG)
        assert_picture(path);
    free(text);
    globfree(&found);
}
END_TEST

START_TEST(reads_that_differ_are_counted)
{
    ck_assert(replay("write 10 AB\nread 10 AC\nread 10\ninb 3CC 63\ninb 3CC 00\n"));
    ck_assert_uint_eq(mismatches, 2);
}
END_TEST

static const char *const spellings[] = {
    "write 10 AB\r\nread 10 AB\r\n", "write 10 AB\rread 10 AB",
    "\xef\xbb\xbfwrite 10 AB\n",     "\n\n \tWRITE\t0x10  ab#comment \xe9\n\n",
    "fill 000000000010 1 0XAB",      "bios 3\nsegment B801\nwrite 0 AB\nsegment B800",
};

START_TEST(text_may_be_typed_and_saved_in_any_usual_way)
{
    ck_assert_msg(replay(spellings[_i]), "%s", error.message);
    ck_assert_uint_eq(mismatches, 0);
    ck_assert_uint_eq(kvga_vram_peek(vga, 0x10), 0xab);
}
END_TEST

static const struct {
    const char *text, *complaint;
} faults[] = {
    { "\r\n\r\noutbb 3C4 2", "line 3: \"outbb\" is not one of" },
    { "outb 3C4", "the form is: outb PORT VALUE" },
    { "read 0 1 2", "the form is: read" },
    { "outb 3C4 100", "\"100\" is not a hexadecimal number from 0 to FF" },
    { "outb 3C4, 2", "\"3C4,\"" },
    { "fill 0 100000001 0", "from 0 to 10000" },
    { "fill 0 -1 0", "\"-1\"" },
    { "read 0x", "\"0x\"" },
    { "write FFFF 1 2", "run past FFFF" },
    { "ramp 1 10000 0 1", "run past FFFF" },
    { "copy 0 FFF0 11", "11 bytes from FFF0" },
};

START_TEST(a_fault_is_named_with_its_line)
{
    ck_assert(!replay(faults[_i].text));
    assert_error(&error, KVGA_ERROR_FORMAT, faults[_i].complaint);
}
END_TEST

START_TEST(utf_16_is_refused_with_the_reason)
{
    ck_assert(!trace_replay(vga, "\xff\xfe#\0", 4, NULL, &mismatches, &error));
    assert_error(&error, KVGA_ERROR_FORMAT, "UTF-8");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, reference_case_matches_in_every_read_and_pixel, 0, CASES);
    tcase_add_test(tests, reads_that_differ_are_counted);
    tcase_add_loop_test(tests, text_may_be_typed_and_saved_in_any_usual_way, 0,
                        KV_COUNT(spellings));
    tcase_add_loop_test(tests, a_fault_is_named_with_its_line, 0, KV_COUNT(faults));
    tcase_add_test(tests, utf_16_is_refused_with_the_reason);
}
