/* Debian's packages of games, by the records that dpkg keeps under the root. */
#include <stdlib.h>
#include <unistd.h>

#include "base/path.h"
#include "base/text.h"
#include "console/catalog/known_cores.h"
#include "console/image/named_files.h"
#include "console/image/package_list.h"
#include "os/folder.h"

#define DATABASE "/var/lib/dpkg"
#define APPLICATIONS "/usr/share/applications"

static bool mark_named(const package_list *packages, const image_builder *image, kvga_error *error)
{
    const word_list *names = &image->request->packages;
    for (int i = 0; i < names->count; i++)
        if (!package_list_name(packages, names->words[i]))
            return kv_fail(error, KVGA_ERROR_NOT_FOUND, "the package %s is not installed under %s/",
                           names->words[i], image->root);
    package_list_resolve(packages);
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
              (package_list_parse(&packages, kv_buffer_bytes(&status)) || kv_fail_memory(error)) &&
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
