/* Random pictures between guard pages, and drawing on them with plain loops to compare with. */
#pragma once

#include <kmsvga/blit.h>
#include <kmsvga/cpu.h>

#include "tests/support/guard.h"
#include "tests/support/random.h"
#include "tests/support/suite.h"

typedef struct picture {
    kvga_surface surface;
    guarded memory;
    size_t size;
    uint8_t *before;       /* All of the memory, with the gaps between rows, as it was made. */
    kvga_surface expected; /* The same surface on another copy, for the plain loop. */
    uint8_t *expected_memory;
} picture;

/* Has any stride, key and alignment, with plenty of the key and of colour 0. */
picture picture_create(uint64_t *random, int w, int h);
/* The same, but in runs of the key and of other colours, from nearly clear to nearly solid. */
picture sprite_create(uint64_t *random, int w, int h);
/* As picture_create, often with a clip. */
picture target_create(uint64_t *random, int w, int h);
void picture_destroy(picture *p);

/* Puts the pixels back, and switches to the next tier that the CPU has. Start `tier` at -1. */
bool next_tier(picture *target, int *tier);

/* Asserts that all of the memory is as the plain loop left its copy. */
void assert_as_expected(const picture *target, int case_number);

/* A coordinate near a surface of this size, or sometimes near the ends of int. */
int random_coordinate(uint64_t *random, int size, int object_size);

/* A pixel of the picture as it was made, at a place in a view of it that mirrors apply to. */
uint8_t plain_source(const picture *p, const kvga_surface *view, int x, int y,
                     kvga_blit_flags flags);

/* Draws one expected pixel, if it is inside the clip. `source` is tested against the key. */
void plain_put(picture *target, int64_t x, int64_t y, kvga_blit_flags flags, uint8_t source,
               uint8_t key, uint8_t color);
