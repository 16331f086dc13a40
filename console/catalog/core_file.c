#include "console/catalog/core_file.h"

#include <elf.h>
#include <fcntl.h>
#include <unistd.h>

/* The fields read here are in the same place in 32-bit and 64-bit files. */
static bool read_elf_header(const char *path, Elf32_Ehdr *header, kvga_error *error)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0)
        return kv_fail_errno(error, "%s", path);
    bool whole = read(fd, header, sizeof *header) == (ssize_t)sizeof *header;
    close(fd);
    if (!whole || memcmp(header->e_ident, ELFMAG, SELFMAG) != 0)
        return kv_fail(error, KVGA_ERROR_FORMAT,
                       "%s is not a libretro core, which is a file such as nestopia" CORE_SUFFIX,
                       path);
    return true;
}

uint16_t core_file_machine(const char *path)
{
    Elf32_Ehdr header;
    return read_elf_header(path, &header, NULL) ? header.e_machine : EM_NONE;
}

uint16_t core_own_machine(void)
{
    return core_file_machine("/proc/self/exe");
}

static const char *machine_name(uint16_t machine)
{
    switch (machine) {
    case EM_386:
        return "32-bit x86";
    case EM_X86_64:
        return "x86-64";
    case EM_ARM:
        return "32-bit ARM";
    case EM_AARCH64:
        return "64-bit ARM";
    default:
        return "another CPU";
    }
}

bool core_file_check(const char *path, kvga_error *error)
{
    Elf32_Ehdr header;
    if (!read_elf_header(path, &header, error))
        return false;
    uint16_t own = core_own_machine();
    if (header.e_machine != own)
        return kv_fail(error, KVGA_ERROR_UNSUPPORTED, "%s is built for %s, and this kmsvga for %s",
                       path, machine_name(header.e_machine), machine_name(own));
    return true;
}
