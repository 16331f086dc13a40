#include <getopt.h>
#include <stdlib.h>

#include "console/installed.h"
#include "sdl/host/host.h"
#include "tools/command.h"

#define LAYER "kmsvga-sdl.so"

extern const command command_run;

static bool find_layer(char layer[PATH_MAX], kvga_error *error)
{
    char installed[PATH_MAX], built[PATH_MAX];
    if (!installed_path(installed, INSTALLED_HELPERS, LAYER, error) ||
        !installed_path(built, INSTALLED_PROGRAMS, "../sdl/" LAYER, error))
        return false;
    return realpath(installed, layer) || realpath(built, layer) ||
           kv_fail_errno(error, "cannot find %s", installed);
}

static int run(int argc, char **argv)
{
    if (getopt(argc, argv, "+") != -1)
        return command_usage(&command_run, NULL);
    if (optind == argc)
        return command_usage(&command_run, "name a program");
    char layer[PATH_MAX];
    kvga_error error;
    return find_layer(layer, &error) ? sdl_host_run(layer, argv + optind)
                                     : kvga_error_report(&error);
}

const command command_run = {
    .name = "run",
    .arguments = "PROGRAM [ARGUMENT...]",
    .summary = "Run a game that was written for SDL 2 or SDL 1.2",
    .options = "The game needs no change, but must draw without OpenGL. PROGRAM may be a script.\n"
               "\n"
               "The first pad presses the arrow keys, Ctrl, Alt, Space and Shift. Start is Enter,\n"
               "Select is Esc, and the right stick, R and L are the mouse. To change that:\n"
               "  KMSVGA_PAD_MAP='b1=space b2=z left_stick=mouse' kmsvga run PROGRAM\n",
    .takes_a_command = true,
    .run = run,
};
