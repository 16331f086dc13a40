#include "init/copy.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include "init/layout.h"
#include "init/system.h"
#include "os/file.h"

#define PART_ENDING ".copying"

enum { CHUNK_SIZE = 4 << 20, COMPARED_SIZE = 16 << 10, ENDING_SIZE = 32 };

typedef struct copier {
    const copy_job *job;
    copy_result result;
    uint64_t bytes_done;
    bool abandoned;
} copier;

static bool have_same_bytes(FILE *a, FILE *b)
{
    for (;;) {
        char bytes_a[COMPARED_SIZE], bytes_b[COMPARED_SIZE];
        size_t size = fread(bytes_a, 1, sizeof bytes_a, a);
        if (fread(bytes_b, 1, sizeof bytes_b, b) != size || memcmp(bytes_a, bytes_b, size) != 0)
            return false;
        if (size < sizeof bytes_a)
            return feof(a) && feof(b);
    }
}

static bool is_there_already(const FTSENT *source, const char *target)
{
    struct stat status;
    if (lstat(target, &status) < 0 || !S_ISREG(status.st_mode) ||
        status.st_size != source->fts_statp->st_size)
        return false;
    FILE *a = fopen(source->fts_path, "re"), *b = fopen(target, "re");
    bool same = a && b && have_same_bytes(a, b);
    if (a)
        fclose(a);
    if (b)
        fclose(b);
    return same;
}

static bool pour(copier *self, int from, int to)
{
    const copy_job *job = self->job;
    for (;;) {
        ssize_t size = sendfile(to, from, NULL, CHUNK_SIZE);
        if (size <= 0)
            return size == 0;
        self->bytes_done += size;
        if (job->goes_on && !job->goes_on(job->user, self->bytes_done)) {
            self->abandoned = true;
            errno = ECANCELED;
            return false;
        }
    }
}

static bool write_copy(copier *self, const FTSENT *source, const char *target)
{
    int from = open(source->fts_path, O_RDONLY | O_NOFOLLOW | O_CLOEXEC);
    if (from < 0)
        return false;
    int to = open(target, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, DEFFILEMODE);
    bool ok = to >= 0 && pour(self, from, to);
    if (ok) {
        futimens(to, (struct timespec[]){ source->fts_statp->st_atim, source->fts_statp->st_mtim });
        ok = self->job->rule == COPY_FRESH || fsync(to) == 0;
    }
    int cause = errno;
    close(from);
    if (to >= 0)
        close(to);
    if (!ok)
        unlink(target);
    errno = cause;
    return ok;
}

static bool put_in_place(const char *part, const char *target, copy_rule rule)
{
    if (access(target, F_OK) < 0)
        return rename(part, target) == 0;
    char other[PATH_MAX + ENDING_SIZE];
    if (rule == COPY_BESIDE) {
        kv_file_unused_name(other, sizeof other, target, ".early-");
        return rename(part, other) == 0;
    }
    if (rule == COPY_KEEP_REPLACED)
        kv_file_unused_name(other, sizeof other, target, ".replaced-");
    else
        snprintf(other, sizeof other, "%s" COPY_PREVIOUS_ENDING, target);
    /* With a link the name is never missing, but FAT has none. */
    bool kept = link(target, other) == 0 || rename(target, other) == 0;
    return kept && rename(part, target) == 0;
}

static bool copy_file(copier *self, const FTSENT *source, const char *target)
{
    copy_rule rule = self->job->rule;
    char part[PATH_MAX + ENDING_SIZE];
    snprintf(part, sizeof part, "%s" PART_ENDING, target);
    if (rule == COPY_FRESH)
        return write_copy(self, source, target);
    return write_copy(self, source, part) && put_in_place(part, target, rule);
}

static bool bring_file(copier *self, const FTSENT *source, const char *target)
{
    if (self->job->only_updates && access(target, F_OK) < 0)
        return true;
    if (is_there_already(source, target))
        self->result.unchanged++;
    else if (copy_file(self, source, target))
        self->result.copied++;
    else
        return false;
    if (!self->job->moves)
        return true;
    /* The source may be on another disk, which would forget it before this one has its name. */
    return sync_volume(self->job->to) && unlink(source->fts_path) == 0;
}

static bool bring(copier *self, const FTSENT *source)
{
    char target[PATH_MAX];
    const char *within = source->fts_path + strlen(self->job->from);
    if (snprintf(target, sizeof target, "%s%s", self->job->to, within) >= (int)sizeof target) {
        errno = ENAMETOOLONG;
        return false;
    }
    switch (source->fts_info) {
    case FTS_D:
        return mkdir(target, ACCESSPERMS) == 0 || errno == EEXIST;
    case FTS_F:
        return bring_file(self, source, target);
    case FTS_DNR:
    case FTS_ERR:
    case FTS_NS:
        errno = source->fts_errno;
        return errno == ENOENT;
    default:
        return true;
    }
}

static bool is_wanted(const copy_job *job, const FTSENT *entry)
{
    if (entry->fts_level == FTS_ROOTLEVEL)
        return true;
    const char *ending = strrchr(entry->fts_name, '.');
    if (ending && (strcmp(ending, PART_ENDING) == 0 || strcmp(ending, KV_DRAFT_SUFFIX) == 0))
        return false;
    return !job->wants || job->wants(entry);
}

copy_result copy_tree(const copy_job *job)
{
    copier self = { .job = job };
    act_as(job->as_player ? PLAYER_ID : 0);
    FTS *walk = walk_open(job->from);
    if (!walk)
        self.result = (copy_result){ .failed = 1, .error = errno };
    for (FTSENT *entry; walk && !self.abandoned && (entry = fts_read(walk));) {
        if (!is_wanted(job, entry)) {
            fts_set(walk, entry, FTS_SKIP);
        } else if (!bring(&self, entry)) {
            if (self.result.failed++ == 0)
                self.result.error = errno;
            say(LOG_ERR, "cannot copy %s to %s: %m", entry->fts_path, job->to);
            fts_set(walk, entry, FTS_SKIP);
        }
    }
    walk_close(walk);
    act_as(0);
    return self.result;
}
