/* INI text in files. Every error names the file. */
#pragma once

#include "base/ini.h"

bool kv_ini_read(const char *path, const kv_ini_reader *reader, kvga_error *error);

/* Sets entries in a file, which is made if need be. */
bool kv_ini_update(const char *path, const kv_ini_section *section, kvga_error *error);
