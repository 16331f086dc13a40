/* A run as JSON. What is unknown is null. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "build_config.h"
#include "os/file.h"
#include "tools/bench/report.h"

enum { DIGITS = 6, SPREAD_DIGITS = 3 };

static void add_text(kv_json *json, const char *key, const char *text)
{
    kv_json_text(json, key, text[0] ? text : NULL);
}

static void add_number(kv_json *json, const char *key, double value)
{
    kv_json_real(json, key, value > 0 ? value : NAN, DIGITS);
}

static void add_checksum(kv_json *json, const char *key, uint64_t value)
{
    char text[sizeof "0123456789abcdef"];
    snprintf(text, sizeof text, "%016" PRIx64, value);
    kv_json_text(json, key, value ? text : NULL);
}

static void add_conditions(kv_json *json, const conditions *seen)
{
    add_number(json, "slowest_mhz", seen->slowest_mhz);
    add_number(json, "fastest_mhz", seen->fastest_mhz);
    add_number(json, "celsius", seen->hottest_millicelsius / 1000.0);
    if (seen->has_throttle_flags)
        kv_json_integer(json, "throttled", seen->throttle_flags);
    else
        kv_json_text(json, "throttled", NULL);
}

static void add_figure(kv_json *json, const measurement *result, const char *tier,
                       const figure *timed)
{
    if (timed->ns <= 0)
        return;
    derived more = derive(result, timed);
    json->breaks_line = true;
    kv_json_open(json, NULL, '{');
    add_text(json, "name", result->job->name);
    add_text(json, "tier", tier);
    add_checksum(json, "art", result->art);
    add_number(json, "ns", timed->ns);
    kv_json_real(json, "spread", timed->spread, SPREAD_DIGITS);
    add_number(json, "pixels_per_second", more.pixels_per_second);
    add_number(json, "per_frame", more.per_frame);
    add_number(json, "gain", more.gain);
    add_text(json, "limit", limit_name(result->limit));
    add_number(json, "share_of_limit", more.share_of_limit);
    add_number(json, "cycles", timed->cycles);
    add_number(json, "instructions", timed->instructions);
    add_number(json, "mhz", result->conditions.fastest_mhz);
    kv_json_close(json, '}');
}

bool print_json(const bench_run *run, kvga_error *error)
{
    kv_json json = { 0 };
    kv_json_open(&json, NULL, '{');
    kv_json_integer(&json, "version", REPORT_VERSION);
    add_text(&json, "kmsvga", KV_VERSION);
    add_text(&json, "cpu", run->machine.cpu.text);
    add_text(&json, "board", run->machine.board.text);
    add_text(&json, "linux", run->kernel.text);
    add_text(&json, "governor", run->machine.governor.text);
    add_conditions(&json, &run->conditions);

    kv_json_open(&json, "results", '[');
    for (const measurement *result = run->results; result < run->results + run->count; result++) {
        add_figure(&json, result, "plain", &result->plain);
        for (int tier = 0; tier < KVGA_CPU_TIERS; tier++)
            add_figure(&json, result, kvga_cpu_name(tier), &result->tiers[tier]);
    }
    kv_json_close(&json, ']');
    kv_json_close(&json, '}');
    return kv_json_save(&json, NULL, error);
}
