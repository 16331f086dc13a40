/* `kmsvga run`: an ordinary app, whose picture and sound come from an SDL program that it starts,
 * and whose input goes there. It opens once that program starts SDL. */
#pragma once

/* Runs the program to its end, with the layer at that path. It reports its own failures, and
 * returns the status to exit with. */
int sdl_host_run(const char *layer, char **arguments);
