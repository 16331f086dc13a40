/* A subcommand of kmsvga. Each is a file, or a folder, that defines `command_NAME`. */
#pragma once

#include <stdio.h>

#include "base/core.h"

enum { EXIT_USAGE = 2 };

typedef struct command {
    const char *name;
    const char *arguments; /* Such as "[--json] FILE". */
    const char *summary;   /* One line. */
    const char *options;   /* A line for each, as --help prints them; may be NULL. */
    bool takes_a_command;  /* All from its first argument on is another program's. */
    /* argv[0] is "kmsvga NAME", ready for getopt_long. --help has been dealt with. */
    int (*run)(int argc, char **argv);
} command;

/* Prints the complaint (NULL where getopt has made it) and the usage line; returns EXIT_USAGE. */
static inline int command_usage(const command *self, const char *complaint)
{
    if (complaint)
        fprintf(stderr, "kmsvga %s: %s\n", self->name, complaint);
    fprintf(stderr, "usage: kmsvga %s %s\n", self->name, self->arguments);
    return EXIT_USAGE;
}
