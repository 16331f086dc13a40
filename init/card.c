#include "init/card.h"

#include <dirent.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "init/layout.h"
#include "init/system.h"
#include "os/file.h"

#define TOOL_OUTPUT "/run/tool-output"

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

_Noreturn static void become_tool(const char *const *words)
{
    setenv("PATH", CARD_SYSTEM_FOLDER "/usr/sbin:" CARD_SYSTEM_FOLDER "/sbin", true);
    if (freopen(TOOL_OUTPUT, "w", stdout) && dup2(STDOUT_FILENO, STDERR_FILENO) >= 0)
        execvp(words[0], (char *const *)words);
    perror("cannot be run");
    _exit(EXIT_FAILURE);
}

static void log_tool_output(const char *tool)
{
    char *text = kv_file_text(TOOL_OUTPUT), *rest = text;
    for (const char *line; (line = strsep(&rest, "\n"));)
        if (line[0])
            say(LOG_ERR, "%s: %s", tool, line);
    free(text);
}

bool card_run_tool(const char *const *words, const char *input)
{
    int fd = memfd_create("input", MFD_CLOEXEC);
    if (fd < 0)
        return false;
    pid_t pid = -1;
    if (pwrite(fd, input, strlen(input), 0) == (ssize_t)strlen(input))
        pid = fork_worker_reading(fd);
    if (pid == 0)
        become_tool(words);
    close(fd);
    int status;
    bool ok = pid > 0 && waitpid(pid, &status, 0) == pid && status == 0;
    if (!ok)
        log_tool_output(words[0]);
    unlink(TOOL_OUTPUT);
    return ok;
}

void card_repair_saves(drive *saves)
{
    say(LOG_WARNING, "repairing the saves partition");
    card_run_tool((const char *[]){ "e2fsck", "-y", saves->device.node, NULL }, "");
    drive_mount(saves);
}
