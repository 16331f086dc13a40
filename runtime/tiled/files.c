/* The files that make up a map: their paths, their parsing, and their pictures' one palette. */
#include <stdlib.h>
#include <string.h>

#include "base/path.h"
#include "runtime/formats/stranger.h"
#include "runtime/tiled/loader.h"

const char *kv_resolve_path(kv_loader *l, const kv_source *from, const char *path)
{
    if (!from)
        return path;
    const char *slash = strrchr(from->path, '/');
    size_t folder = slash && *path != '/' ? slash + 1 - from->path : 0;
    char *joined = kv_keep(l, folder + strlen(path) + 1, 1);
    if (!joined)
        return "";
    memcpy(mempcpy(joined, from->path, folder), path, strlen(path) + 1);
    for (char *windows = joined + folder; (windows = strchr(windows, '\\'));)
        *windows = '/';
    kv_path_simplify(joined);
    return joined;
}

/* Finds the entry for a file, or adds one with neither a document nor a picture. */
static kv_source *find_source(kv_loader *l, const char *path, int clear_color)
{
    if (l->failed)
        return NULL;
    for (kv_source *source = l->sources; source; source = source->next)
        if (source->clear_color == clear_color && strcmp(source->path, path) == 0)
            return source;

    if (l->source_count++ > KVGA_MAP_MAX_REFERENCES)
        kv_loader_reject(l, NULL, KVGA_ERROR_LIMIT, "the map refers to more than %d files",
                         KVGA_MAP_MAX_REFERENCES);
    kv_source *source = kv_keep(l, 1, sizeof *source);
    if (source) {
        *source = (kv_source){ .next = l->sources, .path = path, .clear_color = clear_color };
        l->sources = source;
    }
    return source;
}

static cJSON *parse_json(kv_bytes text, int first_line, kvga_error *error)
{
    const char *start = (const char *)text.data, *end = start;
    cJSON *root = cJSON_ParseWithLengthOpts(start, text.size, &end, false);
    if (root && end == start + text.size)
        return root;
    bool ends_early = !root && start[text.size - 1] != '}';
    cJSON_Delete(root);

    int line = first_line, column = 1;
    for (const char *c = start; c < end; c++) {
        line += *c == '\n';
        column = *c == '\n' ? 1 : column + 1;
    }
    kv_error_set(error, KVGA_ERROR_FORMAT, "line %d, column %d: this is not valid JSON%s", line,
                 column, ends_early ? "; it seems to be truncated" : "");
    return NULL;
}

static void release_tree(void *root)
{
    cJSON_Delete(root);
}

static bool parse(kv_loader *l, kv_source *source, const uint8_t *data, size_t size)
{
    kv_bytes file = { data, size };
    if (!kv_succeeded(l, kv_check_not_stranger(file, KV_USE_MAP, l->error)))
        return false;
    if (size > KVGA_MAP_MAX_FILE)
        return kv_reject(l, NULL, KVGA_ERROR_LIMIT,
                         "it is over %d MB; save its layers as Base64 with zlib compression",
                         KVGA_MAP_MAX_FILE >> 20);
    int first_line;
    kv_bytes text = kv_map_document(file, &first_line);
    if (text.size == 0)
        return kv_reject(l, NULL, KVGA_ERROR_FORMAT, "the file is empty");
    if (text.data[0] != '<' && text.data[0] != '{') {
        kv_loader_reject(l, NULL, KVGA_ERROR_FORMAT, "it is neither XML nor JSON in UTF-8");
        kv_name_stranger(file, KV_USE_MAP, l->error);
        return false;
    }

    bool is_xml = text.data[0] == '<';
    cJSON *root = is_xml ? kv_xml_parse(text.data, text.size, first_line, l->error)
                         : parse_json(text, first_line, l->error);
    source->root = kv_own(l, &l->temporary, root, release_tree);
    return source->root && kv_spend(l, size);
}

const kv_source *kv_open_document(kv_loader *l, const kv_source *from, const char *path,
                                  const char *type)
{
    kv_source *source = find_source(l, kv_resolve_path(l, from, path), -1);
    if (!source)
        return NULL;
    if (!source->root) {
        size_t size;
        const void *data = l->read(l->user, source->path, &size, l->error);
        if (!kv_succeeded(l, data))
            return NULL;
        parse(l, source, data, size);
    }
    const char *found = kv_string(l, source->root, "type");
    if (*found && strcmp(found, type) != 0)
        kv_loader_reject(l, NULL, KVGA_ERROR_FORMAT, "it is a %s, not a %s", found, type);
    if (!l->failed)
        return source;
    kv_error_prefix(l->error, "%s", source->path);
    return NULL;
}

static void release_picture(void *picture)
{
    kvga_asset_destroy(picture);
}

static bool decode_picture(kv_loader *l, kv_source *source, const void *data, size_t size)
{
    kvga_asset_desc desc = {
        .palette = l->desc.palette,
        .reserve_zero = true,
        .has_clear_color = source->clear_color >= 0,
        .clear_color = source->clear_color,
    };
    kvga_asset *picture = kvga_asset_decode(data, size, &desc, l->error);
    if (!kv_own(l, &l->kept, picture, release_picture))
        return false;
    if (picture->kind != KVGA_ASSET_PICTURES || picture->count < 1)
        return kv_reject(l, NULL, KVGA_ERROR_FORMAT, "it is not a picture");
    source->picture = picture;
    size_t pixel_size = 1 + (picture->true_colors ? sizeof(kvga_argb) : 0);
    return kv_spend(l, (uint64_t)picture->pixel_count * pixel_size);
}

const kvga_asset *kv_open_picture(kv_loader *l, const kv_source *from, const cJSON *node)
{
    const char *path = kv_string(l, node, "image");
    if (!*path)
        return NULL;
    int clear_color = kv_color(l, node, "transparentcolor");
    kv_source *source = find_source(l, kv_resolve_path(l, from, path), clear_color);
    if (!source || source->picture)
        return source ? source->picture : NULL;

    size_t size;
    const void *data = l->read(l->user, source->path, &size, l->error);
    if (!kv_succeeded(l, data))
        return NULL;
    if (decode_picture(l, source, data, size))
        return source->picture;
    kv_error_prefix(l->error, "%s", source->path);
    return NULL;
}

bool kv_settle_palette(kv_loader *l)
{
    kvga_map *map = l->map;
    if (l->desc.palette) {
        map->palette = *l->desc.palette;
        map->color_count = KVGA_COLORS;
        return true;
    }

    kvga_asset **pictures = kv_keep(l, l->source_count, sizeof(kvga_asset *));
    if (!pictures)
        return false;
    size_t count = 0;
    for (const kv_source *source = l->sources; source; source = source->next)
        if (source->picture)
            pictures[count++] = source->picture;
    map->color_count = 1;
    if (count == 0)
        return true;
    if (!kv_succeeded(l, kvga_asset_merge(pictures, count, l->error)))
        return false;
    map->palette = pictures[0]->palette;
    map->palette.colors[0] = 0;
    map->color_count = pictures[0]->color_count;
    return true;
}
