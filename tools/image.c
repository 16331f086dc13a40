#include <getopt.h>
#include <stdlib.h>

#include "console/image/builder.h"
#include "init/volume.h"
#include "tools/command.h"

extern const command command_image;

/* An option has one value, or a list of them. */
typedef struct option_target {
    const char *name, **value;
    word_list *list;
} option_target;

/* Like the next, it returns a complaint, or NULL if it has none. */
static const char *take_value(const option_target *target, const char *value)
{
    word_list *list = target->list;
    if (strchr(value, '\n'))
        return "a name cannot have a line break";
    if (list && list->count == MAX_REPEATS)
        return "an option is repeated more than 256 times";
    if (list)
        list->words[list->count++] = value;
    else
        *target->value = value;
    return NULL;
}

static const char *parse(image_request *request, int argc, char **argv)
{
    const option_target targets[] = {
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
        { "package", .list = &request->packages },
        { "add-module", .list = &request->extra_modules },
        { "load-module", .list = &request->loaded_modules },
    };
    struct option options[KV_COUNT(targets) + 1] = { 0 };
    for (size_t i = 0; i < KV_COUNT(targets); i++)
        options[i] = (struct option){ targets[i].name, required_argument, NULL, (int)i };

    for (int option; (option = getopt_long(argc, argv, "o:", options, NULL)) != -1;) {
        if (option == '?')
            return "";
        const char *complaint = take_value(&targets[option == 'o' ? 0 : option], optarg);
        if (complaint)
            return complaint;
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

    kvga_error error;
    return image_make(&request, &error) ? EXIT_SUCCESS : kvga_error_report(&error);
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
        "  --package NAME      add the games of a package that is installed; repeatable\n"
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
