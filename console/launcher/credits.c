#include "console/launcher/credits.h"

#include <stdio.h>

enum { MS_PER_SECOND = 1000, NEWS_MS = 4000, SHORT_MS = 30000 };

void credits_observe(credit_meter *meter, const launcher_controls *controls, bool playing,
                     observation *seen)
{
    if (!credits_are_needed(meter))
        return;
    if (playing)
        meter->left_ms = kv_max64(meter->left_ms - (seen->now_ms - meter->now_ms), 0);
    meter->left_ms += controls->coins * meter->credit_ms;
    meter->now_ms = seen->now_ms;
    if (!playing || controls->coins)
        meter->news_ms = seen->now_ms;
    if (!playing || !(controls->pad.extra.held & KVGA_EXTRA_START))
        meter->start_up_ms = seen->now_ms;
    seen->leave_held |= seen->now_ms - meter->start_up_ms >= CREDITS_LEAVE_MS - SUPERVISOR_LEAVE_MS;
    seen->unpaid = !credits_allow_play(meter);
}

static int64_t divide_up(int64_t amount, int64_t unit)
{
    return (amount + unit - 1) / unit;
}

void credits_describe(const credit_meter *meter, char text[CREDITS_TEXT_SIZE])
{
    text[0] = '\0';
    if (!credits_are_needed(meter))
        return;
    if (meter->left_ms == 0) {
        snprintf(text, CREDITS_TEXT_SIZE, "INSERT COIN");
        return;
    }
    int credits = kv_clamp(divide_up(meter->left_ms, meter->credit_ms), 0, INT32_MAX);
    int seconds = kv_clamp(divide_up(meter->left_ms, MS_PER_SECOND), 0, INT32_MAX);
    snprintf(text, CREDITS_TEXT_SIZE, "CREDITS %d  TIME %d:%02d", credits, seconds / 60,
             seconds % 60);
}

bool credits_are_urgent(const credit_meter *meter)
{
    return meter->left_ms <= SHORT_MS || meter->now_ms - meter->news_ms < NEWS_MS;
}
