/* bench-peers: kmsvga's public calls beside SDL2, Allegro 4, pixman and libyuv. */
#include <getopt.h>
#include <kmsvga/cpu.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "os/file.h"
#include "tests/peers/contest.h"
#include "tools/bench/art/art.h"

enum { MAX_ROWS = 256, EXIT_USAGE = 2 };

static const char usage[] =
    "Usage: bench-peers [OPTIONS] [FILTER...]\n"
    "       bench-peers --repeat COUNT ROW [CANDIDATE]\n"
    "Times the row that a FILTER names, or else those whose names contain it; by default, all.\n"
    "KMSVGA_CPU limits the kernel tier.\n"
    "  --sprites FILE  draw the sprites of this sheet or animation\n"
    "  --font FILE     draw text in this font\n"
    "  --count         time nothing, but mark runs for the instruction counter of bench-arm\n"
    "  --json          print [{\"name\", \"ours_ns\", \"peer\", \"peer_ns\"}, ...]\n"
    "  --every-peer    show the slower peers too\n"
    "  --list          print the rows' names\n"
    "  --chart FILE    also draw the headline rows as SVG\n"
    "  --repeat COUNT  run \"ours\", \"plain\" or a peer COUNT times, for a profiler or an\n"
    "                  instruction counter, and print how many operations that was;\n"
    "                  with no CANDIDATE, list them\n";

typedef enum report_style { BEST_PEER, EVERY_PEER, JSON, NAMES, MARKS } report_style;

static outcome outcomes[MAX_ROWS];
static int row_count;

/* NULL past the last. */
static const bench_row *row_at(int index)
{
    static const bench_row *const families[] = {
        blit_rows, transform_rows, shape_rows, engine_rows, present_rows, format_rows,
    };
    for (size_t i = 0; i < KV_COUNT(families); i++)
        for (const bench_row *row = families[i]; row->name; row++)
            if (index-- == 0)
                return row;
    return NULL;
}

static const bench_row *row_named(const char *name)
{
    for (int i = 0; row_at(i); i++)
        if (strcmp(row_at(i)->name, name) == 0)
            return row_at(i);
    return NULL;
}

static bool is_chosen(const bench_row *row, job_choice choice)
{
    if (choice.own && !(contest_job(row)->takes & choice.own))
        return false;
    for (char *const *filter = choice.filters; filter < choice.filters + choice.filter_count;
         filter++) {
        const bench_row *named = row_named(*filter);
        if (named == row || (!named && job_name_matches(row->name, filter, 1)))
            return true;
    }
    return choice.filter_count == 0;
}

static void choose_rows(job_choice choice)
{
    for (int i = 0; row_at(i); i++) {
        require(row_count < MAX_ROWS, "so many rows");
        if (is_chosen(row_at(i), choice))
            outcomes[row_count++] = (outcome){ row_at(i), choice.own & OWN_SPRITES };
    }
}

static void print_table_row(const outcome *result, report_style style)
{
    printf("%-24s %12.1f", result->row->name, result->ours.ns);
    if (result->peer_count == 0) {
        printf(" %12s %8s %6s  none; a plain loop takes %.0f ns\n", "-", "-", "", result->plain_ns);
        return;
    }
    const score *best = &result->peers[0];
    double ratio = outcome_ratio(result);
    printf(" %12.1f %8.2f %6s  %s\n", best->ns, ratio, ratio < 1 ? "behind" : "", best->name);
    for (int i = 1; style == EVERY_PEER && i < result->peer_count; i++) {
        const score *peer = &result->peers[i];
        printf("%37s %12.1f %8.2f %6s  %s\n", "", peer->ns, peer->ns / result->ours.ns, "",
               peer->name);
    }
}

static void add_json_row(kv_json *json, const outcome *result)
{
    enum { DIGITS = 6 };
    json->breaks_line = true;
    kv_json_open(json, NULL, '{');
    kv_json_text(json, "name", result->row->name);
    kv_json_real(json, "ours_ns", result->ours.ns, DIGITS);
    kv_json_text(json, "peer", result->peer_count ? result->peers[0].name : NULL);
    kv_json_real(json, "peer_ns", result->peer_count ? result->peers[0].ns : NAN, DIGITS);
    kv_json_close(json, '}');
}

/* Fails if a row's pixels are wrong, but not if it is slow. */
static int measure_rows(report_style style, const char *chart_path)
{
    kv_json json = { 0 };
    if (style == JSON)
        kv_json_open(&json, NULL, '[');
    else
        printf("Kernels: %s\n%-24s %12s %12s %8s %6s  %s\n", kvga_cpu_name(kvga_cpu_current()),
               "row", "ours, ns", "peer, ns", "ratio", "", "best peer");

    int measured = 0;
    for (int i = 0; i < row_count; i++) {
        outcome result = outcomes[i];
        if (!contest_measure(&result))
            continue;
        if (style == JSON)
            add_json_row(&json, &result);
        else
            print_table_row(&result, style);
        outcomes[measured++] = result;
    }

    kvga_error error;
    if (style == JSON) {
        kv_json_close(&json, ']');
        if (!kv_json_save(&json, NULL, &error))
            return kvga_error_report(&error);
    }
    if (chart_path && !headline_save(outcomes, measured, chart_path, &error))
        return kvga_error_report(&error);
    return measured == row_count ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int usage_error(void)
{
    fputs(usage, stderr);
    return EXIT_USAGE;
}

static int no_such_row(void)
{
    fputs("bench-peers: no row has such a name; --list shows them\n", stderr);
    return EXIT_USAGE;
}

static int repeat_candidate(const char *count, char **names, int name_count)
{
    char *end = NULL;
    long runs = strtol(count, &end, 10);
    if (end == count || *end || runs < 0 || name_count < 1 || name_count > 2)
        return usage_error();

    const bench_row *row = row_named(names[0]);
    if (!row)
        return no_such_row();
    return contest_repeat(row, names[1], runs) ? EXIT_SUCCESS : EXIT_USAGE;
}

static int count_rows(void)
{
    for (int i = 0; i < row_count; i++)
        if (!contest_count(outcomes[i].row))
            return EXIT_FAILURE;
    return EXIT_SUCCESS;
}

static bool use_art(own_art kind, const char *path, kvga_error *error)
{
    kvga_asset *asset = kvga_asset_load(path, NULL, error);
    if (!asset)
        return false;
    if (kind == OWN_FONT)
        return art_use_font(asset, error);
    return art_use_sprites(asset, asset->count == 1, error);
}

int main(int argc, char **argv)
{
    static const struct option options[] = {
        { "json", no_argument, NULL, 'j' },
        { "every-peer", no_argument, NULL, 'e' },
        { "list", no_argument, NULL, 'l' },
        { "repeat", required_argument, NULL, 'r' },
        { "chart", required_argument, NULL, 'o' },
        { "count", no_argument, NULL, 'c' },
        { "sprites", required_argument, NULL, OWN_SPRITES },
        { "font", required_argument, NULL, OWN_FONT },
        { "help", no_argument, NULL, 'h' },
        { 0 },
    };
    report_style style = BEST_PEER;
    const char *repeat_count = NULL, *chart_path = NULL;
    own_art own = NO_OWN_ART;
    kvga_error error;
    for (int option; (option = getopt_long(argc, argv, "h", options, NULL)) != -1;) {
        switch (option) {
        case 'j':
            style = JSON;
            break;
        case 'e':
            style = EVERY_PEER;
            break;
        case 'l':
            style = NAMES;
            break;
        case 'c':
            style = MARKS;
            break;
        case OWN_SPRITES:
        case OWN_FONT:
            own |= option;
            if (!use_art(option, optarg, &error))
                return kvga_error_report(&error);
            break;
        case 'o':
            chart_path = optarg;
            break;
        case 'r':
            repeat_count = optarg;
            break;
        case 'h':
            fputs(usage, stdout);
            return EXIT_SUCCESS;
        default:
            return usage_error();
        }
    }
    if (repeat_count)
        return repeat_candidate(repeat_count, argv + optind, argc - optind);

    choose_rows((job_choice){ argv + optind, argc - optind, own });
    if (row_count == 0)
        return no_such_row();
    if (style == MARKS)
        return count_rows();
    if (style != NAMES)
        return measure_rows(style, chart_path);
    for (int i = 0; i < row_count; i++)
        puts(outcomes[i].row->name);
    return EXIT_SUCCESS;
}
