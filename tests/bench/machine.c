/* Each test lays out the files of one kind of machine. */
#include "tools/bench/machine.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "os/file.h"
#include "tests/support/suite.h"

#define CPU1 "/sys/devices/system/cpu/cpu1"
#define HEAT "/sys/class/thermal/thermal_zone0/temp"
#define PUT(path, text) put(path, text, sizeof(text) - 1)

static char root[PATH_MAX / 2];

static void start_machine(const char *name)
{
    snprintf(root, sizeof root, "%s", scratch_path(name));
}

static void put(const char *path, const char *bytes, size_t size)
{
    char whole[PATH_MAX];
    snprintf(whole, sizeof whole, "%s%s", root, path);
    ck_assert(kv_file_make_parents(whole, NULL) && kv_file_write(whole, bytes, size, NULL));
}

START_TEST(a_raspberry_pi_is_named_by_its_device_tree)
{
    start_machine("pi3");
    PUT("/proc/cpuinfo", "processor\t: 0\nmodel name\t: ARMv7 Processor rev 4 (v7l)\n");
    PUT(CPU1 "/of_node/compatible", "arm,cortex-a53\0arm,armv8\0");
    PUT("/sys/firmware/devicetree/base/model", "Raspberry Pi 3 Model B Rev 1.2\0");
    PUT(CPU1 "/cpufreq/scaling_governor", "ondemand\n");
    machine pi = machine_describe(root, 1);
    ck_assert_str_eq(pi.cpu.text, "arm,cortex-a53");
    ck_assert_str_eq(pi.board.text, "Raspberry Pi 3 Model B Rev 1.2");
    ck_assert_str_eq(pi.governor.text, "ondemand");
}
END_TEST

START_TEST(a_pc_is_named_by_cpuinfo_and_dmi)
{
    start_machine("pc");
    PUT("/proc/cpuinfo", "model\t\t: 106\nmodel name\t: Xeon: Gold\nmodel name\t: Another\n");
    PUT("/sys/class/dmi/id/product_name", "Box\xae \x1b  \n");
    machine pc = machine_describe(root, 1);
    ck_assert_str_eq(pc.cpu.text, "Xeon: Gold");
    ck_assert_str_eq(pc.board.text, "Box? ?");
    ck_assert_str_eq(pc.governor.text, "");
}
END_TEST

START_TEST(a_run_keeps_the_extremes_of_its_readings)
{
    start_machine("hot");
    conditions run = conditions_read(root, 1);
    ck_assert(!run.fastest_mhz && !run.hottest_millicelsius && !run.has_throttle_flags);

    PUT(CPU1 "/cpufreq/scaling_cur_freq", "1200000\n");
    PUT(HEAT, "81234\n");
    PUT("/sys/devices/platform/soc/soc:firmware/get_throttled", "50005\n");
    conditions first = conditions_read(root, 1);
    PUT(CPU1 "/cpufreq/scaling_cur_freq", "600000\n");
    PUT(HEAT, "70000\n");
    PUT("/sys/devices/platform/soc/soc:firmware/get_throttled", "d0000\n");
    conditions second = conditions_read(root, 1);
    conditions_merge(&run, &first);
    conditions_merge(&run, &second);
    conditions_merge(&run, &(conditions){ 0 });

    ck_assert_int_eq(run.slowest_mhz, 600);
    ck_assert_int_eq(run.fastest_mhz, 1200);
    ck_assert_int_eq(run.hottest_millicelsius, 81234);
    ck_assert_uint_eq(run.throttle_flags, 0xd0005);
    machine_text words = throttle_describe(run.throttle_flags);
    ck_assert_str_eq(words.text, "under-voltage, throttled, soft heat limit since boot");
}
END_TEST

START_TEST(a_mainline_kernel_tells_only_of_low_voltage)
{
    start_machine("mainline");
    PUT("/sys/bus/platform/devices/raspberrypi-hwmon/hwmon/hwmon1/in0_lcrit_alarm", "1\n");
    machine_text words = throttle_describe(conditions_read(root, 0).throttle_flags);
    ck_assert_str_eq(words.text, "under-voltage");
}
END_TEST

/* Stands in for a Pi's firmware, whose answer is the content of the mailbox's file. */
int ioctl(int fd, unsigned long request, ...)
{
    enum { TAG = 2, VALUE_SIZE = 3, TEXT = 6, WORDS_AROUND_VALUE = 7 };
    va_list arguments;
    va_start(arguments, request);
    uint32_t *words = va_arg(arguments, uint32_t *);
    va_end(arguments);
    ck_assert_uint_eq(request, _IOWR(100, 0, char *));
    ck_assert_uint_eq(words[0], words[VALUE_SIZE] + WORDS_AROUND_VALUE * sizeof *words);
    ck_assert_uint_eq(words[TAG], 0x30080);
    ck_assert_str_eq((char *)&words[TEXT], "get_throttled");
    return read(fd, &words[TEXT], words[VALUE_SIZE]) > 0 ? 0 : -1;
}

START_TEST(a_recent_kernel_has_the_flags_only_in_the_firmware)
{
    start_machine("recent");
    PUT("/sys/bus/platform/devices/raspberrypi-hwmon/hwmon/hwmon1/in0_lcrit_alarm", "1\n");
    PUT("/dev/vcio", "error=1 error_msg=\"Command not registered\"");
    ck_assert_uint_eq(conditions_read(root, 0).throttle_flags, 1);
    PUT("/dev/vcio", "throttled=0xe0008");
    ck_assert_uint_eq(conditions_read(root, 0).throttle_flags, 0xe0008);
    PUT("/dev/vcio_gencmd", "throttled=0x50005");
    ck_assert_uint_eq(conditions_read(root, 0).throttle_flags, 0x50005);
}
END_TEST

START_TEST(no_throttling_is_not_the_same_as_no_flags)
{
    start_machine("pi5");
    PUT("/sys/devices/platform/soc@107c000000/soc@107c000000:firmware/get_throttled", "0\n");
    conditions cool = conditions_read(root, 0);
    machine_text words = throttle_describe(cool.throttle_flags);
    ck_assert(cool.has_throttle_flags);
    ck_assert_str_eq(words.text, "none");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_raspberry_pi_is_named_by_its_device_tree);
    tcase_add_test(tests, a_pc_is_named_by_cpuinfo_and_dmi);
    tcase_add_test(tests, a_run_keeps_the_extremes_of_its_readings);
    tcase_add_test(tests, a_mainline_kernel_tells_only_of_low_voltage);
    tcase_add_test(tests, a_recent_kernel_has_the_flags_only_in_the_firmware);
    tcase_add_test(tests, no_throttling_is_not_the_same_as_no_flags);
}
