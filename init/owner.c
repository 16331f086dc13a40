#include "init/owner.h"

#include <fcntl.h>
#include <fts.h>
#include <limits.h>
#include <linux/mount.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "init/layout.h"
#include "init/system.h"

/* The next entry of a walk that keeps, below the root, to the folders that are named. */
static const FTSENT *next_within(FTS *walk, const char *const *folders)
{
    for (FTSENT *entry; walk && (entry = fts_read(walk));) {
        bool wanted = entry->fts_level != 1;
        for (const char *const *name = folders; *name; name++)
            wanted |= strcasecmp(entry->fts_name, *name) == 0;
        if (!wanted)
            fts_set(walk, entry, FTS_SKIP);
        else if (entry->fts_info != FTS_DP && entry->fts_info != FTS_NS)
            return entry;
    }
    return NULL;
}

void owner_hand_over_saves(const char *folder)
{
    static const char *const folders[] = { "kmsvga", NULL };
    FTS *walk = walk_open(folder);
    for (const FTSENT *entry; (entry = next_within(walk, folders));)
        if (entry->fts_statp->st_uid != PLAYER_ID &&
            lchown(entry->fts_path, PLAYER_ID, PLAYER_ID) < 0)
            say(LOG_WARNING, "cannot hand %s to the player: %m", entry->fts_path);
    walk_close(walk);
}

/* The owner of the first thing that the player may not read or run, or else the player. */
static uid_t find_private_owner(const char *folder)
{
    static const char *const folders[] = { "roms", "bios", IMAGE_EXPORTED_SAVES, NULL };
    uid_t owner = PLAYER_ID;
    FTS *walk = walk_open(folder);
    for (const FTSENT *entry; owner == PLAYER_ID && (entry = next_within(walk, folders));) {
        mode_t mode = entry->fts_statp->st_mode;
        mode_t needed = mode & S_IXUSR ? S_IROTH | S_IXOTH : S_IROTH;
        if ((mode & needed) != needed)
            owner = entry->fts_statp->st_uid;
    }
    walk_close(walk);
    return owner;
}

/* The kernel takes a mount's table of users from a user namespace, which takes a process to make.
 */
static int open_mapping(uid_t owner)
{
    pid_t pid = fork_worker();
    if (pid == 0)
        _exit(unshare(CLONE_NEWUSER) < 0 || raise(SIGSTOP) != 0);
    int status;
    if (pid < 0 || waitpid(pid, &status, WUNTRACED) < 0 || !WIFSTOPPED(status))
        return -1;

    char path[PATH_MAX], line[64];
    snprintf(line, sizeof line, "%u %d 1", owner, PLAYER_ID);
    snprintf(path, sizeof path, "/proc/%d/uid_map", pid);
    write_text(path, line);
    snprintf(path, sizeof path, "/proc/%d/gid_map", pid);
    write_text(path, line);
    snprintf(path, sizeof path, "/proc/%d/ns/user", pid);
    int mapping = open(path, O_RDONLY | O_CLOEXEC);
    kill(pid, SIGKILL);
    waitpid(pid, NULL, 0);
    return mapping;
}

void owner_lend_games(const char *folder)
{
    uid_t owner = find_private_owner(folder);
    if (owner == PLAYER_ID)
        return;
    int mapping = open_mapping(owner);
    struct mount_attr change = { .attr_set = MOUNT_ATTR_IDMAP, .userns_fd = mapping };
    /* Only a mount that is not yet in place can be mapped. glibc wraps these calls from 2.36. */
    int copy = (int)syscall(SYS_open_tree, AT_FDCWD, folder, OPEN_TREE_CLONE | OPEN_TREE_CLOEXEC);
    if (syscall(SYS_mount_setattr, copy, "", AT_EMPTY_PATH, &change, sizeof change) < 0 ||
        syscall(SYS_umount2, folder, 0) < 0 ||
        syscall(SYS_move_mount, copy, "", AT_FDCWD, folder, MOVE_MOUNT_F_EMPTY_PATH) < 0)
        say(LOG_WARNING, "cannot show the player what user %u keeps in %s: %m", owner, folder);
    close(copy);
    close(mapping);
}
