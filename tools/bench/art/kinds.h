/* Sprites of one kind or size, to show where the time depends on that. */
#pragma once

#include "tools/bench/art/art.h"

typedef enum sprite_kind {
    KIND_REAL,    /* The games' sprites, stretched to the size; as they are if that is zero. */
    KIND_HOLED,   /* The same with one pixel in twenty clear, which breaks up a run-length code. */
    KIND_SOLID,   /* No pixel is clear. */
    KIND_THIN,    /* Those of the games' sprites that are nearly all clear, as they are. */
    KIND_RINGS,   /* Outlines of ellipses, such as shock waves. */
    KIND_OVERLAY, /* One picture: a score, lives and a cross-hair round a clear middle. */
} sprite_kind;

/* They are packed. */
sprite_set sprites_of_kind(sprite_kind kind, int w, int h);
