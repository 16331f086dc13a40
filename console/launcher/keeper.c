#include "console/launcher/keeper.h"

#include <errno.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

static _Noreturn void keep(int socket)
{
    /* A kill aimed at the launcher's name, group or terminal must miss. */
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, NULL);
    prctl(PR_SET_NAME, "game-keeper");
    setsid();

    pid_t group = 0;
    while (TEMP_FAILURE_RETRY(recv(socket, &group, sizeof group, 0)) > 0)
        continue;
    if (group > 0)
        kill(-group, SIGKILL);
    _exit(0);
}

bool keeper_start(game_keeper *keeper, kvga_error *error)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) < 0)
        return kv_fail_errno(error, "cannot make a socket");
    pid_t pid = fork();
    if (pid == 0) {
        close(ends[0]);
        keep(ends[1]);
    }
    if (pid < 0) {
        kv_error_set_errno(error, "cannot start a process");
        close(ends[0]);
    } else {
        *keeper = (game_keeper){ pid, ends[0] };
    }
    close(ends[1]);
    return pid > 0;
}

void keeper_stop(game_keeper *keeper)
{
    if (!keeper->pid)
        return;
    shutdown(keeper->socket, SHUT_RDWR);
    close(keeper->socket);
    TEMP_FAILURE_RETRY(waitpid(keeper->pid, NULL, 0));
    keeper->pid = 0;
}

void keeper_entrust(const game_keeper *keeper, pid_t group)
{
    send(keeper->socket, &group, sizeof group, MSG_NOSIGNAL);
}
