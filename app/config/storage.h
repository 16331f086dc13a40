/* The storage that a boot image's init has found. It lists that in the file which KMSVGA_STORAGE
 * names, as lines of KIND, FOLDER and TEXT with tabs between them. */
#pragma once

#include "base/core.h"

#define KV_STORAGE_VARIABLE "KMSVGA_STORAGE"
#define KV_STORAGE_NO_PATH "-"
#define KV_STORAGE_WARNING "Saves cannot be stored"

enum { KV_STORAGE_MAX_LINES = 32 };

typedef enum kv_storage_kind {
    KV_STORAGE_GAMES,    /* The root of a volume, which may have roms/ and bios/. */
    KV_STORAGE_SETTINGS, /* The path is a kmsvga.ini. */
    KV_STORAGE_SAVES,    /* It has no path while nothing that is saved would last. */
    KV_STORAGE_SYSTEM,   /* It has brought more cores and programs. */
    KV_STORAGE_NOTICE,   /* Progress, or the result of a request. One about saves has a path. */
    KV_STORAGE_KINDS,
} kv_storage_kind;

typedef struct kv_storage_line {
    kv_storage_kind kind;
    char path[256];
    char text[128]; /* For the screen. */
} kv_storage_line;

/* What is unused is zeroed, so two can be compared as bytes. */
typedef struct kv_storage {
    int count;
    kv_storage_line lines[KV_STORAGE_MAX_LINES];
} kv_storage;

/* It passes over the lines that it cannot use, and shortens a long text. */
void kv_storage_parse(kv_storage *storage, const char *text, size_t size);

/* The list is empty where there is no such file. */
void kv_storage_read(kv_storage *storage);

/* The last line of a kind, or NULL. */
const kv_storage_line *kv_storage_find(const kv_storage *storage, kv_storage_kind kind);

/* False while the init says that what is saved would not last. */
bool kv_storage_keeps_saves(const kv_storage *storage);
