#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "init/volume.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    int fd = memfd_create("disk", MFD_CLOEXEC);
    volume found;
    if (write(fd, data, size) == (ssize_t)size && volume_identify(&found, fd) &&
        strlen(found.label) > VOLUME_LABEL_MAX)
        abort();
    mbr_read(&(mbr){ 0 }, fd);
    close(fd);
    return 0;
}
