#include <getopt.h>
#include <stdio.h>

#include "app/config/storage.h"
#include "app/report.h"
#include "build_config.h"
#include "console/ui/test_card.h"
#include "tools/command.h"
#include "tools/doctor/report.h"

extern const command command_doctor;

static void report_setup(const kv_config *config)
{
    puts("kmsvga " KV_VERSION);
    report_problem(config->mistake.message);
    kv_storage storage;
    kv_storage_read(&storage);
    for (const kv_storage_line *line = storage.lines; line < storage.lines + storage.count; line++)
        printf("  %s  %s\n", line->path, line->text);
}

static bool report(kvga_error *error)
{
    static report_part *const parts[] = { report_displays, report_inputs, report_sound };
    static kv_config config;
    bool ok = kv_config_load(&config, &(kv_config_desc){ &kv_warning_logger }, error);
    if (ok)
        report_setup(&config);
    for (size_t i = 0; ok && i < KV_COUNT(parts); i++) {
        putchar('\n');
        ok = parts[i](&config, error);
    }
    kv_config_finish(&config);
    return ok;
}

static bool show_test_card(kvga_error *error)
{
    kvga_app *app = kvga_app_open(&(kvga_app_desc){ .title = "kmsvga test card" }, error);
    if (!app)
        return false;
    bool saved = test_card_run(app, error);
    return kvga_app_close(app, saved ? error : NULL) && saved;
}

static int run(int argc, char **argv)
{
    static const struct option options[] = { { "test-card", no_argument, NULL, 't' }, { 0 } };
    bool (*action)(kvga_error *) = report;
    for (int option; (option = getopt_long(argc, argv, "", options, NULL)) != -1;) {
        if (option != 't')
            return command_usage(&command_doctor, NULL);
        action = show_test_card;
    }
    if (optind < argc)
        return command_usage(&command_doctor, "it takes no file");
    kvga_error error;
    return action(&error) ? 0 : kvga_error_report(&error);
}

const command command_doctor = {
    .name = "doctor",
    .arguments = "[--test-card]",
    .summary = "Report displays, pads and permissions, and how to mend what is wrong",
    .options = "  --test-card  Show a test card, and set the margins and rotation with the stick\n",
    .run = run,
};
