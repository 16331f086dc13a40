#include "os/spared.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>

typedef struct spared_file {
    dev_t device;
    ino_t inode;
    struct timespec modified; /* Tells it from a later file that is given the same inode. */
} spared_file;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *spared; /* A tree of tsearch's, since a collection may have thousands of entries. */

static int by_inode(const void *a, const void *b)
{
    const spared_file *first = a, *second = b;
    if (first->inode != second->inode)
        return first->inode < second->inode ? -1 : 1;
    return (first->device > second->device) - (first->device < second->device);
}

static spared_file *find(const struct stat *file)
{
    spared_file **node = tfind(&(spared_file){ file->st_dev, file->st_ino }, &spared, by_inode);
    return node ? *node : NULL;
}

static void add(const struct stat *file)
{
    spared_file *added = malloc(sizeof *added);
    if (!added)
        return;
    *added = (spared_file){ file->st_dev, file->st_ino, file->st_mtim };
    if (!tsearch(added, &spared, by_inode))
        free(added);
}

void kv_spare_file(const struct stat *file)
{
    if (!S_ISREG(file->st_mode) || file->st_size == 0)
        return;
    pthread_mutex_lock(&lock);
    spared_file *known = find(file);
    if (known)
        known->modified = file->st_mtim;
    else
        add(file);
    pthread_mutex_unlock(&lock);
}

void kv_spare_path(const char *path)
{
    struct stat file;
    if (stat(path, &file) == 0)
        kv_spare_file(&file);
}

bool kv_is_spared(const struct stat *file)
{
    pthread_mutex_lock(&lock);
    const spared_file *known = find(file);
    bool same = known && known->modified.tv_sec == file->st_mtim.tv_sec &&
                known->modified.tv_nsec == file->st_mtim.tv_nsec;
    pthread_mutex_unlock(&lock);
    return same;
}
