#include "console/image/packer.h"

#include <errno.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "os/file.h"

typedef struct packer {
    const char *ending, *program, *package, *option;
} packer;

/* The kernel's xz decoder knows no other check than CRC32. */
static const packer packers[] = {
    { ".gz", "gzip", "gzip", "--no-name" },
    { ".xz", "xz", "xz-utils", "--check=crc32" },
    { ".zst", "zstd", "zstd", "-9" },
};

static const packer *packer_for(const char *name)
{
    const char *ending = strrchr(name, '.');
    for (size_t i = 0; ending && i < KV_COUNT(packers); i++)
        if (strcmp(ending, packers[i].ending) == 0)
            return &packers[i];
    return NULL;
}

static bool run(const packer *tool, const char *option, int input, int output, kvga_error *error)
{
    char *arguments[] = { (char *)tool->program, (char *)option, "--stdout", "--quiet", NULL };
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    pid_t pid;
    /* With no environment, since variables such as GZIP and XZ_OPT change the result. */
    errno = posix_spawnp(&pid, tool->program, &actions, NULL, arguments, (char *[]){ NULL });
    int status = 0, failure = errno;
    posix_spawn_file_actions_destroy(&actions);
    if (failure == ENOENT)
        return kv_fail(error, KVGA_ERROR_NOT_FOUND, "%s is missing; install the package %s",
                       tool->program, tool->package);
    if (failure || waitpid(pid, &status, 0) < 0)
        return kv_fail_errno(error, "cannot run %s", tool->program);
    return status == 0 || kv_fail(error, KVGA_ERROR_FORMAT, "%s failed", tool->program);
}

/* Replaces the content with what the tool makes of it. */
static bool filter(kv_buffer *content, const packer *tool, const char *option, kvga_error *error)
{
    int input = memfd_create("input", MFD_CLOEXEC), output = memfd_create("output", MFD_CLOEXEC);
    bool ok =
        (output >= 0 && pwrite(input, content->data, content->size, 0) == (ssize_t)content->size) ||
        kv_fail_errno(error, "cannot make a file in memory");
    free(content->data);
    *content = (kv_buffer){ 0 };

    char result[64];
    snprintf(result, sizeof result, "/proc/self/fd/%d", output);
    ok = ok && run(tool, option, input, output, error) && read_whole(content, result, error);
    close(input);
    close(output);
    return ok;
}

bool read_whole(kv_buffer *content, const char *path, kvga_error *error)
{
    return kv_file_load(path, IMAGE_MAX_BYTES, content, error);
}

bool read_unpacked(kv_buffer *content, const char *path, kvga_error *error)
{
    const packer *tool = packer_for(path);
    return read_whole(content, path, error) &&
           (!tool || filter(content, tool, "--decompress", error) || kv_fail_in(error, "%s", path));
}

bool pack_for(kv_buffer *content, const char *name, kvga_error *error)
{
    const packer *tool = packer_for(name);
    if (!tool)
        tool = &packers[0];
    return filter(content, tool, tool->option, error);
}
