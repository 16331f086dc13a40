/* How long vertical retrace lasts. On the hardware that is a time, so a second wait straight after
 * the first falls through, while one that follows a frame's work waits for the next frame. Here it
 * lasts for two reads of the status port, unless the program does a frame's work between them. */
#pragma once

#include <kmsvga/vga.h>

#include "base/array.h"
#include "runtime/vga/registers.h"

/* Programs write through pointers, so their work is found by comparing with a copy. */
typedef struct kv_retrace {
    unsigned count;
    int reads; /* That have seen this one; 0 when it is over. */

    /* Sets of the things that a program can change. */
    unsigned while_waiting; /* What its waiting loop itself changes. */
    unsigned left_alone;    /* What it did not change straight after the last retrace. */

    kv_registers registers;
    kvga_palette dac;
    KV_ARRAY(uint8_t) shown; /* The memory that was on the screen, from `shown_from`. */
    size_t shown_from;
} kv_retrace;

/* The picture has ended, and retrace is near. */
void kv_retrace_approach(kvga_vga *vga);

/* A read has found retrace. */
void kv_retrace_begin(kvga_vga *vga);

/* For each later read until it is false: whether that finds retrace too. */
bool kv_retrace_lasts(kvga_vga *vga);

/* For those who know that the program has gone on to a new frame. */
void kv_retrace_end(kvga_vga *vga);
