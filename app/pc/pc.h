/* The PC's insides. Times are in nanoseconds on its own clock. */
#pragma once

#include <kmsvga/pc.h>

#include "app/internal.h"
#include "os/clock.h"
#include "runtime/audio/chip.h"

typedef struct kv_interrupt {
    kvga_pc_handler *handler;
    void *user;
} kv_interrupt;

/* A channel of the 8253 timer. */
typedef struct kv_counter {
    int divisor; /* 1 to 65536. */
    int64_t start_ns;
    uint8_t control; /* The last control word that was not a latch. */
    uint8_t low_byte;
    bool writes_high, reads_high, is_latched;
    uint16_t latch;
} kv_counter;

enum { KV_SYSTEM_COUNTER, KV_REFRESH_COUNTER, KV_SPEAKER_COUNTER, KV_COUNTERS };

enum { KV_KEYBOARD_BYTES = 1024 };

typedef struct kv_keyboard {
    kv_interrupt interrupt;
    uint8_t bytes[KV_KEYBOARD_BYTES];
    unsigned written, read, written_before_tick; /* Counts of bytes, which wrap. */
    uint8_t data;                                /* What port 60h holds. */
    bool is_unread;
} kv_keyboard;

typedef struct kv_opl_timer {
    uint8_t preset;
    bool runs, is_masked, has_fired;
    int64_t due_ns;
} kv_opl_timer;

/* The part of the OPL that answers at once, and so cannot be on the audio thread. */
typedef struct kv_adlib {
    kv_chip *chip; /* NULL if none is fitted. */
    uint16_t address;
    kv_opl_timer timers[2];
} kv_adlib;

struct kvga_pc {
    kvga_app *app;
    const kvga_frame *screen;

    int64_t now_ns, tick_start_ns, tick_end_ns;
    /* The part of a nanosecond that the ticks are owed, times their rate. */
    int64_t tick_remainder;
    /* A handler holds the clock still. What it waits is added only for the chips that it reads. */
    bool in_handler;
    int64_t handler_ns;

    kv_interrupt timer;
    int64_t timer_period_ns, timer_due_ns;
    kv_counter counters[KV_COUNTERS];

    kv_keyboard keyboard;
    uint8_t system_control; /* Port 61h. */
    kv_chip *speaker;       /* NULL until it first sounds. */
    kv_adlib adlib;
};

/* clock.c */
static inline int64_t kv_pc_chip_time_ns(const kvga_pc *pc)
{
    return pc->now_ns + pc->handler_ns;
}

bool kv_pc_end_tick(void *user);      /* As in kv_machine. */
void kv_pc_measure_tick(kvga_pc *pc); /* The one that begins. */
void kv_pc_wait(kvga_pc *pc, int64_t duration_ns);
void kv_pc_interrupt(kvga_pc *pc, kv_interrupt interrupt);
void kv_pc_restart_timer(kvga_pc *pc, int64_t period_ns);

/* Plays a new chip from the start of this tick. */
void kv_pc_start_chip(kvga_pc *pc, kv_chip *chip, kvga_voice voice);

/* Writes to it at the clock's time. If the game has stopped its voice, that starts again. */
void kv_pc_write_chip(kvga_pc *pc, kv_chip *chip, kvga_voice voice, int reg, int value);

/* ports.c */
void kv_pc_join_bus(kvga_pc *pc);

/* keyboard.c */
void kv_pc_take_keys(kvga_pc *pc, const kvga_input *input);
uint8_t kv_pc_read_key_data(kvga_pc *pc);
uint8_t kv_pc_read_key_status(kvga_pc *pc);

/* adlib.c */
uint8_t kv_pc_read_opl_status(kvga_pc *pc);
