#pragma once

#include <kmsvga/app.h>

#include <stdlib.h>
#include <string.h>

#include "os/file.h"
#include "tests/support/suite.h"

static inline const char *scratch_text(const char *name, const char *text)
{
    return scratch_file(name, text, strlen(text));
}

static inline void assert_file_holds(const char *path, const char *expected)
{
    size_t size;
    char *text = (char *)kv_file_read(path, 1 << 20, &size, NULL);
    ck_assert_pstr_eq(text, expected);
    free(text);
}

static inline kvga_app *open_headless(const kvga_app_desc *desc)
{
    setenv("KMSVGA_BACKEND", "headless", 1);
    kvga_error error = { 0 };
    kvga_app *app = kvga_app_open(desc, &error);
    ck_assert_msg(app, "%s", error.message);
    return app;
}

static inline void close_cleanly(kvga_app *app)
{
    kvga_error error = { 0 };
    bool ok = kvga_app_close(app, &error);
    ck_assert_msg(ok, "%s", error.message);
}
