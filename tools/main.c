#include <stdio.h>
#include <string.h>

#include "build_config.h"
#include "tools/command.h"
#include "tools/tools_config.h"

#define DECLARE(name) extern const command command_##name;
#define LIST(name) &command_##name,
KV_COMMANDS(DECLARE)
static const command *const commands[] = { KV_COMMANDS(LIST) NULL };

static void list_commands(FILE *out)
{
    fputs("usage: kmsvga COMMAND [ARGUMENTS]\n\n", out);
    for (const command *const *each = commands; *each; each++)
        fprintf(out, "  %-8s %s\n", (*each)->name, (*each)->summary);
    fputs("\n`kmsvga COMMAND --help` tells more.\n", out);
}

static bool is_help(const char *argument)
{
    return strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0;
}

static int run(const command *self, int argc, char **argv)
{
    int own = self->takes_a_command ? kv_min(argc, 2) : argc;
    for (int i = 1; i < own && strcmp(argv[i], "--") != 0; i++) {
        if (!is_help(argv[i]))
            continue;
        printf("usage: kmsvga %s %s\n\n%s.\n", self->name, self->arguments, self->summary);
        if (self->options)
            printf("\n%s", self->options);
        return 0;
    }
    static char full_name[32];
    snprintf(full_name, sizeof full_name, "kmsvga %s", self->name);
    argv[0] = full_name;
    return self->run(argc, argv);
}

static int dispatch(int argc, char **argv)
{
    if (argc < 2) {
        list_commands(stderr);
        return EXIT_USAGE;
    }
    if (is_help(argv[1]) || strcmp(argv[1], "help") == 0) {
        list_commands(stdout);
        return 0;
    }
    if (strcmp(argv[1], "--version") == 0) {
        puts("kmsvga " KV_VERSION);
        return 0;
    }
    for (const command *const *each = commands; *each; each++)
        if (strcmp(argv[1], (*each)->name) == 0)
            return run(*each, argc - 1, argv + 1);
    fprintf(stderr, "kmsvga: this build has no command \"%s\"\n", argv[1]);
    list_commands(stderr);
    return EXIT_USAGE;
}

int main(int argc, char **argv)
{
    int status = dispatch(argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fputs("kmsvga: cannot write to standard output\n", stderr);
        return 1;
    }
    return status;
}
