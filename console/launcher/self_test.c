#include "console/launcher/self_test.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "console/catalog/words.h"
#include "console/launcher/request.h"
#include "os/file.h"
#include "os/xdg.h"

#define PROBLEM_MARK "\n    ! "

enum { MAX_REPORT_SIZE = 1 << 20 };

static void note_failure(self_test *self, const kvga_error *fault)
{
    kv_log(kv_app_logger(self->rig.app), KVGA_LOG_WARNING, "self-test: %s", fault->message);
    if (!self->failure.code)
        self->failure = *fault;
}

void self_test_start(self_test *self)
{
    *self = (self_test){ self->rig, TEST_ANNOUNCED, .output = -1, .errors = -1 };
    kvga_error fault;
    if (!kv_xdg_path(self->folder, KV_XDG_STATE, "reports", &fault))
        note_failure(self, &fault);
}

static void close_outputs(self_test *self)
{
    if (self->output >= 0)
        close(self->output);
    if (self->errors >= 0)
        close(self->errors);
    self->output = self->errors = -1;
}

/* A program that cannot be started has failed by the next tick, like any other. */
static void run(self_test *self, test_stage stage, const char *command, const char *more)
{
    static const char *const variables[] = { "KMSVGA_SKIP_MISTAKES=yes", NULL };
    game_process *process = self->rig.process;
    self->stage = stage;
    self->output = memfd_create("output", MFD_CLOEXEC);
    self->errors = memfd_create("errors", MFD_CLOEXEC);
    char line[2 * KV_SETTING_TEXT_SIZE];
    snprintf(line, sizeof line, "kmsvga %s %s", command, more);
    game_entry program = { .folder = "/", .arguments = words_split(line, &process->fault) };
    process->state = GAME_FAILED;
    if (program.arguments)
        process_start(process, &program,
                      &(game_setup){ variables, self->output,
                                     stage == TEST_DOCTOR ? self->output : self->errors });
    free(program.arguments);
}

/* The caller frees it. Opening the file afresh leaves the writer's place in it alone. */
static char *read_output(int fd, kvga_error *error)
{
    char path[32];
    size_t size;
    snprintf(path, sizeof path, "/proc/self/fd/%d", fd);
    return (char *)kv_file_read(path, MAX_REPORT_SIZE, &size, error);
}

/* Returns the report's text, which the caller frees, or NULL. */
static char *keep_report(self_test *self, int fd, const char *name)
{
    char path[PATH_MAX + NAME_MAX];
    snprintf(path, sizeof path, "%s/%s", self->folder, name);
    kvga_error fault;
    char *text = read_output(fd, &fault);
    bool ok = text && (!self->folder[0] || (kv_file_make_parents(path, &fault) &&
                                            kv_file_write(path, text, strlen(text), &fault)));
    if (!ok)
        note_failure(self, &fault);
    return text;
}

static void check_status(self_test *self, const char *name)
{
    if (self->rig.process->state == GAME_EXITED)
        return;
    kvga_error fault = self->rig.process->fault;
    kv_error_prefix(&fault, "%s failed", name);
    note_failure(self, &fault);
}

static void count_problems(self_test *self, const char *report)
{
    const char *problem = strstr(report, PROBLEM_MARK);
    while (problem) {
        problem += strlen(PROBLEM_MARK);
        if (self->problems++ == 0)
            snprintf(self->first_problem, sizeof self->first_problem, "%.*s",
                     (int)strcspn(problem, "\n"), problem);
        problem = strstr(problem, PROBLEM_MARK);
    }
}

static void finish_doctor(self_test *self)
{
    kv_app_take_back(self->rig.app);
    check_status(self, "doctor");
    char *report = keep_report(self, self->output, "doctor.txt");
    if (report)
        count_problems(self, report);
    free(report);
    close_outputs(self);
}

static void finish_bench(self_test *self)
{
    kvga_app *app = self->rig.app;
    check_status(self, "bench");
    free(keep_report(self, self->errors, "bench-log.txt"));
    char *report = keep_report(self, self->output, "bench.json");
    if (report)
        self->headlines = headlines_parse(report);
    free(report);
    close_outputs(self);
    self->stage = TEST_FINISHED;
    kv_log(kv_app_logger(app), KVGA_LOG_INFO, "the self-test's reports are in %s", self->folder);
    if (requests_are_served(kv_app_notifier(app)))
        self->exported =
            request_send(kv_app_notifier(app), REQUEST_EXPORT_REPORTS, kv_app_logger(app));
}

/* The benchmark says "[3/120] keyed8" as it starts each job. */
static bool follow_progress(self_test *self)
{
    test_progress *progress = &self->progress;
    int job_before = progress->job;
    char *log = read_output(self->errors, NULL), *rest = log;
    for (char *line; (line = strsep(&rest, "\n")) && rest;) {
        char *name = strstr(line, "] "), *slash = strchr(line, '/');
        if (line[0] != '[' || !name || !slash)
            continue;
        progress->job = (int)strtol(line + 1, NULL, 10);
        progress->jobs = (int)strtol(slash + 1, NULL, 10);
        snprintf(progress->name, sizeof progress->name, "%s", name + strlen("] "));
    }
    free(log);
    return progress->job != job_before;
}

bool self_test_tend(self_test *self, const observation *seen)
{
    if (!self_test_is_running(self))
        return false;
    if (self->stage != TEST_ANNOUNCED && !seen->gone)
        return self->stage == TEST_BENCH && follow_progress(self);

    if (self->stage == TEST_ANNOUNCED) {
        /* Only with the card and the sound to itself can the doctor try them. */
        kv_app_lend(self->rig.app);
        run(self, TEST_DOCTOR, "doctor", "");
    } else if (self->stage == TEST_DOCTOR) {
        finish_doctor(self);
        run(self, TEST_BENCH, "bench --json", self->rig.bench_arguments);
    } else if (self->stage == TEST_BENCH) {
        finish_bench(self);
    } else {
        kv_app_take_back(self->rig.app);
        close_outputs(self);
        self->stage = TEST_CLOSED;
        kv_log(kv_app_logger(self->rig.app), KVGA_LOG_INFO, "the self-test was cancelled");
    }
    return true;
}

void self_test_cancel(self_test *self)
{
    process_kill(self->rig.process);
    self->stage = TEST_CANCELLED;
}
