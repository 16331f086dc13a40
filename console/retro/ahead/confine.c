#include "console/retro/ahead/confine.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/number.h"
#include "base/text.h"
#include "os/file.h"

/* A disc is still read, but at an offset of our own. All else would hold the parent's devices. */
static bool replace_descriptor(int fd, int folder, const char *name)
{
    struct stat status;
    if (fstat(fd, &status) != 0)
        return true;
    int stand_in = S_ISREG(status.st_mode) ? openat(folder, name, O_RDONLY) : -1;
    if (stand_in >= 0)
        lseek(stand_in, lseek(fd, 0, SEEK_CUR), SEEK_SET);
    else
        stand_in = open("/dev/null", O_RDWR);
    if (stand_in < 0)
        return false;
    bool ok = dup2(stand_in, fd) >= 0;
    close(stand_in);
    return ok;
}

static bool replace_descriptors(int kept)
{
    DIR *folder = opendir("/proc/self/fd");
    if (!folder)
        return false;
    bool ok = true;
    const struct dirent *entry;
    while (ok && (entry = readdir(folder))) {
        int fd = (int)kv_digits_value(kv_bytes_of(entry->d_name), 10);
        if (fd >= 0 && fd != kept && fd != dirfd(folder))
            ok = replace_descriptor(fd, dirfd(folder), entry->d_name);
    }
    closedir(folder);
    return ok;
}

/* The line starts like "7f00-7f80 rw-s". A core may have mapped its save. */
static bool protect_mapping(kv_bytes line, const void *kept)
{
    int64_t start = kv_digits_value(kv_text_take_word(&line, "- "), 16);
    int64_t end = kv_digits_value(kv_text_take_word(&line, "- "), 16);
    kv_bytes access = kv_text_take_word(&line, " ");
    void *address = (void *)(uintptr_t)start; /* NOLINT(performance-no-int-to-ptr) */
    if (access.size != 4 || access.data[1] != 'w' || access.data[3] != 's' || address == kept)
        return true;
    return mprotect(address, (size_t)(end - start), PROT_READ) == 0;
}

static bool protect_shared_memory(const void *kept)
{
    char *maps = kv_file_text("/proc/self/maps");
    if (!maps)
        return false;
    bool ok = true;
    kv_lines lines = kv_lines_of(kv_bytes_of(maps));
    while (ok && kv_lines_next(&lines))
        ok = protect_mapping(lines.line, kept);
    free(maps);
    return ok;
}

#define ALLOW(number)                                                                              \
    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, number, 0, 1), BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)

static bool refuse_system_calls(void)
{
    /* clang-format off */
    static struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        ALLOW(SYS_read), ALLOW(SYS_write), ALLOW(SYS_pread64), ALLOW(SYS_lseek), ALLOW(SYS_statx),
        ALLOW(SYS_brk), ALLOW(SYS_munmap), ALLOW(SYS_mremap), ALLOW(SYS_mprotect),
        ALLOW(SYS_futex), ALLOW(SYS_clock_gettime), ALLOW(SYS_gettimeofday),
        ALLOW(SYS_rt_sigprocmask), ALLOW(SYS_rt_sigreturn), ALLOW(SYS_exit_group),
#ifdef SYS_mmap2
        ALLOW(SYS_mmap2), ALLOW(SYS__llseek), ALLOW(SYS_clock_gettime64), ALLOW(SYS_futex_time64),
#else
        ALLOW(SYS_mmap), ALLOW(SYS_fstat), ALLOW(SYS_newfstatat),
#endif
#ifdef __ARM_NR_cacheflush
        ALLOW(__ARM_NR_cacheflush), /* For cores that compile. */
#endif
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
    };
    /* clang-format on */
    const struct sock_fprog filter = { KV_COUNT(steps), steps };
    return prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L) == 0 &&
           prctl(PR_SET_SECCOMP, (long)SECCOMP_MODE_FILTER, &filter) == 0;
}

bool confine_process(int kept_fd, const void *kept_mapping)
{
    /* A crash is harmless here, so it is to leave no core file. */
    return replace_descriptors(kept_fd) && protect_shared_memory(kept_mapping) &&
           prctl(PR_SET_DUMPABLE, 0L) == 0 && refuse_system_calls();
}
