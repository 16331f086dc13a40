#include <getopt.h>
#include <stdlib.h>

#include "console/installed.h"
#include "sdl/host/host.h"
#include "tools/command.h"

extern const command command_run;

static bool find_layer(char layer[PATH_MAX], kvga_error *error)
{
    char installed[PATH_MAX], built[PATH_MAX];
    if (!installed_path(installed, INSTALLED_HELPERS, INSTALLED_SDL_LAYER, error) ||
        !installed_path(built, INSTALLED_PROGRAMS, "../sdl/" INSTALLED_SDL_LAYER, error))
        return false;
    return realpath(installed, layer) || realpath(built, layer) ||
           kv_fail_errno(error, "cannot find %s", installed);
}

static int run(int argc, char **argv)
{
    static const struct option options[] = { { "in", required_argument, NULL, 'i' },
                                             { "pad-map", required_argument, NULL, 'p' },
                                             { "no-joysticks", no_argument, NULL, 'j' },
                                             { 0 } };
    char layer[PATH_MAX];
    sdl_request request = { layer };
    for (int option; (option = getopt_long(argc, argv, "+", options, NULL)) != -1;) {
        if (option == 'i')
            request.folder = optarg;
        else if (option == 'p')
            request.pad_map = optarg;
        else if (option == 'j')
            request.no_joysticks = true;
        else
            return command_usage(&command_run, NULL);
    }
    if (optind == argc)
        return command_usage(&command_run, "name a program");
    request.arguments = argv + optind;
    kvga_error error;
    return find_layer(layer, &error) ? sdl_host_run(&request) : kvga_error_report(&error);
}

const command command_run = {
    .name = "run",
    .arguments = "[OPTION...] PROGRAM [ARGUMENT...]",
    .summary = "Run a game that was written for SDL 2 or SDL 1.2",
    .options =
        "The game needs no change, but must draw without OpenGL. PROGRAM may be a script.\n"
        "\n"
        "The first pad presses the arrow keys, Ctrl, Alt, Space and Shift. Start is Enter,\n"
        "Select is Esc, and the right stick, R and L are the mouse. To change that:\n"
        "  --pad-map MAP   such as 'b1=space b2=z left_stick=mouse'\n"
        "  --no-joysticks  do not tell the game of the pads\n"
        "  --in FOLDER     run it there, or if that is read-only, in a copy among the saves\n",
    .takes_a_command = true,
    .run = run,
};
