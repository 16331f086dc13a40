#include "os/process.h"

#include <dirent.h>
#include <libgen.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "os/file.h"

/* Fields of /proc/PID/stat, as proc(5) numbers them. */
enum { STAT_NAME = 2, STAT_PARENT = 4, STAT_FLAGS = 9, STAT_BIRTH = 22, STAT_EXIT_SIGNAL = 38 };
enum { PF_FORKNOEXEC = 0x40 };

bool kv_process_read(pid_t pid, kv_process *process)
{
    char *text = kv_file_text("/proc/%d/stat", pid);
    /* The name is in brackets, and may hold anything. */
    const char *name_end = text ? strrchr(text, ')') : NULL;
    bool exists = name_end;
    kv_bytes rest = kv_bytes_of(exists ? name_end + 1 : "");
    int64_t fields[STAT_EXIT_SIGNAL + 1];
    for (size_t i = STAT_NAME + 1; i < KV_COUNT(fields); i++)
        fields[i] = kv_max64(kv_digits_value(kv_text_take_word(&rest, " "), 10), 0);
    free(text);
    *process = (kv_process){
        .parent = (pid_t)fields[STAT_PARENT],
        .birth = (uint64_t)fields[STAT_BIRTH],
        .exit_signal = (int)fields[STAT_EXIT_SIGNAL],
        .only_forked = fields[STAT_FLAGS] & PF_FORKNOEXEC,
    };
    return exists;
}

void kv_process_each(void (*visit)(void *user, pid_t pid), void *user)
{
    DIR *processes = opendir("/proc");
    if (!processes)
        return;
    for (const struct dirent *entry; (entry = readdir(processes));) {
        int64_t pid = kv_digits_value(kv_bytes_of(entry->d_name), 10);
        if (pid > 0)
            visit(user, (pid_t)pid);
    }
    closedir(processes);
}

bool kv_own_folder(char folder[PATH_MAX], kvga_error *error)
{
    /* Not realpath, which fails once the file has been replaced. */
    char program[PATH_MAX] = "";
    if (readlink("/proc/self/exe", program, sizeof program - 1) < 0)
        return kv_fail_errno(error, "cannot tell where the program is: /proc/self/exe");
    return kv_path_format(folder, error, "%s", dirname(program));
}
