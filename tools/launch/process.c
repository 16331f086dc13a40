#include "tools/launch/process.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "app/pulse.h"

enum { CANNOT_RUN = 127, MOST_DATAGRAMS_A_TICK = 64, POLL_MS = 10 };

static bool listen_for_pulse(game_process *self, kvga_error *error)
{
    /* Bound to no name, a socket is given an unused one in the abstract namespace. */
    struct sockaddr_un address = { .sun_family = AF_UNIX };
    socklen_t size = sizeof address;
    self->socket = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (self->socket < 0 ||
        setsockopt(self->socket, SOL_SOCKET, SO_PASSCRED, &(int){ 1 }, sizeof(int)) < 0 ||
        bind(self->socket, (struct sockaddr *)&address, sizeof address.sun_family) < 0 ||
        getsockname(self->socket, (struct sockaddr *)&address, &size) < 0)
        return kv_fail_errno(error, "cannot make a socket");
    snprintf(self->socket_variable, sizeof self->socket_variable, "%s=@%.16s", KV_PULSE_VARIABLE,
             address.sun_path + 1);
    return true;
}

bool process_init(game_process *self, kvga_error *error)
{
    *self = (game_process){ .socket = -1 };
    /* What a game leaves behind becomes our child, so that we can tell when all of it has gone. */
    signal(SIGCHLD, SIG_DFL);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    return keeper_start(&self->keeper, error) && listen_for_pulse(self, error);
}

static bool has_name_among(const char *variable, const char *const *others)
{
    size_t length = strcspn(variable, "=") + 1;
    for (; *others; others++)
        if (strncmp(variable, *others, length) == 0)
            return true;
    return false;
}

static size_t count_strings(const char *const *list)
{
    size_t count = 0;
    while (list[count])
        count++;
    return count;
}

static char **make_environment(game_process *self, const char *const *added)
{
    static const char *const ours[] = {
        "KMSVGA_FRAMES=",
        "KMSVGA_SCREENSHOT=",
        "KMSVGA_GIF=",
        "KMSVGA_WAV=",
        "KMSVGA_RECORD=",
        "KMSVGA_REPLAY=",
        "KMSVGA_STATS=",
        "WATCHDOG_PID=",
        "WATCHDOG_USEC=",
        "NOTIFY_SOCKET=",
        NULL,
    };
    size_t inherited = count_strings((const char *const *)environ), more = count_strings(added);
    char **list = kv_allocate(1 + inherited + more + 1, sizeof *list, &self->fault);
    if (!list)
        return NULL;
    char **end = list;
    *end++ = self->socket_variable;
    for (char **variable = environ; *variable; variable++)
        if (!has_name_among(*variable, ours) && !has_name_among(*variable, added))
            *end++ = *variable;
    memcpy(end, added, more * sizeof *added);
    return list;
}

/* Between fork and exec, so it makes nothing but system calls. It returns only if it fails. */
static void become_game(const game_process *self, const game_entry *game, const char *program,
                        const game_setup *setup, char **environment)
{
    setpgid(0, 0);
    keeper_entrust(&self->keeper, getpid());
    /* The terminal would stop a background group that read it or set its modes. */
    signal(SIGTTOU, SIG_IGN);
    signal(SIGTTIN, SIG_IGN);
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(setup->output, STDOUT_FILENO);
    dup2(setup->errors, STDERR_FILENO);
    if (chdir(game->folder) == 0)
        execve(program, game->arguments, environment);
}

/* Returns 0 once the program is running, or else an errno. */
static int spawn(game_process *self, const game_entry *game, const char *program,
                 const game_setup *setup, char **environment)
{
    int report[2];
    if (pipe2(report, O_CLOEXEC) < 0)
        return errno;
    pid_t pid = fork();
    if (pid == 0) {
        become_game(self, game, program, setup, environment);
        _exit(write(report[1], &errno, sizeof errno) < 0 ? EXIT_FAILURE : CANNOT_RUN);
    }
    int failure = pid < 0 ? errno : 0;
    close(report[1]);
    TEMP_FAILURE_RETRY(read(report[0], &failure, sizeof failure));
    close(report[0]);
    self->family = family_found(kv_max(pid, 0), self->keeper.pid);
    return failure;
}

void process_start(game_process *self, const game_entry *game, const game_setup *setup)
{
    /* The link itself names the process "exe", but works after the file has been replaced. */
    char own[PATH_MAX] = "/proc/self/exe", resolved[PATH_MAX];
    const char *program = game->program ? game->program : realpath(own, resolved) ? resolved : own;
    self->state = GAME_FAILED;
    self->beating = 0;
    char **environment = make_environment(self, setup->variables);
    if (!environment)
        return;
    errno = spawn(self, game, program, setup, environment);
    if (errno)
        kv_error_set_errno(&self->fault, "cannot run %s", program);
    else
        self->state = GAME_RUNNING;
    free(environment);
}

static void note_status(game_process *self, int status)
{
    self->state = WIFSTOPPED(status) ? GAME_STOPPED : status == 0 ? GAME_EXITED : GAME_FAILED;
    if (WIFSIGNALED(status))
        kv_error_set(&self->fault, KVGA_ERROR_IO, "%s", strsignal(WTERMSIG(status)));
    else
        kv_error_set(&self->fault, KVGA_ERROR_IO, "exit status %d", WEXITSTATUS(status));
}

static void reap(game_process *self)
{
    game_family *family = &self->family;
    int status;
    for (pid_t pid; (pid = waitpid(-1, &status, WNOHANG | WUNTRACED)) > 0;)
        if (pid == family->group && self->state == GAME_RUNNING)
            note_status(self, status);
    /* Once the group is empty, its number may go to a stranger. */
    if (family->group && kill(-family->group, 0) < 0 && errno == ESRCH) {
        family->group = 0;
        keeper_entrust(&self->keeper, 0);
    }
    if (!family->group && !family_signal(family, 0))
        *family = (game_family){ 0 };
}

static bool is_gone(const game_process *self)
{
    return !self->family.group && !self->family.birth;
}

/* Returns the process that sent a beat, 0 for any other datagram, and -1 if none is waiting. */
static pid_t receive_beat(const game_process *self)
{
    char text[256] = "";
    struct ucred sender;
    /* There is room for the credentials alone, so the kernel closes any descriptors. */
    alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof sender)];
    struct msghdr message = {
        .msg_iov = &(struct iovec){ text, sizeof text - 1 },
        .msg_iovlen = 1,
        .msg_control = control,
        .msg_controllen = sizeof control,
    };
    if (recvmsg(self->socket, &message, MSG_CMSG_CLOEXEC) < 0)
        return -1;
    const struct cmsghdr *header = CMSG_FIRSTHDR(&message);
    if (!header || header->cmsg_type != SCM_CREDENTIALS || !strstr(text, KV_PULSE_BEAT))
        return 0;
    memcpy(&sender, CMSG_DATA(header), sizeof sender);
    return sender.pid;
}

/* A script may run a program that has a pulse, and then one that has none. */
static bool is_silent(game_process *self)
{
    bool heard = false;
    pid_t sender;
    for (int i = 0; i < MOST_DATAGRAMS_A_TICK && (sender = receive_beat(self)) >= 0; i++) {
        if (family_has(&self->family, sender)) {
            self->beating = sender;
            heard = true;
        }
    }
    return !heard && family_has(&self->family, self->beating);
}

void process_observe(game_process *self, observation *seen)
{
    reap(self);
    seen->state = self->state;
    seen->silent = is_silent(self);
    seen->gone = is_gone(self);
}

void process_terminate(const game_process *self)
{
    family_signal(&self->family, SIGTERM);
    family_signal(&self->family, SIGCONT);
}

void process_kill(const game_process *self)
{
    family_signal(&self->family, SIGKILL);
}

void process_finish(game_process *self)
{
    process_terminate(self);
    for (int left_ms = SUPERVISOR_GRACE_MS; !is_gone(self) && left_ms > 0; left_ms -= POLL_MS) {
        poll(NULL, 0, POLL_MS);
        reap(self);
    }
    process_kill(self);
    keeper_stop(&self->keeper);
    if (self->socket >= 0)
        close(self->socket);
}
