#include "console/catalog/programs.h"

#include <fcntl.h>
#include <glob.h>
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
#define EGL_DRIVER_FOLDERS "/etc/glvnd/egl_vendor.d:/usr/share/glvnd/egl_vendor.d"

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

/* It looks where libglvnd does. */
bool program_can_have_gl(void)
{
    const char *folders = getenv("__EGL_VENDOR_LIBRARY_DIRS");
    bool found = false;
    for (kv_bytes rest = kv_bytes_of(folders ? folders : EGL_DRIVER_FOLDERS);
         rest.size && !found;) {
        kv_bytes folder = kv_text_take_word(&rest, ":");
        char pattern[PATH_MAX];
        glob_t drivers = { 0 };
        found = kv_path_format(pattern, NULL, "%.*s/*.json", KV_SHOW(folder)) &&
                glob(pattern, 0, NULL, &drivers) == 0;
        globfree(&drivers);
    }
    return found;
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

typedef struct search_place {
    const char *folder, *folders;
} search_place;

/* "$DIR/game" most likely lies in the script's own folder. */
static bool find_named(char path[PATH_MAX], const char *word, search_place place)
{
    const char *slash = strrchr(word, '/');
    if (!slash)
        return program_search(path, place.folders, word);
    return program_at(path, place.folder, word) || program_at(path, place.folder, slash + 1);
}

static sdl_use commands_use(kv_bytes commands, search_place place)
{
    sdl_use use = SDL_UNUSED;
    char word[PATH_MAX], path[PATH_MAX];
    while (script_take_word(&commands, word))
        if (find_named(path, word, place))
            use = kv_max(use, linked_use(path));
    return use;
}

/* `start` is what the file must begin with to be taken for a script. */
static sdl_use script_use(const char *script, const char *start, const char *folders)
{
    kv_bytes file = map_file(script);
    sdl_use use = SDL_UNUSED;
    char path[PATH_MAX];
    if (file.size > 0 && kv_bytes_start_with(file, start) && realpath(script, path))
        use = commands_use(kv_bytes_first(file, SCRIPT_HEAD_SIZE),
                           (search_place){ dirname(path), folders });
    unmap_file(file);
    return use;
}

/* For `sh -c COMMANDS` and `sh SCRIPT`. */
static sdl_use shell_use(char *const *arguments, search_place place)
{
    bool has_commands = false;
    for (; *arguments && **arguments == '-'; arguments++)
        has_commands |= (*arguments)[1] != '-' && strchr(*arguments, 'c');
    if (!*arguments)
        return SDL_UNUSED;
    if (has_commands)
        return commands_use(kv_bytes_of(*arguments), place);
    char path[PATH_MAX];
    bool found = kv_path_from(path, place.folder, *arguments, NULL);
    return found ? script_use(path, "", place.folders) : SDL_UNUSED;
}

sdl_use program_sdl_use(const char *program, char *const *arguments, const char *folder,
                        const char *folders)
{
    search_place place = { folder, folders };
    const char *slash = strrchr(program, '/');
    if (bar_list_has("sh|bash|dash", slash ? slash + 1 : program))
        return shell_use(arguments, place);
    if (!program_runs_another(program))
        return kv_max(linked_use(program), script_use(program, "#!", folders));
    char path[PATH_MAX];
    for (; *arguments; arguments++)
        if (find_named(path, *arguments, place))
            return program_sdl_use(path, arguments + 1, folder, folders);
    return SDL_UNUSED;
}
