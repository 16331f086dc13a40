/* Programs, and the shared libraries that they need. None is run, so they may be for any CPU. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/report.h"
#include "base/text.h"
#include "console/catalog/programs.h"
#include "console/elf_file.h"
#include "console/image/builder.h"
#include "init/layout.h"
#include "os/folder.h"
#include "os/library.h"

static const char *const library_folders[] = {
    "usr/local/lib", "usr/lib64", "lib64", "usr/lib", "lib",
};

/* Debian's folders within those. A library for another CPU is passed over. */
static const char *const multiarch_names[] = {
    "aarch64-linux-gnu",
    "arm-linux-gnueabihf",
    "arm-linux-gnueabi",
    "x86_64-linux-gnu",
    "i386-linux-gnu",
    "riscv64-linux-gnu",
    ".",
};

typedef struct binary {
    const char *path;      /* In the image. */
    char source[PATH_MAX]; /* On the host. */
    kv_buffer content;
    elf_file elf;
} binary;

static bool add_binary(image_builder *image, const binary *file, kvga_error *error);

/* False unless it is there, and for the image's CPU. */
static bool read_library(const image_builder *image, binary *library)
{
    if (!kv_link_follow(library->source, image->root, NULL) ||
        !read_whole(&library->content, library->source, NULL))
        return false;
    if (elf_open(&library->elf, kv_buffer_bytes(&library->content)) &&
        library->elf.machine == image->machine)
        return true;
    free(library->content.data);
    return false;
}

static bool find_in_system(const image_builder *image, const char *name, binary *library)
{
    for (size_t i = 0; i < KV_COUNT(library_folders); i++)
        for (size_t j = 0; j < KV_COUNT(multiarch_names); j++)
            if (kv_path_format(library->source, NULL, "%s/%s/%s/%s", image->root,
                               library_folders[i], multiarch_names[j], name) &&
                read_library(image, library))
                return true;
    return false;
}

/* An entry of a run path is a folder of the target's, or starts from the program's own. */
static bool find_in_run_path(const image_builder *image, const binary *user, const char *name,
                             binary *library)
{
    const char *entries = elf_next_dynamic(&user->elf, DT_RUNPATH, &(size_t){ 0 });
    if (!entries)
        entries = elf_next_dynamic(&user->elf, DT_RPATH, &(size_t){ 0 });
    kv_bytes rest = kv_bytes_of(entries ? entries : "");
    while (rest.size > 0) {
        kv_bytes base = kv_bytes_of(image->root), folder = kv_text_take_word(&rest, ":");
        if (kv_bytes_start_with(folder, "$")) {
            base = kv_bytes_first(kv_bytes_of(user->source), basename(user->source) - user->source);
            folder = kv_bytes_after(folder, kv_text_span_until(folder, "/"));
        }
        if (kv_path_format(library->source, NULL, "%.*s%.*s/%s", KV_SHOW(base), KV_SHOW(folder),
                           name) &&
            read_library(image, library))
            return true;
    }
    return false;
}

static bool find_library(const image_builder *image, const binary *user, const char *name,
                         binary *library)
{
    if (name[0] == '/')
        return kv_path_format(library->source, NULL, "%s%s", image->root, name) &&
               read_library(image, library);
    return find_in_run_path(image, user, name, library) || find_in_system(image, name, library);
}

static bool add_library(image_builder *image, const binary *user, const char *name,
                        kvga_error *error)
{
    char path[PATH_MAX];
    if (!kv_path_format(path, error, "%s/%s", name[0] == '/' ? "" : IMAGE_LIBRARIES, name))
        return false;
    if (archive_has(&image->files, path))
        return true;
    binary library = { .path = path };
    if (!find_library(image, user, name, &library))
        return kv_fail(error, KVGA_ERROR_NOT_FOUND, "%s needs %s, which is not under %s/",
                       user->source, name, image->root);
    bool ok = add_binary(image, &library, error);
    free(library.content.data);
    return ok;
}

/* Of the two kinds of SDL 1.2, only the one that loads SDL 2 can show a game through us. */
static bool add_sdl_beneath(image_builder *image, const binary *file, kvga_error *error)
{
    static const char sdl2[] = "libSDL2-2.0.so.0";
    if (strcmp(basename(file->path), "libSDL-1.2.so.0") != 0)
        return true;
    if (memmem(file->content.data, file->content.size, sdl2, sizeof sdl2))
        return add_library(image, file, sdl2, error);
    kv_log(&kv_warning_logger, KVGA_LOG_WARNING,
           "%s cannot be shown by kmsvga run; install libsdl1.2-compat-shim", file->source);
    return true;
}

static bool add_binary(image_builder *image, const binary *file, kvga_error *error)
{
    const char *name = elf_interpreter(&file->elf);
    bool ok = archive_add(&image->files, file->path, MODE_PROGRAM, file->elf.bytes, error) &&
              (!name || add_library(image, file, name, error));
    for (size_t cursor = 0; ok && (name = elf_next_dynamic(&file->elf, DT_NEEDED, &cursor));)
        ok = add_library(image, file, name, error);
    for (size_t at = 0; ok && (name = elf_next_note(&file->elf, KV_LIBRARY_NOTE_OWNER, &at));)
        ok = add_library(image, file, name, error);
    return ok && add_sdl_beneath(image, file, error);
}

/* A package does not list the common tools that its scripts use, so each word is tried as one. */
static bool add_tool(image_builder *image, const char *name, kvga_error *error)
{
    char path[PATH_MAX];
    binary tool = { .path = path };
    if (!kv_path_format(path, NULL, "%s/%s", name[0] == '/' ? "" : IMAGE_PROGRAMS, name))
        return true;
    bool is_tool = name[0] == '/' ? kv_path_within(name, "/bin") || kv_path_within(name, "/usr/bin")
                                  : !strchr(name, '/');
    if (!is_tool || archive_has(&image->files, path) ||
        !kv_path_format(tool.source, NULL, "%s/usr/bin/%s", image->root, basename(name)) ||
        !read_library(image, &tool))
        return true;
    bool ok = add_binary(image, &tool, error);
    free(tool.content.data);
    return ok;
}

static bool add_script(image_builder *image, const binary *file, kvga_error *error)
{
    kv_bytes text = kv_buffer_bytes(&file->content), rest = kv_bytes_after(text, strlen("#!"));
    bool ok = archive_add(&image->files, file->path, MODE_PROGRAM, text, error);
    for (char word[PATH_MAX]; ok && script_take_word(&rest, word);)
        ok = add_tool(image, word, error);
    return ok;
}

typedef enum file_kind { ANY_FILE, PROGRAM, OWN_PROGRAM } file_kind;

static bool add_content(image_builder *image, binary *file, file_kind kind, kvga_error *error)
{
    kv_bytes content = kv_buffer_bytes(&file->content);
    bool is_elf = elf_open(&file->elf, content);
    if (is_elf && !image->machine)
        image->machine = file->elf.machine;
    if (is_elf && file->elf.machine == image->machine) {
        if (kind == OWN_PROGRAM)
            elf_strip(&file->elf, file->content.data);
        return add_binary(image, file, error);
    }
    if (kind == ANY_FILE)
        return archive_add(&image->files, file->path, MODE_FILE, content, error);
    if (image->request->packages.count > 0 && kv_bytes_start_with(content, "#!"))
        return add_script(image, file, error);
    return kv_fail(error, KVGA_ERROR_UNSUPPORTED, "%s is %s", file->source,
                   is_elf ? "for another CPU than the image"
                          : "not a compiled program, and an image has no shell to run a script");
}

static bool add(image_builder *image, const char *path, const char *source, file_kind kind,
                kvga_error *error)
{
    binary file = { .path = path };
    bool ok = kv_path_format(file.source, error, "%s", source) &&
              kv_link_follow(file.source, kv_path_within(source, image->root) ? image->root : "",
                             error) &&
              read_whole(&file.content, file.source, error) &&
              add_content(image, &file, kind, error);
    free(file.content.data);
    return ok;
}

bool image_add_own_program(image_builder *image, const char *path, const char *from_programs,
                           kvga_error *error)
{
    char source[PATH_MAX];
    return kv_path_format(source, error, "%s/%s", image->programs, from_programs) &&
           add(image, path, source, OWN_PROGRAM, error);
}

bool image_add_program(image_builder *image, const char *path, const char *source,
                       kvga_error *error)
{
    return add(image, path, source, PROGRAM, error);
}

bool image_add_file(image_builder *image, const char *path, const char *source, kvga_error *error)
{
    return add(image, path, source, ANY_FILE, error);
}
