/* Random numbers for games. A seed gives the same numbers on every CPU and in every release, so
 * replays stay exact. They are not for secrets. */
#ifndef KMSVGA_RANDOM_H
#define KMSVGA_RANDOM_H

#include <kmsvga/base.h>

KVGA_BEGIN_API

/* Random bits that depend on two numbers and nothing else, such as a place on a map. */
static inline uint32_t kvga_noise(int a, int b)
{
    uint32_t mix = (uint32_t)a * 0x9e3779b1 + (uint32_t)b * 0x85ebca77;
    mix = (mix ^ mix >> 15) * 0x2c1b3c6d;
    mix = (mix ^ mix >> 12) * 0x297a2d39;
    return mix ^ mix >> 15;
}

/* A generator, to copy and to save at will. Start it as { kvga_app_seed(app) }. Any seed will do,
 * and the numbers repeat after 2^32 draws. */
typedef struct kvga_random {
    uint32_t seed, draws;
} kvga_random;

/* Draws a number from `low` to `high`, both included; `low` if that is the greater. C leaves the
 * order of a call's arguments and of an initialiser's items open, so draw at most once in a
 * statement. */
int kvga_random_between(kvga_random *random, int low, int high);

KVGA_END_API

#endif
