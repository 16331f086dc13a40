#include "console/catalog/catalog.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/names.h"
#include "base/text.h"
#include "console/installed.h"
#include "os/xdg.h"

#define SYSTEM_FOLDER "/etc/kmsvga/games"

enum { COLLECTION_DEPTH = 2 };

static int by_file_name(const void *a, const void *b)
{
    const game_entry *first = a, *second = b;
    return strcasecmp(basename(first->file), basename(second->file));
}

static int by_title(const void *a, const void *b)
{
    const game_entry *first = a, *second = b;
    int order = strcasecmp(first->title, second->title);
    return order ? order : strcmp(first->file, second->file);
}

static void sort(game_catalog *catalog, int (*compare)(const void *, const void *))
{
    if (catalog_count(catalog) > 0)
        qsort(catalog->games.items, catalog_count(catalog), sizeof *catalog->games.items, compare);
}

/* The first `earlier` entries are in the order of their files' names. */
static bool add(game_catalog *catalog, int earlier, const game_entry *entry, kvga_error *error)
{
    game_entry *old =
        earlier ? bsearch(entry, catalog->games.items, earlier, sizeof *entry, by_file_name) : NULL;
    if (old && !old->replaces) {
        entry_finish(old);
        *old = *entry;
        old->replaces = true;
        return true;
    }
    if (catalog_count(catalog) == CATALOG_MAX_GAMES)
        return kv_fail(error, KVGA_ERROR_LIMIT, "%s: more than %d games", entry->folder,
                       CATALOG_MAX_GAMES);
    return kv_array_add(&catalog->games, *entry) || kv_fail_memory(error);
}

static void drop_hidden(game_catalog *catalog)
{
    int kept = 0;
    for (int i = 0; i < catalog_count(catalog); i++) {
        if (catalog->games.items[i].hidden)
            entry_finish(&catalog->games.items[i]);
        else
            catalog->games.items[kept++] = catalog->games.items[i];
    }
    catalog->games.count = (size_t)kept;
}

/* An entry beside the content, with the same name, speaks for it. */
static bool has_own_entry(const char *folder, const char *name)
{
    char path[PATH_MAX];
    int length = (int)(strrchr(name, '.') - name);
    return kv_path_format(path, NULL, "%s/%.*s.ini", folder, length, name) &&
           access(path, F_OK) == 0;
}

/* Games keep their data beside their entries, so a file that no core runs is no fault. */
static const installed_core *core_for(game_catalog *catalog, const char *folder, const char *name)
{
    if (!strchr(name, '.') || core_endings_match("png", name) || has_own_entry(folder, name))
        return NULL;
    kvga_error fault;
    if (!catalog->has_cores && !core_list_init(&catalog->cores, catalog->core_search, &fault))
        kv_log(catalog->logger, KVGA_LOG_WARNING, "%s", fault.message);
    catalog->has_cores = true;
    const installed_core *core = core_list_for_content(&catalog->cores, name, &fault);
    if (!core)
        kv_log(catalog->logger,
               fault.code == KVGA_ERROR_NOT_FOUND ? KVGA_LOG_WARNING : KVGA_LOG_INFO,
               "passing over %s/%s", folder, fault.message);
    return core;
}

/* False for a file that is no game, or a broken one. */
static bool load(game_catalog *catalog, game_entry *entry, const char *folder, const char *name)
{
    kvga_error fault;
    bool is_entry = core_endings_match("ini", name);
    const installed_core *core = is_entry ? NULL : core_for(catalog, folder, name);
    if (!is_entry && !core)
        return false;
    const entry_context context = { catalog->logger, catalog->program_path };
    if (is_entry && entry_read(entry, folder, name, context, &fault))
        return true;
    if (core && entry_for_content(entry, folder, name, core->path, &fault))
        return true;
    kv_log(catalog->logger, KVGA_LOG_WARNING, "skipping %s", fault.message);
    catalog->skipped++;
    return false;
}

/* A broken link passes for a file, to be reported. */
static mode_t type_of(DIR *folder, const struct dirent *item)
{
    struct stat status;
    if (item->d_type == DT_REG || fstatat(dirfd(folder), item->d_name, &status, 0) < 0)
        return S_IFREG;
    return status.st_mode & S_IFMT;
}

/* What macOS and Windows leave behind, and notes for people: ".md" is the Mega Drive's too. */
static bool is_clutter(const char *name)
{
    static const char *const names[] = { "desktop.ini", "$RECYCLE.BIN", "README.md" };
    for (size_t i = 0; i < KV_COUNT(names); i++)
        if (strcasecmp(name, names[i]) == 0)
            return true;
    return name[0] == '.';
}

static bool add_file(game_catalog *catalog, int earlier, const char *folder, const char *name,
                     kvga_error *error)
{
    game_entry entry = { 0 };
    bool loaded = load(catalog, &entry, folder, name);
    bool ok = !loaded || add(catalog, earlier, &entry, error);
    if (!loaded || !ok)
        entry_finish(&entry);
    return ok;
}

static bool is_abandoned(const game_catalog *catalog)
{
    return catalog->abandoned && *catalog->abandoned;
}

/* An inner folder that cannot be read costs only its own games. Reading a pipe would wait for ever.
 * NOLINTNEXTLINE(misc-no-recursion) */
static bool add_files(game_catalog *catalog, int earlier, const char *folder, int depth,
                      kvga_error *error)
{
    char path[PATH_MAX];
    DIR *listing = realpath(folder, path) ? opendir(path) : NULL;
    if (!listing)
        return kv_fail_errno(error, "cannot read the games folder %s", folder);
    bool ok = true;
    for (const struct dirent *item; ok && !is_abandoned(catalog) && (item = readdir(listing));) {
        if (is_clutter(item->d_name))
            continue;
        mode_t type = type_of(listing, item);
        if (type == S_IFREG)
            ok = add_file(catalog, earlier, path, item->d_name, error);
        if (type != S_IFDIR || depth == 0)
            continue;
        char inner[PATH_MAX + NAME_MAX + 2];
        kvga_error fault;
        snprintf(inner, sizeof inner, "%s/%s", path, item->d_name);
        if (!add_files(catalog, earlier, inner, depth - 1, &fault))
            kv_log(catalog->logger, KVGA_LOG_WARNING, "%s", fault.message);
    }
    closedir(listing);
    return ok;
}

static bool add_tree(game_catalog *catalog, const char *folder, int depth, kvga_error *error)
{
    sort(catalog, by_file_name);
    for (int i = 0; i < catalog_count(catalog); i++)
        catalog->games.items[i].replaces = false;
    bool ok = add_files(catalog, catalog_count(catalog), folder, depth, error);
    drop_hidden(catalog);
    sort(catalog, by_title);
    return ok;
}

bool catalog_add_folder(game_catalog *catalog, const char *folder, kvga_error *error)
{
    return add_tree(catalog, folder, 0, error);
}

bool catalog_add_collection(game_catalog *catalog, const char *folder, kvga_error *error)
{
    return add_tree(catalog, folder, COLLECTION_DEPTH, error);
}

static bool add_if_present(game_catalog *catalog, const char *folder, kvga_error *error)
{
    return access(folder, F_OK) != 0 || catalog_add_folder(catalog, folder, error);
}

bool catalog_add_usual_folders(game_catalog *catalog, kvga_error *error)
{
    char path[PATH_MAX];
    if (!installed_path(path, INSTALLED_DATA, "games", error) ||
        !add_if_present(catalog, path, error) || !add_if_present(catalog, SYSTEM_FOLDER, error))
        return false;
    return !kv_xdg_path(path, KV_XDG_DATA, "games", NULL) || add_if_present(catalog, path, error);
}

void catalog_add_folder_list(game_catalog *catalog, const char *folders)
{
    kv_bytes rest = kv_bytes_of(folders);
    while (rest.size > 0) {
        char folder[PATH_MAX];
        kvga_error fault;
        kv_text_copy(folder, sizeof folder, kv_text_take_word(&rest, ":"));
        if (folder[0] && !catalog_add_folder(catalog, folder, &fault))
            kv_log(catalog->logger, KVGA_LOG_WARNING, "%s", fault.message);
    }
}

const game_entry *catalog_find(const game_catalog *catalog, const char *name, kvga_error *error)
{
    const game_entry *titled = NULL;
    kv_names names = { 0 };
    for (int i = 0; i < catalog_count(catalog); i++) {
        const game_entry *entry = &catalog->games.items[i];
        if (strcasecmp(entry->name, name) == 0)
            return entry;
        if (!titled && strcasecmp(entry->title, name) == 0)
            titled = entry;
        kv_names_add(&names, entry->name);
    }
    if (!titled)
        kv_error_set(error, KVGA_ERROR_NOT_FOUND, "there is no game \"%s\"; there are: %s", name,
                     catalog_count(catalog) ? names.text : "none");
    return titled;
}

const game_entry *catalog_find_same(const game_catalog *catalog, const game_entry *game)
{
    for (int i = 0; i < catalog_count(catalog); i++)
        if (strcmp(catalog->games.items[i].file, game->file) == 0)
            return &catalog->games.items[i];
    return NULL;
}

int catalog_place_of(const game_catalog *catalog, const game_entry *game)
{
    const game_entry *same = catalog_find_same(catalog, game);
    if (same)
        return (int)(same - catalog->games.items);
    int place = 0;
    while (place + 1 < catalog_count(catalog) &&
           strcasecmp(catalog->games.items[place].title, game->title) < 0)
        place++;
    return place;
}

void catalog_finish(game_catalog *catalog)
{
    for (int i = 0; i < catalog_count(catalog); i++)
        entry_finish(&catalog->games.items[i]);
    free(catalog->games.items);
    core_list_finish(&catalog->cores);
}
