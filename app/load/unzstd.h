#pragma once

#include "runtime/formats/read/inflate.h"

/* As kv_inflate, for data that Zstandard has packed. libzstd is loaded on first use. */
kv_unpacker kv_unzstd;
