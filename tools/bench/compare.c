/* Two saved runs, side by side. They may come from different machines. */
#include <cJSON.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "os/file.h"
#include "tools/bench/chart.h"
#include "tools/bench/report.h"

enum { MOST_BYTES = 4 << 20, MOST_RESULTS = 4096 };

/* Its text belongs to the run's JSON. */
typedef struct saved_result {
    const char *name, *tier;
    double ns, spread;
    bool best_tier;
    const char *art; /* Empty if the job drew none of the real art. */
} saved_result;

typedef struct saved_run {
    cJSON *json;
    saved_result results[MOST_RESULTS];
    int count;
} saved_run;

typedef struct comparison {
    saved_run before, after;
    chart_bar bars[MOST_RESULTS];
    int bar_count, row_count, changed_count;
    double log_sum;
} comparison;

static const char *text_of(const cJSON *object, const char *key)
{
    return cJSON_GetStringValue(cJSON_GetObjectItem(object, key));
}

static double number_of(const cJSON *object, const char *key)
{
    return cJSON_GetNumberValue(cJSON_GetObjectItem(object, key));
}

/* A job's results come together, with the best tier last. */
static bool add_result(saved_run *run, const cJSON *item, kvga_error *error)
{
    const char *art = text_of(item, "art");
    saved_result result = { text_of(item, "name"),
                            text_of(item, "tier"),
                            number_of(item, "ns"),
                            number_of(item, "spread"),
                            true,
                            art ? art : "" };
    if (!result.name || !result.tier || !isnormal(result.ns) || result.ns < 0)
        return kv_fail(error, KVGA_ERROR_FORMAT, "result %d lacks a name, a tier or a time",
                       run->count + 1);
    if (run->count == MOST_RESULTS)
        return kv_fail(error, KVGA_ERROR_LIMIT, "it has over %d results", MOST_RESULTS);
    if (run->count > 0 && strcmp(run->results[run->count - 1].name, result.name) == 0)
        run->results[run->count - 1].best_tier = false;
    run->results[run->count++] = result;
    return true;
}

static bool read_results(saved_run *run, kvga_error *error)
{
    const cJSON *results = cJSON_GetObjectItem(run->json, "results");
    if (!cJSON_IsArray(results))
        return kv_fail(error, KVGA_ERROR_FORMAT, "it is not the output of `kmsvga bench --json`");
    if (number_of(run->json, "version") > REPORT_VERSION)
        return kv_fail(error, KVGA_ERROR_UNSUPPORTED, "a later kmsvga wrote it");
    for (const cJSON *item = results->child; item; item = item->next)
        if (!add_result(run, item, error))
            return false;
    return true;
}

static bool load_run(saved_run *run, const char *path, kvga_error *error)
{
    size_t size;
    char *text = (char *)kv_file_read(path, MOST_BYTES, &size, error);
    if (!text)
        return false;
    run->json = cJSON_Parse(text);
    free(text);
    return read_results(run, error) || kv_fail_in(error, "%s", path);
}

static void print_machine(const char *label, const char *path, const saved_run *run)
{
    static const char *const keys[] = { "board", "cpu", "governor", "kmsvga" };
    printf("%-7s %s", label, path);
    for (size_t i = 0; i < KV_COUNT(keys); i++)
        if (text_of(run->json, keys[i]))
            printf("; %s %s", keys[i], text_of(run->json, keys[i]));
    if (number_of(run->json, "throttled") > 0)
        printf("; throttle flags set");
    putchar('\n');
}

/* Best tiers meet even if they differ, so that one board can be set against another. */
static const saved_result *counterpart(const saved_run *run, const saved_result *result)
{
    for (const saved_result *each = run->results; each < run->results + run->count; each++)
        if (strcmp(each->name, result->name) == 0 &&
            (result->best_tier ? each->best_tier : strcmp(each->tier, result->tier) == 0))
            return each;
    return NULL;
}

static void compare_result(comparison *both, const saved_result *after)
{
    const saved_result *before = counterpart(&both->before, after);
    if (!before)
        return;
    if (strcmp(before->art, after->art) != 0) {
        both->changed_count += after->best_tier;
        return;
    }
    if (both->row_count++ == 0)
        printf("\n%-22s %-8s %11s  %-8s %11s %8s\n", "job", "before", "ns", "after", "ns", "speed");

    double speed = before->ns / after->ns;
    bool clear = fabs(log(speed)) > before->spread + after->spread;
    const char *verdict = speed > 1 ? " faster" : " slower";
    printf("%-22s %-8s %11.1f  %-8s %11.1f %7.2fx%s\n", after->name, before->tier, before->ns,
           after->tier, after->ns, speed, clear ? verdict : "");
    if (after->best_tier) {
        both->bars[both->bar_count++] = (chart_bar){ after->name, speed };
        both->log_sum += log(speed);
    }
}

static bool compare_loaded(comparison *both, char *const paths[2], char *const *filters,
                           int filter_count, kvga_error *error)
{
    print_machine("Before", paths[0], &both->before);
    print_machine("After", paths[1], &both->after);
    for (int i = 0; i < both->after.count; i++)
        if (job_name_matches(both->after.results[i].name, filters, filter_count))
            compare_result(both, &both->after.results[i]);
    if (both->changed_count > 0)
        printf("\nJobs that are not compared, since they drew different art: %d\n",
               both->changed_count);
    if (both->bar_count == 0)
        return kv_fail(error, KVGA_ERROR_NOT_FOUND, "%s and %s have no such job in common",
                       paths[0], paths[1]);
    printf("\nGeometric mean, at the best tiers: %.2fx\n", exp(both->log_sum / both->bar_count));
    return true;
}

bool compare_runs(char *const paths[2], char *const *filters, int filter_count,
                  const char *chart_path, kvga_error *error)
{
    comparison *both = kv_allocate(1, sizeof *both, error);
    if (!both)
        return false;
    bool ok = load_run(&both->before, paths[0], error) && load_run(&both->after, paths[1], error) &&
              compare_loaded(both, paths, filters, filter_count, error);
    if (ok && chart_path) {
        chart speeds = { "Speed of the second run, against the first", "Each at its best tier",
                         both->bars, both->bar_count };
        ok = chart_save(&speeds, chart_path, error);
    }
    cJSON_Delete(both->before.json);
    cJSON_Delete(both->after.json);
    free(both);
    return ok;
}
