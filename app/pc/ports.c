/* The PC's I/O ports, with the timer chip and the speaker that it drives. */
#include "app/pc/pc.h"
#include "runtime/audio/fm/registers.h"
#include "runtime/audio/speaker.h"
#include "runtime/vga/bus.h"

enum {
    PORT_COUNTER = 0x40, /* And the next two. */
    PORT_TIMER_CONTROL = 0x43,
    PORT_KEY_DATA = 0x60,
    PORT_SYSTEM_CONTROL = 0x61,
    PORT_KEY_STATUS = 0x64,
    PORT_OPL = 0x388, /* An address and its data, for each bank. */
    OPL_PORTS = 4,

    READ_NS = KV_NS_PER_US, /* As on the ISA bus, which programs use as a delay. */
    LARGEST_DIVISOR = UINT16_MAX + 1,
};

/* A timer's control word has the counter in its top two bits, and then these. */
enum { LOW_BYTE = 0x10, HIGH_BYTE = 0x20, BOTH_BYTES = 0x30, SQUARE_WAVE = 0x06 };

enum { SPEAKER_ON = 0x03, WRITABLE = 0x0f, REFRESH = 0x10, SPEAKER_OUTPUT = 0x20 };

static void update_speaker(kvga_pc *pc)
{
    bool is_on = (pc->system_control & SPEAKER_ON) == SPEAKER_ON;
    if (!pc->speaker && is_on) {
        pc->speaker = kv_speaker_create(NULL);
        if (pc->speaker)
            kv_pc_start_chip(pc, pc->speaker, KVGA_VOICE_SPEAKER);
    }
    if (!pc->speaker)
        return;
    int divisor = pc->counters[KV_SPEAKER_COUNTER].divisor;
    if (is_on)
        kv_pc_write_chip(pc, pc->speaker, KVGA_VOICE_SPEAKER, KV_SPEAKER_DIVISOR, divisor);
    kv_pc_write_chip(pc, pc->speaker, KVGA_VOICE_SPEAKER, KV_SPEAKER_ON, is_on);
}

void kvga_pc_set_speaker(kvga_pc *pc, int hz)
{
    pc->system_control &= ~SPEAKER_ON;
    if (hz > 0) {
        pc->system_control |= SPEAKER_ON;
        pc->counters[KV_SPEAKER_COUNTER].divisor =
            kv_clamp((KVGA_PC_TIMER_HZ + hz / 2) / hz, 1, LARGEST_DIVISOR);
    }
    update_speaker(pc);
}

static void set_divisor(kvga_pc *pc, int index, int divisor)
{
    kv_counter *counter = &pc->counters[index];
    counter->divisor = divisor ? divisor : LARGEST_DIVISOR;
    counter->start_ns = pc->now_ns;
    if (index == KV_SYSTEM_COUNTER)
        kv_pc_restart_timer(
            pc, kv_divide((int64_t)counter->divisor * KV_NS_PER_SECOND, KVGA_PC_TIMER_HZ));
    else if (index == KV_SPEAKER_COUNTER && (pc->system_control & SPEAKER_ON) == SPEAKER_ON)
        update_speaker(pc);
}

static void write_counter(kvga_pc *pc, int index, uint8_t value)
{
    kv_counter *counter = &pc->counters[index];
    int bytes = counter->control & BOTH_BYTES;
    if (bytes != BOTH_BYTES) {
        set_divisor(pc, index, bytes == HIGH_BYTE ? value << 8 : value);
        return;
    }
    if (counter->writes_high)
        set_divisor(pc, index, value << 8 | counter->low_byte);
    counter->low_byte = value;
    counter->writes_high = !counter->writes_high;
}

/* The chip's clocks since the counter last began a round. */
static int clocks_in_round(const kvga_pc *pc, const kv_counter *counter)
{
    int64_t us = kv_divide(kv_pc_chip_time_ns(pc) - counter->start_ns, KV_NS_PER_US);
    return (int)kv_floor_modulo(kv_divide(us * KVGA_PC_TIMER_HZ, 1000000), counter->divisor);
}

/* For a square wave it counts down by twos, once for each half. */
static uint16_t count_of(const kvga_pc *pc, const kv_counter *counter)
{
    int pace = (counter->control & SQUARE_WAVE) == SQUARE_WAVE ? 2 : 1;
    return (uint16_t)(counter->divisor - pace * clocks_in_round(pc, counter) % counter->divisor);
}

static void control_counter(kvga_pc *pc, uint8_t value)
{
    if (value >> 6 >= KV_COUNTERS)
        return;
    kv_counter *counter = &pc->counters[value >> 6];
    if (value & BOTH_BYTES) {
        *counter = (kv_counter){ counter->divisor, counter->start_ns, value };
    } else if (!counter->is_latched) {
        counter->latch = count_of(pc, counter);
        counter->is_latched = true;
    }
}

static uint8_t read_counter(const kvga_pc *pc, kv_counter *counter)
{
    uint16_t count = counter->is_latched ? counter->latch : count_of(pc, counter);
    int bytes = counter->control & BOTH_BYTES;
    bool is_high = bytes == BOTH_BYTES ? counter->reads_high : bytes == HIGH_BYTE;
    counter->reads_high = bytes == BOTH_BYTES && !is_high;
    counter->is_latched &= counter->reads_high;
    return (uint8_t)(is_high ? count >> 8 : count);
}

static void write_system_control(kvga_pc *pc, uint8_t value)
{
    bool changes_speaker = (value ^ pc->system_control) & SPEAKER_ON;
    pc->system_control = value & WRITABLE;
    if (changes_speaker)
        update_speaker(pc);
}

/* Programs time short delays by the two bits that change. */
static uint8_t read_system_control(const kvga_pc *pc)
{
    enum { REFRESH_NS = 15085 };
    const kv_counter *counter = &pc->counters[KV_SPEAKER_COUNTER];
    bool refresh = kv_divide(kv_pc_chip_time_ns(pc), REFRESH_NS) & 1;
    bool output = clocks_in_round(pc, counter) < counter->divisor / 2;
    return pc->system_control | (refresh ? REFRESH : 0) | (output ? SPEAKER_OUTPUT : 0);
}

static bool is_among(uint16_t port, int first, int count)
{
    return port >= first && port < first + count;
}

static bool is_ours(uint16_t port)
{
    return is_among(port, PORT_COUNTER, KV_COUNTERS + 1) || is_among(port, PORT_KEY_DATA, 2) ||
           port == PORT_KEY_STATUS || is_among(port, PORT_OPL, OPL_PORTS);
}

static void write_port(void *user, uint16_t port, uint8_t value)
{
    kvga_pc *pc = user;
    if (is_among(port, PORT_COUNTER, KV_COUNTERS))
        write_counter(pc, port - PORT_COUNTER, value);
    else if (port == PORT_TIMER_CONTROL)
        control_counter(pc, value);
    else if (port == PORT_SYSTEM_CONTROL)
        write_system_control(pc, value);
    else if (is_among(port, PORT_OPL, OPL_PORTS) && port % 2)
        kvga_pc_write_opl(pc, pc->adlib.address, value);
    else if (is_among(port, PORT_OPL, OPL_PORTS))
        pc->adlib.address = value + (port == PORT_OPL ? 0 : KV_OPL_BANK);
}

/* A program can no longer hold handlers off with CLI. So none comes between the two bytes of a
 * count, and one that comes between the OPL's address and its data leaves the address as it was. */
static void take_time(kvga_pc *pc, uint16_t port)
{
    if (is_among(port, PORT_COUNTER, KV_COUNTERS) && pc->counters[port - PORT_COUNTER].reads_high)
        return;
    uint16_t address = pc->adlib.address;
    kv_pc_wait(pc, READ_NS);
    pc->adlib.address = address;
}

static uint8_t read_port(void *user, uint16_t port)
{
    kvga_pc *pc = user;
    if (is_ours(port))
        take_time(pc, port);
    if (is_among(port, PORT_COUNTER, KV_COUNTERS))
        return read_counter(pc, &pc->counters[port - PORT_COUNTER]);
    if (port == PORT_KEY_DATA)
        return kv_pc_read_key_data(pc);
    if (port == PORT_SYSTEM_CONTROL)
        return read_system_control(pc);
    if (port == PORT_KEY_STATUS)
        return kv_pc_read_key_status(pc);
    if (port == PORT_OPL && pc->adlib.chip)
        return kv_pc_read_opl_status(pc);
    return KV_NO_DEVICE;
}

void kv_pc_join_bus(kvga_pc *pc)
{
    for (int i = 0; i < KV_COUNTERS; i++) {
        pc->counters[i].control = BOTH_BYTES | SQUARE_WAVE;
        set_divisor(pc, i, LARGEST_DIVISOR);
    }
    kv_vga_join_bus(pc->app->vga, (kv_bus){ write_port, read_port, pc });
}
