#include "tools/bench/machine.h"

#include <ctype.h>
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>

#define DEVICE_TREE "/sys/firmware/devicetree/base"
#define PI_MONITOR "/sys/bus/platform/devices/raspberrypi-hwmon"
#define MAILBOX_PROPERTY _IOWR(100, 0, char *)

enum { SINCE_BOOT_SHIFT = 16, COMMAND_TAG = 0x30080, COMMAND_SIZE = 1024 };

/* Trimmed, and all printable ASCII: firmware's strings are in no stated encoding. */
static machine_text clean_text(const char *line)
{
    machine_text clean = { "" };
    line += strspn(line, " \t");
    size_t length = strnlen(line, sizeof clean.text - 1);
    while (length > 0 && isspace((unsigned char)line[length - 1]))
        length--;
    for (size_t i = 0; i < length; i++)
        clean.text[i] = isprint((unsigned char)line[i]) ? line[i] : '?';
    return clean;
}

/* NULL unless a readable file matches. */
static FILE *open_matching(const char *root, const char *pattern)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s%s", root, pattern);
    glob_t found;
    FILE *file = glob(path, 0, NULL, &found) == 0 ? fopen(found.gl_pathv[0], "re") : NULL;
    globfree(&found);
    return file;
}

/* What follows the colon on the first line that starts with `label`; with no label, the first line
 * up to any NUL. */
static machine_text read_text(const char *root, const char *pattern, const char *label)
{
    machine_text value = { "" };
    FILE *file = open_matching(root, pattern);
    if (!file)
        return value;
    for (char line[LINE_MAX]; !value.text[0] && fgets(line, sizeof line, file);) {
        const char *colon = strchr(line, ':');
        if (!label)
            value = clean_text(line);
        else if (colon && strncmp(line, label, strlen(label)) == 0)
            value = clean_text(colon + 1);
    }
    fclose(file);
    return value;
}

static machine_text read_cpufreq(const char *root, int cpu, const char *name)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "/sys/devices/system/cpu/cpu%d/cpufreq/%s", cpu, name);
    return read_text(root, path, NULL);
}

static machine_text either(machine_text first, machine_text second)
{
    return first.text[0] ? first : second;
}

/* On ARM, /proc/cpuinfo names at most the architecture, so the device tree comes first. */
machine machine_describe(const char *root, int cpu)
{
    char core[PATH_MAX];
    snprintf(core, sizeof core, "/sys/devices/system/cpu/cpu%d/of_node/compatible", cpu);
    return (machine){
        .cpu = either(read_text(root, core, NULL), read_text(root, "/proc/cpuinfo", "model name")),
        .board = either(read_text(root, DEVICE_TREE "/model", NULL),
                        read_text(root, "/sys/class/dmi/id/product_name", NULL)),
        .governor = read_cpufreq(root, cpu, "scaling_governor"),
    };
}

/* Asks what `vcgencmd get_throttled` does, whose answer is such as "throttled=0x50005". */
static machine_text ask_firmware(const char *root, const char *device)
{
    machine_text flags = { "" };
    FILE *mailbox = open_matching(root, device);
    if (!mailbox)
        return flags;
    struct {
        uint32_t size, status, tag, value_size, answer_size, failure;
        char text[COMMAND_SIZE];
        uint32_t end_tag;
    } letter = {
        .size = sizeof letter,
        .tag = COMMAND_TAG,
        .value_size = sizeof letter.text,
        .text = "get_throttled",
    };
    if (ioctl(fileno(mailbox), MAILBOX_PROPERTY, &letter) == 0 && !letter.failure)
        sscanf(letter.text, "throttled=%16[0-9a-fx]", flags.text);
    fclose(mailbox);
    return flags;
}

/* Raspberry Pi's kernel has all the flags: in a file until March 2025, and through the firmware's
 * mailbox, of which newer ones offer a part to plain users. The mainline kernel has only the alarm
 * for low voltage. */
static machine_text read_throttle_flags(const char *root)
{
    machine_text flags = ask_firmware(root, "/dev/vcio_gencmd");
    if (!flags.text[0])
        flags = ask_firmware(root, "/dev/vcio");
    if (!flags.text[0])
        flags = read_text(root, "/sys/devices/platform/soc*/*firmware/get_throttled", NULL);
    if (!flags.text[0])
        flags = read_text(root, PI_MONITOR "/hwmon/*/in0_lcrit_alarm", NULL);
    return flags;
}

conditions conditions_read(const char *root, int cpu)
{
    long khz = strtol(read_cpufreq(root, cpu, "scaling_cur_freq").text, NULL, 10);
    machine_text heat = read_text(root, "/sys/class/thermal/thermal_zone0/temp", NULL);
    machine_text flags = read_throttle_flags(root);
    return (conditions){
        .slowest_mhz = (int)(khz / 1000),
        .fastest_mhz = (int)(khz / 1000),
        .hottest_millicelsius = (int)strtol(heat.text, NULL, 10),
        .has_throttle_flags = flags.text[0],
        .throttle_flags = strtoul(flags.text, NULL, 16),
    };
}

void conditions_merge(conditions *whole, const conditions *part)
{
    if (part->slowest_mhz && (!whole->slowest_mhz || part->slowest_mhz < whole->slowest_mhz))
        whole->slowest_mhz = part->slowest_mhz;
    whole->fastest_mhz = kv_max(whole->fastest_mhz, part->fastest_mhz);
    whole->hottest_millicelsius = kv_max(whole->hottest_millicelsius, part->hottest_millicelsius);
    whole->has_throttle_flags |= part->has_throttle_flags;
    whole->throttle_flags |= part->throttle_flags;
}

machine_text throttle_describe(unsigned flags)
{
    static const char *const causes[] = { "under-voltage", "clock capped", "throttled",
                                          "soft heat limit" };
    machine_text words = { "none" };
    int length = 0;
    for (size_t bit = 0; bit < KV_COUNT(causes); bit++) {
        bool now = flags >> bit & 1, earlier = flags >> (bit + SINCE_BOOT_SHIFT) & 1;
        if (now || earlier)
            length += snprintf(words.text + length, sizeof words.text - length, "%s%s%s",
                               length ? ", " : "", causes[bit], now ? "" : " since boot");
    }
    return words;
}
