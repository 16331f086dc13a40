/* A loader's failures and memory, and the values in a document. */
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "runtime/formats/color/color.h"
#include "runtime/tiled/loader.h"

enum {
    BLOCK_OVERHEAD = 64, /* About what a block costs beyond its bytes. */
    SMALL = 512,         /* Things of up to this size share blocks, */
    SHARED_BLOCK = 8192, /* of this size. */
};

void kv_loader_reject(kv_loader *l, const kv_node *node, kvga_error_code code, const char *format,
                      ...)
{
    if (l->failed)
        return;
    l->failed = true;

    char cause[sizeof l->error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    kv_error_set(l->error, code, "%s", cause);
    if (kv_node_is(node, KV_NODE_OBJECT) && node->line)
        kv_error_prefix(l->error, "line %d", (int)node->line);
}

void kv_warn(const kv_loader *l, const char *format, ...)
{
    char cause[sizeof l->error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    if (!l->failed)
        kv_log(&l->desc.logger, KVGA_LOG_WARNING, "%s: %s", l->map_path, cause);
}

bool kv_spend(kv_loader *l, uint64_t bytes)
{
    if (bytes > KVGA_MAP_MAX_MEMORY - l->memory)
        return kv_reject(l, NULL, KVGA_ERROR_LIMIT, "the map needs more than %d MB of memory",
                         KVGA_MAP_MAX_MEMORY >> 20);
    l->memory += bytes;
    return true;
}

void *kv_own(kv_loader *l, kv_owned **list, void *thing, void (*release)(void *thing))
{
    if (!kv_succeeded(l, thing))
        return NULL;
    kv_owned *entry = kv_allocate(1, sizeof *entry, l->error);
    if (!kv_succeeded(l, entry)) {
        release(thing);
        return NULL;
    }
    *entry = (kv_owned){ *list, release, thing };
    *list = entry;
    return thing;
}

static void *allocate(kv_loader *l, kv_owned **list, uint64_t count, size_t size)
{
    if (l->failed || !kv_spend(l, count * size + BLOCK_OVERHEAD))
        return NULL;
    return kv_own(l, list, kv_allocate(count ? count : 1, size, l->error), free);
}

void *kv_keep(kv_loader *l, uint64_t count, size_t size)
{
    enum { ALIGNMENT = _Alignof(uint64_t) };
    if (l->failed || count * size > SMALL)
        return allocate(l, &l->kept, count, size);
    size_t bytes = (count * size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (bytes >= l->spare_size) {
        l->spare = allocate(l, &l->kept, 1, SHARED_BLOCK);
        if (!l->spare)
            return NULL;
        l->spare_size = SHARED_BLOCK;
    }
    l->spare += bytes;
    l->spare_size -= bytes;
    return l->spare - bytes;
}

void *kv_borrow(kv_loader *l, uint64_t count, size_t size)
{
    return allocate(l, &l->temporary, count, size);
}

const char *kv_keep_text(kv_loader *l, const char *text)
{
    size_t size = strlen(text) + 1;
    char *copy = size > 1 ? kv_keep(l, size, 1) : NULL;
    return copy ? memcpy(copy, text, size) : "";
}

bool kv_value_of(const kv_node *item, double *value)
{
    const char *text = kv_node_text(item);
    *value = strcmp(text, "true") == 0;
    if (*value != 0 || strcmp(text, "false") == 0)
        return true;
    double number;
    text += strspn(text, KV_WHITE_SPACE);
    if (!kv_take_decimal(&text, &number) || text[strspn(text, KV_WHITE_SPACE)])
        return false;
    *value = number;
    return true;
}

double kv_number(kv_loader *l, const kv_node *node, const char *key, double fallback, double low,
                 double high)
{
    const kv_node *item = kv_field(node, key);
    double value = fallback;
    if (item && !kv_value_of(item, &value))
        kv_loader_reject(l, node, KVGA_ERROR_FORMAT, "\"%s\" is not a number", key);
    else if (value >= low && value <= high)
        return value;
    else if (!item)
        kv_loader_reject(l, node, KVGA_ERROR_FORMAT, "\"%s\" is missing", key);
    else
        kv_loader_reject(l, node, value > high ? KVGA_ERROR_LIMIT : KVGA_ERROR_FORMAT,
                         "\"%s\" is %.12g, and must be from %.12g to %.12g", key, value, low, high);
    return low;
}

int kv_integer(kv_loader *l, const kv_node *node, const char *key, int fallback, int low, int high)
{
    return (int)lround(kv_number(l, node, key, fallback, low, high));
}

bool kv_flag(kv_loader *l, const kv_node *node, const char *key, bool fallback)
{
    return kv_integer(l, node, key, fallback, 0, 1);
}

kvga_point kv_point(kv_loader *l, const kv_node *node, const char *x_key, const char *y_key)
{
    int x = kv_integer(l, node, x_key, 0, -KV_MAX_COORDINATE, KV_MAX_COORDINATE);
    int y = kv_integer(l, node, y_key, 0, -KV_MAX_COORDINATE, KV_MAX_COORDINATE);
    return (kvga_point){ x, y };
}

const char *kv_string(kv_loader *l, const kv_node *node, const char *key)
{
    const kv_node *item = kv_field(node, key);
    if (kv_node_is(item, KV_NODE_STRING))
        return kv_node_text(item);
    if (item && !kv_node_is(item, KV_NODE_NULL))
        kv_loader_reject(l, node, KVGA_ERROR_FORMAT, "\"%s\" is not a string", key);
    return "";
}

int kv_choice(kv_loader *l, const kv_node *node, const char *key, const char *const *names)
{
    const char *name = kv_string(l, node, key);
    for (int i = 0; names[i]; i++)
        if (!*name || strcmp(name, names[i]) == 0)
            return i;
    kv_loader_reject(l, node, KVGA_ERROR_UNSUPPORTED, "the %s \"%.40s\" is not supported", key,
                     name);
    return 0;
}

bool kv_argb(kv_loader *l, const kv_node *node, const char *key, kvga_argb *color)
{
    const char *text = kv_string(l, node, key);
    int digits = kv_hex_color_parse(kv_bytes_of(text), color);
    if (digits == KV_RGB_DIGITS)
        *color |= KV_OPAQUE;
    if (digits == 0 && text[*text == '#'])
        kv_loader_reject(l, node, KVGA_ERROR_FORMAT, "\"%s\" is not a colour like #20c0ff", key);
    return digits > 0;
}

int kv_color(kv_loader *l, const kv_node *node, const char *key)
{
    kvga_argb color;
    return kv_argb(l, node, key, &color) ? (int)(color & ~KV_OPAQUE) : -1;
}

const kv_node *kv_list(kv_loader *l, const kv_node *node, const char *key)
{
    const kv_node *list = kv_field(node, key);
    bool valid = !list || kv_node_is(list, KV_NODE_LIST);
    for (const kv_node *item = kv_first(list); item; item = kv_next(item))
        valid &= kv_node_is(item, KV_NODE_OBJECT);
    if (valid)
        return list;
    kv_loader_reject(l, node, KVGA_ERROR_FORMAT, "\"%s\" is not a list of objects", key);
    return NULL;
}

const char *kv_class(kv_loader *l, const kv_node *node)
{
    const char *type = kv_string(l, node, "type");
    return *type ? type : kv_string(l, node, "class");
}
