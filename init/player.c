#include "init/player.h"

#include <fnmatch.h>
#include <glob.h>
#include <grp.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "init/layout.h"
#include "init/system.h"
#include "os/process.h"

static const char *const node_patterns[] = {
    "/dev/dri/card*", "/dev/fb[0-9]*", "/dev/input/event*",
    "/dev/snd/*",     "/dev/tty1",     "/dev/vcio_gencmd",
};

/* As the systemd unit allows, for the thread that feeds the sound card. */
enum { MAX_REAL_TIME_PRIORITY = 10 };

bool player_become(void)
{
    setrlimit(RLIMIT_RTPRIO, &(struct rlimit){ MAX_REAL_TIME_PRIORITY, MAX_REAL_TIME_PRIORITY });
    return setpriority(PRIO_PROCESS, 0, 0) == 0 && setgroups(0, NULL) == 0 &&
           setgid(PLAYER_ID) == 0 && setuid(PLAYER_ID) == 0 &&
           prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0;
}

/* kill(-1) reaches the processes of the sender's real and effective users. Only the real one may
 * signal the sender, so no game can stop it and leave the init waiting. */
void player_signal(int signal)
{
    enum { NOBODY = 65534 };
    pid_t pid = fork_worker();
    if (pid == 0)
        _exit(setresuid(NOBODY, PLAYER_ID, NOBODY) < 0 || kill(-1, signal) < 0);
    if (pid > 0)
        waitpid(pid, NULL, 0);
}

/* The launcher's helpers are forks of it, and so do not count. */
static void count_program(void *count, pid_t pid)
{
    char folder[sizeof "/proc/-2147483648"];
    snprintf(folder, sizeof folder, "/proc/%d", pid);
    struct stat status;
    kv_process process;
    if (stat(folder, &status) == 0 && status.st_uid == PLAYER_ID && kv_process_read(pid, &process))
        *(int *)count += !process.only_forked;
}

/* The launcher is one program, and a game is another. */
bool player_game_is_running(void)
{
    int count = 0;
    kv_process_each(count_program, &count);
    return count > 1;
}

static void hand_over(const char *path)
{
    if (chown(path, PLAYER_ID, PLAYER_ID) < 0)
        say(LOG_WARNING, "cannot hand %s to the player: %m", path);
}

void player_offer_node(const char *name)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "/dev/%s", name);
    for (size_t i = 0; i < KV_COUNT(node_patterns); i++)
        if (fnmatch(node_patterns[i], path, 0) == 0)
            hand_over(path);
}

void player_offer_present_nodes(void)
{
    glob_t found = { 0 };
    for (size_t i = 0; i < KV_COUNT(node_patterns); i++)
        glob(node_patterns[i], i ? GLOB_APPEND : 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
        hand_over(found.gl_pathv[i]);
    globfree(&found);
}
