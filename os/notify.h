/* The datagrams of sd_notify(3), by which a program tells its supervisor how it is. systemd, the
 * boot image's init and the launcher all listen for them. */
#pragma once

#include <sys/socket.h>
#include <sys/un.h>

#include "base/error.h"

#define KV_NOTIFY_VARIABLE "NOTIFY_SOCKET"
#define KV_NOTIFY_READY "READY=1"
#define KV_NOTIFY_BEAT "WATCHDOG=1"

/* The program's end. Zeroed, it has no supervisor. */
typedef struct kv_notifier {
    struct sockaddr_un address;
    socklen_t address_size;
    int socket;
    bool ready;
    int64_t beat_due_ns;
} kv_notifier;

/* Finds the supervisor by its variable. Having none is not a failure. */
void kv_notifier_init(kv_notifier *notifier);
void kv_notifier_finish(kv_notifier *notifier);

static inline bool kv_notifier_is_heard(const kv_notifier *notifier)
{
    return notifier->address_size > 0;
}

/* Neither of these waits. Call the second each tick: it sends READY=1 once, and then WATCHDOG=1 a
 * few times a second. */
bool kv_notifier_send(const kv_notifier *notifier, const char *text);
void kv_notifier_beat(kv_notifier *notifier, int64_t now_ns);

/* The supervisor's end. */
typedef struct kv_notify_listener {
    int socket;
    /* The variable's value, for those who are to be heard. */
    char name[sizeof(struct sockaddr_un)];
} kv_notify_listener;

/* With no path, it takes an unused name in the abstract namespace. Finish it even if this fails. */
bool kv_notify_listener_init(kv_notify_listener *listener, const char *path, kvga_error *error);
void kv_notify_listener_finish(kv_notify_listener *listener);

typedef struct kv_notice {
    pid_t sender; /* As the kernel vouches for it; 0 if it does not. */
    char text[256];
} kv_notice;

/* False when there is none waiting. */
bool kv_notify_receive(const kv_notify_listener *listener, kv_notice *notice);
