#include "app/storage.h"

#include <stdlib.h>

#include "app/file.h"
#include "app/ini_lines.h"

enum { MAX_FILE_SIZE = 1 << 16 };

static const char *const kind_names[KV_STORAGE_KINDS] = {
    [KV_STORAGE_GAMES] = "games",   [KV_STORAGE_SETTINGS] = "settings",
    [KV_STORAGE_SAVES] = "saves",   [KV_STORAGE_SYSTEM] = "system",
    [KV_STORAGE_NOTICE] = "notice",
};

/* Returns what comes before the separator, and leaves what comes after it. */
static kv_span cut(kv_span *rest, char separator)
{
    const char *end = memchr(rest->start, separator, rest->length);
    kv_span piece = { rest->start, end ? (size_t)(end - rest->start) : rest->length };
    size_t used = piece.length + (end != NULL);
    *rest = (kv_span){ rest->start + used, rest->length - used };
    return piece;
}

static void add_line(kv_storage *storage, kv_span text)
{
    kv_span name = cut(&text, '\t');
    kv_span path = cut(&text, '\t');
    kv_storage_line *line = &storage->lines[storage->count];
    if (path.length == 0 || path.length >= sizeof line->path)
        return;
    for (kv_storage_kind kind = 0; kind < KV_STORAGE_KINDS; kind++) {
        if (!kv_span_is(name, kind_names[kind]))
            continue;
        line->kind = kind;
        memcpy(line->path, path.start, path.length);
        memcpy(line->text, text.start,
               text.length < sizeof line->text ? text.length : sizeof line->text - 1);
        storage->count++;
    }
}

void kv_storage_parse(kv_storage *storage, const char *text, size_t size)
{
    memset(storage, 0, sizeof *storage);
    kv_span rest = { text, size };
    while (rest.length > 0 && storage->count < KV_STORAGE_MAX_LINES)
        add_line(storage, cut(&rest, '\n'));
}

void kv_storage_read(kv_storage *storage)
{
    const char *path = getenv(KV_STORAGE_VARIABLE);
    size_t size = 0;
    uint8_t *text = NULL;
    if (path)
        text = kv_file_read(path, MAX_FILE_SIZE, &size, NULL);
    kv_storage_parse(storage, (const char *)text, text ? size : 0);
    free(text);
}

const kv_storage_line *kv_storage_find(const kv_storage *storage, kv_storage_kind kind)
{
    for (int i = storage->count - 1; i >= 0; i--)
        if (storage->lines[i].kind == kind)
            return &storage->lines[i];
    return NULL;
}
