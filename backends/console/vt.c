#include "backends/console/vt.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/kd.h>
#include <linux/major.h>
#include <linux/vt.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include "backends/console/guardian.h"

#define ACTIVE_PATH "/sys/class/tty/tty0/active"

enum { SWITCH_TIMEOUT_MS = 2000 };

struct kv_vt {
    const kvga_logger *logger;
    int epoll;
    int active_file; /* Names the VT in front, and signals each switch. Anyone may read it. */
    int number, active;
    kv_tty tty;
    kv_guardian guardian;
    bool taken, muted;
    bool switch_waiting;
};

static int read_active(int active_file)
{
    char name[16] = "";
    if (pread(active_file, name, sizeof name - 1, 0) <= 0)
        return 0;
    return (int)strtol(name + strlen("tty"), NULL, 10);
}

int kv_vt_number_in_front(void)
{
    int active_file = open(ACTIVE_PATH, O_RDONLY | O_CLOEXEC);
    if (active_file < 0)
        return 0;
    int number = read_active(active_file);
    close(active_file);
    return number;
}

bool kv_vt_is_muted(int number)
{
    int mode = K_XLATE;
    kv_tty tty;
    snprintf(tty.path, sizeof tty.path, "/dev/tty%d", number);
    if (!kv_tty_ioctl(&tty, KDGKBMODE, (unsigned long)&mode))
        kv_tty_ioctl(&(kv_tty){ .path = "/dev/tty" }, KDGKBMODE, (unsigned long)&mode);
    return mode == K_OFF;
}

/* 0 if the program's terminal is not a VT. */
static int controlling_vt(void)
{
    unsigned device = 0;
    kv_tty_ioctl(&(kv_tty){ .path = "/dev/tty" }, TIOCGDEV, (unsigned long)&device);
    return major(device) == TTY_MAJOR && minor(device) <= MAX_NR_CONSOLES ? (int)minor(device) : 0;
}

static void find_tty(kv_vt *vt)
{
    int own = controlling_vt();
    vt->active = read_active(vt->active_file);
    vt->number = own && vt->active ? own : vt->active;
    snprintf(vt->tty.path, sizeof vt->tty.path, "/dev/tty%d", vt->number);
    /* After su, the node still belongs to whoever logged in. */
    if (own && access(vt->tty.path, W_OK) < 0)
        snprintf(vt->tty.path, sizeof vt->tty.path, "/dev/tty");

    int *mode = &vt->tty.keyboard_mode;
    if (!kv_tty_ioctl(&vt->tty, KDGKBMODE, (unsigned long)mode) || *mode != K_XLATE)
        *mode = K_UNICODE;
}

kv_vt *kv_vt_open(const kvga_logger *logger, kvga_error *error)
{
    kv_vt *vt = kv_allocate(1, sizeof *vt, error);
    if (!vt)
        return NULL;
    vt->logger = logger;
    vt->epoll = epoll_create1(EPOLL_CLOEXEC);
    if (vt->epoll < 0) {
        kv_error_set_errno(error, "cannot watch the console");
        free(vt);
        return NULL;
    }
    vt->active_file = open(ACTIVE_PATH, O_RDONLY | O_CLOEXEC);
    epoll_ctl(vt->epoll, EPOLL_CTL_ADD, vt->active_file,
              &(struct epoll_event){ .events = EPOLLPRI });
    find_tty(vt);
    return vt;
}

void kv_vt_close(kv_vt *vt)
{
    if (!vt)
        return;
    kv_guardian_stop(&vt->guardian, &vt->tty);
    if (vt->active_file >= 0)
        close(vt->active_file);
    close(vt->epoll);
    free(vt);
}

void kv_vt_bring_to_front(kv_vt *vt)
{
    if (kv_vt_in_front(vt) || !kv_tty_ioctl(&vt->tty, VT_ACTIVATE, (unsigned long)vt->number))
        return;
    /* VT_WAITACTIVE would wait for ever on a program that does not let go. */
    poll(&(struct pollfd){ .fd = vt->active_file, .events = POLLPRI }, 1, SWITCH_TIMEOUT_MS);
    vt->active = read_active(vt->active_file);
}

static void start_guardian(kv_vt *vt)
{
    if (!kv_guardian_start(&vt->guardian, &vt->tty)) {
        kv_log(vt->logger, KVGA_LOG_INFO, "%s stays in text mode: %s", vt->tty.path,
               strerror(errno));
        return;
    }
    epoll_ctl(vt->epoll, EPOLL_CTL_ADD, vt->guardian.socket,
              &(struct epoll_event){ .events = EPOLLIN });
    if (vt->muted)
        kv_vt_mute(vt);
}

void kv_vt_take(kv_vt *vt)
{
    if (vt->number && !vt->taken)
        start_guardian(vt);
    vt->taken = true;
}

void kv_vt_mute(kv_vt *vt)
{
    vt->muted = true;
    if (vt->guardian.pid)
        kv_tty_ioctl(&vt->tty, KDSKBMODE, K_OFF);
}

int kv_vt_fd(const kv_vt *vt)
{
    return vt->epoll;
}

static void hear_guardian(kv_vt *vt)
{
    char request;
    ssize_t size;
    while ((size = recv(vt->guardian.socket, &request, 1, MSG_DONTWAIT)) > 0)
        vt->switch_waiting = true;
    if (size < 0)
        return;
    /* Someone has killed it, and the console must not go unguarded. */
    epoll_ctl(vt->epoll, EPOLL_CTL_DEL, vt->guardian.socket, NULL);
    kv_guardian_stop(&vt->guardian, &vt->tty);
    start_guardian(vt);
}

void kv_vt_dispatch(kv_vt *vt)
{
    if (vt->guardian.pid)
        hear_guardian(vt);
    vt->active = read_active(vt->active_file);
}

bool kv_vt_in_front(const kv_vt *vt)
{
    return vt->active == vt->number && !vt->switch_waiting;
}

void kv_vt_allow_switch(kv_vt *vt)
{
    if (!vt->switch_waiting)
        return;
    vt->switch_waiting = false;
    kv_tty_ioctl(&vt->tty, VT_RELDISP, true);
    vt->active = read_active(vt->active_file);
}

void kv_vt_switch(kv_vt *vt, int number)
{
    if (!kv_tty_ioctl(&vt->tty, VT_ACTIVATE, (unsigned long)number))
        kv_log(vt->logger, KVGA_LOG_WARNING, "cannot switch from %s to console %d: %s",
               vt->tty.path, number, strerror(errno));
}
