#include "console/image/archive.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "base/path.h"

enum { CPIO_ALIGNMENT = 4 };

/* One allocation, with the path and the content after it. */
typedef struct member {
    const char *path;
    mode_t mode;
    kv_bytes content;
} member;

/* A folder sorts before what it holds, as the kernel needs. */
static int by_path(const void *a, const void *b)
{
    return strcmp(((const member *)a)->path, ((const member *)b)->path);
}

static bool insert(archive *self, const char *path, mode_t mode, kv_bytes content,
                   kvga_error *error)
{
    member *added = kv_allocate(1, sizeof *added + strlen(path) + 1 + content.size, error);
    if (!added)
        return false;
    char *name = (char *)(added + 1);
    uint8_t *data = mempcpy(name, path, strlen(path) + 1);
    *added = (member){ name, mode, { memcpy(data, content.data, content.size), content.size } };

    member **place = tsearch(added, &self->members, by_path);
    if (!place || S_ISDIR((*place)->mode) != S_ISDIR(mode)) {
        free(added);
        return place ? kv_fail(error, KVGA_ERROR_ARGUMENT, "/%s is both a file and a folder", path)
                     : kv_fail(error, KVGA_ERROR_MEMORY, "out of memory");
    }
    if (*place != added) {
        self->size -= (*place)->content.size;
        free(*place);
        *place = added;
    }
    self->size += content.size;
    return self->size <= IMAGE_MAX_BYTES ||
           kv_fail(error, KVGA_ERROR_LIMIT,
                   "with /%s the image passes %d MB; keep large games on the partition for saves",
                   path, IMAGE_MAX_BYTES >> 20);
}

/* A member's name has no slash before it. */
static bool name_member(char name[PATH_MAX], const char *path, kvga_error *error)
{
    if (!kv_path_format(name, error, "/%s", path))
        return false;
    kv_path_simplify(name);
    memmove(name, name + 1, strlen(name));
    return true;
}

bool archive_add(archive *self, const char *path, mode_t mode, kv_bytes content, kvga_error *error)
{
    char name[PATH_MAX];
    if (!name_member(name, path, error))
        return false;
    for (char *slash = name; (slash = strchr(slash, '/')); *slash++ = '/') {
        *slash = '\0';
        if (!insert(self, name, MODE_FOLDER, kv_bytes_of(""), error))
            return false;
    }
    return insert(self, name, mode, content, error);
}

bool archive_add_text(archive *self, const char *path, mode_t mode, const char *text,
                      kvga_error *error)
{
    return archive_add(self, path, mode, kv_bytes_of(text), error);
}

bool archive_add_copy(archive *self, const char *path, const char *source, kvga_error *error)
{
    kv_buffer content;
    bool ok = read_whole(&content, source, error) &&
              archive_add(self, path, MODE_FILE, kv_buffer_bytes(&content), error);
    free(content.data);
    return ok;
}

bool archive_has(const archive *self, const char *path)
{
    char name[PATH_MAX];
    return name_member(name, path, NULL) &&
           tfind(&(member){ .path = name }, &self->members, by_path);
}

static void write_padded(kv_buffer *out, const void *data, size_t size)
{
    kv_buffer_add(out, data, size);
    kv_buffer_add_zeros(out, -out->size % CPIO_ALIGNMENT);
}

/* The "newc" format. With one link each, members need no inode numbers. */
static void write_member(kv_buffer *out, const member *file)
{
    enum { INODE, MODE, OWNER, GROUP, LINKS, TIME, SIZE, NAME_SIZE = 11, CHECKSUM, FIELD_COUNT };
    const size_t fields[FIELD_COUNT] = {
        [MODE] = file->mode,
        [LINKS] = 1,
        [SIZE] = file->content.size,
        [NAME_SIZE] = strlen(file->path) + 1,
    };
    kv_buffer_print(out, "070701");
    for (int i = 0; i < FIELD_COUNT; i++)
        kv_buffer_print(out, "%08zX", fields[i]);
    write_padded(out, file->path, fields[NAME_SIZE]);
    write_padded(out, file->content.data, file->content.size);
}

static void visit_member(const void *node, VISIT visit, void *out)
{
    if (visit == postorder || visit == leaf)
        write_member(out, *(member *const *)node);
}

bool archive_write(const archive *self, kv_buffer *cpio, kvga_error *error)
{
    twalk_r(self->members, visit_member, cpio);
    write_member(cpio, &(member){ .path = "TRAILER!!!" });
    return kv_buffer_check(cpio, error);
}

void archive_finish(archive *self)
{
    tdestroy(self->members, free);
}
