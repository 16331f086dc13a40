#include "console/catalog/listing.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "base/path.h"
#include "console/catalog/title.h"

static const char *key_of(char room[PATH_MAX], const char *path)
{
    if (text_is_ascii(path))
        return path;
    title_compose(room, PATH_MAX, path);
    return strcmp(room, path) == 0 ? path : room;
}

listed_file *listing_add(file_listing *listing, const char *path)
{
    char room[PATH_MAX];
    listed_file file = { pool_text(&listing->texts, path), .kind = (uint8_t)file_kind_of(path) };
    file.key = key_of(room, path) == path ? file.path : pool_text(&listing->texts, room);
    listing->texts.failed = listing->texts.failed || !kv_array_add(&listing->files, file);
    return listing->texts.failed ? NULL : &listing->files.items[listing->files.count - 1];
}

static int by_key(const void *a, const void *b)
{
    const listed_file *first = a, *second = b;
    int order = strcasecmp(first->key, second->key);
    return order ? order : strcmp(first->path, second->path);
}

void listing_sort(file_listing *listing)
{
    if (listing->files.count > 0)
        qsort(listing->files.items, listing->files.count, sizeof(listed_file), by_key);
}

file_range listing_all(const file_listing *listing)
{
    listed_file *first = listing->files.items;
    return (file_range){ first, first ? first + listing->files.count : NULL };
}

/* The first file whose key, up to `length`, does not come before this one; or else after it. */
static listed_file *bound(file_range range, const char *key, size_t length, bool after)
{
    while (range.first != range.end) {
        listed_file *middle = range.first + (range.end - range.first) / 2;
        if (strncasecmp(middle->key, key, length) < (int)after)
            range.first = middle + 1;
        else
            range.end = middle;
    }
    return range.first;
}

static file_range matching(const file_listing *listing, const char *key, size_t length)
{
    file_range range = listing_all(listing);
    range.first = bound(range, key, length, false);
    range.end = bound(range, key, length, true);
    return range;
}

listed_file *listing_find(const file_listing *listing, const char *path)
{
    char room[PATH_MAX];
    file_range alike = matching(listing, key_of(room, path), PATH_MAX);
    for (listed_file *file = alike.first; file != alike.end; file++)
        if (strcmp(file->path, path) == 0)
            return file;
    return alike.first != alike.end ? alike.first : NULL;
}

listed_file *listing_find_moved(const file_listing *listing, const char *folder, const char *path)
{
    listed_file *file = NULL;
    char moved[PATH_MAX];
    for (const char *end = path; !file && *end; end++)
        if (*end == '/' && kv_path_format(moved, NULL, "%s%s", folder, end))
            file = listing_find(listing, moved);
    return file;
}

file_range listing_range(const file_listing *listing, const char *format, ...)
{
    char start[PATH_MAX];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(start, sizeof start, format, arguments);
    va_end(arguments);
    return matching(listing, start, strlen(start));
}

int path_stem_length(const char *path)
{
    const char *ending = kv_path_ending(path);
    return (int)(ending[0] ? (size_t)(ending - path) - strlen(".") : strlen(path));
}

void listing_finish(file_listing *listing)
{
    free(listing->files.items);
    pool_finish(&listing->texts);
}
