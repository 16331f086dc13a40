#include "console/launcher/self_test_page.h"

#include <stdio.h>

#include "console/ui/sheet.h"

enum { HINT_Y = 446, BAR_Y = 220, BAR_H = 24, BAR_W = SCREEN_W - 2 * SHEET_LEFT };
enum { FIGURES_Y = 68, FIGURE_H = 60, FIGURE_W = 176, DETAILS_Y = 262 };

static void draw_progress(const self_test *test, const rgb_canvas *screen)
{
    const test_progress *progress = &test->progress;
    bool timing = test->stage == TEST_BENCH;
    canvas_text_centred(screen, BAR_Y - 40, text_bold(INK_SOFT),
                        timing ? "Timing the kernels" : "Checking the devices");
    kvga_rect bar = { SHEET_LEFT, BAR_Y, BAR_W, BAR_H };
    canvas_veil(screen, bar, INK_SOFT, WHOLE / 5);
    if (progress->jobs > 0) {
        bar.w = BAR_W * progress->job / (progress->jobs + 1);
        canvas_shade(screen, bar, INK_BRIGHT, INK_GOLD);
        char line[96];
        snprintf(line, sizeof line, "%d of %d: %s", progress->job, progress->jobs, progress->name);
        canvas_text_centred(screen, BAR_Y + BAR_H + 16, text_small(INK_SOFT), line);
    }
    canvas_text_centred(screen, HINT_Y, text_small(INK_DIM),
                        "This takes a minute or more.     B2: cancel");
}

/* Three figures, in the unit that suits. */
static void format_time(char *text, size_t size, double ns)
{
    static const char *const units[] = { "ns", "µs", "ms", "s" };
    size_t unit = 0;
    for (; ns >= 999.5 && unit + 1 < KV_COUNT(units); unit++)
        ns /= 1000;
    snprintf(text, size, "%.*f %s", (ns < 99.95) + (ns < 9.995), ns, units[unit]);
}

static void draw_figure(const bench_headlines *headlines, headline which, const rgb_canvas *screen)
{
    static const char *const captions[HEADLINES] = {
        [HEADLINE_SPRITES] = "One 16x16 sprite",
        [HEADLINE_SCENE] = "A frame of tile layers and 256 sprites",
        [HEADLINE_PRESENT] = "A frame scaled to 1080p by the CPU",
    };
    double ns = headlines->figures[which].ns, gain = headlines->figures[which].gain;
    char time[32] = "-", remark[96] = "was not measured";
    if (ns > 0) {
        format_time(time, sizeof time, ns);
        snprintf(remark, sizeof remark, "%.0f in 1/60 s; %.1f times as fast as plain C",
                 1e9 / 60 / ns, gain);
    }
    int y = FIGURES_Y + (int)which * FIGURE_H;
    canvas_veil(screen, (kvga_rect){ 0, y, SCREEN_W, FIGURE_H - 6 }, INK_SOFT, WHOLE / 10);
    canvas_text(screen, SHEET_LEFT, y + 11, text_heading(), time);
    canvas_text(screen, SHEET_LEFT + FIGURE_W, y + 10, text_small(INK_BRIGHT), captions[which]);
    canvas_text(screen, SHEET_LEFT + FIGURE_W, y + 28, text_small(INK_SOFT), remark);
}

static void draw_results(const self_test *test, const kv_storage *storage, const rgb_canvas *screen)
{
    const bench_headlines *headlines = &test->headlines;
    for (headline which = 0; which < HEADLINES; which++)
        draw_figure(headlines, which, screen);

    sheet_pen pen = { screen, DETAILS_Y, INK_SOFT };
    if (headlines->tier[0])
        sheet_put(&pen, "Machine", "%s; %s kernels", headlines->machine, headlines->tier);
    const kv_storage_line *notice = kv_storage_find(storage, KV_STORAGE_NOTICE);
    sheet_put(&pen, "Reports", "%s", test->exported && notice ? notice->text : test->folder);
    if (!test->problems && !test->failure.code)
        sheet_put(&pen, "Doctor", "found nothing wrong");
    pen.color = INK_ALARM;
    if (test->failure.code)
        sheet_put(&pen, "Failure", "%s", test->failure.message);
    if (headlines->throttled)
        sheet_put(&pen, "Warning", "The board was throttled; check its supply and its cooling.");
    if (test->problems)
        sheet_put(&pen, "Doctor", "problem 1 of %d: %s", test->problems, test->first_problem);
    canvas_text_centred(screen, HINT_Y, text_small(INK_DIM), "B2: back");
}

void self_test_draw(const self_test *test, const kv_storage *storage, const rgb_canvas *screen)
{
    sheet_start(screen, "Self-test and benchmark");
    if (self_test_is_running(test))
        draw_progress(test, screen);
    else
        draw_results(test, storage, screen);
}
