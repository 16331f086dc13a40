/* The release that a program was compiled with, and the one that it runs with. */
#ifndef KMSVGA_VERSION_H
#define KMSVGA_VERSION_H

#include <kmsvga/base.h>

KVGA_BEGIN_API

#define KVGA_VERSION_MAJOR 0
#define KVGA_VERSION_MINOR 3
#define KVGA_VERSION_PATCH 0

/* One number that grows with each release, as in `#if KVGA_VERSION >= KVGA_VERSION_OF(0, 2, 0)`. */
#define KVGA_VERSION_OF(major, minor, patch) (10000 * (major) + 100 * (minor) + (patch))
#define KVGA_VERSION KVGA_VERSION_OF(KVGA_VERSION_MAJOR, KVGA_VERSION_MINOR, KVGA_VERSION_PATCH)

/* The library's KVGA_VERSION. One that is older than the program ignores the newer fields. */
int kvga_version(void);

KVGA_END_API

#endif
