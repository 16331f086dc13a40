/* What every public header starts from.
 *
 * A struct that ends in `reserved` has room there for the fields of later releases. Leave it zero,
 * as any initialiser does. */
#ifndef KMSVGA_BASE_H
#define KMSVGA_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Fields are meant to be left out, `reserved` always. A compiler reports that where the initialiser
 * is, so this has to outlast the header. To keep the warning, push and pop round the #include. */
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

/* The library exports what is declared between these two, and nothing else. */
#ifdef __cplusplus
#define KVGA_BEGIN_API                                                                             \
    extern "C" {                                                                                   \
    _Pragma("GCC visibility push(default)")
#define KVGA_END_API                                                                               \
    _Pragma("GCC visibility pop")                                                                  \
    }
#else
#define KVGA_BEGIN_API _Pragma("GCC visibility push(default)")
#define KVGA_END_API _Pragma("GCC visibility pop")
#endif

KVGA_BEGIN_API

/* For a field in which 0 asks for the default, when the number is computed and 0 should mean none:
 * a scale that shrinks, a volume that fades, a tone's pitch or its length. */
static inline int kvga_exactly(int number)
{
    return number ? number : -1;
}

KVGA_END_API

#endif
