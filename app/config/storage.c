#include "app/config/storage.h"

#include <stdlib.h>

#include "base/text.h"
#include "os/file.h"

enum { MAX_FILE_SIZE = 1 << 16 };

static const char *const kind_names[KV_STORAGE_KINDS] = {
    [KV_STORAGE_GAMES] = "games",   [KV_STORAGE_SETTINGS] = "settings",
    [KV_STORAGE_SAVES] = "saves",   [KV_STORAGE_SYSTEM] = "system",
    [KV_STORAGE_NOTICE] = "notice",
};

static void add_line(kv_storage *storage, kv_bytes text)
{
    kv_bytes name, path;
    kv_text_split(text, "\t", &name, &text);
    kv_text_split(text, "\t", &path, &text);
    kv_storage_line *line = &storage->lines[storage->count];
    if (path.size == 0 || path.size >= sizeof line->path)
        return;
    for (kv_storage_kind kind = 0; kind < KV_STORAGE_KINDS; kind++) {
        if (!kv_text_is(name, kind_names[kind]))
            continue;
        line->kind = kind;
        kv_text_copy(line->path, sizeof line->path, path);
        kv_text_copy(line->text, sizeof line->text, text);
        storage->count++;
    }
}

void kv_storage_parse(kv_storage *storage, const char *text, size_t size)
{
    memset(storage, 0, sizeof *storage);
    kv_lines lines = kv_lines_of((kv_bytes){ (const uint8_t *)text, size });
    while (storage->count < KV_STORAGE_MAX_LINES && kv_lines_next(&lines))
        add_line(storage, lines.line);
}

void kv_storage_read(kv_storage *storage)
{
    const char *path = getenv(KV_STORAGE_VARIABLE);
    size_t size = 0;
    uint8_t *text = NULL;
    if (path)
        text = kv_file_read(path, MAX_FILE_SIZE, &size, NULL);
    kv_storage_parse(storage, text ? (const char *)text : "", size);
    free(text);
}

const kv_storage_line *kv_storage_find(const kv_storage *storage, kv_storage_kind kind)
{
    for (int i = storage->count - 1; i >= 0; i--)
        if (storage->lines[i].kind == kind)
            return &storage->lines[i];
    return NULL;
}

bool kv_storage_keeps_saves(const kv_storage *storage)
{
    const kv_storage_line *home = kv_storage_find(storage, KV_STORAGE_SAVES);
    return !home || strcmp(home->path, KV_STORAGE_NO_PATH) != 0;
}
