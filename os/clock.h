/* The monotonic clock, and a thread's CPU time. */
#pragma once

#include <stdint.h>
#include <time.h>

#include "base/divide.h"

enum { KV_NS_PER_US = 1000, KV_NS_PER_MS = 1000000, KV_NS_PER_SECOND = 1000000000 };

static inline int64_t kv_clock_ns(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * KV_NS_PER_SECOND + now.tv_nsec;
}

static inline int64_t kv_now_ns(void)
{
    return kv_clock_ns(CLOCK_MONOTONIC);
}

static inline int64_t kv_thread_cpu_ns(void)
{
    return kv_clock_ns(CLOCK_THREAD_CPUTIME_ID);
}

static inline struct timespec kv_timespec_of(int64_t ns)
{
    int64_t seconds = kv_divide(ns, KV_NS_PER_SECOND);
    return (struct timespec){ seconds, ns - seconds * KV_NS_PER_SECOND };
}
