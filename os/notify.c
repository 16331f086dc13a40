#include "os/notify.h"

#include <stdalign.h>
#include <stdlib.h>
#include <unistd.h>

#include "os/clock.h"

enum { BEAT_PERIOD_NS = KV_NS_PER_SECOND / 4 };

static int open_socket(void)
{
    return socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
}

/* Returns the address's size, or 0 if the name is not a socket's. */
static socklen_t make_address(struct sockaddr_un *address, const char *name)
{
    *address = (struct sockaddr_un){ .sun_family = AF_UNIX };
    size_t length = strlen(name);
    if ((name[0] != '/' && name[0] != '@') || length > sizeof address->sun_path)
        return 0;
    memcpy(address->sun_path, name, length);
    if (name[0] == '@')
        address->sun_path[0] = '\0'; /* The abstract namespace. */
    return offsetof(struct sockaddr_un, sun_path) + length;
}

void kv_notifier_init(kv_notifier *notifier)
{
    *notifier = (kv_notifier){ 0 };
    const char *name = getenv(KV_NOTIFY_VARIABLE);
    socklen_t size = name ? make_address(&notifier->address, name) : 0;
    if (size == 0)
        return;
    notifier->socket = open_socket();
    if (notifier->socket >= 0)
        notifier->address_size = size;
}

void kv_notifier_finish(kv_notifier *notifier)
{
    if (kv_notifier_is_heard(notifier))
        close(notifier->socket);
}

bool kv_notifier_send(const kv_notifier *notifier, const char *text)
{
    return kv_notifier_is_heard(notifier) &&
           sendto(notifier->socket, text, strlen(text), MSG_NOSIGNAL,
                  (const struct sockaddr *)&notifier->address, notifier->address_size) >= 0;
}

void kv_notifier_beat(kv_notifier *notifier, int64_t now_ns)
{
    if (now_ns < notifier->beat_due_ns)
        return;
    notifier->beat_due_ns = now_ns + BEAT_PERIOD_NS;
    if (!notifier->ready)
        notifier->ready = kv_notifier_send(notifier, KV_NOTIFY_READY);
    kv_notifier_send(notifier, KV_NOTIFY_BEAT);
}

bool kv_notify_listener_init(kv_notify_listener *listener, const char *path, kvga_error *error)
{
    /* Bound to an address with no name in it, a socket is given one. */
    struct sockaddr_un address = { .sun_family = AF_UNIX };
    socklen_t size = path ? make_address(&address, path) : sizeof address.sun_family;
    socklen_t room = sizeof address;
    *listener = (kv_notify_listener){ .socket = open_socket() };
    if (listener->socket < 0 ||
        setsockopt(listener->socket, SOL_SOCKET, SO_PASSCRED, &(int){ 1 }, sizeof(int)) < 0 ||
        bind(listener->socket, (struct sockaddr *)&address, size) < 0 ||
        getsockname(listener->socket, (struct sockaddr *)&address, &room) < 0)
        return kv_fail_errno(error, "cannot listen on %s", path ? path : "a socket");
    memcpy(listener->name, address.sun_path, sizeof address.sun_path);
    if (!path)
        listener->name[0] = '@';
    return true;
}

void kv_notify_listener_finish(kv_notify_listener *listener)
{
    if (listener->socket >= 0)
        close(listener->socket);
}

bool kv_notify_receive(const kv_notify_listener *listener, kv_notice *notice)
{
    *notice = (kv_notice){ 0 };
    struct ucred sender;
    /* There is room for the credentials alone, so the kernel closes any descriptors. */
    alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof sender)];
    struct msghdr message = {
        .msg_iov = &(struct iovec){ notice->text, sizeof notice->text - 1 },
        .msg_iovlen = 1,
        .msg_control = control,
        .msg_controllen = sizeof control,
    };
    if (recvmsg(listener->socket, &message, MSG_CMSG_CLOEXEC) < 0)
        return false;
    const struct cmsghdr *header = CMSG_FIRSTHDR(&message);
    if (header && header->cmsg_type == SCM_CREDENTIALS) {
        memcpy(&sender, CMSG_DATA(header), sizeof sender);
        notice->sender = sender.pid;
    }
    return true;
}
