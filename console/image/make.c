/* The steps that make an image, and the system that every image has. */
#include <elf.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "app/config/config.h"
#include "app/report.h"
#include "build_config.h"
#include "console/image/boot_folder.h"
#include "console/image/builder.h"
#include "console/image/named_files.h"
#include "console/installed.h"
#include "console/launcher/settings.h"
#include "console/retro/menu/settings.h"
#include "init/layout.h"
#include "os/file.h"
#include "os/folder.h"
#include "os/ini_file.h"
#include "os/output.h"

#define INIT_FROM_BIN KV_GAMES_FROM_BIN "/../kmsvga-init"
#define LAYER_FROM_BIN KV_HELPERS_FROM_BIN "/" INSTALLED_SDL_LAYER
#define ALSA_FOLDER "/usr/share/alsa"

static bool find_programs(image_builder *image, kvga_error *error)
{
    const char *prefix = image->request->prefix;
    if (prefix)
        return kv_path_format(image->programs, error, "%s/bin", prefix);
    if (!image->root[0])
        return installed_path(image->programs, INSTALLED_PROGRAMS, "", error);
    char local[PATH_MAX];
    return kv_path_format(local, error, "%s/usr/local/bin/kmsvga", image->root) &&
           kv_path_format(image->programs, error, "%s/usr%s/bin", image->root,
                          access(local, F_OK) == 0 ? "/local" : "");
}

static bool find_target(image_builder *image, kvga_error *error)
{
    const char *root = image->request->root;
    if (root && !realpath(root, image->root))
        return kv_fail_errno(error, "%s", root);
    if (strcmp(image->root, "/") == 0)
        image->root[0] = '\0';
    char init[PATH_MAX];
    if (!find_programs(image, error) ||
        !kv_path_format(init, error, "%s/" INIT_FROM_BIN, image->programs))
        return false;
    return access(init, F_OK) == 0 ||
           kv_fail(error, KVGA_ERROR_NOT_FOUND,
                   "kmsvga is not installed in %s with its init and games; name an installation "
                   "with --prefix, or in a checkout run scripts/image",
                   image->programs);
}

/* It is small, and a game that needs it may come on a card or a stick. A build may lack it. */
static bool add_sdl_layer(image_builder *image, kvga_error *error)
{
    char source[PATH_MAX];
    if (!kv_path_format(source, error, "%s/" LAYER_FROM_BIN, image->programs))
        return false;
    return access(source, F_OK) < 0 ||
           image_add_own_program(image, IMAGE_PROGRAMS "/" LAYER_FROM_BIN, LAYER_FROM_BIN, error);
}

static bool add_system(image_builder *image, kvga_error *error)
{
    static const struct {
        const char *path;
        mode_t mode;
        const char *text;
    } files[] = {
        { "/mnt", MODE_FOLDER, "" },
        { "/run", MODE_FOLDER, "" },
        { "/sbin/modprobe", MODE_LINK, "../init" },
        { "/etc/passwd", MODE_FILE, "player:x:1000:1000::" IMAGE_HOME ":\n" },
        /* ALSA's mixing plugin looks this name up. */
        { "/etc/group", MODE_FILE, "audio:x:1000:\n" },
    };
    for (size_t i = 0; i < KV_COUNT(files); i++)
        if (!archive_add_text(&image->files, files[i].path, files[i].mode, files[i].text, error))
            return false;
    return image_add_own_program(image, "/init", INIT_FROM_BIN, error) &&
           image_add_own_program(image, IMAGE_LAUNCHER, "kmsvga", error) &&
           add_sdl_layer(image, error);
}

static bool add_environment(image_builder *image, kvga_error *error)
{
    const image_request *request = image->request;
    kv_buffer text = { 0 };
    /* One folder, kmsvga/, so holds the settings, more games and the saves. */
    kv_buffer_print(&text,
                    "XDG_CONFIG_HOME=" IMAGE_HOME "\n"
                    "XDG_DATA_HOME=" IMAGE_HOME "\n"
                    "XDG_STATE_HOME=" IMAGE_HOME "\n"
                    "PATH=" IMAGE_PROGRAMS ":/usr/games\n"
                    "LD_LIBRARY_PATH=" IMAGE_LIBRARIES "\n"
                    "KMSVGA_WAIT_FOR_DISPLAY=yes\n"
                    "KMSVGA_SOUND_UNMUTE=yes\n"
                    "KMSVGA_GAME=%s\n" IMAGE_LABEL_VARIABLE "=%s\n" IMAGE_LOAD_VARIABLE "=",
                    request->game ? request->game : "", request->label);
    for (int i = 0; i < request->loaded_modules.count; i++) {
        const char *name = request->loaded_modules.words[i];
        kv_buffer_print(&text, "%s%.*s", i ? "," : "", (int)strcspn(name, "."), name);
    }
    kv_buffer_add_byte(&text, '\n');
    bool ok =
        kv_buffer_check(&text, error) &&
        archive_add(&image->files, IMAGE_ENVIRONMENT, MODE_FILE, kv_buffer_bytes(&text), error);
    free(text.data);
    return ok;
}

/* Of the settings, only this one names a file that a cabinet reads. */
static bool add_setting_file(void *user, const char *section, const char *name, const char *value,
                             kvga_error *error)
{
    (void)section;
    if (strcasecmp(name, "controller_db") != 0 || !value[0])
        return true;
    if (value[0] != '/')
        return kv_fail(error, KVGA_ERROR_ARGUMENT, "an image needs the whole path of %s", value);
    return image_add_named(user, "/", value, error);
}

/* A mistake in it would be shown at every boot, so it is read now as it will be then. */
static bool add_config(image_builder *image, kvga_error *error)
{
    const char *path = image->request->config;
    if (!path)
        return true;
    launcher_settings launcher = launcher_defaults;
    play_settings menu;
    const kv_config_desc desc = { &kv_warning_logger, path, launcher_setting_table, &launcher,
                                  play_setting_table, &menu };
    kv_config config;
    bool ok = kv_config_load(&config, &desc, error);
    kv_config_finish(&config);
    return ok && kv_ini_read(path, &(kv_ini_reader){ add_setting_file, .user = image }, error) &&
           archive_add_copy(&image->files, "/etc/kmsvga/kmsvga.ini", path, error);
}

static bool add_system_file(void *user, const char *source, kvga_error *error)
{
    image_builder *image = user;
    return archive_add_copy(&image->files, source + strlen(image->root), source, error);
}

static bool add_alsa_files(image_builder *image, kvga_error *error)
{
    static const char *const parts[] = { "alsa.conf", "cards", "ctl", "pcm" };
    for (size_t i = 0; i < KV_COUNT(parts); i++) {
        char source[PATH_MAX];
        if (!kv_path_format(source, error, "%s" ALSA_FOLDER "/%s", image->root, parts[i]) ||
            (access(source, F_OK) == 0 &&
             !kv_folder_walk(source, true, add_system_file, image, error)))
            return false;
    }
    return true;
}

static bool write_image(const image_builder *image, const char *path, kvga_error *error)
{
    kv_buffer packed = { 0 };
    bool ok = archive_write(&image->files, &packed, error) && pack_for(&packed, path, error) &&
              kv_output_write(path, packed.data, packed.size, error);
    if (ok)
        fprintf(stderr, "%s: %.1f MB, and %.1f MB in RAM\n", path, packed.size / 1e6,
                image->files.size / 1e6);
    free(packed.data);
    return ok;
}

static bool fill(image_builder *image, kvga_error *error)
{
    return find_target(image, error) && add_system(image, error) && add_config(image, error) &&
           image_add_packages(image, error) && image_add_games(image, error) &&
           add_alsa_files(image, error) && image_add_modules(image, error) &&
           add_environment(image, error);
}

static bool make_boot_folder(image_builder *image, kvga_error *error)
{
    const char *folder = image->request->pi_boot;
    char kernel[PATH_MAX], path[PATH_MAX];
    if (!boot_folder_find_kernel(kernel, folder, image->request->modules, error) ||
        !fill(image, error))
        return false;
    if (image->machine != EM_AARCH64 && image->machine != EM_ARM)
        return kv_fail(error, KVGA_ERROR_ARGUMENT, "a Pi needs a kernel and a kmsvga for ARM");
    bool is_64_bit = image->machine == EM_AARCH64 || image->kernel_machine == EM_AARCH64;
    return kv_path_format(path, error, "%s/" BOOT_IMAGE_NAME, folder) &&
           write_image(image, path, error) &&
           boot_folder_configure(folder, kernel, is_64_bit, error);
}

bool image_make(const image_request *request, kvga_error *error)
{
    image_builder image = { .request = request };
    bool ok;
    if (request->pi_boot)
        ok = make_boot_folder(&image, error);
    else
        ok = fill(&image, error) && write_image(&image, request->output, error);
    archive_finish(&image.files);
    return ok;
}
