#include "backends/console/guardian.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/kd.h>
#include <linux/vt.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdalign.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/select.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

enum { STACK_SIZE = 32768, RELEASE_SIGNAL = SIGUSR1, WARD_FD = 0 };

typedef struct orders {
    const kv_tty *tty;
    int socket;
} orders;

bool kv_tty_ioctl(const kv_tty *tty, unsigned long request, unsigned long argument)
{
    int fd = open(tty->path, O_WRONLY | O_NOCTTY | O_CLOEXEC);
    if (fd < 0)
        return false;
    bool ok = ioctl(fd, request, argument) == 0;
    close(fd);
    return ok;
}

static bool take_console(const kv_tty *tty)
{
    struct vt_mode mode = { .mode = VT_PROCESS, .relsig = RELEASE_SIGNAL };
    return kv_tty_ioctl(tty, VT_SETMODE, (unsigned long)&mode) &&
           kv_tty_ioctl(tty, KDSETMODE, KD_GRAPHICS);
}

static bool restore_console(const kv_tty *tty)
{
    struct vt_mode mode = { .mode = VT_AUTO };
    kv_tty_ioctl(tty, TCFLSH, TCIFLUSH);
    return kv_tty_ioctl(tty, KDSKBMODE, (unsigned long)tty->keyboard_mode) &&
           kv_tty_ioctl(tty, KDSETMODE, KD_TEXT) &&
           kv_tty_ioctl(tty, VT_SETMODE, (unsigned long)&mode);
}

/* A fork with no exit signal, in which every signal is blocked. */
static pid_t spawn(int (*run)(void *), void *argument)
{
    alignas(max_align_t) char stack[STACK_SIZE];
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pid_t pid = clone(run, stack + sizeof stack, 0, argument);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return pid;
}

/* A plain user may control only their session's own terminal, and the session ends with its leader.
 * A new session can adopt the terminal, by opening it. */
static int restore_in_new_session(void *argument)
{
    const orders *given = argument;
    return setsid() < 0 || open(given->tty->path, O_RDWR) < 0 || !restore_console(given->tty);
}

/* Any other descriptor would outlive the program: its grabs, its card, its pipes. */
static void keep_only(int socket)
{
    dup2(socket, WARD_FD);
    if (syscall(SYS_close_range, WARD_FD + 1, ~0U, 0) < 0)
        for (int fd = WARD_FD + 1; fd < FD_SETSIZE; fd++)
            close(fd);
}

static void relay_until_ward_ends(void)
{
    sigset_t release;
    sigemptyset(&release);
    sigaddset(&release, RELEASE_SIGNAL);
    struct pollfd sources[] = {
        { .fd = WARD_FD, .events = POLLIN },
        { .fd = signalfd(-1, &release, SFD_NONBLOCK), .events = POLLIN },
    };
    while (!sources[0].revents) {
        struct signalfd_siginfo info;
        poll(sources, KV_COUNT(sources), -1);
        if (read(sources[1].fd, &info, sizeof info) > 0)
            send(WARD_FD, "", 1, MSG_DONTWAIT);
    }
}

static int guard(void *argument)
{
    const orders *given = argument;
    /* A kill aimed at the program's name or process group must miss. */
    prctl(PR_SET_NAME, "vt-guardian");
    setpgid(0, 0);
    keep_only(given->socket);

    int failure = take_console(given->tty) ? 0 : errno;
    send(WARD_FD, &failure, sizeof failure, 0);
    if (failure)
        return 0;
    relay_until_ward_ends();
    if (!restore_console(given->tty))
        waitpid(spawn(restore_in_new_session, argument), NULL, __WCLONE);
    return 0;
}

/* False if it was killed. */
static bool dismiss(kv_guardian *guardian)
{
    int status = 0;
    /* Closing alone would not do, since a child of the program may hold a copy. */
    shutdown(guardian->socket, SHUT_RDWR);
    close(guardian->socket);
    if (guardian->pid > 0)
        TEMP_FAILURE_RETRY(waitpid(guardian->pid, &status, __WCLONE));
    guardian->pid = 0;
    return WIFEXITED(status);
}

bool kv_guardian_start(kv_guardian *guardian, const kv_tty *tty)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) < 0)
        return false;
    guardian->socket = ends[0];
    guardian->pid = spawn(guard, &(orders){ tty, ends[1] });
    int failure = guardian->pid < 0 ? errno : ECHILD;
    close(ends[1]);
    TEMP_FAILURE_RETRY(recv(guardian->socket, &failure, sizeof failure, 0));
    if (failure)
        dismiss(guardian);
    errno = failure;
    return !failure;
}

void kv_guardian_stop(kv_guardian *guardian, const kv_tty *tty)
{
    if (guardian->pid && !dismiss(guardian))
        restore_console(tty);
}
