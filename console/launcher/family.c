#include "console/launcher/family.h"

#include <signal.h>
#include <unistd.h>

#include "os/process.h"

game_family family_found(pid_t first, pid_t outsider)
{
    kv_process process;
    kv_process_read(first, &process);
    return (game_family){ first, outsider, process.birth };
}

static bool is_in_group(const game_family *family, pid_t pid)
{
    return family->group && getpgid(pid) == family->group;
}

/* Older children came with the launcher through an exec. The VT's guardian has no exit signal. */
static bool descends_from_game(const game_family *family, pid_t pid)
{
    while (family->birth && pid > 0 && pid != family->outsider) {
        kv_process found;
        kv_process_read(pid, &found);
        if (found.birth < family->birth)
            break;
        pid = found.parent;
        if (pid == getpid())
            return found.exit_signal == SIGCHLD;
    }
    return false;
}

bool family_has(const game_family *family, pid_t pid)
{
    return pid > 0 && (is_in_group(family, pid) || descends_from_game(family, pid));
}

typedef struct signalling {
    const game_family *family;
    int number;
    bool reached_any;
} signalling;

/* `timeout`, `setsid` and a shell's job control all start groups of their own. */
static void signal_if_stray(void *user, pid_t pid)
{
    signalling *self = user;
    if (!is_in_group(self->family, pid) && descends_from_game(self->family, pid))
        self->reached_any |= kill(pid, self->number) == 0;
}

bool family_signal(const game_family *family, int number)
{
    signalling self = { family, number };
    if (family->group)
        self.reached_any = kill(-family->group, number) == 0;
    if (family->birth)
        kv_process_each(signal_if_stray, &self);
    return self.reached_any;
}
