#include <getopt.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "tools/bench/art/art.h"
#include "tools/bench/chart.h"
#include "tools/bench/report.h"
#include "tools/command.h"
#include "tools/source.h"

extern const command command_bench;

enum { DEFAULT_SECONDS = 50, MOST_SECONDS = 86400 };

typedef struct request {
    bool json, list, check, compare;
    double seconds;
    const char *chart_path;
    const char *sprites_path, *font_path;
    source_file sprites, font;
    job_choice jobs;
} request;

static int count_jobs(job_choice choice)
{
    int count = 0;
    for (int i = 0; job_at(i); i++)
        count += job_is_chosen(job_at(i), choice);
    return count;
}

/* A job is timed at each tier, and most also as a plain loop and as memcpy or memset. */
static double budget_ns(double seconds)
{
    int subjects = 2;
    for (int tier = 0; tier < KVGA_CPU_TIERS; tier++)
        subjects += tier_is_measured(tier);
    return seconds * 1e9 / (subjects * count_jobs((job_choice){ 0 }));
}

/* On a terminal, the next line that anything prints replaces this one. */
static void show_progress(int number, int total, const char *name)
{
    fprintf(stderr, isatty(STDERR_FILENO) ? "\033[K[%d/%d] %s\r" : "[%d/%d] %s\n", number, total,
            name);
}

/* False if a job failed. The others' results are still good. */
static bool measure_jobs(bench_run *run, const request *asked, int total)
{
    bool right = true;
    for (int i = 0, started = 0; job_at(i); i++) {
        if (!job_is_chosen(job_at(i), asked->jobs))
            continue;
        show_progress(++started, total, job_at(i)->name);
        measurement result = { job_at(i), asked->check ? 0 : budget_ns(asked->seconds) };
        job_status status = measure(&result);
        right &= status != JOB_FAILED;
        if (status == JOB_DONE)
            run->results[run->count++] = result;
        conditions_merge(&run->conditions, &result.conditions);
    }
    fputs(isatty(STDERR_FILENO) ? "\033[K" : "", stderr);
    return right;
}

static bool save_chart(const bench_run *run, const char *path, kvga_error *error)
{
    chart_bar *bars = kv_allocate(run->count + 1, sizeof *bars, error);
    if (!bars)
        return false;
    const machine *host = &run->machine;
    char subtitle[3 * sizeof(machine_text)];
    snprintf(subtitle, sizeof subtitle, "%s%s%s, %s kernels", host->board.text,
             host->board.text[0] ? ", " : "", host->cpu.text, kvga_cpu_name(kvga_cpu_current()));
    chart gains = { "kmsvga's speed, against a plain C loop", subtitle, bars };
    for (const measurement *result = run->results; result < run->results + run->count; result++) {
        double gain = derive(result, &result->tiers[kvga_cpu_current()]).gain;
        if (gain > 0)
            bars[gains.count++] = (chart_bar){ result->job->name, gain };
    }
    bool ok = chart_save(&gains, path, error);
    free(bars);
    return ok;
}

static bench_run start_run(void)
{
    bench_run run = { machine_describe("", sched_getcpu()) };
    struct utsname system;
    if (uname(&system) == 0)
        snprintf(run.kernel.text, sizeof run.kernel.text, "%.64s %.32s", system.release,
                 system.machine);
    return run;
}

static int run_jobs(const request *asked, int total)
{
    kvga_error error;
    bench_run run = start_run();
    run.results = kv_allocate(total, sizeof *run.results, &error);
    if (!run.results)
        return kvga_error_report(&error);

    bool right = measure_jobs(&run, asked, total);
    bool saved = true;
    if (asked->check)
        printf("Jobs that match the plain loop at every tier up to %s: %d\n",
               kvga_cpu_name(kvga_cpu_current()), run.count);
    else if (asked->json)
        saved = print_json(&run, &error);
    else
        print_table(&run);
    if (saved && asked->chart_path)
        saved = save_chart(&run, asked->chart_path, &error);
    free(run.results);
    return saved ? !right : kvga_error_report(&error);
}

static int list_jobs(const request *asked)
{
    for (int i = 0; job_at(i); i++)
        if (job_is_chosen(job_at(i), asked->jobs))
            puts(job_at(i)->name);
    return 0;
}

static int compare(const request *asked)
{
    job_choice names = asked->jobs;
    if (names.filter_count < 2)
        return command_usage(&command_bench, "give two saved runs to compare");
    kvga_error error;
    bool ok = compare_runs(names.filters, names.filters + 2, names.filter_count - 2,
                           asked->chart_path, &error);
    return ok ? 0 : kvga_error_report(&error);
}

static bool open_asset(source_file *source, const char *path, kvga_error *error)
{
    if (!source_open(source, path, error))
        return false;
    return source->asset || kv_fail(error, KVGA_ERROR_FORMAT, "%s: it is a map", path);
}

static bool open_sprites(source_file *source, const char *path, kvga_error *error)
{
    if (!open_asset(source, path, error))
        return false;
    bool is_sheet = source->asset->count == 1 && !source->grid.w;
    return art_use_sprites(source->asset, is_sheet, error) || kv_fail_in(error, "%s", path);
}

static bool open_font(source_file *source, const char *path, kvga_error *error)
{
    if (!open_asset(source, path, error))
        return false;
    return art_use_font(source->asset, error) || kv_fail_in(error, "%s", path);
}

static int serve(request *asked)
{
    if (asked->json + asked->list + asked->check + asked->compare > 1)
        return command_usage(&command_bench, "give one of --json, --list, --check and --compare");
    if (asked->chart_path && (asked->list || asked->check))
        return command_usage(&command_bench, "--list and --check time nothing to chart");
    if (!asked->sprites_path && (asked->sprites.grid.w || asked->sprites.desc.has_clear_color))
        return command_usage(&command_bench, "--grid and --clear are for the file of --sprites");
    if (asked->compare && asked->jobs.own)
        return command_usage(&command_bench, "--compare draws no sprites or text");
    if (asked->compare)
        return compare(asked);
    for (int i = 0; i < asked->jobs.filter_count; i++) {
        if (count_jobs((job_choice){ asked->jobs.filters + i, 1, asked->jobs.own }) == 0) {
            fprintf(stderr, "kmsvga bench: no job's name holds \"%s\"; --list shows them\n",
                    asked->jobs.filters[i]);
            return EXIT_USAGE;
        }
    }

    kvga_error error;
    if ((asked->sprites_path && !open_sprites(&asked->sprites, asked->sprites_path, &error)) ||
        (asked->font_path && !open_font(&asked->font, asked->font_path, &error)))
        return kvga_error_report(&error);
    return asked->list ? list_jobs(asked) : run_jobs(asked, count_jobs(asked->jobs));
}

static bool read_seconds(const char *text, double *seconds)
{
    char *end = NULL;
    *seconds = strtod(text, &end);
    return !*end && *seconds > 0 && *seconds <= MOST_SECONDS;
}

static int run(int argc, char **argv)
{
    static const struct option options[] = {
        { "json", no_argument, NULL, 'j' },
        { "list", no_argument, NULL, 'l' },
        { "check", no_argument, NULL, 'k' },
        { "compare", no_argument, NULL, 'C' },
        { "chart", required_argument, NULL, 'o' },
        { "seconds", required_argument, NULL, 's' },
        { "sprites", required_argument, NULL, 'S' },
        { "font", required_argument, NULL, 'F' },
        { "grid", required_argument, NULL, 'g' },
        { "clear", required_argument, NULL, 'c' },
        { 0 },
    };
    request asked = { .seconds = DEFAULT_SECONDS };
    for (int option; (option = getopt_long(argc, argv, "", options, NULL)) != -1;) {
        asked.json |= option == 'j';
        asked.list |= option == 'l';
        asked.check |= option == 'k';
        asked.compare |= option == 'C';
        if (option == 'o')
            asked.chart_path = optarg;
        if (option == 'S')
            asked.sprites_path = optarg;
        if (option == 'F')
            asked.font_path = optarg;
        if ((option == 'g' || option == 'c') && !source_take_option(&asked.sprites, option, optarg))
            return EXIT_USAGE;
        if (option == 's' && !read_seconds(optarg, &asked.seconds))
            return command_usage(&command_bench, "--seconds takes a number above 0, up to 86400");
        if (option == '?')
            return command_usage(&command_bench, NULL);
    }
    own_art own = (asked.sprites_path ? OWN_SPRITES : 0) | (asked.font_path ? OWN_FONT : 0);
    asked.jobs = (job_choice){ argv + optind, argc - optind, own };
    int status = serve(&asked);
    source_close(&asked.sprites);
    source_close(&asked.font);
    return status;
}

const command command_bench = {
    .name = "bench",
    .arguments = "[OPTIONS] [--compare BEFORE.json AFTER.json] [FILTER...]",
    .summary = "Time the kernels on this CPU, at every tier that it has",
    .options = "  FILTER          only the jobs whose names hold it\n"
               "  --sprites FILE  time your own sprites: a sheet or an animation\n"
               "  --grid WxH[,MARGIN[,SPACING]]  cut that sheet so, and not where it is clear\n"
               "  --clear RRGGBB  make this colour of it clear\n"
               "  --font FILE     time text in your own font\n"
               "  --json          print one JSON object, to save and to compare\n"
               "  --chart FILE    also draw the gains, or the comparison, as SVG\n"
               "  --compare       time nothing, but set two saved runs side by side\n"
               "  --seconds N     time as long as a run of all jobs in N seconds would (50)\n"
               "  --check         only check each tier's pixels against the plain loop\n"
               "  --list          print the jobs' names\n",
    .run = run,
};
