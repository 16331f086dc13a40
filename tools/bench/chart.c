#include "tools/bench/chart.h"

#include <math.h>
#include <stdlib.h>

#include "base/buffer.h"
#include "os/output.h"

enum {
    WIDTH = 800,
    MARGIN = 20,
    TITLE_Y = 32,
    BARS_LEFT = 230,
    BARS_TOP = 72,
    LONGEST_BAR = 370,
    ROW_H = 22,
    BAR_H = 14,
    BASELINE = 12, /* Of a row's text, from its top. */
    GAP = 8,
};

/* It brings its own background, so it reads the same on a light page and a dark one. */
static const char style[] = "<style>text { font: 13px sans-serif; fill: #e6edf3 }"
                            " .title { font-size: 17px; font-weight: bold }"
                            " .dim { fill: #9aa7b4 } .label { text-anchor: end }"
                            " .axis { fill: #9aa7b4; text-anchor: middle }</style>\n"
                            "<rect width='100%' height='100%' rx='8' fill='#161b26'/>\n";

static void add_escaped(kv_buffer *svg, const char *text)
{
    for (const char *c = text; *c; c++) {
        if (*c == '<' || *c == '>' || *c == '&')
            kv_buffer_print(svg, "&#%d;", *c);
        else
            kv_buffer_add_byte(svg, (uint8_t)*c < ' ' ? ' ' : *c);
    }
}

static void add_text(kv_buffer *svg, const char *kind, double x, int y, const char *text)
{
    kv_buffer_print(svg, "<text class='%s' x='%.1f' y='%d'>", kind, x, y);
    add_escaped(svg, text);
    kv_buffer_print(svg, "</text>\n");
}

static void add_bar(kv_buffer *svg, const chart_bar *bar, int y, double scale)
{
    double length = bar->ratio * scale;
    add_text(svg, "label", BARS_LEFT - GAP, y + BASELINE, bar->label);
    kv_buffer_print(svg, "<rect x='%d' y='%d' width='%.1f' height='%d' fill='%s'/>\n", BARS_LEFT, y,
                    length, BAR_H, bar->ratio < 1 ? "#f0a04b" : "#3fb8e8");
    kv_buffer_print(svg, "<text x='%.1f' y='%d'>%.*f&#215;<tspan class='dim' dx='%d'>",
                    BARS_LEFT + fmax(length, scale) + GAP, y + BASELINE, bar->ratio < 2 ? 2 : 1,
                    bar->ratio, GAP);
    add_escaped(svg, bar->note ? bar->note : "");
    kv_buffer_print(svg, "</tspan></text>\n");
}

static void add_chart(kv_buffer *svg, const chart *picture)
{
    double highest = 1;
    for (int i = 0; i < picture->count; i++)
        highest = fmax(highest, picture->bars[i].ratio);
    double scale = LONGEST_BAR / highest;
    int bottom = BARS_TOP + picture->count * ROW_H;

    kv_buffer_print(svg,
                    "<svg xmlns='http://www.w3.org/2000/svg' width='%1$d' height='%2$d' "
                    "viewBox='0 0 %1$d %2$d'>\n%3$s",
                    WIDTH, bottom + ROW_H + GAP, style);
    add_text(svg, "title", MARGIN, TITLE_Y, picture->title);
    add_text(svg, "dim", MARGIN, TITLE_Y + ROW_H, picture->subtitle);
    for (int i = 0; i < picture->count; i++)
        add_bar(svg, &picture->bars[i], BARS_TOP + i * ROW_H, scale);
    kv_buffer_print(svg, "<path d='M%.1f %dV%d' stroke='#e6edf3' stroke-dasharray='3'/>\n",
                    BARS_LEFT + scale, BARS_TOP - GAP / 2, bottom);
    add_text(svg, "axis", BARS_LEFT + scale, bottom + BASELINE + GAP / 2, "same speed");
    kv_buffer_print(svg, "</svg>\n");
}

bool chart_save(const chart *picture, const char *path, kvga_error *error)
{
    kv_buffer svg = { 0 };
    add_chart(&svg, picture);
    bool ok = kv_buffer_check(&svg, error) && kv_output_write(path, svg.data, svg.size, error);
    free(svg.data);
    return ok;
}
