#include "app/report.h"

#include <errno.h>
#include <stdio.h>

#include "base/error.h"

static void print_all(void *user, kvga_log_level level, const char *message)
{
    (void)user;
    (void)level;
    fprintf(stderr, "%s: %s\n", program_invocation_short_name, message);
}

static void print_warnings(void *user, kvga_log_level level, const char *message)
{
    if (level == KVGA_LOG_WARNING)
        print_all(user, level, message);
}

const kvga_logger kv_warning_logger = { print_warnings };

kvga_logger kv_stderr_logger(bool verbose)
{
    return (kvga_logger){ .write = verbose ? print_all : print_warnings };
}

int kvga_error_report(const kvga_error *error)
{
    print_all(NULL, KVGA_LOG_WARNING, error->message);
    return 1;
}
