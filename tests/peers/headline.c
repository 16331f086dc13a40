/* The README's chart. */
#include <kmsvga/cpu.h>
#include <stdio.h>
#include <string.h>

#include "tests/peers/contest.h"
#include "tools/bench/chart.h"
#include "tools/bench/machine.h"

static const struct {
    const char *row, *caption;
} headlines[] = {
    { "sprites", "Sprites of mixed sizes" },
    { "scene32", "Two tile layers, 32 sprites" },
    { "remap", "Recoloured sprites" },
    { "blend", "Translucent sprites" },
    { "rotate", "Rotated sprites" },
    { "shrink", "Shrunken sprites" },
    { "overlay", "A mostly clear overlay" },
    { "text6x8", "Text, 6x8" },
    { "line", "Lines" },
    { "page_copy", "Copy of a page" },
    { "present_sharp", "Frame to 1080p" },
};

/* NULL if no row has a peer. */
static const outcome *worst_of(const outcome *outcomes, int count)
{
    const outcome *worst = NULL;
    for (const outcome *result = outcomes; result < outcomes + count; result++)
        if (result->peer_count > 0 && (!worst || outcome_ratio(result) < outcome_ratio(worst)))
            worst = result;
    return worst;
}

bool headline_save(const outcome *outcomes, int count, const char *path, kvga_error *error)
{
    char subtitle[2 * sizeof(machine_text)];
    snprintf(subtitle, sizeof subtitle,
             "The quickest of SDL2, Allegro 4, pixman and libyuv is named. %s, %s kernels.",
             machine_describe("", 0).cpu.text, kvga_cpu_name(kvga_cpu_current()));

    chart_bar bars[KV_COUNT(headlines) + 1];
    chart ratios = { "kmsvga's speed on real game art, against the best packaged library", subtitle,
                     bars };
    for (size_t i = 0; i < KV_COUNT(headlines); i++)
        for (const outcome *result = outcomes; result < outcomes + count; result++)
            if (strcmp(result->row->name, headlines[i].row) == 0)
                bars[ratios.count++] = (chart_bar){ headlines[i].caption, outcome_ratio(result),
                                                    result->peers[0].name };

    const outcome *worst = worst_of(outcomes, count);
    char caption[64];
    if (worst) {
        snprintf(caption, sizeof caption, "Worst: %s", worst->row->name);
        bars[ratios.count++] = (chart_bar){ caption, outcome_ratio(worst), worst->peers[0].name };
    }
    return chart_save(&ratios, path, error);
}
