/* Turns TMX into the tree that Tiled's JSON has for the same content. */
#include <expat.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "runtime/tiled/loader.h"

/* Expat 2.9 brought this call, and deprecated the older one. */
#if XML_MAJOR_VERSION == 2 && XML_MINOR_VERSION < 9
#define XML_GetCurrentLineNumber64 XML_GetCurrentLineNumber
#endif

/* Enough for the deepest groups round the deepest class properties, at two elements a level. */
enum { MAX_DEPTH = 4 * KVGA_MAP_MAX_NESTING };

/* What an element becomes in its parent's object. */
typedef enum role {
    ROLE_ITEM,    /* An object in the list `key`. */
    ROLE_MEMBER,  /* The object `key`. */
    ROLE_MERGED,  /* Nothing: its attributes and children are its parent's. */
    ROLE_IMAGE,   /* The strings "image" and "transparentcolor". */
    ROLE_GID,     /* A number in the list `key`. */
    ROLE_POINTS,  /* The list of points `key`. */
    ROLE_PRESENT, /* `key` is true. */
} role;

typedef struct rule {
    const char *element;
    const char *parent; /* NULL for any. */
    role role;
    const char *key;
    const char *text_key; /* Where its text goes. */
    const char *type;
} rule;

/* The first that fits applies. Other elements are passed over, with all that is in them. */
static const rule rules[] = {
    { "map", "", ROLE_MERGED, .type = "map" },
    { "template", "", ROLE_MERGED, .type = "template" },
    { "tileset", "", ROLE_MERGED, .type = "tileset" },
    { "tileset", "template", ROLE_MEMBER, "tileset" },
    { "tileset", "map", ROLE_ITEM, "tilesets" },
    { "tileoffset", "tileset", ROLE_MEMBER, "tileoffset" },
    { "tile", "tileset", ROLE_ITEM, "tiles" },
    { "tile", NULL, ROLE_GID, "data" },
    { "animation", "tile", ROLE_MERGED },
    { "frame", "animation", ROLE_ITEM, "animation" },
    { "image", NULL, ROLE_IMAGE },
    { "layer", NULL, ROLE_ITEM, "layers", .type = "tilelayer" },
    { "imagelayer", NULL, ROLE_ITEM, "layers", .type = "imagelayer" },
    { "group", NULL, ROLE_ITEM, "layers", .type = "group" },
    { "objectgroup", "tile", ROLE_MEMBER, "objectgroup" },
    { "objectgroup", NULL, ROLE_ITEM, "layers", .type = "objectgroup" },
    { "data", "layer", ROLE_MERGED, .text_key = "data" },
    { "chunk", "data", ROLE_ITEM, "chunks", "data" },
    { "object", "template", ROLE_MEMBER, "object" },
    { "object", "objectgroup", ROLE_ITEM, "objects" },
    { "ellipse", "object", ROLE_PRESENT, "ellipse" },
    { "point", "object", ROLE_PRESENT, "point" },
    { "polygon", "object", ROLE_POINTS, "polygon" },
    { "polyline", "object", ROLE_POINTS, "polyline" },
    { "text", "object", ROLE_MEMBER, "text", "text" },
    { "properties", NULL, ROLE_MERGED },
    { "property", "properties", ROLE_ITEM, "properties", "value" },
};

typedef struct open_element {
    const rule *rule;
    cJSON *node; /* What its children go into. */
} open_element;

typedef struct converter {
    XML_Parser parser;
    int first_line;
    kvga_error *error;
    bool failed;
    open_element stack[MAX_DEPTH];
    int depth;
    int skipped;    /* How far inside an element with no rule the parser is. */
    kv_buffer text; /* Since the last tag. */
} converter;

static int current_line(const converter *c)
{
    return c->first_line - 1 + (int)XML_GetCurrentLineNumber64(c->parser);
}

/* Handlers may still be called after this. */
static void stop(converter *c, kvga_error_code code, const char *cause)
{
    if (!c->failed)
        kv_error_set(c->error, code, "line %d: %s", current_line(c), cause);
    c->failed = true;
    XML_StopParser(c->parser, XML_FALSE);
}

/* For the result of a cJSON call that allocates. Such calls accept NULL for the parent. */
static cJSON *made(converter *c, cJSON *item)
{
    if (!item)
        stop(c, KVGA_ERROR_MEMORY, "out of memory");
    return item;
}

static void add_string(converter *c, cJSON *node, const char *key, const char *value)
{
    if (value)
        made(c, cJSON_AddStringToObject(node, key, value));
}

static cJSON *append(converter *c, cJSON *node, const char *key, cJSON *item)
{
    cJSON *list = cJSON_GetObjectItemCaseSensitive(node, key);
    if (!list)
        list = made(c, cJSON_AddArrayToObject(node, key));
    if (made(c, item) && cJSON_IsArray(list) && cJSON_AddItemToArray(list, item))
        return item;
    cJSON_Delete(item);
    stop(c, KVGA_ERROR_FORMAT, "an element clashes with an attribute of its parent");
    return NULL;
}

static const char *attribute(const char **attributes, const char *name)
{
    for (; *attributes; attributes += 2)
        if (strcmp(attributes[0], name) == 0)
            return attributes[1];
    return NULL;
}

/* `points` is like "0,0 16,-8". */
static void add_points(converter *c, cJSON *node, const char *key, const char *points)
{
    cJSON *copy = made(c, cJSON_CreateString(points ? points : ""));
    if (!copy)
        return;
    char *rest;
    for (char *x = strtok_r(copy->valuestring, " ", &rest); x; x = strtok_r(NULL, " ", &rest)) {
        char *y = strchrnul(x, ',');
        if (*y)
            *y++ = '\0';
        cJSON *point = append(c, node, key, cJSON_CreateObject());
        add_string(c, point, "x", x);
        add_string(c, point, "y", y);
    }
    cJSON_Delete(copy);
}

static cJSON *describe(converter *c, cJSON *node, const rule *r, const char **attributes)
{
    if (!node)
        return NULL;
    if (*attributes || !node->valueint)
        node->valueint = current_line(c);
    add_string(c, node, "type", r->type);
    for (; *attributes; attributes += 2)
        add_string(c, node, attributes[0], attributes[1]);
    return node;
}

/* Returns the object that the element's children go into. */
static cJSON *convert(converter *c, cJSON *parent, const rule *r, const char **attributes)
{
    switch (r->role) {
    case ROLE_ITEM:
        return describe(c, append(c, parent, r->key, cJSON_CreateObject()), r, attributes);
    case ROLE_MEMBER:
        return describe(c, made(c, cJSON_AddObjectToObject(parent, r->key)), r, attributes);
    case ROLE_MERGED:
        return describe(c, parent, r, attributes);
    case ROLE_IMAGE:
        if (!attribute(attributes, "source") && attribute(attributes, "format"))
            stop(c, KVGA_ERROR_UNSUPPORTED, "an embedded image is not supported; use a file");
        add_string(c, parent, "image", attribute(attributes, "source"));
        add_string(c, parent, "transparentcolor", attribute(attributes, "trans"));
        break;
    case ROLE_GID: {
        const char *gid = attribute(attributes, "gid");
        append(c, parent, r->key, gid ? cJSON_CreateString(gid) : cJSON_CreateNumber(0));
        break;
    }
    case ROLE_POINTS:
        add_points(c, parent, r->key, attribute(attributes, "points"));
        break;
    case ROLE_PRESENT:
        made(c, cJSON_AddTrueToObject(parent, r->key));
        break;
    }
    return parent;
}

static const rule *find_rule(const char *element, const char *parent)
{
    for (const rule *r = rules; r < rules + KV_COUNT(rules); r++)
        if (strcmp(r->element, element) == 0 && (!r->parent || strcmp(r->parent, parent) == 0))
            return r;
    return NULL;
}

static void on_start(void *user, const char *element, const char **attributes)
{
    converter *c = user;
    const open_element *parent = &c->stack[c->depth];
    const rule *r = c->skipped ? NULL : find_rule(element, c->depth ? parent->rule->element : "");
    if (c->depth == 0 && (!r || !r->parent))
        stop(c, KVGA_ERROR_FORMAT, "this XML is not a Tiled map, tileset or template");
    if (c->depth + c->skipped + 1 >= MAX_DEPTH)
        stop(c, KVGA_ERROR_LIMIT, "elements are nested too deeply");

    c->text.size = 0;
    if (r && !c->failed)
        c->stack[++c->depth] = (open_element){ r, convert(c, parent->node, r, attributes) };
    else
        c->skipped++;
}

static void on_text(void *user, const char *text, int length)
{
    converter *c = user;
    kv_buffer_add(&c->text, text, (size_t)length);
    if (c->text.failed)
        stop(c, KVGA_ERROR_MEMORY, "out of memory");
}

static void on_end(void *user, const char *element)
{
    (void)element;
    converter *c = user;
    if (c->skipped) {
        c->skipped--;
        return;
    }
    const open_element *closed = &c->stack[c->depth--];
    const char *key = closed->rule->text_key;
    if (key && !kv_field(closed->node, key))
        add_string(c, closed->node, key, kv_buffer_text(&c->text));
    c->text.size = 0;
}

/* Tiled writes none, and entities or default attributes could make a small file a huge tree. */
static void on_doctype(void *user, const char *name, const char *system, const char *public,
                       int has_declarations)
{
    (void)name, (void)system, (void)public;
    if (has_declarations)
        stop(user, KVGA_ERROR_UNSUPPORTED, "declarations inside a DOCTYPE are not supported");
}

static const char *cause_of(enum XML_Error code)
{
    bool ends_early = code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN;
    return ends_early ? "truncated: it ends inside an element" : XML_ErrorString(code);
}

cJSON *kv_xml_parse(const void *data, size_t size, int first_line, kvga_error *error)
{
    cJSON *root = cJSON_CreateObject();
    converter c = { XML_ParserCreate(NULL), first_line, error, .stack = { { .node = root } } };
    if (root && c.parser) {
        XML_SetUserData(c.parser, &c);
        XML_SetElementHandler(c.parser, on_start, on_end);
        XML_SetCharacterDataHandler(c.parser, on_text);
        XML_SetStartDoctypeDeclHandler(c.parser, on_doctype);
        if (XML_Parse(c.parser, data, (int)size, XML_TRUE) != XML_STATUS_OK)
            stop(&c, KVGA_ERROR_FORMAT, cause_of(XML_GetErrorCode(c.parser)));
    } else {
        c.failed = !kv_fail(error, KVGA_ERROR_MEMORY, "out of memory");
    }
    XML_ParserFree(c.parser);
    free(c.text.data);
    if (!c.failed)
        return root;
    cJSON_Delete(root);
    return NULL;
}
