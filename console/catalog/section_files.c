/* Walking a section's folders. */
#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/path.h"
#include "console/catalog/section.h"

enum { MAX_FILES = 10 * CATALOG_MAX_GAMES };

typedef struct folder_walk {
    scan_section *section;
    KV_ARRAY(const char *)
    folders; /* Those that it has come to, of which some are yet to be read. */
    bool is_outside;
} folder_walk;

/* Such as "roms/snes": the system's folder or the games folder's own, and the one above it. */
static void name_place(char place[PATH_MAX], const scan_section *section, const char *path,
                       bool whole_scan)
{
    const char *root = section->scan->root, *within = kv_path_within(path, root);
    if (section->root.system && !whole_scan) {
        char folder[PATH_MAX];
        snprintf(folder, sizeof folder, "%.*s", (int)section->root.system_length,
                 section->root.path);
        char *name = basename(folder);
        name[-1] = '\0';
        kv_path_format(place, NULL, "%s/%s", basename(folder), name);
        return;
    }
    const char *slash = within && !whole_scan ? strchr(within + 1, '/') : NULL;
    kv_path_format(place, NULL, "%s%.*s", basename(root), slash ? (int)(slash - within) : 0,
                   slash ? within : "");
}

void section_skip(const scan_section *section, const char *path, skip_reason reason,
                  const char *detail)
{
    /* Batocera leaves a note in each of some two hundred folders. */
    char place[PATH_MAX] = "";
    name_place(place, section, path, reason == SKIP_CLUTTER || reason == SKIP_LIMIT);
    skips_add(&section->catalog->skips, reason, place, detail ? detail : basename(path));
}

static bool holds(const char *folder, const char *path)
{
    return strcmp(folder, path) == 0 || strcmp(folder, "/") == 0 || kv_path_within(path, folder);
}

/* RetroPie links genesis to megadrive, and a link may also lead round in a circle. */
static bool link_leads_anywhere_new(folder_scan *scan, const char *path)
{
    char target[PATH_MAX];
    if (!realpath(path, target) || holds(scan->root, target) || holds(target, scan->root))
        return false;
    for (size_t i = 0; i < scan->links.count; i++)
        if (holds(scan->links.items[i], target))
            return false;
    const char *kept = pool_text(&scan->texts, target);
    return kv_array_add(&scan->links, kept);
}

/* Within a system's folder, another's name is only a subfolder: roms/arcade/fbneo. */
static const game_system *system_starting_at(const folder_walk *walk, const char *parent,
                                             const char *name)
{
    const scan_section *section = walk->section;
    bool is_first = section->root.path == section->scan->root;
    bool may_start = is_first || bar_list_has("roms", basename(parent));
    return may_start && !walk->is_outside ? system_named(name) : NULL;
}

static void meet_folder(folder_walk *walk, const char *parent, const char *path, bool is_link)
{
    scan_section *section = walk->section;
    folder_scan *scan = section->scan;
    const char *name = basename(path);
    if (folder_is_clutter(name) || (is_link && !link_leads_anywhere_new(scan, path)))
        return;
    const game_system *system = system_starting_at(walk, parent, name);
    const char *kept = pool_text(system ? &scan->texts : &section->listing.texts, path);
    if (system)
        scan->texts.failed |=
            !kv_array_add(&scan->roots, (section_root){ kept, system, strlen(kept) });
    else
        scan->texts.failed |= !kv_array_add(&walk->folders, kept);
}

static bool lies_in(const scan_section *section, const char *path, const char *folder_name)
{
    char pattern[NAME_MAX];
    snprintf(pattern, sizeof pattern, "/%s/", folder_name);
    return strcasestr(path + strlen(section->root.path), pattern);
}

static void meet_file(const folder_walk *walk, const char *path, bool is_regular)
{
    scan_section *section = walk->section;
    file_kind kind = is_regular ? file_kind_of(path) : FILE_CLUTTER;
    if (walk->is_outside && kind != FILE_PICTURE && kind != FILE_LIST)
        return;
    if (kind == FILE_CLUTTER) {
        section_skip(section, path, SKIP_CLUTTER, NULL);
        return;
    }
    listed_file *file = listing_add(&section->listing, path);
    if (!file)
        return;
    file->is_outside = walk->is_outside;
    if (kind == FILE_UNKNOWN && lies_in(section, path, "bios"))
        file->kind = FILE_BIOS;
    if (section_has_trait(section, SYSTEM_SETS) && kind == FILE_UNKNOWN &&
        (lies_in(section, path, "samples") || core_endings_match("chd", path)))
        file->use = USE_DATA;
}

/* Only a link costs a look-up. A broken one passes for a file, to be reported. */
static void meet(folder_walk *walk, const char *folder, const struct dirent *item)
{
    char path[PATH_MAX];
    if (!kv_path_format(path, NULL, "%s/%s", folder, item->d_name)) {
        section_skip(walk->section, folder, SKIP_UNREADABLE, item->d_name);
        return;
    }
    struct stat status = { .st_mode = DTTOIF(item->d_type) };
    if (item->d_type == DT_UNKNOWN && lstat(path, &status) < 0)
        status.st_mode = S_IFREG;
    bool is_link = S_ISLNK(status.st_mode);
    if (is_link && stat(path, &status) < 0)
        status.st_mode = S_IFREG;
    if (S_ISDIR(status.st_mode))
        meet_folder(walk, folder, path, is_link);
    else
        meet_file(walk, path, S_ISREG(status.st_mode));
}

static bool marks_a_game(const scan_section *section, const struct dirent *item)
{
    if (section_has_trait(section, SYSTEM_FOLDERS))
        return core_endings_match("exe|com|bat", item->d_name);
    /* Only ScummVM itself knows its games' files from any others. */
    return item->d_type != DT_DIR && item->d_name[0] != '.' &&
           (file_kind_of(item->d_name) == FILE_UNKNOWN || core_endings_match("dat", item->d_name));
}

static bool is_a_game(const scan_section *section, DIR *folder)
{
    if (!section_has_trait(section, SYSTEM_FOLDERS) &&
        !(section->has_player && section_has_trait(section, SYSTEM_DATA_FOLDERS)))
        return false;
    const struct dirent *item = readdir(folder);
    while (item && !marks_a_game(section, item))
        item = readdir(folder);
    rewinddir(folder);
    return item;
}

static bool is_full(const scan_section *section)
{
    return section->listing.files.count >= MAX_FILES;
}

static void add_folder_game(scan_section *section, const char *path)
{
    listed_file *file = listing_add(&section->listing, path);
    if (file)
        *file = (listed_file){ file->path, file->key, .is_folder = true };
}

static void read_folder(folder_walk *walk, const char *path)
{
    scan_section *section = walk->section;
    DIR *folder = opendir(path);
    if (!folder) {
        if (!walk->is_outside)
            section_skip(section, path, SKIP_UNREADABLE, NULL);
        return;
    }
    if (!walk->is_outside && path != section->root.path && is_a_game(section, folder)) {
        add_folder_game(section, path);
    } else {
        const struct dirent *item = readdir(folder);
        for (; item && !section_is_abandoned(section) && !is_full(section); item = readdir(folder))
            meet(walk, path, item);
    }
    closedir(folder);
}

static void walk_tree(scan_section *section, const char *root, bool is_outside)
{
    folder_walk walk = { section, .is_outside = is_outside };
    read_folder(&walk, root);
    for (size_t i = 0; i < walk.folders.count && !section_is_abandoned(section); i++)
        read_folder(&walk, walk.folders.items[i]);
    free(walk.folders.items);
}

/* ES-DE and RetroPie keep lists and pictures near the folder that holds the systems. */
static void walk_frontends_folders(scan_section *section)
{
    static const char *const homes[] = { "../ES-DE", "../.emulationstation",
                                         "../../.emulationstation", ".." };
    static const char *const parts[] = { "gamelists", "downloaded_media", "downloaded_images" };
    const section_root *root = &section->root;
    char folder[PATH_MAX], path[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s", (int)root->system_length, root->path);
    for (size_t i = 0; i < KV_COUNT(homes); i++) {
        for (size_t j = 0; j < KV_COUNT(parts); j++) {
            if (!kv_path_format(path, NULL, "%s/../%s/%s/%s", folder, homes[i], parts[j],
                                basename(folder)))
                continue;
            kv_path_simplify(path);
            walk_tree(section, path, true);
        }
    }
}

void section_list_files(scan_section *section)
{
    walk_tree(section, section->root.path, false);
    if (is_full(section))
        kv_log(section->catalog->logger, KVGA_LOG_WARNING,
               "%s has more than %d files, and the rest are not looked at", section->root.path,
               MAX_FILES);
    if (section->root.system && section->listing.files.count > 0)
        walk_frontends_folders(section);
    listing_sort(&section->listing);
}
