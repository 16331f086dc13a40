/* Which of a device's buttons and axes work which controls. */
#pragma once

#include "input/map/profile.h"
#include "input/names.h"

/* A key or a button, or one end of an axis. */
typedef struct kv_source {
    uint16_t code;
    int8_t side; /* 0 for a key; -1 or 1 for an axis. */
    bool whole;  /* A trigger, which rests at the other end of its axis and not at the centre. */
} kv_source;

enum { KV_SOURCES = 6, KV_NO_SEAT = -1 };

/* Any of them holds the control. */
typedef struct kv_sources {
    int count;
    kv_source list[KV_SOURCES];
} kv_sources;

enum { KV_STICK_UP, KV_STICK_DOWN, KV_STICK_LEFT, KV_STICK_RIGHT, KV_STICK_ENDS };

/* A source's job is a control, or one of these plus an end of that stick. */
enum {
    KV_LEFT_STICK = KV_CONTROLS,
    KV_RIGHT_STICK = KV_LEFT_STICK + KV_STICK_ENDS,
    KV_JOBS = KV_RIGHT_STICK + KV_STICK_ENDS,
};

/* A device has a seat for each player whom it serves: one on most pads, four on a keyboard. */
typedef struct kv_mapping {
    kv_sources seats[KVGA_PLAYERS][KV_JOBS];
} kv_mapping;

/* Up to the last seat that has a source. */
int kv_mapping_seat_count(const kv_mapping *mapping);

/* The seat that a source works for, or KV_NO_SEAT. */
int kv_mapping_seat_of(const kv_mapping *mapping, kv_source source);

void kv_mapping_remove(kv_mapping *mapping, kv_source source);

/* A pad with one pair of shoulder buttons has L and R, whatever it calls them. */
void kv_mapping_fill_shoulders(kv_mapping *mapping);

bool kv_sources_have(const kv_sources *sources, kv_source source);

/* False if the list is full. */
bool kv_sources_add(kv_sources *sources, kv_source source);

bool kv_same_source(kv_source a, kv_source b);

/* Such as "btn_south", "leftctrl" or "-abs_y". */
kv_name kv_source_name(kv_source source);

/* An axis with no sign is a whole one. */
bool kv_source_parse(kv_bytes text, kv_source *source, kvga_error *error);
