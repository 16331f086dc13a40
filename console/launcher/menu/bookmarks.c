#include "console/launcher/menu/bookmarks.h"

#include <stdlib.h>

#include "os/file.h"
#include "os/xdg.h"

#define FILE_NAME "menu.txt"

enum { LARGEST_FILE = 32 << 20 };

static bool are_same(kv_bytes a, kv_bytes b)
{
    return a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
}

static bool holds(const kv_buffer *buffer, const kv_buffer *other)
{
    return are_same(kv_buffer_bytes(buffer), kv_buffer_bytes(other));
}

static void replace(kv_buffer *buffer, kv_buffer content)
{
    free(buffer->data);
    *buffer = content;
}

static bool copy(kv_buffer *to, const kv_buffer *from, kvga_error *error)
{
    kv_buffer content = { 0 };
    kv_buffer_add(&content, kv_buffer_text(from), from->size);
    if (!kv_buffer_check(&content, error))
        return false;
    replace(to, content);
    return true;
}

/* A file that is not there is an empty one. */
static bool load(char path[PATH_MAX], kv_buffer *file, kvga_error *error)
{
    *file = (kv_buffer){ 0 };
    if (!kv_xdg_path(path, KV_XDG_STATE, FILE_NAME, error))
        return false;
    return kv_file_load(path, LARGEST_FILE, file, error) || error->code == KVGA_ERROR_NOT_FOUND;
}

bool bookmarks_refresh(bookmarks *marks, bool *changed, kvga_error *error)
{
    char path[PATH_MAX];
    kv_buffer file;
    bool ok = load(path, &file, error);
    *changed = ok && !holds(&marks->stored, &file);
    if (*changed)
        ok = copy(&marks->text, &file, error) && copy(&marks->stored, &file, error);
    free(file.data);
    return ok;
}

bool bookmarks_store(bookmarks *marks, kvga_error *error)
{
    if (holds(&marks->stored, &marks->text))
        return true;
    char path[PATH_MAX];
    kv_buffer file;
    bool ok = load(path, &file, error);
    if (ok && !holds(&marks->stored, &file))
        ok = kv_fail(error, KVGA_ERROR_BUSY, "%s has just been changed by another hand", path);
    free(file.data);
    return ok && kv_file_make_parents(path, error) &&
           kv_file_write(path, marks->text.data, marks->text.size, error) &&
           copy(&marks->stored, &marks->text, error);
}

bool bookmarks_next(kv_lines *lines, bookmark *mark)
{
    if (!kv_lines_next(lines))
        return false;
    kv_bytes rest = lines->line;
    mark->kind = kv_text_take_word(&rest, KV_BLANKS);
    mark->list = kv_bytes_of("");
    if (kv_text_is(mark->kind, MARK_PLACE))
        mark->list = kv_text_take_word(&rest, KV_BLANKS);
    mark->id = kv_text_trim(rest);
    return true;
}

static bool is_opinion(kv_bytes kind)
{
    return kv_text_is(kind, MARK_FAVOURITE) || kv_text_is(kind, MARK_NOT_FAVOURITE);
}

static bool is_outdated(const bookmark *old, const char *kind, const char *list, const char *id)
{
    if (list)
        return kv_text_is(old->kind, kind) && kv_text_is(old->list, list);
    bool is_akin =
        is_opinion(kv_bytes_of(kind)) ? is_opinion(old->kind) : kv_text_is(old->kind, kind);
    return is_akin && are_same(old->id, kv_text_trim(kv_bytes_of(id)));
}

/* Lines that are not understood may be a later release's, and stay. */
void bookmarks_put(bookmarks *marks, const char *kind, const char *list, const char *id)
{
    if (strpbrk(id, "\r\n"))
        return;
    kv_buffer text = { 0 };
    kv_buffer_print(&text, "%s %s%s%s\n", kind, list ? list : "", list ? " " : "", id);
    int played = strcmp(kind, MARK_PLAYED) == 0;
    kv_lines lines = kv_lines_of(kv_buffer_bytes(&marks->text));
    for (bookmark old; bookmarks_next(&lines, &old);) {
        if (is_outdated(&old, kind, list, id))
            continue;
        if (kv_text_is(old.kind, MARK_PLAYED) && ++played > BOOKMARKS_MOST_PLAYED)
            continue;
        kv_buffer_add(&text, lines.line.data, lines.line.size);
        kv_buffer_add_byte(&text, '\n');
    }
    if (text.failed)
        free(text.data);
    else
        replace(&marks->text, text);
}

void bookmarks_finish(bookmarks *marks)
{
    free(marks->text.data);
    free(marks->stored.data);
}
