/* The files that make up a map: their paths, and their decoding. */
#include <stdlib.h>
#include <string.h>

#include "base/path.h"
#include "runtime/formats/color/recolor.h"
#include "runtime/formats/read/decoder.h"
#include "runtime/formats/stranger.h"
#include "runtime/tiled/loader.h"

const char *kv_resolve_path(kv_loader *l, const kv_source *from, const char *path)
{
    if (!from)
        return path;
    const char *slash = strrchr(from->path, '/');
    size_t folder = slash && *path != '/' ? slash + 1 - from->path : 0;
    l->path.size = 0;
    char *joined = (char *)kv_buffer_extend(&l->path, folder + strlen(path) + 1);
    if (l->failed || !kv_succeeded(l, kv_buffer_check(&l->path, l->error)))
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
    path = kv_keep_text(l, path);
    kv_source *source = kv_keep(l, 1, sizeof *source);
    if (source) {
        *source = (kv_source){ .next = l->sources, .path = path, .clear_color = clear_color };
        l->sources = source;
    }
    return source;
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

    kv_buffer document = { 0 };
    bool parsed = text.data[0] == '<' ? kv_xml_parse(&document, text, first_line, l->error)
                                      : kv_json_parse(&document, text, first_line, l->error);
    if (!kv_succeeded(l, parsed)) {
        free(document.data);
        return false;
    }
    source->root = kv_own(l, &l->temporary, document.data, free);
    return source->root && kv_spend(l, size);
}

kv_source *kv_open_document(kv_loader *l, const kv_source *from, const char *path, const char *type)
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

bool kv_has_half_clear(kv_cutout cutout)
{
    for (int y = 0; y < cutout.area.h; y++)
        for (int x = 0; x < cutout.area.w; x++)
            if (kv_is_half_clear(kv_cutout_color(&cutout, x, y)))
                return true;
    return false;
}

/* Only true colours keep their alphas through a change of palette. */
static bool keep_alphas(kv_loader *l, kvga_asset *picture)
{
    if (!kv_has_half_clear(kv_whole(picture)))
        return true;
    l->has_half_clear = true;
    return picture->true_colors || kv_asset_make_true_color(picture, l->error);
}

static kvga_asset *decode_as_stored(const kv_loader *l, kv_bytes file)
{
    static const kvga_asset_desc as_stored = { .as_stored = true };
    if (!kv_bytes_start_with(file, KV_JPEG_SIGNATURE))
        return kvga_asset_decode(file.data, file.size, &as_stored, l->error);
    kvga_asset *picture = kv_allocate(1, sizeof *picture, l->error);
    if (picture && l->codecs->read_jpeg(picture, file, l->error) &&
        kv_recolor(picture, &as_stored, false, l->error))
        return picture;
    kvga_asset_destroy(picture);
    return NULL;
}

static bool decode_picture(kv_loader *l, kv_source *source, const void *data, size_t size)
{
    kvga_asset *picture = decode_as_stored(l, (kv_bytes){ data, size });
    if (!kv_own(l, &l->kept, picture, release_picture))
        return false;
    if (picture->kind != KVGA_ASSET_PICTURES || picture->count < 1)
        return kv_reject(l, NULL, KVGA_ERROR_FORMAT, "it is not a picture");
    if (picture->warning)
        kv_warn(l, "%s: %s", source->path, picture->warning);
    kvga_asset_desc desc = {
        .palette = l->desc.palette,
        .reserve_zero = true,
        .has_clear_color = source->clear_color >= 0,
        .clear_color = source->clear_color,
    };
    if (!kv_succeeded(l, keep_alphas(l, picture)))
        return false;
    if ((desc.palette || desc.has_clear_color) &&
        !kv_succeeded(l, kv_recolor(picture, &desc, false, l->error)))
        return false;
    source->picture = picture;
    size_t pixel_size = 1 + (picture->true_colors ? sizeof(kvga_argb) : 0);
    return kv_spend(l, (uint64_t)picture->pixel_count * pixel_size);
}

const kvga_asset *kv_open_picture(kv_loader *l, const kv_source *from, const kv_node *node)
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
