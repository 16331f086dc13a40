/* Tells a supervisor that the loop is turning, by the datagrams of sd_notify(3): READY=1 once, and
 * then WATCHDOG=1 a few times a second. systemd, the boot image's init and the launcher listen. */
#pragma once

#include <sys/socket.h>
#include <sys/un.h>

#include "runtime/core.h"

#define KV_PULSE_VARIABLE "NOTIFY_SOCKET"
#define KV_PULSE_BEAT "WATCHDOG=1"

/* Zeroed, it has no supervisor. */
typedef struct kv_pulse {
    struct sockaddr_un address;
    socklen_t address_size;
    int socket;
    bool ready;
    int64_t due_ns;
} kv_pulse;

/* Finds the supervisor by its variable. Having none is not a failure. */
void kv_pulse_init(kv_pulse *pulse);
void kv_pulse_finish(kv_pulse *pulse);

static inline bool kv_pulse_is_heard(const kv_pulse *pulse)
{
    return pulse->address_size > 0;
}

/* Sends one datagram of "NAME=VALUE". It never waits. */
bool kv_pulse_tell(const kv_pulse *pulse, const char *text);

/* Called each tick. It never waits. */
void kv_pulse_beat(kv_pulse *pulse, int64_t now_ns);
