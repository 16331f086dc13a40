/* Kernel modules. Each tells of its own needs and aliases, so depmod need not have been run. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/array.h"
#include "console/elf_file.h"
#include "console/image/builder.h"
#include "console/image/module_choice.h"
#include "os/folder.h"

typedef struct module {
    char name[MODULE_NAME_SIZE];
    char *path;
    image_stage stage;
    bool asked_for, added;
} module;

typedef struct module_tree {
    image_builder *image;
    KV_ARRAY(module) modules;
    kv_buffer aliases[STAGE_COUNT];
} module_tree;

static bool add_module(module_tree *tree, module *self, kvga_error *error);

static bool add_listing(const kv_buffer *text, archive *files, const char *path, kvga_error *error)
{
    return kv_buffer_check(text, error) &&
           archive_add(files, path, MODE_FILE, kv_buffer_bytes(text), error);
}

static void set_name(char name[MODULE_NAME_SIZE], const char *text, size_t length)
{
    snprintf(name, MODULE_NAME_SIZE, "%.*s", (int)length, text);
    normalize_module_name(name);
}

/* Backwards, so that updates/ overrides kernel/. */
static module *find(const module_tree *tree, const char *name)
{
    for (size_t i = tree->modules.count; i-- > 0;)
        if (strcmp(tree->modules.items[i].name, name) == 0)
            return &tree->modules.items[i];
    return NULL;
}

static bool note_module(void *user, const char *path, kvga_error *error)
{
    module_tree *tree = user;
    const char *file = basename(path), *ending = file + strcspn(file, ".");
    if (strcmp(ending, ".ko") != 0 && strcmp(ending, ".ko.xz") != 0 &&
        strcmp(ending, ".ko.zst") != 0 && strcmp(ending, ".ko.gz") != 0)
        return true;
    module found = { .path = strdup(path) };
    set_name(found.name, file, ending - file);
    found.stage = module_stage(found.name, path);
    if (found.path && kv_array_add(&tree->modules, found))
        return true;
    free(found.path);
    return kv_fail_memory(error);
}

/* The information is a run of "KEY=VALUE" strings. `previous` starts as NULL. */
static const char *next_info(kv_bytes info, const char *key, const char *previous)
{
    const char *text = (const char *)info.data;
    size_t at = previous ? previous - text + strlen(previous) + 1 : 0;
    for (; at < info.size && memchr(text + at, '\0', info.size - at); at += strlen(text + at) + 1)
        if (strncmp(text + at, key, strlen(key)) == 0)
            return text + at + strlen(key);
    return NULL;
}

static bool add_dependencies(module_tree *tree, const module *self, kv_bytes info, kv_buffer *order,
                             kvga_error *error)
{
    for (const char *rest = next_info(info, "depends=", NULL); rest && *rest;
         rest += strspn(rest, ",")) {
        char name[MODULE_NAME_SIZE];
        set_name(name, rest, strcspn(rest, ","));
        module *needed = find(tree, name);
        if (!needed)
            return kv_fail(error, KVGA_ERROR_NOT_FOUND, "%s needs the module %s, which is missing",
                           self->path, name);
        if (!add_module(tree, needed, error))
            return false;
        kv_buffer_print(order, "%s\n", name);
        rest += strcspn(rest, ",");
    }
    return true;
}

/* A list reads "pre: NAME... post: NAME...". A name may be an alias, or built into the kernel. */
static bool add_soft_dependencies(module_tree *tree, kv_bytes info, const char *when,
                                  kv_buffer *order, kvga_error *error)
{
    for (const char *list = NULL; (list = next_info(info, "softdep=", list));) {
        const char *word = strstr(list, when);
        for (size_t length = strlen(when); word;) {
            word += length + strspn(word + length, " ");
            length = strcspn(word, " ");
            if (length == 0 || word[length - 1] == ':')
                break;
            char name[MODULE_NAME_SIZE];
            set_name(name, word, length);
            module *wanted = find(tree, name);
            if (wanted && !add_module(tree, wanted, error))
                return false;
            kv_buffer_print(order, "%.*s\n", (int)length, word);
        }
    }
    return true;
}

static bool add_order(module_tree *tree, const module *self, kv_bytes info, kvga_error *error)
{
    char path[PATH_MAX];
    if (!kv_path_format(path, error, IMAGE_MODULES "/%s.order", self->name))
        return false;
    kv_buffer order = { 0 };
    bool ok = add_dependencies(tree, self, info, &order, error) &&
              add_soft_dependencies(tree, info, "pre:", &order, error);
    kv_buffer_print(&order, "%s\n", self->name);
    ok = ok && add_soft_dependencies(tree, info, "post:", &order, error) &&
         add_listing(&order, &tree->image->files, path, error);
    free(order.data);
    return ok;
}

/* A driver names the firmware of all its chips, and few systems have every file. */
static bool add_firmware(image_builder *image, kv_bytes info, kvga_error *error)
{
    for (const char *name = NULL; (name = next_info(info, "firmware=", name));) {
        char path[PATH_MAX], source[PATH_MAX];
        if (!kv_path_format(path, error, "/lib/firmware/%s", name) ||
            !kv_path_format(source, error, "%s%s", image->root, path) ||
            (access(source, F_OK) == 0 && !image_add_file(image, path, source, error)))
            return false;
    }
    return true;
}

static bool add_content(module_tree *tree, const module *self, kv_bytes content, kvga_error *error)
{
    elf_file elf;
    kv_bytes info = elf_open(&elf, content) ? elf_section(&elf, ".modinfo") : (kv_bytes){ 0 };
    if (!info.size)
        return kv_fail(error, KVGA_ERROR_FORMAT, "%s is not a kernel module", self->path);
    tree->image->kernel_machine = elf.machine;
    /* A 64-bit kernel under 32-bit programs is usual on a Pi. */
    if (elf.machine != tree->image->machine &&
        !(elf.machine == EM_AARCH64 && tree->image->machine == EM_ARM))
        return kv_fail(error, KVGA_ERROR_UNSUPPORTED,
                       "%s is for another CPU than %s/kmsvga; name the target's files with --root",
                       self->path, tree->image->programs);

    kv_buffer *aliases = &tree->aliases[kv_min(self->stage, STAGE_OTHER)];
    for (const char *alias = NULL; (alias = next_info(info, "alias=", alias));)
        kv_buffer_print(aliases, "%s %s\n", alias, self->name);
    char path[PATH_MAX];
    return kv_path_format(path, error, IMAGE_MODULES "/%s.ko", self->name) &&
           archive_add(&tree->image->files, path, MODE_FILE, content, error) &&
           add_order(tree, self, info, error) &&
           (!self->asked_for || add_firmware(tree->image, info, error));
}

static bool add_module(module_tree *tree, module *self, kvga_error *error)
{
    if (self->added)
        return true;
    self->added = true;
    kv_buffer content;
    bool ok = read_unpacked(&content, self->path, error) &&
              add_content(tree, self, kv_buffer_bytes(&content), error);
    free(content.data);
    return ok;
}

static char *read_built_in(const module_tree *tree)
{
    char path[PATH_MAX];
    kv_buffer list = { 0 };
    if (kv_path_format(path, NULL, "%s/modules.builtin", tree->image->request->modules) &&
        read_whole(&list, path, NULL))
        normalize_module_name((char *)list.data);
    return (char *)list.data;
}

static bool ask_for(module_tree *tree, const word_list *names, const char *built_in,
                    kvga_error *error)
{
    for (int i = 0; i < names->count; i++) {
        char name[MODULE_NAME_SIZE], line_end[sizeof name + sizeof "/.ko\n"];
        set_name(name, names->words[i], strcspn(names->words[i], "."));
        snprintf(line_end, sizeof line_end, "/%s.ko\n", name);
        module *found = find(tree, name);
        if (!found && !(built_in && strstr(built_in, line_end)))
            return kv_fail(error, KVGA_ERROR_NOT_FOUND, "%s has no module \"%s\"",
                           tree->image->request->modules, names->words[i]);
        if (found && found->stage == STAGE_COUNT)
            found->stage = strstr(found->path, "/gpu/") ? STAGE_DISPLAY : STAGE_OTHER;
        if (found)
            found->asked_for = true;
    }
    return true;
}

static bool read_tree(module_tree *tree, kvga_error *error)
{
    const image_request *request = tree->image->request;
    char *built_in = read_built_in(tree), kernel[PATH_MAX];
    bool ok = kv_path_format(kernel, error, "%s/kernel", request->modules) &&
              (built_in || access(kernel, F_OK) == 0 ||
               kv_fail(error, KVGA_ERROR_NOT_FOUND, "%s is not a kernel's lib/modules/VERSION",
                       request->modules)) &&
              kv_folder_walk(request->modules, false, note_module, tree, error) &&
              ask_for(tree, &request->extra_modules, built_in, error) &&
              ask_for(tree, &request->loaded_modules, built_in, error);
    free(built_in);
    return ok;
}

static bool add_chosen(module_tree *tree, kvga_error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < tree->modules.count; i++)
        if (tree->modules.items[i].stage != STAGE_COUNT)
            ok = add_module(tree, find(tree, tree->modules.items[i].name), error);
    for (image_stage stage = 0; ok && stage < STAGE_COUNT; stage++) {
        char path[PATH_MAX];
        ok = kv_path_format(path, error, IMAGE_MODULES "/%d.aliases", stage) &&
             add_listing(&tree->aliases[stage], &tree->image->files, path, error);
    }
    return ok;
}

bool image_add_modules(image_builder *image, kvga_error *error)
{
    module_tree tree = { .image = image };
    bool ok = read_tree(&tree, error) && add_chosen(&tree, error);
    for (image_stage stage = 0; stage < STAGE_COUNT; stage++)
        free(tree.aliases[stage].data);
    for (size_t i = 0; i < tree.modules.count; i++)
        free(tree.modules.items[i].path);
    free(tree.modules.items);
    return ok;
}
