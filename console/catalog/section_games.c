/* Making games of a section's entries and content. */
#include <stdio.h>

#include "base/path.h"
#include "base/text.h"
#include "build_config.h"
#include "console/catalog/desktop.h"
#include "console/catalog/players.h"
#include "console/catalog/section.h"
#include "console/catalog/title.h"

static kv_bytes folder_of(const char *path)
{
    return kv_bytes_first(kv_bytes_of(path), (size_t)(basename(path) - path) - strlen("/"));
}

/* Games come folder by folder, and share its name. */
static const char *keep_folder(game_catalog *catalog, const char *path)
{
    kv_bytes folder = folder_of(path);
    const char *latest =
        catalog_count(catalog) ? catalog->games.items[catalog->games.count - 1].folder : "";
    if (strlen(latest) == folder.size && kv_bytes_start_with(folder, latest))
        return latest;
    return pool_bytes(&catalog->texts, folder);
}

static size_t id_start(const scan_section *section)
{
    const section_root *root = &section->root;
    if (!root->system)
        return strlen(root->path) + strlen("/");
    return (size_t)((const char *)memrchr(root->path, '/', root->system_length) + 1 - root->path);
}

static game_entry game_of(const scan_section *section, const listed_file *file)
{
    game_catalog *catalog = section->catalog;
    kv_bytes name = kv_bytes_of(basename(file->path));
    if (!file->is_folder || core_endings_match("pc|dos", file->path))
        name.size = (size_t)path_stem_length(basename(file->path));
    game_entry game = {
        .name = pool_bytes(&catalog->texts, name),
        .file = pool_text(&catalog->texts, file->path),
        .folder = keep_folder(catalog, file->path),
        .system = section->root.system ? section->root.system : system_of_programs,
    };
    game.id = (const char *)kv_bytes_after(kv_bytes_of(game.file), id_start(section)).data;
    return game;
}

static bool has_room(const scan_section *section, const listed_file *file)
{
    if (section->catalog->games.count - section->scan->first_game < CATALOG_MAX_GAMES)
        return true;
    section_skip(section, file->path, SKIP_LIMIT, CATALOG_MAX_GAMES_TEXT);
    section->catalog->is_overfull = true;
    return false;
}

static void add(const scan_section *section, listed_file *file, const game_entry *game)
{
    game_catalog *catalog = section->catalog;
    if (catalog->texts.failed || !kv_array_add(&catalog->games, *game)) {
        catalog->texts.failed = true;
        return;
    }
    file->use = USE_GAME;
    file->game = catalog_count(catalog) - 1;
}

static void claim_as_data(file_range range)
{
    for (listed_file *file = range.first; file != range.end; file++)
        if (file->use == USE_NONE && file->kind == FILE_UNKNOWN)
            file->use = USE_DATA;
}

/* An entry speaks for the content of its name, and owns the folder of its name, whether it is
 * beside that or in it. Returns the content's system, if there is any content. */
static const game_system *claim_for_entry(const scan_section *section, const listed_file *entry)
{
    const file_listing *listing = &section->listing;
    const game_system *system = NULL;
    int stem = path_stem_length(entry->key);
    file_range alike = listing_range(listing, "%.*s.", stem, entry->key);
    for (listed_file *file = alike.first; file != alike.end; file++) {
        if (file->kind == FILE_UNKNOWN && path_stem_length(file->key) == stem) {
            file->use = USE_PART;
            system = system ? system : system_for_ending(file->path);
        }
    }
    claim_as_data(listing_range(listing, "%.*s/", stem, entry->key));

    char folder[PATH_MAX], name[NAME_MAX + 1];
    kv_text_copy(folder, sizeof folder, folder_of(entry->key));
    snprintf(name, sizeof name, "%.*s", path_stem_length(basename(entry->key)),
             basename(entry->key));
    bool is_inner = folder_of(entry->path).size > strlen(section->root.path);
    if (is_inner && (kv_text_is(kv_bytes_of(name), basename(folder)) || bar_list_has("game", name)))
        claim_as_data(listing_range(listing, "%s/", folder));
    return system;
}

/* An entry's program, and a file in another folder that its command names, are no games besides. */
static void claim_arguments(const scan_section *section, const game_entry *entry)
{
    for (char **word = entry->arguments; word && *word; word++) {
        char path[PATH_MAX];
        bool is_path = word == entry->arguments || strchr(*word, '/');
        if (!is_path || !kv_path_from(path, entry->folder, *word, NULL))
            continue;
        kv_path_simplify(path);
        listed_file *file = listing_find(&section->listing, path);
        if (file && file->kind == FILE_UNKNOWN)
            file->use = USE_PART;
    }
}

/* Emulators and games keep INI files of their own. At the top of a games folder, though, any other
 * is meant for an entry, and a mistake in it is reported. */
static bool is_entry(const scan_section *section, const listed_file *file)
{
    bool is_at_top = folder_of(file->path).size == strlen(section->scan->root);
    bool is_ours = bar_list_has(CHOICES_FILE "|kmsvga.ini|retro.ini", basename(file->path));
    return (is_at_top && !is_ours) || entry_is_meant(file->path);
}

static entry_context context_of(game_catalog *catalog)
{
    return (entry_context){ catalog->logger, catalog->program_path, &catalog->texts };
}

static void add_desktop_game(const scan_section *section, listed_file *file)
{
    game_entry game = game_of(section, file);
    if (!KV_HAVE_SDL || !desktop_read(&game, context_of(section->catalog)))
        section_skip(section, file->path, SKIP_CLUTTER, NULL);
    else if (has_room(section, file))
        add(section, file, &game);
}

static void add_entry(const scan_section *section, listed_file *file)
{
    game_catalog *catalog = section->catalog;
    const game_system *contents_system = claim_for_entry(section, file);
    if (!has_room(section, file))
        return;
    game_entry game = game_of(section, file);
    if (contents_system && !section->root.system)
        game.system = contents_system;
    kvga_error fault;
    if (entry_read(&game, context_of(catalog), &fault)) {
        claim_arguments(section, &game);
        add(section, file, &game);
        return;
    }
    kv_log(catalog->logger, KVGA_LOG_WARNING, "skipping %s", fault.message);
    section_skip(section, file->path, SKIP_BROKEN_ENTRY, NULL);
    catalog->skipped++;
}

void section_add_entries(scan_section *section)
{
    file_range all = listing_all(&section->listing);
    for (listed_file *file = all.first; file != all.end && !section_is_abandoned(section); file++) {
        if (file->kind == FILE_DESKTOP)
            add_desktop_game(section, file);
        if (file->kind != FILE_INI)
            continue;
        if (is_entry(section, file))
            add_entry(section, file);
        else if (bar_list_has(CHOICES_FILE, basename(file->path)))
            chooser_read(&section->catalog->chooser, file->path);
        else
            section_skip(section, file->path, SKIP_CLUTTER, NULL);
    }
}

static void explain_refusal(const scan_section *section, const char *path,
                            const core_verdict *verdict)
{
    const char *package = player_package(verdict->system);
    char choices[sizeof verdict->wanted + NAME_MAX];
    snprintf(choices, sizeof choices, "%s%s%s", verdict->wanted, package ? ", or the package " : "",
             package ? package : "");
    if (verdict->wanted[0])
        section_skip(section, path, SKIP_NEEDS_CORE, choices);
    else if (archive_is_unread(path))
        section_skip(section, path, SKIP_ARCHIVE, kv_path_ending(path));
    else if (!section->root.system && core_endings_match(DISC_ENDINGS "|zip|iso", path))
        section_skip(section, path, SKIP_NO_SYSTEM, NULL);
    else
        section_skip(section, path, SKIP_UNKNOWN, NULL);
}

static void add_for_player(const scan_section *section, listed_file *file)
{
    game_catalog *catalog = section->catalog;
    game_entry game = game_of(section, file);
    char title[TITLE_SIZE];
    title_tidy(title, game.name);
    game.title = pool_text(&catalog->texts, title);
    if (!player_take(&game, file, &section->listing, context_of(catalog)))
        section_skip(section, file->path, SKIP_UNKNOWN, NULL);
    else if (has_room(section, file))
        add(section, file, &game);
}

static void add_content(const scan_section *section, listed_file *file)
{
    game_catalog *catalog = section->catalog;
    if (section->has_player) {
        add_for_player(section, file);
        return;
    }
    core_verdict verdict = chooser_judge(&catalog->chooser, section->root.system, file->path);
    if (!verdict.core) {
        explain_refusal(section, file->path, &verdict);
        return;
    }
    if (!has_room(section, file))
        return;
    game_entry game = game_of(section, file);
    game.system = verdict.system;
    game.is_content = true;
    const char *const words[] = { ENTRY_SELF, "retro", verdict.core->path, game.file, NULL };
    game.arguments = pool_list(&catalog->texts, words);
    add(section, file, &game);
}

void section_add_content(scan_section *section)
{
    file_range all = listing_all(&section->listing);
    for (listed_file *file = all.first; file != all.end && !section_is_abandoned(section); file++) {
        if (file->use == USE_DATA)
            section_skip(section, file->path, SKIP_DATA, NULL);
        else if (file->kind == FILE_BIOS)
            section_skip(section, file->path, SKIP_BIOS, NULL);
        else if (file->kind == FILE_UNKNOWN && file->use == USE_NONE)
            add_content(section, file);
    }
}
