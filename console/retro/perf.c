#include "console/retro/perf.h"

#include "os/clock.h"

static retro_time_t now_us(void)
{
    return kv_now_ns() / KV_NS_PER_US;
}

static retro_perf_tick_t now_ticks(void)
{
    return kv_now_ns();
}

/* None is promised, so a core takes the path that it was compiled for. */
static uint64_t cpu_features(void)
{
    return 0;
}

static void enroll(struct retro_perf_counter *counter)
{
    counter->registered = true;
}

static void start(struct retro_perf_counter *counter)
{
    counter->call_cnt++;
    counter->start = now_ticks();
}

static void stop(struct retro_perf_counter *counter)
{
    counter->total += now_ticks() - counter->start;
}

/* The totals are for a core's author, who has them in the counters. */
static void print_totals(void)
{
}

const struct retro_perf_callback perf_interface = {
    now_us, cpu_features, now_ticks, enroll, start, stop, print_totals,
};
