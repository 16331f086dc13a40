#include <kmsvga/random.h>

int kvga_random_between(kvga_random *random, int low, int high)
{
    uint32_t bits = kvga_noise((int)random->seed, (int)random->draws++);
    if (high <= low)
        return low;
    uint32_t choices = (uint32_t)high - (uint32_t)low + 1; /* 0 for every int. */
    return (int)((uint32_t)low + (choices ? bits % choices : bits));
}
