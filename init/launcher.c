#include "init/launcher.h"

#include <fcntl.h>
#include <linux/kd.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "init/layout.h"
#include "init/player.h"
#include "init/system.h"
#include "os/clock.h"

#define CONSOLE "/dev/tty1"
#define SOCKET_PATH "/run/notify"

enum { EXIT_POWER_OFF = 64, EXIT_CANNOT_RUN = 127 };
enum { START_SECONDS = 60, SILENCE_SECONDS = 10, SETTLED_SECONDS = 30 };

/* The pause before a restart doubles from an eighth of a second to 16 seconds. */
enum { FIRST_PAUSE_NS = KV_NS_PER_SECOND / 8, MAX_DOUBLINGS = 7, FAILURES_TO_SHOW_LOG = 4 };

static int64_t in_seconds(int64_t seconds)
{
    return kv_now_ns() + seconds * KV_NS_PER_SECOND;
}

static void set_console_mode(int mode)
{
    int fd = open(CONSOLE, O_WRONLY | O_NOCTTY | O_CLOEXEC);
    ioctl(fd, KDSETMODE, mode);
    close(fd);
}

void launcher_init(launcher *self, int64_t due_ns)
{
    *self = (launcher){ .due_ns = due_ns };
    if (!kv_notify_listener_init(&self->listener, SOCKET_PATH, NULL) ||
        chown(SOCKET_PATH, PLAYER_ID, PLAYER_ID) < 0)
        say(LOG_ERR, "cannot listen on " SOCKET_PATH ": %m");
    setenv(KV_NOTIFY_VARIABLE, SOCKET_PATH, true);
    /* Before any driver loads, so that no text is drawn. */
    set_console_mode(KD_GRAPHICS);
}

void launcher_hear(launcher *self, const storage_process *storage)
{
    kv_notice notice;
    while (kv_notify_receive(&self->listener, &notice)) {
        if (!self->pid || notice.sender != self->pid)
            continue;
        storage_hear(storage, notice.text);
        if (!self->ready)
            say(LOG_NOTICE, "the launcher is ready");
        self->ready = true;
        self->due_ns = in_seconds(SILENCE_SECONDS);
    }
}

_Noreturn static void run(void)
{
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    /* A plain user may set the modes only of their own controlling terminal. It has to stay open
     * across the exec, because a terminal's last close takes it from its session. */
    setsid();
    ioctl(open(CONSOLE, O_RDWR), TIOCSCTTY, true);
    if (player_become())
        execl(IMAGE_LAUNCHER, "kmsvga", "launch", "--kiosk", (char *)NULL);
    say(LOG_ERR, "cannot run " IMAGE_LAUNCHER ": %m");
    _exit(EXIT_CANNOT_RUN);
}

static void start(launcher *self)
{
    say(LOG_INFO, "starting the launcher");
    pid_t pid = fork_worker();
    if (pid == 0)
        run();
    self->pid = pid > 0 ? pid : 0;
    self->started_ns = kv_now_ns();
    self->due_ns = in_seconds(pid > 0 ? START_SECONDS : 1);
}

void launcher_restart(launcher *self)
{
    player_signal(SIGKILL);
    self->pid = 0;
    self->ready = false;
    self->due_ns = kv_now_ns() + FIRST_PAUSE_NS;
}

static void back_off(launcher *self)
{
    launcher_restart(self);
    if (kv_now_ns() - self->started_ns > (int64_t)SETTLED_SECONDS * KV_NS_PER_SECOND)
        self->failures = 0;
    self->due_ns = kv_now_ns() + ((int64_t)FIRST_PAUSE_NS << kv_min(self->failures, MAX_DOUBLINGS));
    if (++self->failures >= FAILURES_TO_SHOW_LOG) {
        /* Its own messages are warnings, which "quiet" keeps from the screen. */
        write_text("/proc/sys/kernel/printk", "5");
        set_console_mode(KD_TEXT);
    }
}

void launcher_tend(launcher *self)
{
    if (kv_now_ns() < self->due_ns)
        return;
    if (self->pid) {
        say(LOG_ERR, "the launcher has fallen silent");
        back_off(self);
    } else {
        start(self);
    }
}

bool launcher_ended(launcher *self, int status)
{
    if (WIFSIGNALED(status))
        say(LOG_ERR, "the launcher was ended by signal %d", WTERMSIG(status));
    else if (WEXITSTATUS(status) == EXIT_POWER_OFF)
        return true;
    else
        say(LOG_ERR, "the launcher ended with status %d", WEXITSTATUS(status));
    back_off(self);
    return false;
}
