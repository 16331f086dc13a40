/* The kernel's own notices of hot-plug, which need neither udev nor privileges. */
#pragma once

#include "base/core.h"

typedef struct kv_uevent {
    char text[4096]; /* A run of strings, each with its NUL. */
    size_t size;     /* 0 stands for notices that were lost: look at everything again. */
} kv_uevent;

/* A socket that is readable when there are notices; -1 where they cannot be had. */
int kv_uevent_open(void);

/* False when there is none waiting. */
bool kv_uevent_receive(int socket, kv_uevent *event);

/* Empty if it has no such field. */
const char *kv_uevent_field(const kv_uevent *event, const char *name);

static inline bool kv_uevent_has(const kv_uevent *event, const char *name, const char *value)
{
    return strcmp(kv_uevent_field(event, name), value) == 0;
}
