#include "backends/console/screen.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>

int kv_open_video_node(const char *path, kvga_error *error)
{
    int fd = open(path, O_RDWR | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0 && errno == EACCES)
        kv_error_set(error, KVGA_ERROR_PERMISSION,
                     "no permission to open %s; run \"sudo usermod -aG video,input $USER\" and "
                     "log in again",
                     path);
    else if (fd < 0)
        kv_error_set_errno(error, "%s", path);
    return fd;
}

void *kv_map_video_memory(int fd, uint64_t offset, size_t size, kvga_error *error)
{
    void *memory = mmap64(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, (off64_t)offset);
    if (memory == MAP_FAILED) {
        kv_error_set_errno(error, "cannot map video memory");
        return NULL;
    }
    /* A mapping keeps its device open, so a child with one would keep the display. */
    madvise(memory, size, MADV_DONTFORK);
    return memory;
}
