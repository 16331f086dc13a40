#include "base/divide.h"

/* These two go by halves, which the hardware converts. */
static double to_double(uint64_t number)
{
    return (uint32_t)(number >> 32) * 0x1p32 + (uint32_t)number;
}

static uint64_t whole_part(double number)
{
    uint32_t high = (uint32_t)(number * 0x1p-32);
    return (uint64_t)high << 32 | (uint32_t)(number - high * 0x1p32);
}

uint64_t kv_divide_by_estimates(uint64_t dividend, uint64_t divisor)
{
    /* Too small by more than the four roundings of an estimate can add, so that none overshoots.
     * Each gives about 50 bits of the quotient. */
    double inverse = (1 - 0x1p-50) / to_double(divisor);
    uint64_t quotient = 0;
    while (dividend >= divisor) {
        uint64_t estimate = whole_part(to_double(dividend) * inverse);
        estimate += estimate == 0;
        quotient += estimate;
        dividend -= estimate * divisor;
    }
    return quotient;
}
