/* A tile layer's data: a list of numbers, CSV or Base64, whole or in the chunks of an infinite map.
 */
#include <stdlib.h>
#include <string.h>

#include "runtime/formats/read/inflate.h"
#include "runtime/tiled/loader.h"

enum { GID_SIZE = 4 };

/* Puts GIDs, as they come, into a rectangle of a layer's cells. */
typedef struct filler {
    kv_loader *loader;
    const kv_node *node;
    kvga_cell *row;
    size_t stride;
    int w, h;
    int x, y;
} filler;

static bool reject_cell(const filler *f, const char *cause)
{
    return kv_reject(f->loader, f->node, KVGA_ERROR_FORMAT, "column %d, row %d: %s", f->x, f->y,
                     cause);
}

static bool put(filler *f, uint32_t gid)
{
    if (f->y == f->h)
        return kv_reject(f->loader, f->node, KVGA_ERROR_FORMAT,
                         "the data holds more than %dx%d cells", f->w, f->h);
    f->row[f->x++] = kv_cell_of(f->loader, gid);
    if (f->x == f->w) {
        f->x = 0;
        if (++f->y < f->h)
            f->row += f->stride;
    }
    return !f->loader->failed;
}

static bool put_csv(filler *f, const char *text)
{
    for (text += strspn(text, KV_WHITE_SPACE); *text; text += strspn(text, KV_WHITE_SPACE)) {
        const char *end = text;
        double gid;
        if (!kv_take_decimal(&end, &gid) || gid < 0 || gid > UINT32_MAX ||
            !(*end == ',' || strchr(KV_WHITE_SPACE, *end)))
            return reject_cell(f, "this is not a tile number");
        if (!put(f, (uint32_t)gid))
            return false;
        text = end + strspn(end, KV_WHITE_SPACE);
        text += *text == ',';
    }
    return true;
}

static bool put_list(filler *f, const kv_node *list)
{
    for (const kv_node *item = kv_first(list); item; item = kv_next(item)) {
        if (!*kv_node_text(item))
            return reject_cell(f, "this is not a tile number");
        if (!put_csv(f, kv_node_text(item)))
            return false;
    }
    return true;
}

static bool put_bytes(filler *f, const uint8_t *bytes, size_t size)
{
    for (; size >= GID_SIZE; size -= GID_SIZE, bytes += GID_SIZE)
        if (!put(f, kv_le32(bytes)))
            return false;
    return size == 0 || reject_cell(f, "the data ends inside a tile number");
}

/* The loader has any error. */
static bool put_piece(void *user, kv_bytes piece, kvga_error *error)
{
    (void)error;
    return put_bytes(user, piece.data, piece.size);
}

static bool put_compressed(filler *f, kv_bytes packed, bool is_zstd)
{
    kvga_error cause;
    kv_unpacker *unpack = is_zstd ? f->loader->codecs->unzstd : kv_inflate;
    if (!unpack(packed, put_piece, f, &cause) && !f->loader->failed)
        kv_loader_reject(f->loader, f->node, cause.code, "%s", cause.message);
    return !f->loader->failed;
}

/* Returns the first character that is not Base64, or the terminator. */
static const char *decode_base64(const char *text, uint8_t *bytes, size_t *size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    unsigned bits = 0, bit_count = 0;
    for (*size = 0; *text; text++) {
        const char *digit = strchr(digits, *text);
        if (!digit && *text != '=' && !strchr(KV_WHITE_SPACE, *text))
            break;
        if (!digit)
            continue;
        bits = bits << 6 | (digit - digits);
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes[(*size)++] = bits >> bit_count;
        }
    }
    return text;
}

static bool put_base64(filler *f, const char *text, const char *compression)
{
    kv_loader *l = f->loader;
    bool is_zstd = strcmp(compression, "zstd") == 0;
    if (*compression && !is_zstd && strcmp(compression, "zlib") != 0 &&
        strcmp(compression, "gzip") != 0)
        return kv_reject(l, f->node, KVGA_ERROR_UNSUPPORTED,
                         "%s compression is not supported; save the map with zlib", compression);
    uint8_t *bytes = kv_allocate(strlen(text) + 1, 1, l->error);
    if (!kv_succeeded(l, bytes))
        return false;

    size_t size;
    const char *end = decode_base64(text, bytes, &size);
    if (*end)
        kv_loader_reject(l, f->node, KVGA_ERROR_FORMAT, "character %td of the data is not Base64",
                         end - text + 1);
    else if (*compression)
        put_compressed(f, (kv_bytes){ bytes, size }, is_zstd);
    else
        put_bytes(f, bytes, size);
    free(bytes);
    return !l->failed;
}

/* The layer names the encoding, and the filler's node has the data. */
static bool fill(filler *f, const kv_node *layer)
{
    kv_loader *l = f->loader;
    const kv_node *data = kv_field(f->node, "data");
    const char *encoding = kv_string(l, layer, "encoding");
    if (kv_node_is(data, KV_NODE_LIST))
        put_list(f, data);
    else if (strcmp(encoding, "base64") == 0)
        put_base64(f, kv_string(l, f->node, "data"), kv_string(l, layer, "compression"));
    else if (strcmp(encoding, "csv") == 0 || !*encoding)
        put_csv(f, kv_string(l, f->node, "data"));
    else
        return kv_reject(l, layer, KVGA_ERROR_UNSUPPORTED, "the encoding \"%s\" is not supported",
                         encoding);
    return f->y == f->h ? !l->failed : reject_cell(f, "the data ends here, before the layer does");
}

static kvga_rect area_of(kv_loader *l, const kv_node *node)
{
    kvga_rect area;
    area.x = kv_integer(l, node, "x", 0, -KVGA_MAP_MAX_SIZE, KVGA_MAP_MAX_SIZE);
    area.y = kv_integer(l, node, "y", 0, -KVGA_MAP_MAX_SIZE, KVGA_MAP_MAX_SIZE);
    area.w = kv_integer(l, node, "width", 0, 1, KVGA_MAP_MAX_SIZE);
    area.h = kv_integer(l, node, "height", 0, 1, KVGA_MAP_MAX_SIZE);
    return area;
}

kvga_rect kv_enclose(kvga_rect a, kvga_rect b)
{
    if (a.w == 0 || b.w == 0)
        return a.w ? a : b;
    int x = kv_min(a.x, b.x), y = kv_min(a.y, b.y);
    return (kvga_rect){ x, y, kv_max(a.x + a.w, b.x + b.w) - x, kv_max(a.y + a.h, b.y + b.h) - y };
}

static bool read_part(kv_loader *l, const kv_node *node, const kv_node *part,
                      const kvga_layer *layer, kvga_rect whole)
{
    kvga_rect area = area_of(l, part);
    kvga_cell *corner = layer->cells + (size_t)(area.y - whole.y) * whole.w + (area.x - whole.x);
    filler f = { l, part, corner, whole.w, area.w, area.h };
    /* Chunks that lie over each other cost time, so they are counted too. */
    return (part == node || kv_spend(l, (uint64_t)area.w * area.h)) && fill(&f, node);
}

static bool has_data(const kv_node *node)
{
    const kv_node *data = kv_field(node, "data");
    const char *text = kv_node_text(data);
    return text[strspn(text, KV_WHITE_SPACE)] || kv_first(data);
}

bool kv_read_cells(kv_loader *l, const kv_node *node, kvga_layer *layer, kvga_rect *area)
{
    const kv_node *chunks = kv_list(l, node, "chunks");
    bool whole = !chunks && (!l->infinite || has_data(node));
    *area = whole ? area_of(l, node) : (kvga_rect){ 0 };
    for (const kv_node *chunk = kv_first(chunks); chunk; chunk = kv_next(chunk))
        *area = kv_enclose(*area, area_of(l, chunk));
    if (area->w > KVGA_MAP_MAX_SIZE || area->h > KVGA_MAP_MAX_SIZE)
        return kv_reject(l, node, KVGA_ERROR_LIMIT, "its chunks span more than %d cells",
                         KVGA_MAP_MAX_SIZE);

    layer->columns = area->w;
    layer->rows = area->h;
    layer->cells = kv_keep(l, (uint64_t)area->w * area->h, sizeof(kvga_cell));
    if (!layer->cells)
        return false;
    if (whole)
        return read_part(l, node, node, layer, *area);
    for (const kv_node *chunk = kv_first(chunks); chunk; chunk = kv_next(chunk))
        if (!read_part(l, node, chunk, layer, *area))
            return false;
    return true;
}

void kv_count_cells(uint32_t counts[KVGA_MAX_TILES], const kvga_layer *layer)
{
    for (size_t i = 0, count = (size_t)layer->columns * layer->rows; i < count; i++)
        counts[layer->cells[i] & KVGA_CELL_TILE]++;
}
