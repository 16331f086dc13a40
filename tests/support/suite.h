/* A test file is one program: it defines add_tests, and main runs them under Check. */
#pragma once

#include <check.h>

#include "base/error.h"

void add_tests(TCase *tests);

/* For add_tests: ends the program and reports a skip. */
_Noreturn void skip_suite(const char *reason);

/* The folder of third-party sample files, which are not part of the project: KMSVGA_CORPUS, or
 * ../shared/files beside the checkout. Call it in add_tests first, where it skips if that is
 * absent. */
const char *corpus_folder(void);

/* A path in a folder of this run's own, removed at the end. The last eight results stay valid. */
const char *scratch_path(const char *name);

/* Writes a file there, and returns its path. */
const char *scratch_file(const char *name, const void *data, size_t size);

/* Asserts that the error has this code, and `text` somewhere in its message. */
void assert_error(const kvga_error *error, kvga_error_code code, const char *text);
