/* The files that this process has read, whatever their names. Any thread may call these. */
#pragma once

#include <stdbool.h>
#include <sys/stat.h>

/* Marks a file as read. kv_file_read does so itself: this is for one that is read another way. */
void kv_spare_path(const char *path);
void kv_spare_file(const struct stat *file);

bool kv_is_spared(const struct stat *file);
