/* Points, rectangles, fixed-point numbers and angles. All of it is integer arithmetic, so a game
 * that uses it replays exactly on every CPU. X grows to the right and Y downwards. */
#ifndef KMSVGA_GEOMETRY_H
#define KMSVGA_GEOMETRY_H

#include <kmsvga/base.h>

KVGA_BEGIN_API

typedef struct kvga_point {
    int x, y;
} kvga_point;

/* Covers x to x + w - 1 and y to y + h - 1. It is empty unless both w and h are positive. */
typedef struct kvga_rect {
    int x, y, w, h;
} kvga_rect;

/* What both rectangles cover. Right for any int values. If that is nothing, w and h are 0 but the
 * corner is not, so as a clip, a window, a viewport or a hitbox it is empty and not the default. */
kvga_rect kvga_rect_intersect(kvga_rect a, kvga_rect b);

/* Whether the rectangles share a pixel. */
bool kvga_rect_overlaps(kvga_rect a, kvga_rect b);

/* A number with 16 bits of fraction. */
typedef int32_t kvga_fixed;
enum { KVGA_FIXED_ONE = 1 << 16 };

/* a * b and a / b. `a` may be a kvga_fixed or a plain int, and the result is of the same kind.
 * Dividing one plain int by another gives their ratio as a kvga_fixed. Both round toward 0 and stop
 * at the limits of an int, as does a division by 0. */
int kvga_fixed_multiply(int a, kvga_fixed b);
int kvga_fixed_divide(int a, kvga_fixed b);

/* 65536 to the turn, clockwise on the screen from the positive X axis. */
typedef uint16_t kvga_angle;
enum { KVGA_QUARTER_TURN = 1 << 14 };

/* Within 2/65536 of the true value, and exact at the quarter turns. */
kvga_fixed kvga_sin(kvga_angle angle);
kvga_fixed kvga_cos(kvga_angle angle);

/* The direction of the vector (x, y), to within one unit; 0 for no vector. */
kvga_angle kvga_atan2(int y, int x);

KVGA_END_API

#endif
