/* The pictures and positions that jobs share. They are the same in every run and on every machine,
 * and a failure to make one ends the job. */
#pragma once

#include <kmsvga/kmsvga.h>

#include "tools/bench/job.h"

enum {
    PAGE_W = 320,
    PAGE_H = 200,
    POSITION_COUNT = 1024, /* Draws in one run. */
};

/* Zeroed, and aligned to a cache line. */
void *workload_allocate(size_t size);

/* From low to high, both included. */
int workload_random(int low, int high);

/* Packed rows, all colour 0. */
kvga_surface blank_surface(int w, int h);

/* Packed rows of random colours, none of them 0. */
kvga_surface noise_surface(int w, int h);

/* Corners for things of w by h, whose centres fall anywhere on the page. So they are unaligned, and
 * some are clipped. */
kvga_point random_position(const kvga_surface *page, int w, int h);
kvga_point *random_positions(const kvga_surface *page, int w, int h, int count);

/* 256 different colours. */
const kvga_palette *workload_palette(void);

/* Work whose output is the page's pixels, which must be packed. */
job_work page_work(const kvga_surface *page, int operations);
