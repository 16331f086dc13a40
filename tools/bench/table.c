#include <stdio.h>

#include "tools/bench/report.h"

static void print_field(const char *label, const char *text)
{
    printf("%-12s %s\n", label, text[0] ? text : "unknown");
}

static void print_conditions(const conditions *seen)
{
    machine_text clock = { "" }, heat = { "" };
    if (seen->fastest_mhz)
        snprintf(clock.text, sizeof clock.text,
                 seen->slowest_mhz == seen->fastest_mhz ? "%d MHz" : "%d to %d MHz",
                 seen->slowest_mhz, seen->fastest_mhz);
    if (seen->hottest_millicelsius)
        snprintf(heat.text, sizeof heat.text, "up to %.1f C", seen->hottest_millicelsius / 1000.0);
    print_field("Clock", clock.text);
    print_field("Temperature", heat.text);
    if (seen->has_throttle_flags)
        printf("%-12s %s (0x%x)\n", "Throttling", throttle_describe(seen->throttle_flags).text,
               seen->throttle_flags);
    if (seen->slowest_mhz != seen->fastest_mhz)
        puts("The clock moved during the run. For steady figures, use the performance governor.");
}

/* A dash stands for 0. */
static void print_number(int width, int decimals, double value, const char *unit)
{
    char text[32] = "-";
    if (value > 0)
        snprintf(text, sizeof text, "%.*f%s", decimals, value, unit);
    printf(" %*s", width, text);
}

static void print_figure(const measurement *result, const char *name, const char *tier,
                         const figure *timed)
{
    derived more = derive(result, timed);
    printf("%-22s %-8s %11.1f %5.1f%%", name, tier, timed->ns, 100 * timed->spread);
    print_number(8, 0, more.pixels_per_second / 1e6, "");
    print_number(9, more.per_frame < 100, more.per_frame, "");
    print_number(7, 1, more.gain, "x");
    print_number(6, 1, 100 * more.share_of_limit, "%");
    printf(" %-6s", limit_name(result->limit));
    print_number(9, 0, timed->cycles, "");
    print_number(9, 0, timed->instructions, "");
    putchar('\n');
}

static void print_result(const measurement *result)
{
    const char *name = result->job->name;
    for (int tier = KVGA_CPU_TIERS - 1; tier >= 0; tier--) {
        if (result->tiers[tier].ns > 0) {
            print_figure(result, name, kvga_cpu_name(tier), &result->tiers[tier]);
            name = "";
        }
    }
    if (result->plain.ns > 0)
        print_figure(result, name, "plain C", &result->plain);
}

void print_table(const bench_run *run)
{
    print_field("CPU", run->machine.cpu.text);
    print_field("Board", run->machine.board.text);
    print_field("Linux", run->kernel.text);
    print_field("Governor", run->machine.governor.text);
    print_conditions(&run->conditions);

    printf("\n%-22s %-8s %11s %6s %8s %9s %7s %13s %9s %9s\n", "job", "tier", "median, ns",
           "spread", "Mpixel/s", "per frame", "gain", "of the limit", "cycles", "instrs");
    for (int i = 0; i < run->count; i++)
        print_result(&run->results[i]);
}
