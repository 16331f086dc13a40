/* The PC's clock, which is cut into the app's ticks, and the timer's calls. */
#include "app/pc/pc.h"
#include "runtime/audio/mixer.h"

static const int64_t ns_in_1000_seconds = 1000LL * KV_NS_PER_SECOND;

static uint32_t frame_at(int64_t ns)
{
    return (uint32_t)kv_divide(ns * KV_FRAMES_PER_MS + KV_NS_PER_MS / 2, KV_NS_PER_MS);
}

void kv_pc_start_chip(kvga_pc *pc, kv_chip *chip, kvga_voice voice)
{
    kv_chip_set_clock(chip, frame_at(pc->tick_start_ns));
    kv_mixer_play_on(kvga_app_mixer(pc->app), voice, &chip->sound);
}

void kv_pc_write_chip(kvga_pc *pc, kv_chip *chip, kvga_voice voice, int reg, int value)
{
    kv_chip_send(chip, (kv_chip_write){ frame_at(pc->now_ns), (uint16_t)reg, (uint16_t)value });
    kvga_mixer *mixer = kvga_app_mixer(pc->app);
    if (!kvga_mixer_playing(mixer, voice))
        kv_mixer_play_on(mixer, voice, &chip->sound);
}

void kv_pc_interrupt(kvga_pc *pc, kv_interrupt interrupt)
{
    pc->in_handler = true;
    interrupt.handler(interrupt.user);
    pc->in_handler = false;
    pc->handler_ns = 0;
}

static void run_timer_until(kvga_pc *pc, int64_t time_ns)
{
    while (pc->timer.handler && pc->timer_due_ns <= time_ns) {
        pc->now_ns = pc->counters[KV_SYSTEM_COUNTER].start_ns = pc->timer_due_ns;
        pc->timer_due_ns += pc->timer_period_ns;
        kv_pc_interrupt(pc, pc->timer);
    }
    pc->now_ns = time_ns;
}

void kv_pc_restart_timer(kvga_pc *pc, int64_t period_ns)
{
    pc->timer_period_ns = period_ns;
    pc->timer_due_ns = pc->now_ns + period_ns;
    pc->counters[KV_SYSTEM_COUNTER].start_ns = pc->now_ns;
}

void kvga_pc_on_timer(kvga_pc *pc, int rate_mhz, kvga_pc_handler *handler, void *user)
{
    enum { TIMER_MHZ = KVGA_PC_TIMER_HZ * 1000 };
    pc->timer = (kv_interrupt){ handler, user };
    int64_t period_ns = pc->timer_period_ns;
    if (rate_mhz > 0) {
        period_ns = kv_divide(ns_in_1000_seconds, kv_min(rate_mhz, TIMER_MHZ));
        pc->counters[KV_SYSTEM_COUNTER].divisor = kv_clamp(TIMER_MHZ / rate_mhz, 1, UINT16_MAX + 1);
    }
    kv_pc_restart_timer(pc, period_ns);
}

bool kv_pc_end_tick(void *user)
{
    kvga_pc *pc = user;
    if (pc->in_handler)
        return false;
    run_timer_until(pc, pc->tick_end_ns);
    uint32_t end = frame_at(pc->tick_end_ns);
    int frames = (int)(end - frame_at(pc->tick_start_ns));
    if (pc->speaker)
        kv_chip_end_tick(pc->speaker, end, frames);
    if (pc->adlib.chip)
        kv_chip_end_tick(pc->adlib.chip, end, frames);
    return true;
}

void kv_pc_measure_tick(kvga_pc *pc)
{
    int rate_mhz = pc->app->pacer.tick_rate_mhz;
    int64_t owed = pc->tick_remainder + ns_in_1000_seconds;
    int64_t length_ns = kv_divide(owed, rate_mhz);
    pc->tick_remainder = owed - length_ns * rate_mhz;
    pc->tick_start_ns = pc->tick_end_ns;
    pc->tick_end_ns += length_ns;
}

void kv_pc_wait(kvga_pc *pc, int64_t duration_ns)
{
    if (pc->in_handler) {
        pc->handler_ns += duration_ns;
        return;
    }
    int64_t until_ns = pc->now_ns + duration_ns;
    while (until_ns >= pc->tick_end_ns) {
        kv_pc_end_tick(pc); /* First, since a handler may change the screen. */
        if (pc->screen)
            kvga_app_present(pc->app, pc->screen);
        else
            kvga_app_frame(pc->app);
    }
    run_timer_until(pc, until_ns);
}

int64_t kvga_pc_ms(const kvga_pc *pc)
{
    return kv_divide(pc->now_ns, KV_NS_PER_MS);
}

bool kvga_pc_sleep(kvga_pc *pc, int ms)
{
    kv_pc_wait(pc, (int64_t)kv_max(ms, 0) * KV_NS_PER_MS);
    return pc->app->running;
}

bool kvga_pc_idle(kvga_pc *pc)
{
    int64_t until_timer_ns = pc->timer.handler ? pc->timer_due_ns - pc->now_ns : KV_NS_PER_MS;
    kv_pc_wait(pc, kv_min64(until_timer_ns, KV_NS_PER_MS));
    return pc->app->running;
}

void kvga_pc_set_screen(kvga_pc *pc, const kvga_frame *screen)
{
    pc->screen = screen;
}
