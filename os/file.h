/* Whole files. Every error names the file. */
#pragma once

#include "base/json.h"

/* Reads a file or a pipe of at most `limit` bytes. The caller frees the result, which has a NUL
 * after its `size` bytes. */
uint8_t *kv_file_read(const char *path, size_t limit, size_t *size, kvga_error *error);

/* The same, into a new buffer, which is zeroed after a failure. */
bool kv_file_load(const char *path, size_t limit, kv_buffer *content, kvga_error *error);

/* A file of the system's own, such as one in /proc or /sys, as a string for the caller to free.
 * NULL if it cannot be read. */
KV_PRINTF(1, 2) char *kv_file_text(const char *path_format, ...);

/* A file that is being replaced is first written under its name with this after it. */
#define KV_DRAFT_SUFFIX ".kmsvga-draft"

/* Replaces a file so that a failure or a power cut leaves the old one or the new one, whole. It
 * writes through a symbolic link, and straight into a device, a pipe or standard output. */
bool kv_file_write(const char *path, const void *data, size_t size, kvga_error *error);

/* Writes it with a newline, to standard output if the path is NULL, and frees it. */
bool kv_json_save(kv_json *json, const char *path, kvga_error *error);

/* Makes the folders that lead to a file. */
bool kv_file_make_parents(const char *path, kvga_error *error);

/* The path with the mark and a number after it: the first, from 1, that no file has. */
void kv_file_unused_name(char *name, size_t size, const char *path, const char *mark);

/* What this user may still write on the file system that holds the path. It is UINT64_MAX where
 * that is not known. */
uint64_t kv_free_bytes(const char *path);
