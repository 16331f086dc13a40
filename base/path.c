#include "base/path.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/text.h"

bool kv_path_format(char path[PATH_MAX], kvga_error *error, const char *format, ...)
{
    char draft[PATH_MAX];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(draft, sizeof draft, format, arguments);
    va_end(arguments);
    if (length < 0 || length >= PATH_MAX)
        return kv_fail(error, KVGA_ERROR_LIMIT, "too long a path: %.200s...", draft);
    memcpy(path, draft, (size_t)length + 1);
    return true;
}

bool kv_path_from(char path[PATH_MAX], const char *folder, const char *name, kvga_error *error)
{
    if (name[0] == '/')
        return kv_path_format(path, error, "%s", name);
    return kv_path_format(path, error, "%s/%s", folder, name);
}

void kv_path_simplify(char *path)
{
    bool absolute = path[0] == '/';
    char *start = path + absolute, *end = start;
    char *floor = start; /* What comes before this cannot be taken out. */
    kv_bytes rest = kv_bytes_of(path);
    while (rest.size > 0) {
        kv_bytes name = kv_text_take_word(&rest, "/");
        bool is_parent = kv_text_is(name, "..");
        if (is_parent && (end > floor || absolute)) {
            char *slash = memrchr(floor, '/', (size_t)(end - floor));
            end = slash ? slash : floor;
        } else if (name.size > 0 && !kv_text_is(name, ".")) {
            if (end > start)
                *end++ = '/';
            end = (char *)memmove(end, name.data, name.size) + name.size;
            floor = is_parent ? end : floor;
        }
    }
    *end = '\0';
}

const char *kv_path_within(const char *path, const char *folder)
{
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length : NULL;
}

const char *kv_path_ending(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && !strchr(dot, '/') ? dot + 1 : "";
}
