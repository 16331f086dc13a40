/* Debian's packages of games, by the records that dpkg keeps under the root. */
#include <stdlib.h>
#include <unistd.h>

#include "base/array.h"
#include "base/path.h"
#include "base/text.h"
#include "console/catalog/known_cores.h"
#include "console/image/named_files.h"
#include "os/folder.h"

#define DATABASE "/var/lib/dpkg"
#define APPLICATIONS "/usr/share/applications"

typedef struct package_record {
    kv_bytes name, architecture, section, status, depends, provides;
    bool is_named, is_needed;
} package_record;

typedef KV_ARRAY(package_record) package_list;

static bool parse_status(package_list *packages, kv_bytes text)
{
    package_record record = { 0 };
    for (kv_lines lines = kv_lines_of(text); kv_lines_next(&lines) || record.name.size > 0;) {
        kv_bytes line = lines.line;
        if (kv_text_skip(&line, "Package: "))
            record.name = line;
        else if (kv_text_skip(&line, "Architecture: "))
            record.architecture = line;
        else if (kv_text_skip(&line, "Section: "))
            record.section = line;
        else if (kv_text_skip(&line, "Status: "))
            record.status = line;
        else if (kv_text_skip(&line, "Depends: "))
            record.depends = line;
        else if (kv_text_skip(&line, "Provides: "))
            record.provides = line;
        if (lines.line.size > 0)
            continue;
        bool is_installed = kv_text_is(record.status, "install ok installed") ||
                            kv_text_is(record.status, "hold ok installed");
        if (is_installed && !kv_array_add(packages, record))
            return false;
        record = (package_record){ 0 };
    }
    return true;
}

/* Takes off one of a list such as "a (>= 1) | b:any", and gives its name. */
static bool take_name(kv_bytes *list, const char *separator, char name[NAME_MAX + 1])
{
    kv_bytes item = kv_text_take_word(list, separator);
    kv_text_copy(name, NAME_MAX + 1, kv_text_take_word(&item, " :("));
    return name[0];
}

static bool answers_to(const package_record *package, const char *wanted)
{
    char name[NAME_MAX + 1];
    for (kv_bytes rest = package->provides; take_name(&rest, ",", name);)
        if (strcmp(name, wanted) == 0)
            return true;
    return kv_text_is(package->name, wanted);
}

/* One that is already needed, or else the first that is installed. NULL if none is. */
static package_record *choose(const package_list *packages, kv_bytes alternatives)
{
    package_record *first = NULL;
    char name[NAME_MAX + 1];
    while (take_name(&alternatives, "|", name)) {
        for (size_t i = 0; i < packages->count; i++) {
            package_record *package = &packages->items[i];
            if (!answers_to(package, name))
                continue;
            if (package->is_needed)
                return package;
            first = first ? first : package;
        }
    }
    return first;
}

static void mark_dependencies(const package_list *packages, const package_record *package)
{
    for (kv_bytes rest = package->depends; rest.size > 0;) {
        package_record *chosen = choose(packages, kv_text_take_word(&rest, ","));
        if (chosen && !chosen->is_needed) {
            chosen->is_needed = true;
            mark_dependencies(packages, chosen);
        }
    }
}

static bool mark_named(const package_list *packages, const image_builder *image, kvga_error *error)
{
    const word_list *names = &image->request->packages;
    for (int i = 0; i < names->count; i++) {
        size_t at = 0;
        while (at < packages->count && !kv_text_is(packages->items[at].name, names->words[i]))
            at++;
        if (at == packages->count)
            return kv_fail(error, KVGA_ERROR_NOT_FOUND, "the package %s is not installed under %s/",
                           names->words[i], image->root);
        packages->items[at].is_named = packages->items[at].is_needed = true;
    }
    for (size_t i = 0; i < packages->count; i++)
        if (packages->items[i].is_named)
            mark_dependencies(packages, &packages->items[i]);
    return true;
}

/* Libraries come one by one, as programs ask for them, which is what keeps Mesa out. */
static bool holds_a_games_files(const package_record *package)
{
    kv_bytes component, section;
    if (!kv_text_split(package->section, "/", &component, &section))
        section = component;
    bool is_data = kv_text_is(package->architecture, "all") &&
                   (kv_text_is(section, "fonts") || kv_text_is(section, "sound"));
    return package->is_named || (package->is_needed && (is_data || kv_text_is(section, "games")));
}

static bool is_for_a_desktop(const char *path)
{
    const char *within = kv_path_within(path, "/usr/share");
    kv_bytes rest = kv_bytes_of(within ? within : "");
    char folder[NAME_MAX + 1];
    kv_text_copy(folder, sizeof folder, kv_text_take_word(&rest, "/"));
    return bar_list_has("doc|doc-base|man|info|locale|lintian|metainfo|menu|bash-completion",
                        folder);
}

/* SDL_mixer looks for its instruments through a link that a package's own script would make. */
static bool link_sound_font(image_builder *image, const char *path, kvga_error *error)
{
    return !core_endings_match("sf2|sf3", path) || !kv_path_within(path, "/usr/share/sounds") ||
           archive_add_text(&image->files, "/usr/share/sounds/sf3/default-GM.sf3", MODE_LINK, path,
                            error);
}

static bool add_listed(image_builder *image, const char *path, kvga_error *error)
{
    char source[PATH_MAX];
    struct stat status;
    if (!kv_path_format(source, error, "%s%s", image->root, path) ||
        !kv_link_follow(source, image->root, error))
        return false;
    if (is_for_a_desktop(path) || stat(source, &status) < 0)
        return true;
    if (S_ISDIR(status.st_mode)) {
        char target[PATH_MAX] = "";
        kv_path_format(source, NULL, "%s%s", image->root, path);
        bool is_link = kv_path_within(path, "/usr") && readlink(source, target, PATH_MAX - 1) > 0;
        return !is_link || archive_add_text(&image->files, path, MODE_LINK, target, error);
    }
    if (status.st_mode & S_IXUSR && !kv_path_within(path, "/usr/share"))
        return image_add_program(image, path, source, error);
    return image_add_file(image, path, source, error) && link_sound_font(image, path, error);
}

static bool add_package(image_builder *image, const package_record *package, kvga_error *error)
{
    char list[PATH_MAX];
    if (!kv_path_format(list, error, "%s" DATABASE "/info/%.*s.list", image->root,
                        KV_SHOW(package->name)))
        return false;
    if (access(list, F_OK) < 0 &&
        !kv_path_format(list, error, "%s" DATABASE "/info/%.*s:%.*s.list", image->root,
                        KV_SHOW(package->name), KV_SHOW(package->architecture)))
        return false;
    kv_buffer paths;
    bool ok = read_whole(&paths, list, error);
    for (kv_lines lines = kv_lines_of(kv_buffer_bytes(&paths)); ok && kv_lines_next(&lines);) {
        char path[PATH_MAX];
        kv_text_copy(path, sizeof path, lines.line);
        ok = add_listed(image, path, error);
    }
    free(paths.data);
    return ok || kv_fail_in(error, "the package %.*s", KV_SHOW(package->name));
}

bool image_add_packages(image_builder *image, kvga_error *error)
{
    char path[PATH_MAX];
    if (image->request->packages.count == 0)
        return true;
    if (!kv_path_format(path, error, "%s" DATABASE "/status", image->root))
        return false;
    kv_buffer status;
    package_list packages = { 0 };
    bool ok = read_whole(&status, path, error) &&
              (parse_status(&packages, kv_buffer_bytes(&status)) || kv_fail_memory(error)) &&
              mark_named(&packages, image, error);
    for (size_t i = 0; ok && i < packages.count; i++)
        ok = !holds_a_games_files(&packages.items[i]) ||
             add_package(image, &packages.items[i], error);
    free(packages.items);
    free(status.data);
    /* The launcher then lists their desktop files. */
    return ok && archive_add_text(&image->files, APPLICATIONS, MODE_FOLDER, "", error) &&
           archive_add_text(&image->files, IMAGE_GAMES "/installed", MODE_LINK, APPLICATIONS,
                            error);
}
