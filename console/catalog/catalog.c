#include "console/catalog/catalog.h"

#include <dirent.h>
#include <malloc.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

#include "base/names.h"
#include "base/path.h"
#include "base/text.h"
#include "console/catalog/players.h"
#include "console/catalog/section.h"
#include "console/installed.h"
#include "os/xdg.h"

#define SYSTEM_FOLDER "/etc/kmsvga/games"

static void read_section(folder_scan *scan, section_root root)
{
    game_catalog *catalog = scan->catalog;
    scan_section section = { scan, catalog, root, .first_game = catalog->games.count };
    size_t outer_choices = catalog->chooser.choices.count;
    section.has_player = player_is_installed(root.system, catalog->program_path) &&
                         !chooser_has_core_of(&catalog->chooser, root.system);
    section_list_files(&section);
    section_add_entries(&section);
    section_claim_discs(&section);
    section_add_content(&section);
    section_read_lists(&section);
    section_find_pictures(&section);
    section_give_titles(&section);
    scan->texts.failed |= section.listing.texts.failed;
    listing_finish(&section.listing);
    if (root.path != scan->root)
        catalog->chooser.choices.count = outer_choices;
}

/* An entry takes the place of the desktop file of its name. */
static const char *ending_of(const game_entry *game)
{
    const char *ending = kv_path_ending(game->file);
    return strcasecmp(ending, "desktop") == 0 ? "ini" : ending;
}

/* Tetris.zip for one system is not Tetris.zip for another. */
static int by_file_name(const void *a, const void *b)
{
    const game_entry *first = a, *second = b;
    int order = strcasecmp(first->name, second->name);
    if (order == 0)
        order = strcasecmp(ending_of(first), ending_of(second));
    if (order != 0 || !first->is_content || !second->is_content)
        return order;
    return strcmp(first->system->name, second->system->name);
}

static void replace_earlier(game_catalog *catalog, size_t earlier)
{
    game_entry *games = catalog->games.items;
    if (earlier == 0)
        return;
    qsort(games, earlier, sizeof *games, by_file_name);
    for (size_t i = earlier; i < catalog->games.count; i++) {
        game_entry *old = bsearch(&games[i], games, earlier, sizeof *games, by_file_name);
        while (old && old > games && by_file_name(old - 1, &games[i]) == 0)
            old--;
        while (old && old->hidden && old + 1 < games + earlier &&
               by_file_name(old + 1, &games[i]) == 0)
            old++;
        if (old)
            old->hidden = true;
    }
}

static void drop_hidden_and_excess(game_catalog *catalog, const char *folder)
{
    size_t kept = 0;
    for (size_t i = 0; i < catalog->games.count; i++) {
        if (catalog->games.items[i].hidden)
            continue;
        if (kept < CATALOG_MAX_GAMES) {
            catalog->games.items[kept++] = catalog->games.items[i];
        } else {
            skips_add(&catalog->skips, SKIP_LIMIT, basename(folder), CATALOG_MAX_GAMES_TEXT);
            catalog->is_overfull = true;
        }
    }
    catalog->games.count = kept;
}

/* "Quest 2" comes before "Quest 10". */
static int compare_titles(const game_entry *first, const game_entry *second)
{
    if (first->initial != second->initial)
        return first->initial < second->initial ? -1 : 1;
    return strverscmp(first->key, second->key);
}

static int by_title(const void *a, const void *b)
{
    const game_entry *first = a, *second = b;
    int order = compare_titles(first, second);
    return order ? order : strcmp(first->file, second->file);
}

static int by_id(const void *a, const void *b)
{
    const game_entry *const *first = a, *const *second = b;
    return strcmp((*first)->id, (*second)->id);
}

static int by_systems_title(const void *a, const void *b)
{
    const catalog_system *first = a, *second = b;
    return strcasecmp(first->system->title, second->system->title);
}

static bool count_system(game_catalog *catalog, const game_system *system)
{
    for (size_t i = 0; i < catalog->systems.count; i++) {
        if (catalog->systems.items[i].system == system) {
            catalog->systems.items[i].count++;
            return true;
        }
    }
    return kv_array_add(&catalog->systems, (catalog_system){ system, 1 });
}

static bool sort_and_index(game_catalog *catalog)
{
    catalog->systems.count = catalog->by_id.count = 0;
    if (catalog->games.count == 0)
        return true;
    qsort(catalog->games.items, catalog->games.count, sizeof(game_entry), by_title);
    for (size_t i = 0; i < catalog->games.count; i++) {
        const game_entry *game = &catalog->games.items[i];
        if (!kv_array_add(&catalog->by_id, game) || !count_system(catalog, game->system))
            return false;
    }
    qsort(catalog->by_id.items, catalog->by_id.count, sizeof(game_entry *), by_id);
    qsort(catalog->systems.items, catalog->systems.count, sizeof(catalog_system), by_systems_title);
    return true;
}

bool catalog_check_folder(const char *folder, char path[PATH_MAX], kvga_error *error)
{
    DIR *listing = realpath(folder, path) ? opendir(path) : NULL;
    if (!listing)
        return kv_fail_errno(error, "cannot read the games folder %s", folder);
    closedir(listing);
    return true;
}

static bool scan_folder(game_catalog *catalog, const char *root)
{
    folder_scan scan = { catalog, root, catalog->games.count };
    catalog->chooser.logger = catalog->logger;
    catalog->chooser.search = catalog->core_search;
    chooser_start_at(&catalog->chooser, root);

    section_root top = { root };
    top.system = system_of_folder(root, &top.system_length);
    read_section(&scan, top);
    for (size_t i = 0; i < scan.roots.count; i++)
        read_section(&scan, scan.roots.items[i]);
    replace_earlier(catalog, scan.first_game);

    bool ok = !scan.texts.failed && !catalog->texts.failed;
    free(scan.roots.items);
    free(scan.links.items);
    pool_finish(&scan.texts);
    return ok;
}

bool catalog_add_folder(game_catalog *catalog, const char *folder, kvga_error *error)
{
    char root[PATH_MAX];
    if (!catalog_check_folder(folder, root, error))
        return false;
    catalog->is_overfull = false;
    bool ok = scan_folder(catalog, root);
    drop_hidden_and_excess(catalog, root);
    ok &= sort_and_index(catalog);
    catalog->passed_over = skips_report(&catalog->skips, catalog->logger);
    /* The listings were as large as the catalog, and lay in among it. */
    malloc_trim(0);
    if (catalog->is_overfull)
        return kv_fail(error, KVGA_ERROR_LIMIT,
                       "%s: there are more than " CATALOG_MAX_GAMES_TEXT " games", folder);
    return ok || kv_fail_memory(error);
}

static bool add_if_present(game_catalog *catalog, const char *folder, kvga_error *error)
{
    return access(folder, F_OK) != 0 || catalog_add_folder(catalog, folder, error);
}

bool catalog_has_users_folders(void)
{
    char path[PATH_MAX];
    return access(SYSTEM_FOLDER, F_OK) == 0 ||
           (kv_xdg_path(path, KV_XDG_DATA, "games", NULL) && access(path, F_OK) == 0);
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
        if (strcasecmp(entry->name, name) == 0 || strcasecmp(entry->id, name) == 0)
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

const game_entry *catalog_find_id(const game_catalog *catalog, const char *id)
{
    if (catalog->by_id.count == 0)
        return NULL;
    const game_entry *wanted = &(game_entry){ .id = id };
    const game_entry **found =
        bsearch(&wanted, catalog->by_id.items, catalog->by_id.count, sizeof(game_entry *), by_id);
    return found ? *found : NULL;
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
           compare_titles(&catalog->games.items[place], game) < 0)
        place++;
    return place;
}

void catalog_finish(game_catalog *catalog)
{
    free(catalog->games.items);
    free(catalog->systems.items);
    free(catalog->skips.items);
    free(catalog->by_id.items);
    pool_finish(&catalog->texts);
    chooser_finish(&catalog->chooser);
}
