#include "init/system.h"

#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/fsuid.h>
#include <unistd.h>

enum { MAX_RECORD_SIZE = 900, MAX_OWN_DESCRIPTOR = 15 };

static void reopen(int target, const char *path, int flags)
{
    int fd = open(path, flags);
    if (fd < 0 || fd == target)
        return;
    dup2(fd, target);
    close(fd);
}

void open_log(void)
{
    /* Or else the kernel drops all but ten lines in five seconds. */
    write_text("/proc/sys/kernel/printk_devkmsg", "on\n");
    reopen(STDIN_FILENO, "/dev/null", O_RDONLY);
    reopen(STDOUT_FILENO, "/dev/kmsg", O_WRONLY);
    reopen(STDERR_FILENO, "/dev/kmsg", O_WRONLY);
}

void say(int priority, const char *format, ...)
{
    char message[MAX_RECORD_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fprintf(stderr, "<%d>init: %s\n", LOG_DAEMON | priority, message);
}

void write_text(const char *path, const char *text)
{
    int fd = open(path, O_WRONLY | O_CLOEXEC);
    if (fd < 0)
        return;
    if (write(fd, text, strlen(text)) < 0)
        say(LOG_WARNING, "cannot write %s: %m", path);
    close(fd);
}

bool sync_volume(const char *folder)
{
    int fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd < 0)
        return false;
    bool ok = syncfs(fd) == 0;
    close(fd);
    return ok;
}

pid_t fork_worker(void)
{
    return fork_worker_reading(STDIN_FILENO);
}

pid_t fork_worker_reading(int input)
{
    pid_t pid = fork();
    if (pid < 0)
        say(LOG_ERR, "cannot fork: %m");
    if (pid != 0)
        return pid;
    dup2(input, STDIN_FILENO);
    for (int fd = STDERR_FILENO + 1; fd <= MAX_OWN_DESCRIPTOR; fd++)
        close(fd);
    return 0;
}

FTS *walk_open(const char *folder)
{
    char *const roots[] = { (char *)folder, NULL };
    return fts_open(roots, FTS_PHYSICAL | FTS_NOCHDIR | FTS_XDEV, NULL);
}

void walk_close(FTS *walk)
{
    if (walk)
        fts_close(walk);
}

void act_as(uid_t user)
{
    setfsgid(user);
    setfsuid(user);
}
