/* Turns TMX into the tree that Tiled's JSON has for the same content. */
#include <expat.h>
#include <stdlib.h>
#include <string.h>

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
    ROLE_POINTS,  /* The string `key`. */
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
    { "capsule", "object", ROLE_PRESENT, "capsule" },
    { "point", "object", ROLE_PRESENT, "point" },
    { "polygon", "object", ROLE_POINTS, "polygon" },
    { "polyline", "object", ROLE_POINTS, "polyline" },
    { "text", "object", ROLE_MEMBER, "text", "text" },
    { "properties", NULL, ROLE_MERGED },
    { "property", "properties", ROLE_ITEM, "properties", "value" },
    { "item", NULL, ROLE_ITEM, "properties", "value" },
};

typedef struct open_element {
    const rule *rule;
    kv_place node; /* What its children go into. */
} open_element;

typedef struct converter {
    XML_Parser parser;
    kv_buffer *document;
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

static kv_place add(converter *c, kv_place parent, kv_node_kind kind, const char *key,
                    const char *text)
{
    kv_place place = kv_document_add(c->document, parent, kind, key, kv_bytes_of(text));
    if (c->document->failed)
        stop(c, KVGA_ERROR_MEMORY, "out of memory");
    return place;
}

static void add_string(converter *c, kv_place node, const char *key, const char *value)
{
    if (value)
        add(c, node, KV_NODE_STRING, key, value);
}

/* Finds it, or adds it. */
static kv_place list_of(converter *c, kv_place node, const char *key)
{
    const kv_node *list = kv_field(kv_node_at(c->document, node), key);
    if (!list)
        return add(c, node, KV_NODE_LIST, key, "");
    if (list->kind != KV_NODE_LIST)
        stop(c, KVGA_ERROR_FORMAT, "an element clashes with an attribute of its parent");
    return (kv_place)((const uint8_t *)list - c->document->data);
}

static const char *attribute(const char **attributes, const char *name)
{
    for (; *attributes; attributes += 2)
        if (strcmp(attributes[0], name) == 0)
            return attributes[1];
    return NULL;
}

static kv_place describe(converter *c, kv_place node, const rule *r, const char **attributes)
{
    kv_node *object = kv_node_at(c->document, node);
    if (*attributes || !object->line)
        object->line = current_line(c);
    add_string(c, node, "type", r->type);
    for (; *attributes; attributes += 2)
        add_string(c, node, attributes[0], attributes[1]);
    return node;
}

/* Returns the object that the element's children go into. */
static kv_place convert(converter *c, kv_place parent, const rule *r, const char **attributes)
{
    switch (r->role) {
    case ROLE_ITEM:
        return describe(c, add(c, list_of(c, parent, r->key), KV_NODE_OBJECT, "", ""), r,
                        attributes);
    case ROLE_MEMBER:
        return describe(c, add(c, parent, KV_NODE_OBJECT, r->key, ""), r, attributes);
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
        add_string(c, list_of(c, parent, r->key), "", gid ? gid : "0");
        break;
    }
    case ROLE_POINTS:
        add_string(c, parent, r->key, attribute(attributes, "points"));
        break;
    case ROLE_PRESENT:
        add(c, parent, KV_NODE_WORD, r->key, "true");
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
    if (key && !kv_field(kv_node_at(c->document, closed->node), key))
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

/* Expat copies what it is given, so it gets a piece at a time. */
static void parse_pieces(converter *c, kv_bytes rest)
{
    enum { PIECE = 256 << 10 };
    enum XML_Status status = XML_STATUS_OK;
    while (rest.size > 0 && status == XML_STATUS_OK) {
        kv_bytes piece = kv_bytes_first(rest, PIECE);
        rest = kv_bytes_after(rest, PIECE);
        status = XML_Parse(c->parser, (const char *)piece.data, (int)piece.size, rest.size == 0);
    }
    enum XML_Error code = XML_GetErrorCode(c->parser);
    if (code == XML_ERROR_NO_MEMORY)
        stop(c, KVGA_ERROR_MEMORY, "out of memory");
    else if (code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN)
        stop(c, KVGA_ERROR_FORMAT, "truncated: it ends inside an element");
    else if (status != XML_STATUS_OK)
        stop(c, KVGA_ERROR_FORMAT, XML_ErrorString(code));
}

bool kv_xml_parse(kv_buffer *document, kv_bytes text, int first_line, kvga_error *error)
{
    kv_document_add(document, KV_ROOT, KV_NODE_OBJECT, "", kv_bytes_of(""));
    converter c = { XML_ParserCreate(NULL), document, first_line, error };
    if (c.parser && !document->failed) {
        XML_SetUserData(c.parser, &c);
        XML_SetElementHandler(c.parser, on_start, on_end);
        XML_SetCharacterDataHandler(c.parser, on_text);
        XML_SetStartDoctypeDeclHandler(c.parser, on_doctype);
        parse_pieces(&c, text);
    } else {
        c.failed = !kv_fail_memory(error);
    }
    XML_ParserFree(c.parser);
    free(c.text.data);
    return !c.failed;
}
