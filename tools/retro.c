#include <getopt.h>

#include "console/catalog/cores.h"
#include "console/retro/session.h"
#include "os/spared.h"
#include "tools/command.h"

typedef struct request {
    retro_request session;
    const char *import, *export;
    bool list_cores;
} request;

extern const command command_retro;

static bool list_cores(kvga_error *error)
{
    core_list list;
    if (!core_list_init(&list, NULL, error))
        return false;
    for (size_t i = 0; i < list.count; i++)
        printf("%-26s %-20s %s\n", list.items[i].name, list.items[i].endings, list.items[i].path);
    core_list_finish(&list);
    return true;
}

static bool carry_out(const request *wanted, kvga_error *error)
{
    if (wanted->list_cores)
        return list_cores(error);
    if (wanted->session.content)
        kv_spare_path(wanted->session.content); /* The core may read it for itself. */
    if (wanted->import)
        return session_exchange_save(&wanted->session, saves_import, wanted->import, error);
    if (wanted->export)
        return session_exchange_save(&wanted->session, saves_export, wanted->export, error);
    return session_run(&wanted->session, error);
}

static bool names_a_core(const char *argument)
{
    return core_endings_match("so", argument) || !strpbrk(argument, "./");
}

/* A shell completes a folder's name with one, and the game is named after what comes last. */
static char *without_final_slashes(char *path)
{
    for (size_t length = path ? strlen(path) : 0; length > 1 && path[length - 1] == '/'; length--)
        path[length - 1] = '\0';
    return path;
}

static int run(int argc, char **argv)
{
    static const struct option flags[] = {
        { "option", required_argument, NULL, 'o' },
        { "list-options", no_argument, NULL, 'l' },
        { "list-cores", no_argument, NULL, 'c' },
        { "bios", required_argument, NULL, 'b' },
        { "import-srm", required_argument, NULL, 'i' },
        { "export-srm", required_argument, NULL, 'e' },
        { 0 },
    };
    request wanted = { 0 };
    for (int flag; (flag = getopt_long(argc, argv, "o:", flags, NULL)) != -1;) {
        switch (flag) {
        case 'o':
            if (wanted.session.assignment_count == MAX_ASSIGNMENTS)
                return command_usage(&command_retro, "too many options; put them in retro.ini");
            wanted.session.assignments[wanted.session.assignment_count++] = optarg;
            break;
        case 'l':
            wanted.session.list_options = true;
            break;
        case 'c':
            wanted.list_cores = true;
            break;
        case 'b':
            wanted.session.bios_folder = optarg;
            break;
        case 'i':
            wanted.import = optarg;
            break;
        case 'e':
            wanted.export = optarg;
            break;
        default:
            return command_usage(&command_retro, NULL);
        }
    }
    int count = argc - optind;
    if (count > 2 || (count == 0 && !wanted.list_cores))
        return command_usage(&command_retro, "give a game's file, or a core and a game's file");
    if (wanted.import && wanted.export)
        return command_usage(&command_retro, "either import or export");
    if (count == 2 || (count == 1 && names_a_core(argv[optind])))
        wanted.session.core = argv[optind++];
    wanted.session.content = without_final_slashes(argv[optind]);

    kvga_error error;
    return carry_out(&wanted, &error) ? 0 : kvga_error_report(&error);
}

const command command_retro = {
    .name = "retro",
    .arguments = "[OPTION...] [CORE] CONTENT",
    .summary = "Run a game on a libretro core",
    .options = "  CORE                    a name or a file; by default, CONTENT's ending chooses\n"
               "  -o, --option KEY=VALUE  set one of the core's options\n"
               "  --list-options          print the core's options, as a section of retro.ini\n"
               "  --list-cores            print the installed cores\n"
               "  --bios FOLDER           where the core finds its BIOS files\n"
               "  --import-srm FILE       make this the game's battery save\n"
               "  --export-srm FILE       copy the game's battery save out\n"
               "\n"
               "Select+R or F2 saves a state, and Select+L or F4 loads it. F3 and F5 undo those.\n"
               "Hold Select+Left or F6 to rewind, and Select+Right or F7 to go fast.\n"
               "Home or F1 opens the menu. Esc quits; hold it if the core has the keyboard.\n",
    .run = run,
};
