#include "os/spared.h"

#include <pthread.h>

#include "base/array.h"

typedef struct spared_file {
    dev_t device;
    ino_t inode;
    struct timespec modified; /* Tells it from a later file that is given the same inode. */
} spared_file;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static KV_ARRAY(spared_file) spared;

static spared_file *find(const struct stat *file)
{
    for (size_t i = 0; i < spared.count; i++)
        if (spared.items[i].inode == file->st_ino && spared.items[i].device == file->st_dev)
            return &spared.items[i];
    return NULL;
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
        (void)kv_array_add(&spared, (spared_file){ file->st_dev, file->st_ino, file->st_mtim });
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
