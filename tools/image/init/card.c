#include "tools/image/init/card.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tools/image/init/system.h"
#include "tools/image/layout.h"

enum { EXIT_CANNOT_RUN = 127 };

/* 0, which many disks have, stands for none. */
static uint32_t expected_id(void)
{
    const char *text = getenv(IMAGE_DISK_VARIABLE);
    return text ? (uint32_t)strtoul(text, NULL, 16) : 0;
}

bool card_is_expected(void)
{
    return expected_id() != 0;
}

bool card_is_on(int fd)
{
    mbr table;
    return card_is_expected() && mbr_read(&table, fd) && table.disk_id == expected_id();
}

static void link_missing(const char *path)
{
    char source[PATH_MAX];
    snprintf(source, sizeof source, CARD_SYSTEM_FOLDER "%s", path);
    struct stat status;
    if (lstat(path, &status) < 0) {
        if (lstat(source, &status) == 0 && symlink(source, path) < 0)
            say(LOG_WARNING, "cannot link %s: %m", path);
        return;
    }
    DIR *folder = S_ISDIR(status.st_mode) ? opendir(source) : NULL;
    if (!folder)
        return;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        char inner[PATH_MAX - sizeof CARD_SYSTEM_FOLDER];
        snprintf(inner, sizeof inner, "%s/%s", path, entry->d_name);
        if (entry->d_name[0] != '.')
            link_missing(inner);
    }
    closedir(folder);
}

void card_link_system(void)
{
    static const char *const folders[] = { "/usr", "/lib", "/bin", "/sbin", "/etc", "/opt" };
    for (size_t i = 0; i < KV_COUNT(folders); i++)
        link_missing(folders[i]);
}

/* Its complaints go to the log, and its chatter nowhere. */
_Noreturn static void become_tool(const char *const *words)
{
    dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDOUT_FILENO);
    setenv("PATH", CARD_SYSTEM_FOLDER "/usr/sbin:" CARD_SYSTEM_FOLDER "/sbin", true);
    execvp(words[0], (char *const *)words);
    say(LOG_ERR, "cannot run %s: %m", words[0]);
    _exit(EXIT_CANNOT_RUN);
}

int card_run_tool(const char *const *words, const char *input)
{
    int fd = memfd_create("input", MFD_CLOEXEC);
    if (fd < 0)
        return -1;
    pid_t pid = -1;
    if (pwrite(fd, input, strlen(input), 0) == (ssize_t)strlen(input))
        pid = fork_worker_reading(fd);
    if (pid == 0)
        become_tool(words);
    close(fd);
    int status;
    if (pid < 0 || waitpid(pid, &status, 0) < 0 || !WIFEXITED(status))
        return -1;
    return WEXITSTATUS(status);
}

void card_repair_saves(drive *saves)
{
    say(LOG_WARNING, "repairing the saves partition");
    card_run_tool((const char *[]){ "e2fsck", "-y", saves->device.node, NULL }, "");
    drive_mount(saves);
}
