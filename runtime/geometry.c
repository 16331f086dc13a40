#include <kmsvga/geometry.h>

#include "base/divide.h"
#include "runtime/surface.h"

kvga_rect kvga_rect_intersect(kvga_rect a, kvga_rect b)
{
    int x = kv_max(a.x, b.x), y = kv_max(a.y, b.y);
    int64_t w = kv_min64((int64_t)a.x + a.w, (int64_t)b.x + b.w) - x;
    int64_t h = kv_min64((int64_t)a.y + a.h, (int64_t)b.y + b.h) - y;
    return w > 0 && h > 0 ? (kvga_rect){ x, y, (int)w, (int)h } : KV_NO_RECT;
}

bool kvga_rect_overlaps(kvga_rect a, kvga_rect b)
{
    return kvga_rect_intersect(a, b).w > 0;
}

int kvga_fixed_multiply(int a, kvga_fixed b)
{
    return kv_clamp((int64_t)a * b / KVGA_FIXED_ONE, INT32_MIN, INT32_MAX);
}

int kvga_fixed_divide(int a, kvga_fixed b)
{
    if (b == 0)
        return a > 0 ? INT32_MAX : a < 0 ? INT32_MIN : 0;
    return kv_clamp(kv_divide((int64_t)a * KVGA_FIXED_ONE, b), INT32_MIN, INT32_MAX);
}

/* Evaluates x * (c[0] + c[1] x^2 + c[2] x^4 + ...) with 30 bits of fraction throughout. */
static int64_t odd_polynomial(const int32_t *coefficients, size_t count, int64_t x)
{
    int64_t square = x * x >> 30, sum = 0;
#pragma GCC unroll 6
    while (count--)
        sum = coefficients[count] + (sum * square >> 30);
    return sum * x >> 30;
}

kvga_fixed kvga_sin(kvga_angle angle)
{
    /* The Taylor series of sin(x * pi / 2). */
    static const int32_t series[] = { 1686629713, -693598668, 85569306, -5026995, 172272, -3864 };
    int half = angle % (2 * KVGA_QUARTER_TURN);
    int quarter = kv_min(half, 2 * KVGA_QUARTER_TURN - half);
    int64_t sine = odd_polynomial(series, KV_COUNT(series), (int64_t)quarter << 16);
    kvga_fixed rounded = (kvga_fixed)((sine + (1 << 13)) >> 14);
    return angle == half ? rounded : -rounded;
}

kvga_fixed kvga_cos(kvga_angle angle)
{
    return kvga_sin((kvga_angle)(angle + KVGA_QUARTER_TURN));
}

kvga_angle kvga_atan2(int y, int x)
{
    /* atan(x) in turns, for x from 0 to 1: Abramowitz and Stegun, formula 4.4.47. */
    static const int32_t fit[] = { 170868420, -56445312, 30784524, -14548490, 3560553 };
    int64_t run = x < 0 ? -(int64_t)x : x, rise = y < 0 ? -(int64_t)y : y;
    int64_t longer = kv_max64(run, rise);
    if (longer == 0)
        return 0;
    int64_t slope = kv_divide(kv_min64(run, rise) << 30, longer);
    int angle = (int)((odd_polynomial(fit, KV_COUNT(fit), slope) + (1 << 13)) >> 14);
    if (rise > run)
        angle = KVGA_QUARTER_TURN - angle;
    if (x < 0)
        angle = 2 * KVGA_QUARTER_TURN - angle;
    return (kvga_angle)(y < 0 ? -angle : angle);
}
