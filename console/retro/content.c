/* Giving a core its content, and explaining a refusal. */
#include "console/retro/host.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "console/catalog/chooser.h"
#include "console/catalog/sheet.h"
#include "console/retro/unpack.h"
#include "os/file.h"

#define ARCHIVE_ENDINGS "7z|gz|xz|rar"

enum { CONTENT_MAX_SIZE = 1 << 30 }; /* In memory. A core reads a disc for itself. */

/* These cores do not say what they miss. */
static const struct {
    const char *core, *endings, *files;
} bioses[] = {
    { "nestopia", "fds", "disksys.rom" },
    { "mednafen_pce_fast", "cue|ccd", "syscard3.pce" },
    { "mednafen_psx", "cue|toc|m3u|ccd|pbp",
      "of its region (scph5500.bin for Japan, scph5501.bin for America, scph5502.bin for Europe)" },
};

static bool check_file(const char *path, kvga_error *error)
{
    struct stat status;
    if (access(path, R_OK) != 0 || stat(path, &status) != 0)
        return kv_fail_errno(error, "%s", path);
    if (!S_ISREG(status.st_mode))
        return kv_fail(error, KVGA_ERROR_ARGUMENT, "%s is not a file", path);
    return status.st_size > 0 || kv_fail(error, KVGA_ERROR_FORMAT, "%s is empty", path);
}

/* Some cores would run any bytes at all, and show nothing. */
static bool check_ending(const char *core, const char *endings, const char *path, kvga_error *error)
{
    if (!endings || !*endings || core_endings_match(endings, path) ||
        core_endings_match(DUMP_ENDINGS, path))
        return true;
    if (core_endings_match(ARCHIVE_ENDINGS, path))
        return archive_refuse(path, error);
    return kv_fail(error, KVGA_ERROR_FORMAT, "%s: %s runs files that end in %s", path, core,
                   endings);
}

/* NULL unless the content is known to need one. */
static const char *bios_for(const char *core, const char *path)
{
    for (size_t i = 0; path && i < KV_COUNT(bioses); i++)
        if (strcmp(core, bioses[i].core) == 0 && core_endings_match(bioses[i].endings, path))
            return bioses[i].files;
    return NULL;
}

static bool explain_refusal(const retro_host *host, const char *path, kvga_error *error)
{
    const char *core = host->core.name, *bios = bios_for(core, path);
    if (host->asked_for_gpu)
        return kv_fail(error, KVGA_ERROR_UNSUPPORTED,
                       "%s needs OpenGL or Vulkan, and kmsvga runs only cores that draw in "
                       "software; --list-options may show a software renderer",
                       core);
    if (bios)
        kv_error_set(error, KVGA_ERROR_FORMAT, "it needs the BIOS %s in %s, or else is damaged",
                     bios, host->bios_folder);
    else
        kv_error_set(error, KVGA_ERROR_FORMAT,
                     "it is damaged, or for another system, or needs a BIOS in %s",
                     host->bios_folder);
    if (host->complaint[0])
        kv_error_prefix(error, "\"%s\"", host->complaint);
    return kv_fail_in(error, "%s cannot load %s", core, path ? path : "its game");
}

static kvga_error last_words;

static void on_abort(int number)
{
    (void)number;
    size_t length = strlen(last_words.message);
    last_words.message[length] = '\n';
    (void)!write(STDERR_FILENO, last_words.message, length + 1);
    _exit(EXIT_FAILURE);
}

/* Beetle PSX refuses by throwing an exception that nothing catches, which aborts the program. */
static bool offer(retro_host *host, struct retro_game_info *game, kvga_error *error)
{
    /* libretro's paths have a slash, and DeSmuME can crash on one that has none. */
    static char lasting_path[PATH_MAX];
    const char *path = game ? game->path : NULL;
    if (path) {
        if (!kv_path_format(lasting_path, error, "%s%s", strchr(path, '/') ? "" : "./", path))
            return false;
        game->path = lasting_path;
    }
    explain_refusal(host, path, &last_words);
    kv_error_prefix(&last_words, "kmsvga");
    sighandler_t before = signal(SIGABRT, on_abort);
    bool loaded = host->core.load_game(game);
    signal(SIGABRT, before);
    return loaded || explain_refusal(host, path, error);
}

static bool load_file(retro_host *host, const struct retro_system_info *system, const char *path,
                      kvga_error *error)
{
    if (!check_file(path, error) ||
        !check_ending(host->core.name, system->valid_extensions, path, error))
        return false;

    struct retro_game_info game = { .path = path };
    uint8_t *bytes = NULL;
    if (!system->need_fullpath) {
        game.data = bytes = kv_file_read(path, CONTENT_MAX_SIZE, &game.size, error);
        if (!bytes)
            return false;
    }
    bool loaded = offer(host, &game, error);
    free(bytes);
    return loaded;
}

static bool load_disc(retro_host *host, const struct retro_system_info *system, const char *path,
                      bool first, kvga_error *error)
{
    if (first)
        return load_file(host, system, path, error);
    if (!check_file(path, error))
        return false;
    return discs_append(&host->discs, path) ||
           kv_fail(error, KVGA_ERROR_UNSUPPORTED, "%s cannot take another disc, %s",
                   host->core.name, path);
}

/* For a core that can change discs, but reads no playlist. */
static bool load_playlist(retro_host *host, const struct retro_system_info *system,
                          const char *playlist, kvga_error *error)
{
    kv_buffer text;
    if (!kv_file_load(playlist, SHEET_MAX_SIZE, &text, error))
        return false;
    kv_lines lines = kv_lines_of(kv_buffer_bytes(&text));
    kv_bytes name;
    int loaded = 0;
    bool ok = true;
    while (ok && sheet_next_disc(&lines, &name)) {
        char path[PATH_MAX];
        ok = sheet_path(path, playlist, name) || kv_fail(error, KVGA_ERROR_LIMIT, "too long");
        ok = ok && load_disc(host, system, path, loaded == 0, error);
        loaded += ok;
    }
    free(text.data);
    if (ok)
        return loaded > 0 || kv_fail(error, KVGA_ERROR_FORMAT, "%s names no disc", playlist);
    if (loaded > 0)
        host->core.unload_game();
    return kv_fail_in(error, "%s:%d", playlist, lines.number);
}

static bool load_path(retro_host *host, const char *path, kvga_error *error)
{
    struct retro_system_info system = { 0 };
    host->core.get_system_info(&system);
    struct stat status;
    if (system.need_fullpath && stat(path, &status) == 0 && S_ISDIR(status.st_mode))
        return offer(host, &(struct retro_game_info){ .path = path }, error);
    const char *endings = system.valid_extensions;
    if (system.need_fullpath && endings && core_endings_match("m3u", path) &&
        !core_endings_match(endings, path))
        return load_playlist(host, &system, path, error);
    return load_file(host, &system, path, error);
}

static bool load_nothing(retro_host *host, kvga_error *error)
{
    if (!host->needs_no_content)
        return kv_fail(error, KVGA_ERROR_ARGUMENT, "%s needs a game: name a file after it",
                       host->core.name);
    return offer(host, NULL, error);
}

bool content_load(retro_host *host, const char *path, kvga_error *error)
{
    if (!(path ? load_path(host, path, error) : load_nothing(host, error)))
        return false;
    struct retro_system_av_info info = { 0 };
    host->core.get_system_av_info(&info);
    host->video.geometry = info.geometry;
    host->timing = info.timing;
    ports_sync(&host->ports, &host->options, &host->core);
    return true;
}
