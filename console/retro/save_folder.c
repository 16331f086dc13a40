#include "console/retro/save_folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/config/storage.h"
#include "os/clock.h"
#include "os/file.h"
#include "os/folder.h"
#include "os/xdg.h"

#define ORIGIN_FILE "origin"
#define NAME_FILE "content-name"

enum { PRINT_DIGITS = 16, MAX_COPIED_SIZE = 1 << 30 };
enum { MAX_NAME_LENGTH = NAME_MAX - 1 - PRINT_DIGITS };

/* The file that marks a folder has a fingerprint in hexadecimal, one of these, and a real path. */
enum { SETTLED_SIGN = ' ', STOPGAP_SIGN = '?' };

typedef struct origin {
    uint64_t print;
    bool is_stopgap;
    char place[PATH_MAX];
} origin;

static bool read_origin(origin *found, const char *folder)
{
    char *text = kv_file_text("%s/" ORIGIN_FILE, folder), *end;
    if (!text)
        return false;
    found->print = strtoull(text, &end, 16);
    found->is_stopgap = *end == STOPGAP_SIGN;
    bool ok = end - text == PRINT_DIGITS && (*end == SETTLED_SIGN || found->is_stopgap) &&
              kv_path_format(found->place, NULL, "%s", end + 1);
    free(text);
    return ok;
}

/* How a folder stands to a game, from the least to the most. */
typedef enum kinship {
    STRANGER,
    /* The game starts from a copy of these. */
    VANISHED_NAMESAKE,
    SAME_PLACE,
    SAME_BRIEF_PRINT,
    /* These are its own. */
    STOPGAP,
    SAME_CONTENT,
    SAME_CONTENT_AND_NAME,
    SAME_CONTENT_AND_PLACE,
} kinship;

static kinship kinship_of(const save_folder *self, const char *other)
{
    origin theirs;
    if (!read_origin(&theirs, other))
        return STRANGER;
    bool same_place = strcmp(theirs.place, self->place) == 0;
    bool same_name = strcmp(basename(theirs.place), basename(self->place)) == 0;
    bool same_brief = theirs.print == self->print.brief;
    if (theirs.print == self->print.whole && theirs.is_stopgap)
        return STOPGAP;
    if (theirs.print == self->print.whole && !same_place)
        return same_name ? SAME_CONTENT_AND_NAME : SAME_CONTENT;
    if (theirs.print == self->print.whole || (same_brief && same_place))
        return SAME_CONTENT_AND_PLACE;
    if (same_brief)
        return SAME_BRIEF_PRINT;
    if (same_place)
        return SAME_PLACE;
    return same_name && access(theirs.place, F_OK) < 0 ? VANISHED_NAMESAKE : STRANGER;
}

typedef struct relative {
    kinship kind;
    int64_t written_ns;
    char path[PATH_MAX];
} relative;

/* Of equals, the one that was last written to. */
static relative nearest_relative(const save_folder *self, const char *root)
{
    relative best = { STRANGER }, each;
    DIR *listing = opendir(root);
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        struct stat status;
        if (!kv_path_format(each.path, NULL, "%s/%s", root, entry->d_name))
            continue;
        each.kind = kinship_of(self, each.path);
        if (each.kind == STRANGER || stat(each.path, &status) < 0)
            continue;
        each.written_ns = (int64_t)status.st_mtime * KV_NS_PER_SECOND + status.st_mtim.tv_nsec;
        if (each.kind > best.kind || (each.kind == best.kind && each.written_ns > best.written_ns))
            best = each;
    }
    if (listing)
        closedir(listing);
    return best;
}

static bool saves_will_last(void)
{
    kv_storage storage;
    kv_storage_read(&storage);
    return kv_storage_keeps_saves(&storage);
}

static bool find_among_others(save_folder *self, const char *root, kvga_error *error)
{
    relative nearest = nearest_relative(self, root);
    self->is_stopgap = nearest.kind <= STOPGAP && !saves_will_last();
    if (nearest.kind >= STOPGAP)
        return kv_path_format(self->path, error, "%s", nearest.path);
    if (nearest.kind != STRANGER)
        memcpy(self->source, nearest.path, sizeof self->source);
    self->is_new_version = nearest.kind == SAME_PLACE || nearest.kind == VANISHED_NAMESAKE;
    /* The saves may be on FAT, and the game elsewhere. */
    for (char *letter = basename(self->path); *letter; letter++)
        if (strchr("\"*:<>?\\|", *letter))
            *letter = '_';
    origin namesake;
    if (!read_origin(&namesake, self->path))
        return true;
    return kv_path_format(self->path, error, "%s/%.*s.%016" PRIx64, root, MAX_NAME_LENGTH,
                          basename(self->path), self->print.whole);
}

bool save_folder_find(save_folder *folder, const retro_game *game, kvga_error *error)
{
    *folder = (save_folder){ .game = *game, .lock = -1 };
    char root[PATH_MAX];
    if (!kv_xdg_path(root, KV_XDG_STATE, "retro", error))
        return kv_fail_in(error, "no folder for saves");
    bool known = game->content && fingerprint_take(&folder->print, game->content, game->given) &&
                 realpath(game->given, folder->place);
    if (!known)
        folder->place[0] = '\0';

    /* A folder may be given as "." or with a slash at its end. */
    const char *name = basename(game->given);
    if (known && strspn(name, ".") == strlen(name))
        name = basename(folder->place);
    return kv_path_format(folder->path, error, "%s/%s", root, name) &&
           (!known || find_among_others(folder, root, error));
}

bool save_folder_lock(save_folder *folder, kvga_error *error)
{
    char within[PATH_MAX];
    if (kv_path_format(within, NULL, "%s/", folder->path) && kv_file_make_parents(within, NULL))
        folder->lock = open(folder->path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder->lock < 0 || flock(folder->lock, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
        return true;
    save_folder_release(folder);
    return kv_fail(error, KVGA_ERROR_IO,
                   "%s is already running, and one would overwrite the other's saves: end it first",
                   folder->game.given);
}

static bool sync_file(void *user, const char *path, kvga_error *error)
{
    (void)user, (void)error;
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd >= 0) {
        fsync(fd);
        close(fd);
    }
    return true;
}

/* Cores do not sync the files that they write, and a player may leave a game and cut the power. */
void save_folder_release(save_folder *folder)
{
    if (folder->lock < 0)
        return;
    kv_folder_walk(folder->path, false, sync_file, NULL, NULL);
    fsync(folder->lock);
    close(folder->lock);
    folder->lock = -1;
}

static bool matches_any(const char *const *patterns, const char *name)
{
    while (*patterns && fnmatch(*patterns, name, 0) != 0)
        patterns++;
    return *patterns;
}

static bool inherit_file(void *user, const char *path, kvga_error *error)
{
    /* Nobody asks for these by name, so a new version must not run into them. */
    static const char *const left[] = { "*.resume", "*.resume.*", "*.undo-*", NULL };
    const save_folder *self = user;
    const char *name = path + strlen(self->source) + strlen("/");
    char target[PATH_MAX];
    if (strcmp(name, ORIGIN_FILE) == 0 || (self->is_new_version && matches_any(left, name)))
        return true;
    if (!kv_path_format(target, error, "%s/%s", self->path, name))
        return false;
    if (access(target, F_OK) == 0)
        return true;
    kv_buffer content;
    bool ok = kv_file_load(path, MAX_COPIED_SIZE, &content, error) &&
              kv_file_make_parents(target, error) &&
              kv_file_write(target, content.data, content.size, error);
    free(content.data);
    return ok;
}

int save_stem_length(const char *name)
{
    const char *dot = strrchr(name, '.');
    return (int)(dot ? (size_t)(dot - name) : strlen(name));
}

typedef struct renaming {
    const char *from, *to; /* The content's names. */
} renaming;

static bool rename_file(void *user, const char *path, kvga_error *error)
{
    static const char *const ours[] = { "battery.srm*", "before-state.srm",
                                        "*.state*",     "*.resume*",
                                        "*.undo-*",     "*.rtc",
                                        "*.ini",        NULL };
    const renaming *names = user;
    const char *name = basename(path);
    int length = save_stem_length(names->from);
    if (strncmp(name, names->from, length) != 0 || name[length] != '.' || matches_any(ours, name))
        return true;
    if (strstr(path, "/" UNZIPPED_PREFIX))
        return true;
    char target[PATH_MAX];
    if (!kv_path_format(target, error, "%.*s%.*s%s", (int)(name - path), path,
                        save_stem_length(names->to), names->to, name + length))
        return false;
    return access(target, F_OK) == 0 || rename(path, target) == 0 ||
           kv_fail_errno(error, "cannot rename %s", path);
}

static bool put_text(const save_folder *self, const char *name, const char *text, kvga_error *error)
{
    char path[PATH_MAX];
    if (!kv_path_format(path, error, "%s/%s", self->path, name))
        return false;
    char *stored = kv_file_text("%s", path);
    bool same = stored && strcmp(stored, text) == 0;
    free(stored);
    return same || kv_file_write(path, text, strlen(text), error);
}

/* A core that writes files for itself, such as a memory card, names them after the content. That
 * name is the origin's, unless the content came out of an archive or through a link. */
static bool follow_name(const save_folder *self, kvga_error *error)
{
    origin former;
    char *noted = kv_file_text("%s/" NAME_FILE, self->path);
    renaming names = { noted, basename(self->game.content) };
    if (!noted && read_origin(&former, self->source[0] ? self->source : self->path))
        names.from = basename(former.place);
    bool renamed = names.from && names.to[0] && strcmp(names.from, names.to) != 0;
    bool needs_note = noted || strcmp(names.to, basename(self->place)) != 0;
    bool ok = (!renamed || kv_folder_walk(self->path, false, rename_file, &names, error)) &&
              (!needs_note || put_text(self, NAME_FILE, names.to, error));
    free(noted);
    return ok;
}

/* The mark comes last, so that a copy which was cut short is taken up again. */
bool save_folder_claim(const save_folder *folder, kvga_error *error)
{
    if (!folder->place[0])
        return true;
    if (folder->source[0] &&
        !kv_folder_walk(folder->source, false, inherit_file, (void *)folder, error))
        return false;
    char mark[PRINT_DIGITS + 1 + PATH_MAX];
    snprintf(mark, sizeof mark, "%016" PRIx64 "%c%s", folder->print.whole,
             folder->is_stopgap ? STOPGAP_SIGN : SETTLED_SIGN, folder->place);
    return follow_name(folder, error) && put_text(folder, ORIGIN_FILE, mark, error);
}
