/* The first process of a boot image. The kernel also runs it as /sbin/modprobe. */
#include <fcntl.h>
#include <linux/watchdog.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mount.h>
#include <sys/reboot.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "init/drivers.h"
#include "init/launcher.h"
#include "init/layout.h"
#include "init/modules.h"
#include "init/player.h"
#include "init/saves.h"
#include "init/storage.h"
#include "init/system.h"
#include "os/clock.h"
#include "os/file.h"
#include "os/uevent.h"

enum { FEED_MS = 1000, DISPLAY_PATIENCE_SECONDS = 5, NICENESS = -3 };

typedef struct machine {
    int signals, uevents, watchdog;
    pid_t drivers;
    bool drivers_waiting; /* For the launcher's first frame. */
    launcher launcher;
    storage_process storage;
} machine;

static void mount_file_systems(void)
{
    static const struct {
        const char *type, *place, *options;
    } mounts[] = {
        { "devtmpfs", "/dev", NULL },    { "proc", "/proc", NULL },
        { "sysfs", "/sys", NULL },       { "tmpfs", "/dev/shm", "size=10%" },
        { "tmpfs", "/tmp", "size=10%" }, { "tmpfs", IMAGE_HOME, "size=10%" },
    };
    for (size_t i = 0; i < KV_COUNT(mounts); i++) {
        mkdir(mounts[i].place, ACCESSPERMS);
        if (mount(mounts[i].type, mounts[i].place, mounts[i].type, MS_NOSUID, mounts[i].options) <
            0)
            say(LOG_ERR, "cannot mount %s: %m", mounts[i].place);
    }
}

static void set_environment(void)
{
    /* The kernel sets this one itself. */
    setenv("HOME", IMAGE_HOME, true);
    char *text = kv_file_text(IMAGE_ENVIRONMENT), *rest = text;
    for (char *value; (value = strsep(&rest, "\n"));) {
        const char *name = strsep(&value, "=");
        if (value)
            setenv(name, value, false);
    }
    free(text);
}

/* Ctrl-Alt-Del becomes a SIGINT, which the first process never gets unless it asks. */
static void lock_keyboard(void)
{
    reboot(RB_DISABLE_CAD);
    write_text("/proc/sys/kernel/sysrq", "0");
}

static int open_signals(void)
{
    sigset_t wanted;
    sigemptyset(&wanted);
    sigaddset(&wanted, SIGCHLD);
    sigaddset(&wanted, DRIVERS_SIGNAL);
    sigaddset(&wanted, SAVES_SIGNAL);
    sigprocmask(SIG_BLOCK, &wanted, NULL);
    return signalfd(-1, &wanted, SFD_CLOEXEC | SFD_NONBLOCK);
}

static void feed_watchdog(machine *self)
{
    if (self->watchdog >= 0)
        ioctl(self->watchdog, WDIOC_KEEPALIVE, 0);
    else if ((self->watchdog = open("/dev/watchdog", O_WRONLY | O_CLOEXEC)) >= 0)
        say(LOG_NOTICE, "feeding the watchdog");
}

/* Or else it would start a machine again that can only halt. */
static void disarm_watchdog(const machine *self)
{
    if (self->watchdog >= 0 && (write(self->watchdog, "V", 1) < 0 || close(self->watchdog) < 0))
        say(LOG_WARNING, "cannot stop the watchdog: %m");
}

_Noreturn static void power_off(machine *self)
{
    say(LOG_NOTICE, "powering off");
    disarm_watchdog(self);
    player_signal(SIGKILL);
    storage_stop(&self->storage);
    reboot(RB_POWER_OFF);
    for (;;)
        pause();
}

static void reap(machine *self)
{
    int status;
    for (pid_t pid; (pid = waitpid(-1, &status, WNOHANG)) > 0;) {
        if (pid == self->launcher.pid && launcher_ended(&self->launcher, status))
            power_off(self);
        if (pid == self->storage.pid)
            say(LOG_ERR, "the storage process has ended, so disks are no longer followed");
    }
}

static void follow_signals(machine *self)
{
    for (struct signalfd_siginfo info; read(self->signals, &info, sizeof info) > 0;) {
        if (info.ssi_signo == SIGCHLD) {
            reap(self);
        } else if ((int)info.ssi_signo == SAVES_SIGNAL) {
            if (self->launcher.pid)
                launcher_restart(&self->launcher);
        } else {
            self->drivers_waiting = true;
            if (!self->launcher.started_ns)
                self->launcher.due_ns = kv_now_ns();
        }
    }
}

static void follow_devices(const machine *self)
{
    kv_uevent event;
    while (kv_uevent_receive(self->uevents, &event)) {
        if (event.size == 0)
            player_offer_present_nodes();
        else if (kv_uevent_has(&event, "ACTION", "add"))
            player_offer_node(kv_uevent_field(&event, "DEVNAME"));
    }
}

static void await_news(const machine *self)
{
    struct pollfd sources[] = {
        { .fd = self->signals, .events = POLLIN },
        { .fd = self->uevents, .events = POLLIN },
        { .fd = self->launcher.listener.socket, .events = POLLIN },
    };
    int64_t left_ms = (self->launcher.due_ns - kv_now_ns()) / KV_NS_PER_MS + 1;
    poll(sources, KV_COUNT(sources), kv_clamp(left_ms, 0, FEED_MS));
}

_Noreturn static void run(machine *self)
{
    for (;;) {
        follow_signals(self);
        follow_devices(self);
        launcher_hear(&self->launcher, &self->storage);
        launcher_tend(&self->launcher);
        feed_watchdog(self);
        if (self->drivers_waiting && self->launcher.ready) {
            kill(self->drivers, DRIVERS_SIGNAL);
            self->drivers_waiting = false;
        }
        await_news(self);
    }
}

int main(int argc, char **argv)
{
    if (argc > 1 && strcmp(basename(argv[0]), "modprobe") == 0) {
        open_log();
        modules_request(argv[argc - 1]);
        return EXIT_SUCCESS;
    }
    if (getpid() != 1) {
        fputs("This is the first process of a boot image: see kmsvga image --help\n", stderr);
        return EXIT_FAILURE;
    }
    mount_file_systems();
    open_log();
    say(LOG_NOTICE, "started");
    set_environment();
    lock_keyboard();
    /* For the drivers' process too: a smooth menu is of no use until the stick works. */
    setpriority(PRIO_PROCESS, 0, NICENESS);
    /* Huge pages would round each small heap and stack up to 2 MB. */
    write_text("/sys/kernel/mm/transparent_hugepage/enabled", "madvise");

    machine self = {
        .signals = open_signals(),
        .uevents = kv_uevent_open(),
        .watchdog = -1,
    };
    launcher_init(&self.launcher,
                  kv_now_ns() + (int64_t)DISPLAY_PATIENCE_SECONDS * KV_NS_PER_SECOND);
    player_offer_present_nodes();
    self.drivers = drivers_start();
    self.storage = storage_start();
    run(&self);
}
