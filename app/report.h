/* The only place where the library prints. */
#pragma once

#include <kmsvga/error.h>

/* Writes warnings to stderr. */
extern const kvga_logger kv_warning_logger;

/* Writes to stderr: warnings, and with `verbose` everything. */
kvga_logger kv_stderr_logger(bool verbose);
