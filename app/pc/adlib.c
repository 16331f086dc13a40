/* Writes to the OPL, and its two timers, by which programs find it. */
#include "app/pc/pc.h"
#include "runtime/audio/fm/registers.h"

/* The bits of the status, and of KV_OPL_TIMER_CONTROL. Those of the second timer are next below
 * the first one's flag, and next above its start. */
enum { INTERRUPT = 0x80, FIRST_FLAG = 0x40, FIRST_START = 0x01 };

static int64_t period_ns(const kv_adlib *adlib, int index)
{
    return (256 - adlib->timers[index].preset) * (index ? 320 : 80) * KV_NS_PER_US;
}

static void run_timers(kv_adlib *adlib, int64_t now_ns)
{
    for (int i = 0; i < 2; i++) {
        kv_opl_timer *timer = &adlib->timers[i];
        if (!timer->runs || now_ns < timer->due_ns)
            continue;
        timer->has_fired |= !timer->is_masked;
        int64_t period = period_ns(adlib, i);
        timer->due_ns = now_ns + period - kv_floor_modulo(now_ns - timer->due_ns, period);
    }
}

static void control_timers(kv_adlib *adlib, uint8_t value, int64_t now_ns)
{
    run_timers(adlib, now_ns);
    for (int i = 0; i < 2; i++) {
        kv_opl_timer *timer = &adlib->timers[i];
        if (value & INTERRUPT) {
            timer->has_fired = false;
            continue;
        }
        if (!timer->runs)
            timer->due_ns = now_ns + period_ns(adlib, i);
        timer->runs = value & FIRST_START << i;
        timer->is_masked = value & FIRST_FLAG >> i;
    }
}

uint8_t kv_pc_read_opl_status(kvga_pc *pc)
{
    run_timers(&pc->adlib, kv_pc_chip_time_ns(pc));
    uint8_t status = 0; /* An OPL2 would add 6. */
    for (int i = 0; i < 2; i++)
        if (pc->adlib.timers[i].has_fired)
            status |= INTERRUPT | FIRST_FLAG >> i;
    return status;
}

void kvga_pc_write_opl(kvga_pc *pc, uint16_t reg, uint8_t value)
{
    kv_adlib *adlib = &pc->adlib;
    if (!adlib->chip || reg >= KV_OPL_REGISTERS)
        return;
    if (reg == KV_OPL_TIMER_1 || reg == KV_OPL_TIMER_2)
        adlib->timers[reg - KV_OPL_TIMER_1].preset = value;
    else if (reg == KV_OPL_TIMER_CONTROL)
        control_timers(adlib, value, kv_pc_chip_time_ns(pc));
    else
        kv_pc_write_chip(pc, adlib->chip, KVGA_VOICE_OPL, reg, value);
}
