#include <kmsvga/asset.h>

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>

#include "os/file.h"
#include "os/output.h"
#include "tools/command.h"
#include "tools/trace/replay.h"

enum { MAX_FILE = 64 << 20 };

extern const command command_trace;

static void print_warning(void *path, kvga_log_level level, const char *message)
{
    (void)level;
    fprintf(stderr, "kmsvga: %s: %s\n", (const char *)path, message);
}

static bool replay_file(kvga_vga *vga, char *path, size_t *mismatches, kvga_error *error)
{
    size_t size;
    char *text = (char *)kv_file_read(path, MAX_FILE, &size, error);
    if (!text)
        return false;
    kvga_logger logger = { print_warning, path };
    kvga_vga_set_logger(vga, logger);
    bool replayed = trace_replay(vga, text, size, &logger, mismatches, error);
    free(text);
    return replayed || kv_fail_in(error, "%s", path);
}

static bool save_picture(kvga_vga *vga, const char *path, kvga_error *error)
{
    kvga_frame frame = trace_picture(vga);
    return kv_output_check(path, error) && kvga_frame_save(&frame, path, error);
}

static int run(int argc, char **argv)
{
    static const struct option options[] = { { "output", required_argument, NULL, 'o' }, { 0 } };
    const char *output = NULL;
    for (int option; (option = getopt_long(argc, argv, "o:", options, NULL)) != -1;) {
        if (option != 'o')
            return command_usage(&command_trace, NULL);
        output = optarg;
    }
    if (optind != argc - 1)
        return command_usage(&command_trace, "give one trace file");

    kvga_error error;
    size_t mismatches = 0;
    kvga_vga *vga = kvga_vga_create(&error);
    bool done = vga && replay_file(vga, argv[optind], &mismatches, &error) &&
                (!output || save_picture(vga, output, &error));
    kvga_vga_destroy(vga);
    if (!done)
        return kvga_error_report(&error);
    return mismatches ? EXIT_FAILURE : EXIT_SUCCESS;
}

const command command_trace = {
    .name = "trace",
    .arguments = "FILE [-o OUT.png]",
    .summary = "Replay a trace of VGA port and memory accesses, and check its reads",
    .options = "  -o, --output OUT.png  Write the picture that the VGA then shows\n",
    .run = run,
};
