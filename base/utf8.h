#pragma once

#include "base/core.h"

enum { KV_ASCII_END = 0x80, KV_NOT_UTF8 = '?' };

/* Reads one character and moves past it. A byte that starts none is KV_NOT_UTF8. */
uint32_t kv_utf8_next(const char **text);
