#include "base/divide.h"

#include "tests/support/random.h"
#include "tests/support/suite.h"

/* Of any length, and often next to a power of two. */
static uint64_t some_number(uint64_t *state)
{
    uint64_t bits;
    random_bytes(state, &bits, sizeof bits);
    int kind = random_between(state, 0, 3);
    bits = kind == 0 ? UINT64_MAX : kind == 1 ? UINT64_C(1) << 63 : bits;
    return bits >> random_between(state, 0, 63);
}

START_TEST(estimates_add_up_to_the_exact_quotient)
{
    uint64_t state = 1;
    for (int i = 0; i < 50000; i++) {
        uint64_t number = some_number(&state), divisor = some_number(&state);
        divisor += divisor == 0;
        uint64_t multiple = number - number % divisor;
        const uint64_t dividends[] = { number, multiple, multiple - 1 };
        for (size_t n = 0; n < KV_COUNT(dividends); n++)
            if (kv_divide_by_estimates(dividends[n], divisor) != dividends[n] / divisor)
                ck_abort_msg("case %d", i);
    }
}
END_TEST

START_TEST(words_divide_exactly_on_each_side_of_a_multiple)
{
    uint64_t state = 3;
    for (int i = 0; i < 50000; i++) {
        uint32_t number = (uint32_t)some_number(&state), divisor = (uint32_t)some_number(&state);
        divisor += divisor == 0;
        uint32_t multiple = number - number % divisor;
        if (kv_divide_words(multiple, divisor) != multiple / divisor ||
            kv_divide_words(multiple - 1, divisor) != (multiple - 1) / divisor)
            ck_abort_msg("case %d", i);
    }
}
END_TEST

START_TEST(signs_round_toward_zero_or_down)
{
    uint64_t state = 2;
    for (int i = 0; i < 20000; i++) {
        int64_t a = (int64_t)(some_number(&state) ^ -(uint64_t)(i % 2));
        int64_t b = kv_max64((int64_t)some_number(&state), 2);
        if (kv_divide(a, b) != a / b || kv_divide(a, -b) != a / -b ||
            kv_floor_divide(a, b) != a / b - (a % b < 0) ||
            kv_floor_modulo(a, b) != a % b + (a % b < 0 ? b : 0))
            ck_abort_msg("case %d", i);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, estimates_add_up_to_the_exact_quotient);
    tcase_add_test(tests, words_divide_exactly_on_each_side_of_a_multiple);
    tcase_add_test(tests, signs_round_toward_zero_or_down);
}
