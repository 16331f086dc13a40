/* Custom properties. A class or a list is flattened into its members. */
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "runtime/tiled/loader.h"

/* The properties found so far. With no `items`, they are only counted. */
typedef struct collection {
    kv_loader *loader;
    kvga_property *items;
    int count;
} collection;

static const char *join(kv_loader *l, const char *outer, const char *name)
{
    if (!*outer)
        return kv_keep_text(l, name);
    size_t size = strlen(outer) + strlen(name) + sizeof ".";
    char *joined = kv_keep(l, size, 1);
    if (!joined)
        return "";
    snprintf(joined, size, "%s.%s", outer, name);
    return joined;
}

static int saturate(double value)
{
    return (int)lround(fmax(INT_MIN, fmin(value, INT_MAX)));
}

/* `entries` is a list of objects with a name and a value, or, as JSON has the members of a class,
 * one object that maps names to values. The items of a list are named by their places. */
static void collect(collection *found, const kv_node *entries, const char *outer, int depth)
{
    kv_loader *l = found->loader;
    if (depth > KVGA_MAP_MAX_NESTING)
        kv_loader_reject(l, NULL, KVGA_ERROR_LIMIT, "properties are nested more than %d deep",
                         KVGA_MAP_MAX_NESTING);
    int place = 0;
    for (const kv_node *entry = kv_first(entries); entry && !l->failed; entry = kv_next(entry)) {
        char number_name[sizeof "2147483647"];
        bool listed = kv_node_is(entries, KV_NODE_LIST) && kv_node_is(entry, KV_NODE_OBJECT);
        const char *name = listed ? kv_string(l, entry, "name") : entry->key;
        if (!*name && depth > 0) {
            snprintf(number_name, sizeof number_name, "%d", place++);
            name = number_name;
        }
        const kv_node *value = listed ? kv_field(entry, "value") : entry;
        const kv_node *members = listed ? kv_list(l, entry, "properties") : NULL;
        if (found->items)
            name = join(l, outer, name);

        if (members || kv_node_is(value, KV_NODE_OBJECT) || kv_node_is(value, KV_NODE_LIST)) {
            collect(found, members ? members : value, name, depth + 1);
            continue;
        }
        if (found->items) {
            double number;
            kv_value_of(value, &number);
            found->items[found->count] =
                (kvga_property){ name, kv_keep_text(l, kv_node_text(value)), saturate(number),
                                 saturate(number * KVGA_FIXED_ONE) };
        }
        found->count++;
    }
}

kvga_properties kv_read_entries(kv_loader *l, const kv_node *entries,
                                const kvga_properties *inherited)
{
    if (!entries)
        return (kvga_properties){ .inherited = inherited };

    collection counted = { l };
    collect(&counted, entries, "", 0);
    collection found = { l, kv_keep(l, counted.count, sizeof(kvga_property)) };
    collect(&found, entries, "", 0);
    return (kvga_properties){ found.items, found.count, inherited };
}

kvga_properties kv_read_properties(kv_loader *l, const kv_node *node,
                                   const kvga_properties *inherited)
{
    const kv_node *entries = kv_field(node, "properties");
    if (!kv_node_is(entries, KV_NODE_OBJECT))
        entries = kv_list(l, node, "properties");
    return kv_read_entries(l, entries, inherited);
}

const kvga_properties *kv_keep_properties(kv_loader *l, const kv_node *node,
                                          const kvga_properties *inherited)
{
    kvga_properties *properties = kv_keep(l, 1, sizeof *properties);
    if (properties)
        *properties = kv_read_properties(l, node, inherited);
    return properties;
}
