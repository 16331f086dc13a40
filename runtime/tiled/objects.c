/* Objects, and the templates that fill in what they leave out. */
#include <math.h>
#include <string.h>

#include "runtime/tiled/loader.h"

enum { DEGREES_PER_TURN = 360, MAX_DEGREES = 1 << 20 };

typedef struct instance {
    const kv_node *node;
    kv_source *template; /* Or NULL, and then `defaults` is too. */
    const kv_node *defaults;
} instance;

/* Whichever of the two gives the field. */
static const kv_node *holder(const instance *object, const char *key)
{
    return kv_field(object->node, key) || !object->defaults ? object->node : object->defaults;
}

static const kv_node *field(const instance *object, const char *key)
{
    return kv_field(holder(object, key), key);
}

/* A template numbers tiles by its own copy of the tileset's entry. */
static uint32_t gid_of(kv_loader *l, const instance *object)
{
    const kv_node *node = holder(object, "gid");
    uint32_t gid = (uint32_t)kv_number(l, node, "gid", 0, 0, UINT32_MAX);
    if (node == object->node || gid == 0)
        return gid;

    const kv_node *entry = kv_field(object->template->root, "tileset");
    int first_gid = kv_integer(l, entry, "firstgid", 1, 1, KVGA_MAP_MAX_GID);
    const char *path = kv_resolve_path(l, object->template, kv_string(l, entry, "source"));
    for (int i = 0; i < l->set_count; i++)
        if (strcmp(l->sets[i].file->path, path) == 0)
            return gid - first_gid + l->sets[i].first_gid;
    kv_loader_reject(l, NULL, KVGA_ERROR_FORMAT, "the map lacks its template's tileset, %s", path);
    return 0;
}

/* TMX has them as text, like "0,0 16,-8". */
static void read_point_text(kv_loader *l, kvga_map_object *out, const kv_node *node,
                            const char *text)
{
    size_t most = 0;
    for (const char *c = text; *c; c++)
        most += *c == ',';
    kvga_point *points = kv_keep(l, most, sizeof *points);
    out->points = points;
    for (text += strspn(text, " "); points && *text; text += strspn(text, " ")) {
        double x, y;
        if (!kv_take_decimal(&text, &x) || *text++ != ',' || !kv_take_decimal(&text, &y) ||
            fmax(fabs(x), fabs(y)) > KV_MAX_COORDINATE) {
            kv_loader_reject(l, node, KVGA_ERROR_FORMAT, "point %d is not a place like 16,-8",
                             out->point_count + 1);
            return;
        }
        points[out->point_count++] = (kvga_point){ (int)lround(x), (int)lround(y) };
    }
}

static void read_points(kv_loader *l, kvga_map_object *out, const instance *object, const char *key)
{
    if (kv_node_is(field(object, key), KV_NODE_STRING)) {
        read_point_text(l, out, holder(object, key), kv_node_text(field(object, key)));
        return;
    }
    const kv_node *list = kv_list(l, holder(object, key), key);
    kvga_point *points = kv_keep(l, kv_child_count(list), sizeof *points);
    if (!points)
        return;
    out->points = points;
    for (const kv_node *node = kv_first(list); node; node = kv_next(node))
        points[out->point_count++] = kv_point(l, node, "x", "y");
}

static kvga_shape read_shape(kv_loader *l, kvga_map_object *out, const instance *object)
{
    if (field(object, "polygon")) {
        read_points(l, out, object, "polygon");
        return KVGA_SHAPE_POLYGON;
    }
    if (field(object, "polyline")) {
        read_points(l, out, object, "polyline");
        return KVGA_SHAPE_POLYLINE;
    }
    if (field(object, "text")) {
        out->text = kv_keep_text(l, kv_string(l, field(object, "text"), "text"));
        return KVGA_SHAPE_TEXT;
    }
    if (kv_flag(l, holder(object, "ellipse"), "ellipse", false))
        return KVGA_SHAPE_ELLIPSE;
    if (kv_flag(l, holder(object, "capsule"), "capsule", false) && !l->warned_of_capsule) {
        l->warned_of_capsule = true;
        kv_warn(l, "object %d, like any capsule, is read as a rectangle", out->id);
    }
    bool is_point = kv_flag(l, holder(object, "point"), "point", false);
    return is_point ? KVGA_SHAPE_POINT : KVGA_SHAPE_RECTANGLE;
}

/* A tile object takes from its tile the size, the class and the properties that it lacks. */
static const kvga_properties *apply_tile(kv_loader *l, kvga_map_object *out, uint32_t gid)
{
    out->shape = KVGA_SHAPE_TILE;
    out->cell = kv_cell_of(l, gid);
    const kv_set *set = kv_set_of(l, gid);
    if (!set)
        return NULL;

    const kv_set_tile *tile = &set->tiles[kv_without_flips(gid) - set->first_gid];
    if (out->box.w == 0 && out->box.h == 0) {
        out->box.w = tile->picture ? tile->picture->pictures->w : set->grid.w;
        out->box.h = tile->picture ? tile->picture->pictures->h : set->grid.h;
    }
    out->box.x += set->offset.x - out->box.w * set->anchor.x / 2;
    out->box.y += set->offset.y - out->box.h * set->anchor.y / 2;
    if (!*out->type)
        out->type = kv_keep_text(l, kv_class(l, tile->node));
    return &l->tiles[out->cell & KVGA_CELL_TILE].properties;
}

static void read_placement(kv_loader *l, kvga_map_object *out, const instance *object,
                           kvga_point offset)
{
    kvga_point at = kv_point(l, object->node, "x", "y");
    out->pivot = (kvga_point){ at.x + offset.x, at.y + offset.y };
    out->box = (kvga_rect){ out->pivot.x, out->pivot.y };
    out->box.w = kv_integer(l, holder(object, "width"), "width", 0, 0, KV_MAX_COORDINATE);
    out->box.h = kv_integer(l, holder(object, "height"), "height", 0, 0, KV_MAX_COORDINATE);
    double degrees =
        kv_number(l, holder(object, "rotation"), "rotation", 0, -MAX_DEGREES, MAX_DEGREES);
    out->angle = (kvga_angle)lround(degrees * 4 * KVGA_QUARTER_TURN / DEGREES_PER_TURN);
    double opacity = kv_number(l, holder(object, "opacity"), "opacity", 1, 0, 1);
    out->opacity = (kvga_fixed)lround(opacity * KVGA_FIXED_ONE);
    out->hidden = !kv_flag(l, holder(object, "visible"), "visible", true);
}

/* All the objects that a template makes share its items. */
static const kvga_properties *template_properties(kv_loader *l, const instance *object,
                                                  const kvga_properties *inherited)
{
    kvga_properties *shared = &object->template->properties;
    if (!shared->items)
        *shared = kv_read_properties(l, object->defaults, NULL);
    kvga_properties *link = kv_keep(l, 1, sizeof *link);
    if (link)
        *link = (kvga_properties){ shared->items, shared->count, inherited };
    return link;
}

static bool read_object(kv_loader *l, kvga_map_object *out, const kv_source *file,
                        const kv_node *node, kvga_point offset)
{
    out->id = kv_integer(l, node, "id", 0, 0, INT32_MAX);
    instance object = { node };
    const char *path = kv_string(l, node, "template");
    if (*path) {
        object.template = kv_open_document(l, file, path, "template");
        if (!object.template)
            return false;
        object.defaults = kv_field(object.template->root, "object");
    }

    out->name = kv_keep_text(l, kv_string(l, holder(&object, "name"), "name"));
    out->type = kv_keep_text(l, kv_class(l, *kv_class(l, node) ? node : object.defaults));
    out->text = "";
    read_placement(l, out, &object, offset);
    out->shape = read_shape(l, out, &object);

    uint32_t gid = gid_of(l, &object);
    const kvga_properties *inherited = gid ? apply_tile(l, out, gid) : NULL;
    if (object.defaults)
        inherited = template_properties(l, &object, inherited);
    out->properties = kv_read_properties(l, node, inherited);
    return !l->failed;
}

const kvga_map_object *kv_read_objects(kv_loader *l, const kv_source *file, const kv_node *group,
                                       kvga_point offset, int *count)
{
    const kv_node *nodes = kv_list(l, group, "objects");
    kvga_map_object *objects = kv_keep(l, kv_child_count(nodes), sizeof *objects);
    if (!objects)
        return NULL;
    for (const kv_node *node = kv_first(nodes); node; node = kv_next(node)) {
        kvga_map_object *object = &objects[(*count)++];
        if (!read_object(l, object, file, node, offset)) {
            kv_error_prefix(l->error, "object %d", object->id);
            return NULL;
        }
    }
    return objects;
}
