#include "app/pulse.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "app/clock.h"

enum { PERIOD_NS = KV_NS_PER_SECOND / 4 };

void kv_pulse_init(kv_pulse *pulse)
{
    *pulse = (kv_pulse){ .address.sun_family = AF_UNIX };
    const char *name = getenv(KV_PULSE_VARIABLE);
    if (!name || (name[0] != '/' && name[0] != '@'))
        return;
    size_t length = strlen(name);
    if (length > sizeof pulse->address.sun_path)
        return;
    pulse->socket = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (pulse->socket < 0)
        return;
    memcpy(pulse->address.sun_path, name, length);
    if (name[0] == '@')
        pulse->address.sun_path[0] = '\0'; /* The abstract namespace. */
    pulse->address_size = offsetof(struct sockaddr_un, sun_path) + length;
}

void kv_pulse_finish(kv_pulse *pulse)
{
    if (kv_pulse_is_heard(pulse))
        close(pulse->socket);
}

bool kv_pulse_tell(const kv_pulse *pulse, const char *text)
{
    return sendto(pulse->socket, text, strlen(text), MSG_NOSIGNAL,
                  (const struct sockaddr *)&pulse->address, pulse->address_size) >= 0;
}

void kv_pulse_beat(kv_pulse *pulse, int64_t now_ns)
{
    if (!kv_pulse_is_heard(pulse) || now_ns < pulse->due_ns)
        return;
    pulse->due_ns = now_ns + PERIOD_NS;
    pulse->ready = pulse->ready || kv_pulse_tell(pulse, "READY=1");
    kv_pulse_tell(pulse, KV_PULSE_BEAT);
}
