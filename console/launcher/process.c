#include "console/launcher/process.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "app/config/config.h"

enum { CANNOT_RUN = 127, MOST_DATAGRAMS_A_TICK = 64, POLL_MS = 10 };

static bool listen_for_pulse(game_process *self, kvga_error *error)
{
    if (!kv_notify_listener_init(&self->listener, NULL, error))
        return false;
    snprintf(self->socket_variable, sizeof self->socket_variable, "%s=%s", KV_NOTIFY_VARIABLE,
             self->listener.name);
    return true;
}

bool process_init(game_process *self, kvga_error *error)
{
    *self = (game_process){ .listener.socket = -1 };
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
    static const char *const for_our_supervisor[] = { "WATCHDOG_PID=", "WATCHDOG_USEC=",
                                                      KV_NOTIFY_VARIABLE "=", NULL };
    size_t inherited = count_strings((const char *const *)environ), more = count_strings(added);
    char **list = kv_allocate(1 + inherited + more + 1, sizeof *list, &self->fault);
    if (!list)
        return NULL;
    char **end = list;
    *end++ = self->socket_variable;
    for (char **variable = environ; *variable; variable++)
        if (!kv_config_is_for_one_run(*variable) &&
            !has_name_among(*variable, for_our_supervisor) && !has_name_among(*variable, added))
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
        execve(program, entry_command(game), environment);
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
    char own[PATH_MAX];
    const char *program = entry_program(game, own);
    self->state = GAME_FAILED;
    self->beating = 0;
    self->was_signalled = false;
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
    self->was_signalled = WIFSIGNALED(status);
    if (self->was_signalled)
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

/* A script may run a program that has a pulse, and then one that has none. */
static bool is_silent(game_process *self)
{
    bool heard = false;
    kv_notice notice;
    for (int i = 0; i < MOST_DATAGRAMS_A_TICK; i++) {
        if (!kv_notify_receive(&self->listener, &notice))
            break;
        if (strstr(notice.text, KV_NOTIFY_BEAT) && family_has(&self->family, notice.sender)) {
            self->beating = notice.sender;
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
    kv_notify_listener_finish(&self->listener);
}
