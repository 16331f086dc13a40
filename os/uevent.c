#include "os/uevent.h"

#include <errno.h>
#include <linux/netlink.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { KERNEL_GROUP = 1, QUEUE_BYTES = 4 << 20 };

int kv_uevent_open(void)
{
    int fd = socket(AF_NETLINK, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, NETLINK_KOBJECT_UEVENT);
    struct sockaddr_nl address = { .nl_family = AF_NETLINK, .nl_groups = KERNEL_GROUP };
    if (fd >= 0 && bind(fd, (struct sockaddr *)&address, sizeof address) < 0) {
        close(fd);
        return -1;
    }
    /* Only root may, and only the boot image's init sees floods. */
    if (fd >= 0 && geteuid() == 0)
        setsockopt(fd, SOL_SOCKET, SO_RCVBUFFORCE, &(int){ QUEUE_BYTES }, sizeof(int));
    return fd;
}

bool kv_uevent_receive(int socket, kv_uevent *event)
{
    ssize_t size = recv(socket, event->text, sizeof event->text - 1, 0);
    event->size = size > 0 ? (size_t)size : 0;
    event->text[event->size] = '\0';
    return size > 0 || (size < 0 && errno == ENOBUFS);
}

const char *kv_uevent_field(const kv_uevent *event, const char *name)
{
    size_t length = strlen(name);
    const char *end = event->text + event->size;
    for (const char *field = event->text; field < end; field += strlen(field) + 1)
        if (strncmp(field, name, length) == 0 && field[length] == '=')
            return field + length + 1;
    return "";
}
