#include "console/catalog/programs.h"

#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"
#include "base/text.h"
#include "console/catalog/known_cores.h"
#include "console/elf_file.h"

#define DEFAULT_PATH "/usr/local/bin:/usr/bin:/bin"
#define GAMES_PATH "/usr/local/games:/usr/games"

enum { SCRIPT_HEAD_SIZE = 16384 };

bool program_at(char path[PATH_MAX], const char *folder, const char *name)
{
    struct stat status;
    return kv_path_from(path, folder, name, NULL) && stat(path, &status) == 0 &&
           S_ISREG(status.st_mode) && access(path, X_OK) == 0;
}

static bool search(char path[PATH_MAX], const char *folders, const char *name)
{
    kv_bytes rest = kv_bytes_of(folders);
    while (rest.size > 0) {
        char folder[PATH_MAX];
        kv_text_copy(folder, sizeof folder, kv_text_take_word(&rest, ":"));
        if (folder[0] == '/' && program_at(path, folder, name))
            return true;
    }
    return false;
}

bool program_search(char path[PATH_MAX], const char *folders, const char *name)
{
    folders = folders ? folders : getenv("PATH");
    /* A service's PATH, like root's, lacks the folders of a distribution's games. */
    return search(path, folders ? folders : DEFAULT_PATH, name) || search(path, GAMES_PATH, name);
}

bool program_runs_another(const char *program)
{
    const char *slash = strrchr(program, '/');
    return bar_list_has("env|nice|ionice|chrt|nohup|setsid|taskset|timeout",
                        slash ? slash + 1 : program);
}

bool script_take_word(kv_bytes *script, char word[PATH_MAX])
{
    static const char separators[] = " \t\r\n\"'`=;|&(){}<>";
    kv_bytes next = kv_text_take_word(script, separators);
    while (kv_bytes_start_with(next, "#")) {
        *script = kv_bytes_after(*script, kv_text_span_until(*script, "\n"));
        next = kv_text_take_word(script, separators);
    }
    kv_text_copy(word, PATH_MAX, next);
    return next.size > 0;
}

/* Mapped, since an emulator can be tens of megabytes, of which a few pages are wanted. */
static kv_bytes map_file(const char *path)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0)
        return (kv_bytes){ 0 };
    off_t size = lseek(fd, 0, SEEK_END);
    void *data = size > 0 ? mmap(NULL, (size_t)size, PROT_READ, MAP_PRIVATE, fd, 0) : MAP_FAILED;
    close(fd);
    return data == MAP_FAILED ? (kv_bytes){ 0 } : (kv_bytes){ data, (size_t)size };
}

static void unmap_file(kv_bytes file)
{
    if (file.data)
        munmap((void *)file.data, file.size);
}

static sdl_use linked_use(const char *program)
{
    kv_bytes file = map_file(program);
    bool has_sdl = false, has_gl = false;
    elf_file elf;
    if (elf_open(&elf, file)) {
        const char *needed;
        for (size_t cursor = 0; (needed = elf_next_dynamic(&elf, DT_NEEDED, &cursor));) {
            kv_bytes name = kv_bytes_of(needed);
            has_sdl |= kv_bytes_start_with(name, "libSDL") && !kv_bytes_start_with(name, "libSDL3");
            has_gl |= kv_bytes_start_with(name, "libGL") || kv_bytes_start_with(name, "libOpenGL");
        }
    }
    unmap_file(file);
    return !has_sdl ? SDL_UNUSED : has_gl ? SDL_WITH_GL : SDL_ALONE;
}

/* "$DIR/game" most likely lies in the script's own folder. */
static sdl_use named_use(const char *word, const char *folder, const char *folders)
{
    char path[PATH_MAX];
    const char *slash = strrchr(word, '/');
    bool found = slash ? program_at(path, folder, word) || program_at(path, folder, slash + 1)
                       : program_search(path, folders, word);
    return found ? linked_use(path) : SDL_UNUSED;
}

static sdl_use script_use(const char *program, const char *folders)
{
    kv_bytes file = map_file(program);
    sdl_use use = SDL_UNUSED;
    char folder[PATH_MAX], word[PATH_MAX];
    if (kv_bytes_start_with(file, "#!") && realpath(program, folder)) {
        dirname(folder);
        for (kv_bytes rest = kv_bytes_first(file, SCRIPT_HEAD_SIZE); script_take_word(&rest, word);)
            use = kv_max(use, named_use(word, folder, folders));
    }
    unmap_file(file);
    return use;
}

sdl_use program_sdl_use(const char *program, char *const *arguments, const char *folder,
                        const char *folders)
{
    sdl_use use = kv_max(linked_use(program), script_use(program, folders));
    for (char *const *word = arguments; program_runs_another(program) && *word; word++)
        use = kv_max(use, named_use(*word, folder, folders));
    return use;
}
