/* The input is a desktop file, a WAD, a script, and what a shell is told to run. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/buffer.h"
#include "console/catalog/desktop.h"
#include "console/catalog/programs.h"
#include "console/catalog/wad.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void read_as_desktop_file(const char *text, size_t size)
{
    kv_buffer file = { 0 };
    kv_buffer_print(&file, "[Desktop Entry]\nCategories=Game\n");
    kv_buffer_add(&file, text, size);
    kv_buffer_print(&file, "\nName=%s\nIcon=%s\nExec=sh %s", text, text, text);
    text_pool texts = { 0 };
    game_entry entry = { .folder = "/" };
    if (desktop_parse(&entry, kv_buffer_bytes(&file), (entry_context){ NULL, "/bin", &texts }) &&
        !entry.arguments[0])
        abort();
    pool_finish(&texts);
    free(file.data);
}

static void read_as_file(const char *text, size_t size)
{
    char path[PATH_MAX];
    int file = memfd_create("input", 0);
    if (file < 0 || write(file, text, size) != (ssize_t)size)
        abort();
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    wad_kind_of(path);
    program_sdl_use(path, (char *[]){ NULL }, "/", "/bin");
    close(file);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = memcpy(calloc(size + 1, 1), data, size);
    read_as_desktop_file(text, size);
    read_as_file(text, size);
    program_sdl_use("sh", (char *[]){ "-c", text, NULL }, "/", "/bin");
    free(text);
    return 0;
}
