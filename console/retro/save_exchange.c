#include "console/retro/save_exchange.h"

#include <kmsvga/save.h>

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/hash.h"
#include "base/path.h"
#include "base/text.h"
#include "console/catalog/known_cores.h"
#include "os/file.h"
#include "os/output.h"

#define SAVE_ENDINGS "srm|sav"
#define ARCHIVE_ENDINGS "zip|7z|rar"

/* Holds the checksum of the other emulator's save as it last was, so that one is offered once. */
#define OFFER_FILE "offered"

static bool has_at(kv_bytes file, size_t offset, const char *text)
{
    return kv_bytes_start_with(kv_bytes_after(file, offset), text);
}

/* What the file is instead of a battery save; NULL if it may be one. */
static const char *other_kind(const char *path, kv_bytes file)
{
    static const struct {
        size_t offset;
        const char *mark, *kind;
    } marks[] = {
        { 0, "#RZIPv", "packed by RetroArch (turn off its SaveRAM compression, and save again)" },
        { 0, "RASTATE", "a state" },
        { 0, "PK\3\4", "an archive" },
        { 0, "NES\x1a", "a game" },
        { 0x4, "\x24\xff\xae\x51\x69\x9a", "a game" }, /* The Game Boy Advance's logo. */
        { 0x100, "SEGA MEGA DRIVE", "a game" },
        { 0x100, "SEGA GENESIS", "a game" },
        { 0x104, "\xce\xed\x66\x66\xcc\x0d", "a game" }, /* The Game Boy's. */
    };
    if (file.size == 0)
        return "empty";
    for (size_t i = 0; i < KV_COUNT(marks); i++)
        if (has_at(file, marks[i].offset, marks[i].mark))
            return marks[i].kind;
    for (const known_core *core = known_cores; core->name; core++)
        if (core_endings_match(core->endings, path))
            return "a game";
    return core_endings_match("state", path) ? "a state" : NULL;
}

/* The caller frees `save->data` in any case. */
static bool read_save(const save_folder *folder, const char *path, kv_buffer *save,
                      kvga_error *error)
{
    if (!kv_file_load(path, KVGA_SAVE_MAX_SIZE, save, error))
        return false;
    const char *kind = other_kind(path, kv_buffer_bytes(save));
    fingerprint print;
    if (!kind && folder->place[0] && fingerprint_take(&print, path, path) &&
        print.whole == folder->print.whole)
        kind = "the game itself";
    return !kind || kv_fail(error, KVGA_ERROR_FORMAT, "%s is %s, not a battery save", path, kind);
}

/* A different file that is there stays, under the first free number. */
static bool keep_numbered_copy(const char *path, const kv_buffer *fresh, kvga_error *error)
{
    struct stat status;
    if (stat(path, &status) < 0 || !S_ISREG(status.st_mode) || status.st_size == 0)
        return true;
    char copy[PATH_MAX + sizeof ".2147483647"];
    kv_file_unused_name(copy, sizeof copy, path, ".");

    kv_buffer old;
    bool ok = kv_file_load(path, KVGA_SAVE_MAX_SIZE, &old, error);
    if (ok && (old.size != fresh->size || memcmp(old.data, fresh->data, old.size) != 0))
        ok = kv_file_write(copy, old.data, old.size, error);
    free(old.data);
    return ok;
}

static bool battery_path(char path[PATH_MAX], const save_folder *folder, kvga_error *error)
{
    return kv_path_format(path, error, "%s/" BATTERY_FILE, folder->path);
}

static bool install(const save_folder *folder, const kv_buffer *save, kvga_error *error)
{
    char path[PATH_MAX];
    return battery_path(path, folder, error) && keep_numbered_copy(path, save, error) &&
           kv_file_write(path, save->data, save->size, error);
}

static bool find_folder(save_folder *folder, const retro_game *game, kvga_error *error)
{
    if (game->content && core_endings_match(SAVE_ENDINGS, game->given))
        return kv_fail(error, KVGA_ERROR_ARGUMENT,
                       "%s is a save, not a game: name the save first, and then the game",
                       game->given);
    if (game->content && access(game->content, R_OK) < 0)
        return kv_fail_errno(error, "%s", game->given);
    return save_folder_find(folder, game, error);
}

bool saves_import(const retro_game *game, const char *srm, kvga_error *error)
{
    save_folder folder;
    if (!find_folder(&folder, game, error))
        return false;
    kv_buffer save;
    bool ok = read_save(&folder, srm, &save, error) && save_folder_lock(&folder, error) &&
              save_folder_claim(&folder, error) && install(&folder, &save, error);
    save_folder_release(&folder);
    free(save.data);
    return ok;
}

static bool check_is_no_game(const char *srm, kvga_error *error)
{
    const char *kind = other_kind(srm, kv_bytes_of("?"));
    if (!kind && !core_endings_match(ARCHIVE_ENDINGS, srm))
        return true;
    return kv_fail(error, KVGA_ERROR_ARGUMENT, "%s is not the name of a save: end it in .srm", srm);
}

bool saves_export(const retro_game *game, const char *srm, kvga_error *error)
{
    save_folder folder;
    char path[PATH_MAX];
    if (!find_folder(&folder, game, error))
        return false;
    if (game->content)
        kv_spare_path(game->given);
    if (!kv_output_check(srm, error) || !check_is_no_game(srm, error))
        return false;

    /* What the game would start from. */
    if (folder.source[0])
        memcpy(folder.path, folder.source, sizeof folder.path);
    if (!battery_path(path, &folder, error))
        return false;
    if (access(path, F_OK) != 0)
        return kv_fail_errno(error, "%s has no battery save: %s", game->given, path);
    kv_buffer save;
    bool ok = kv_file_load(path, KVGA_SAVE_MAX_SIZE, &save, error) && kv_output_check(srm, error) &&
              keep_numbered_copy(srm, &save, error) &&
              kv_file_write(srm, save.data, save.size, error);
    free(save.data);
    return ok;
}

/* The search for another emulator's save. The newest wins. */
typedef struct search {
    const retro_game *game;
    const char *core_title;
    char home[PATH_MAX]; /* The folder that the game is in. */
    char found[PATH_MAX];
    time_t written_at;
} search;

static void look_for_name(search *self, const char *folder, const char *name)
{
    static const char *const endings[] = { "srm", "SRM", "sav", "SAV" };
    for (size_t i = 0; i < KV_COUNT(endings); i++) {
        char path[PATH_MAX];
        struct stat status;
        if (!kv_path_format(path, NULL, "%s/%.*s.%s", folder, save_stem_length(name), name,
                            endings[i]) ||
            stat(path, &status) < 0 || !S_ISREG(status.st_mode) || status.st_size == 0)
            continue;
        if (!self->found[0] || status.st_mtime > self->written_at) {
            memcpy(self->found, path, sizeof path);
            self->written_at = status.st_mtime;
        }
    }
}

KV_PRINTF(2, 3) static void look_in(search *self, const char *format, ...)
{
    char folder[PATH_MAX];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(folder, sizeof folder, format, arguments);
    va_end(arguments);
    if (length >= PATH_MAX)
        return;
    look_for_name(self, folder, basename(self->game->given));
    look_for_name(self, folder, basename(self->game->content));
}

/* RetroArch may sort its saves by the game's folder, by core, or by both. */
static void look_in_sorted(search *self, const char *saves)
{
    look_in(self, "%s", saves);
    look_in(self, "%s/%s", saves, basename(self->home));
    if (!self->core_title)
        return;
    look_in(self, "%s/%s", saves, self->core_title);
    look_in(self, "%s/%s/%s", saves, basename(self->home), self->core_title);
}

static void look_in_retroarch(search *self, const char *user_home, const char *configurations)
{
    char saves[PATH_MAX];
    if (kv_path_format(saves, NULL, "%s/retroarch/saves", configurations))
        look_in_sorted(self, saves);

    char *settings = kv_file_text("%s/retroarch/retroarch.cfg", configurations);
    kv_lines lines = kv_lines_of(kv_bytes_of(settings ? settings : ""));
    while (kv_lines_next(&lines)) {
        kv_bytes name, value;
        kv_text_split(lines.line, "=", &name, &value);
        if (!kv_text_is(kv_text_trim(name), "savefile_directory"))
            continue;
        value = kv_text_trim(value);
        value = kv_text_take_word(&value, "\"");
        const char *start = kv_text_skip(&value, "~") ? user_home : "";
        if (kv_text_starts_with(value, "/") &&
            kv_path_format(saves, NULL, "%s%.*s", start, KV_SHOW(value)))
            look_in_sorted(self, saves);
    }
    free(settings);
}

static void look_in_home(search *self)
{
    /* As a package of the system's, of Flatpak's, and of Snap's. */
    static const char *const places[] = { ".config", ".var/app/org.libretro.RetroArch/config",
                                          "snap/retroarch/current/.config" };
    const char *user_home = getenv("HOME"), *chosen = getenv("XDG_CONFIG_HOME");
    if (!user_home)
        return;
    if (chosen && chosen[0] == '/')
        look_in_retroarch(self, user_home, chosen);
    for (size_t i = 0; i < KV_COUNT(places); i++) {
        char configurations[PATH_MAX];
        if (kv_path_format(configurations, NULL, "%s/%s", user_home, places[i]))
            look_in_retroarch(self, user_home, configurations);
    }
}

/* Batocera has saves/SYSTEM beside roms/SYSTEM. */
static void look_beside_roms(search *self)
{
    const char *home = self->home;
    for (const char *roms = home; (roms = strcasestr(roms, "/roms/")); roms++) {
        const char *system = roms + strlen("/roms/");
        look_in(self, "%.*s/saves/%.*s", (int)(roms - home), home, (int)strcspn(system, "/"),
                system);
    }
}

/* A folder that is a copy of another game's has a battery, but none of its own. */
static bool offer(const save_folder *folder, const char *srm, const kv_buffer *save,
                  const kvga_logger *logger, kvga_error *error)
{
    char battery[PATH_MAX], note[PATH_MAX], sum[sizeof "0123456789abcdef"];
    if (!battery_path(battery, folder, error) ||
        !kv_path_format(note, error, "%s/" OFFER_FILE, folder->path))
        return false;
    snprintf(sum, sizeof sum, "%016" PRIx64, kv_fnv1a(save->data, save->size));
    char *noted = kv_file_text("%s", note);
    bool is_known = noted && strcmp(noted, sum) == 0;
    free(noted);
    if (is_known)
        return true;
    if (folder->is_new_version || access(battery, F_OK) < 0) {
        kv_log(logger, KVGA_LOG_INFO, "starting from the save %s", srm);
        if (!install(folder, save, error))
            return false;
    }
    return kv_file_write(note, sum, strlen(sum), error);
}

bool saves_take_up(const save_folder *folder, const char *core_title, const kvga_logger *logger,
                   kvga_error *error)
{
    if (!folder->place[0])
        return true;
    search self = { &folder->game, core_title };
    const char *given = folder->game.given;
    look_in(&self, "%.*s.", (int)(basename(given) - given), given);
    snprintf(self.home, sizeof self.home, "%s", folder->place);
    *strrchr(self.home, '/') = '\0';
    look_in(&self, "%s", self.home);
    look_beside_roms(&self);
    look_in_home(&self);
    if (!self.found[0])
        return true;

    kv_buffer save;
    bool ok = read_save(folder, self.found, &save, error) &&
              offer(folder, self.found, &save, logger, error);
    free(save.data);
    return ok;
}
