/* Division of 64-bit numbers in a frame's path. A 32-bit CPU has no instruction for it, and the
 * compiler's routine takes some ten instructions for each bit of the quotient. */
#pragma once

#include <stdint.h>

/* dividend / divisor, by way of the floating-point unit but exact. The divisor is not 0. */
uint64_t kv_divide_by_estimates(uint64_t dividend, uint64_t divisor);

/* The ARM of a Pi Zero, and Debian's ARMv7, divide only in the floating-point unit. A quotient that
 * is not whole is at least one part in 2^32 from being so, and a double has 53 bits. */
static inline uint32_t kv_divide_words(uint32_t dividend, uint32_t divisor)
{
#if defined(__ARM_FP) && !defined(__ARM_FEATURE_IDIV)
    return (uint32_t)((double)dividend / divisor);
#else
    return dividend / divisor;
#endif
}

static inline uint64_t kv_divide_unsigned(uint64_t dividend, uint64_t divisor)
{
    if (sizeof(uintptr_t) == sizeof dividend)
        return dividend / divisor;
    if ((dividend | divisor) <= UINT32_MAX)
        return kv_divide_words((uint32_t)dividend, (uint32_t)divisor);
    return kv_divide_by_estimates(dividend, divisor);
}

static inline uint64_t kv_magnitude(int64_t value)
{
    return value < 0 ? -(uint64_t)value : (uint64_t)value;
}

/* As C's own division, which rounds toward 0. */
static inline int64_t kv_divide(int64_t dividend, int64_t divisor)
{
    if (sizeof(uintptr_t) == sizeof dividend)
        return dividend / divisor;
    uint64_t quotient = kv_divide_unsigned(kv_magnitude(dividend), kv_magnitude(divisor));
    return (int64_t)((dividend ^ divisor) < 0 ? -quotient : quotient);
}

/* Rounds down, for a positive divisor. */
static inline int64_t kv_floor_divide(int64_t dividend, int64_t divisor)
{
    /* All ones for a negative dividend, whose complement is not negative. */
    uint64_t sign = (uint64_t)(dividend >> 63);
    return (int64_t)(kv_divide_unsigned(dividend ^ sign, divisor) ^ sign);
}

/* What kv_floor_divide leaves: from 0 to divisor - 1. */
static inline int64_t kv_floor_modulo(int64_t value, int64_t divisor)
{
    return (int64_t)(value - (uint64_t)kv_floor_divide(value, divisor) * divisor);
}

/* The greatest number that divides both. Every number divides 0. */
static inline unsigned kv_common_divisor(unsigned a, unsigned b)
{
    return b ? kv_common_divisor(b, a % b) : a;
}
