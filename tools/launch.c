#include <getopt.h>

#include "console/launcher/start.h"
#include "tools/command.h"

extern const command command_launch;

static int run(int argc, char **argv)
{
    static const struct option options[] = {
        { "kiosk", no_argument, NULL, 'k' },
        { "game", required_argument, NULL, 'g' },
        { "list", no_argument, NULL, 'l' },
        { "json", no_argument, NULL, 'j' },
        { 0 },
    };
    launch_request asked = { 0 };
    for (int option; (option = getopt_long(argc, argv, "", options, NULL)) != -1;) {
        if (option == '?')
            return command_usage(&command_launch, NULL);
        asked.kiosk |= option == 'k';
        asked.listing |= option == 'l';
        asked.json |= option == 'j';
        asked.game = option == 'g' ? optarg : asked.game;
    }
    if (asked.json && !asked.listing)
        return command_usage(&command_launch, "--json goes with --list");
    asked.folders = argv + optind;
    return launcher_start(&asked);
}

const command command_launch = {
    .name = "launch",
    .arguments = "[--kiosk] [--game NAME] [--list [--json]] [FOLDER...]",
    .summary = "Show the menu of games, and supervise the one that runs",
    .options = "  --kiosk      lock the service page and the console, and end abandoned games\n"
               "  --game NAME  run only this game, and start it again whenever it ends\n"
               "  --list       print each game's name, title and command, and exit\n"
               "  --json       with --list: print titles, systems, paths, pictures and commands\n"
               "  FOLDER       has more games, besides those in the usual folders\n",
    .run = run,
};
