#include "console/image/named_files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "app/report.h"
#include "console/catalog/cores.h"
#include "os/folder.h"

/* Text files that list the other files of a disc, or the discs of a game. */
#define SHEET_ENDINGS "cue|ccd|toc|gdi|m3u"

static const char *const kernel_folders[] = { "/dev", "/proc", "/sys", NULL };
static const char *const mounted_folders[] = { IMAGE_HOME, "/tmp", NULL };
static const char *const data_folders[] = { "/usr/share", "/usr/local/share", "/opt", NULL };

/* The one that holds the path, or NULL. */
static const char *folder_among(const char *const *folders, const char *path)
{
    while (*folders && !kv_path_within(path, *folders))
        folders++;
    return *folders;
}

bool named_file_find(named_file *file, const image_builder *image, const char *folder,
                     const char *name)
{
    bool absolute = name[0] == '/';
    if (!name[0] || folder_among(kernel_folders, name) ||
        !kv_path_format(file->path, NULL, "%s%s%s", absolute ? "" : image->game_folder,
                        absolute ? "" : "/", name))
        return false;
    bool found = absolute ? kv_path_format(file->source, NULL, "%s%s", image->root, name) &&
                                kv_link_follow(file->source, image->root, NULL)
                          : kv_path_format(file->source, NULL, "%s/%s", folder, name);
    if (absolute && (!found || access(file->source, F_OK) < 0))
        found = kv_path_format(file->source, NULL, "%s", name);

    struct stat status;
    if (!found || stat(file->source, &status) < 0)
        return false;
    file->mode = status.st_mode;
    return S_ISREG(file->mode) || S_ISDIR(file->mode);
}

bool named_file_check(const named_file *file, kvga_error *error)
{
    const char *mounted = folder_among(mounted_folders, file->path);
    return !mounted ||
           kv_fail(error, KVGA_ERROR_ARGUMENT,
                   "an image has its own %s, which would hide %s; move that to the games "
                   "folder or to /opt",
                   mounted, file->path);
}

/* A walk through a folder on the host, and the folder that stands for it in the image. */
typedef struct folder_copy {
    image_builder *image;
    named_file folder;
    const char *sheet_name; /* Where only a sheet's files are wanted. */
    kv_buffer sheet;
} folder_copy;

static const char *name_within(const folder_copy *copy, const char *source)
{
    const char *name = source + strlen(copy->folder.source);
    return name + strspn(name, "/");
}

static bool copy_visible(void *user, const char *source, kvga_error *error)
{
    folder_copy *copy = user;
    const char *name = name_within(copy, source);
    char path[PATH_MAX];
    bool hidden = name[0] == '.' || strstr(name, "/.");
    return hidden || (kv_path_format(path, error, "%s/%s", copy->folder.path, name) &&
                      image_add_file(copy->image, path, source, error));
}

bool image_add_folder(image_builder *image, const char *path, const char *source, kvga_error *error)
{
    folder_copy copy = { .image = image };
    return kv_path_format(copy.folder.path, error, "%s", path) &&
           kv_path_format(copy.folder.source, error, "%s", source) &&
           kv_folder_walk(source, true, copy_visible, &copy, error);
}

/* A sheet gives a name in quotes, or between blanks, or by having the same one but for its ending.
 */
static bool is_listed(const folder_copy *copy, const char *name)
{
    static const char bounds[] = "\" \t\r\n/\xbf"; /* A byte-order mark ends in the last. */
    size_t stem_length = strrchr(copy->sheet_name, '.') - copy->sheet_name;
    if (strncmp(name, copy->sheet_name, stem_length + strlen(".")) == 0)
        return true;
    const char *text = (const char *)copy->sheet.data;
    for (const char *at = text; (at = strcasestr(at, name)); at++)
        if ((at == text || strchr(bounds, at[-1])) && strchr(bounds, at[strlen(name)]))
            return true;
    return false;
}

static bool copy_listed(void *user, const char *source, kvga_error *error)
{
    folder_copy *copy = user;
    const char *name = name_within(copy, source);
    named_file file = { .mode = S_IFREG };
    if (!kv_path_format(file.path, error, "%s/%s", copy->folder.path, name) ||
        !kv_path_format(file.source, error, "%s", source))
        return false;
    return archive_has(&copy->image->files, file.path) || !is_listed(copy, name) ||
           named_file_add(copy->image, &file, error);
}

static bool add_listed(image_builder *image, const named_file *sheet, kvga_error *error)
{
    folder_copy copy = { image, *sheet, basename(sheet->source) };
    *basename(copy.folder.source) = '\0';
    *basename(copy.folder.path) = '\0';
    bool ok = read_whole(&copy.sheet, sheet->source, error) &&
              kv_folder_walk(copy.folder.source, true, copy_listed, &copy, error);
    free(copy.sheet.data);
    return ok;
}

bool named_file_add(image_builder *image, const named_file *file, kvga_error *error)
{
    if (!named_file_check(file, error))
        return false;
    if (S_ISDIR(file->mode))
        return image_add_folder(image, file->path, file->source, error);
    if (!archive_has(&image->files, file->path) &&
        !image_add_file(image, file->path, file->source, error))
        return false;
    return !core_endings_match(SHEET_ENDINGS, file->source) || add_listed(image, file, error);
}

/* Any other may be a place for output, or hold its owner's private files. */
static bool is_data_folder(const named_file *file, const char *folder, const char *name)
{
    char real[PATH_MAX];
    if (name[0] == '/')
        return folder_among(data_folders, name);
    return realpath(file->source, real) && strcmp(real, "/") != 0 && !kv_path_within(folder, real);
}

bool image_add_named(image_builder *image, const char *folder, const char *name, kvga_error *error)
{
    named_file file;
    if (!named_file_find(&file, image, folder, name))
        return true;
    if (S_ISREG(file.mode) || is_data_folder(&file, folder, name))
        return named_file_add(image, &file, error);
    kv_log(&kv_warning_logger, KVGA_LOG_WARNING,
           "the folder %s is not packed; if a game reads it, copy it into the games folder", name);
    return true;
}
