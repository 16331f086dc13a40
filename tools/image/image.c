#include <elf.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "app/config.h"
#include "app/file.h"
#include "app/ini.h"
#include "tools/command.h"
#include "tools/image/boot_folder.h"
#include "tools/image/builder.h"
#include "tools/image/init/volume.h"
#include "tools/image/layout.h"
#include "tools/image/named_files.h"
#include "tools/image/paths.h"
#include "tools/installed.h"
#include "tools/tools_config.h"

#define INIT_FROM_BIN KV_GAMES_FROM_BIN "/../kmsvga-init"
#define ALSA_FOLDER "/usr/share/alsa"

extern const command command_image;

static bool find_programs(image_builder *image, kvga_error *error)
{
    const char *prefix = image->request->prefix;
    if (prefix)
        return path_format(image->programs, error, "%s/bin", prefix);
    if (!image->root[0])
        return installed_path(image->programs, INSTALLED_PROGRAMS, "", error);
    char local[PATH_MAX];
    return path_format(local, error, "%s/usr/local/bin/kmsvga", image->root) &&
           path_format(image->programs, error, "%s/usr%s/bin", image->root,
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
        !path_format(init, error, "%s/" INIT_FROM_BIN, image->programs))
        return false;
    return access(init, F_OK) == 0 ||
           kv_fail(error, KVGA_ERROR_NOT_FOUND,
                   "kmsvga is not installed in %s with its init and games; name an installation "
                   "with --prefix, or in a checkout run scripts/image",
                   image->programs);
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
        { "/sbin/modprobe", S_IFLNK | ACCESSPERMS, "../init" },
        { "/etc/passwd", MODE_FILE, "player:x:1000:1000::" IMAGE_HOME ":\n" },
        /* ALSA's mixing plugin looks this name up. */
        { "/etc/group", MODE_FILE, "audio:x:1000:\n" },
    };
    for (size_t i = 0; i < KV_COUNT(files); i++)
        if (!archive_add_text(&image->files, files[i].path, files[i].mode, files[i].text, error))
            return false;
    return image_add_own_program(image, "/init", INIT_FROM_BIN, error) &&
           image_add_own_program(image, IMAGE_LAUNCHER, "kmsvga", error);
}

static bool add_environment(image_builder *image, kvga_error *error)
{
    const image_request *request = image->request;
    char modules[MAX_REPEATS * (MODULE_NAME_SIZE + 1) + 1] = "", *end = modules, *text;
    for (int i = 0; i < request->loaded_modules.count; i++) {
        const char *name = request->loaded_modules.words[i];
        int length = kv_min((int)strcspn(name, "."), MODULE_NAME_SIZE);
        end += sprintf(end, "%s%.*s", i ? "," : "", length, name);
    }
    /* One folder, kmsvga/, so holds the settings, more games and the saves. */
    if (asprintf(&text,
                 "XDG_CONFIG_HOME=" IMAGE_HOME "\n"
                 "XDG_DATA_HOME=" IMAGE_HOME "\n"
                 "XDG_STATE_HOME=" IMAGE_HOME "\n"
                 "PATH=" IMAGE_PROGRAMS "\n"
                 "LD_LIBRARY_PATH=" IMAGE_LIBRARIES "\n"
                 "KMSVGA_WAIT_FOR_DISPLAY=yes\n"
                 "KMSVGA_SOUND_UNMUTE=yes\n"
                 "KMSVGA_GAME=%s\n"
                 "%s=%s\n"
                 "%s=%s\n",
                 request->game ? request->game : "", IMAGE_LABEL_VARIABLE, request->label,
                 IMAGE_LOAD_VARIABLE, modules) < 0)
        return kv_fail(error, KVGA_ERROR_MEMORY, "out of memory");
    bool ok = archive_add_text(&image->files, IMAGE_ENVIRONMENT, MODE_FILE, text, error);
    free(text);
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

/* A mistake in it would stop the launcher at every boot, so it is read now as it will be then. */
static bool add_config(image_builder *image, kvga_error *error)
{
    const char *path = image->request->config;
    if (!path)
        return true;
    setenv("KMSVGA_CONFIG", path, true);
    kv_config config;
    bool ok = kv_config_load(&config, error);
    kv_config_finish(&config);
    return ok && kv_ini_read(path, add_setting_file, image, error) &&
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
        if (!path_format(source, error, "%s" ALSA_FOLDER "/%s", image->root, parts[i]) ||
            (access(source, F_OK) == 0 && !path_walk(source, true, add_system_file, image, error)))
            return false;
    }
    return true;
}

static bool write_image(const image_builder *image, const char *path, kvga_error *error)
{
    blob packed = { 0 };
    bool ok = archive_write(&image->files, &packed, error) && blob_pack(&packed, path, error) &&
              kv_file_write(path, packed.data, packed.size, error);
    if (ok)
        fprintf(stderr, "%s: %.1f MB, and %.1f MB in RAM\n", path, packed.size / 1e6,
                image->files.size / 1e6);
    free(packed.data);
    return ok;
}

static bool fill(image_builder *image, kvga_error *error)
{
    return find_target(image, error) && add_system(image, error) && add_config(image, error) &&
           image_add_games(image, error) && add_alsa_files(image, error) &&
           image_add_modules(image, error) && add_environment(image, error);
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
    return path_format(path, error, "%s/" BOOT_IMAGE_NAME, folder) &&
           write_image(image, path, error) &&
           boot_folder_configure(folder, kernel, is_64_bit, error);
}

/* NULL if there is none. */
static const char *parse(image_request *request, int argc, char **argv)
{
    const struct {
        const char *name, **value;
        word_list *list;
    } targets[] = {
        { "output", &request->output },
        { "modules", &request->modules },
        { "root", &request->root },
        { "prefix", &request->prefix },
        { "config", &request->config },
        { "game", &request->game },
        { "label", &request->label },
        { "pi-boot", &request->pi_boot },
        { "bios", &request->bios },
        { "only", .list = &request->only },
        { "games", .list = &request->folders },
        { "core", .list = &request->cores },
        { "add-module", .list = &request->extra_modules },
        { "load-module", .list = &request->loaded_modules },
    };
    struct option options[KV_COUNT(targets) + 1] = { 0 };
    for (size_t i = 0; i < KV_COUNT(targets); i++)
        options[i] = (struct option){ targets[i].name, required_argument, NULL, (int)i };

    for (int option; (option = getopt_long(argc, argv, "o:", options, NULL)) != -1;) {
        if (option == '?')
            return "";
        int index = option == 'o' ? 0 : option;
        word_list *list = targets[index].list;
        if (strchr(optarg, '\n'))
            return "a name cannot have a line break";
        if (list && list->count == MAX_REPEATS)
            return "an option is repeated more than 256 times";
        *(list ? &list->words[list->count++] : targets[index].value) = optarg;
    }
    if (optind < argc)
        return "too many arguments";
    if (!request->modules)
        return "--modules is missing";
    if (!request->output == !request->pi_boot)
        return "give either -o or --pi-boot";
    return strlen(request->label) > VOLUME_LABEL_MAX ? "a label has at most 16 bytes" : NULL;
}

static int run(int argc, char **argv)
{
    image_request request = { .label = "KMSVGA" };
    const char *complaint = parse(&request, argc, argv);
    if (complaint)
        return command_usage(&command_image, complaint[0] ? complaint : NULL);

    image_builder image = { .request = &request };
    kvga_error error;
    bool ok = request.pi_boot ? make_boot_folder(&image, &error)
                              : fill(&image, &error) && write_image(&image, request.output, &error);
    archive_finish(&image.files);
    return ok ? EXIT_SUCCESS : kvga_error_report(&error);
}

const command command_image = {
    .name = "image",
    .arguments = "--modules DIR (-o FILE | --pi-boot FOLDER) [OPTION...]",
    .summary = "Make an initramfs that boots into the launcher",
    .options =
        "  --modules DIR       the kernel's lib/modules/VERSION\n"
        "  -o, --output FILE   packed with gzip, unless the name ends in .zst or .xz\n"
        "  --pi-boot FOLDER    put the image, config.txt and cmdline.txt beside a Pi's kernel\n"
        "  --only NAME         leave out the installed games that are not named; repeatable\n"
        "  --games FOLDER      add a games folder, with its programs and cores; repeatable\n"
        "  --core CORE         add a libretro core, by name or path; repeatable\n"
        "  --bios FOLDER       the cores' BIOS files (default: the installation's)\n"
        "  --game NAME         boot into this game, with no menu\n"
        "  --config FILE       the image's kmsvga.ini\n"
        "  --label LABEL       of the partition for saves (default: KMSVGA)\n"
        "  --add-module NAME   add a driver, such as i915, and its firmware; repeatable\n"
        "  --load-module NAME  the same, and load it though no device asks; repeatable\n"
        "  --root DIR          take libraries, cores and kmsvga from this system's tree\n"
        "  --prefix DIR        take kmsvga and its games from this installation\n",
    .run = run,
};
