/* A parsed file: a tree of objects, lists and text, packed in one block. A general library's tree
 * takes forty times the size of a map's JSON; this one takes at most about four. */
#pragma once

#include "base/buffer.h"

typedef enum kv_node_kind {
    KV_NODE_OBJECT,
    KV_NODE_LIST,
    KV_NODE_STRING,
    KV_NODE_WORD, /* true, false or a number. In a list, any run of numbers, with their commas. */
    KV_NODE_NULL,
} kv_node_kind;

/* Links count bytes from the node itself, so the block may move as it grows. */
typedef struct kv_node {
    int32_t next;  /* The last child's leads back to the first. */
    uint32_t last; /* Child; 0 if there is none. */
    unsigned line : 28, kind : 4;
    char key[]; /* Its text follows. */
} kv_node;

/* Reading. These accept NULL for a node that is absent. */

static inline bool kv_node_is(const kv_node *node, kv_node_kind kind)
{
    return node && node->kind == kind;
}

const kv_node *kv_first(const kv_node *parent);
const kv_node *kv_next(const kv_node *child);
int kv_child_count(const kv_node *parent);
const kv_node *kv_field(const kv_node *object, const char *key);

/* Empty for all but a string or a word. */
const char *kv_node_text(const kv_node *node);

/* Reads a decimal number, the same in every locale, and moves past it. False if there is none. */
bool kv_take_decimal(const char **text, double *value);

/* Writing. A node's place is its offset in the buffer, and the first node added is the root. */
typedef uint32_t kv_place;
enum { KV_ROOT };

static inline kv_node *kv_node_at(const kv_buffer *document, kv_place place)
{
    return (kv_node *)(void *)(document->data + place);
}

/* If memory runs out the buffer says so, and the result is KV_ROOT. */
kv_place kv_document_add(kv_buffer *document, kv_place parent, kv_node_kind kind, const char *key,
                         kv_bytes text);

/* These fill an empty buffer, which the caller frees even if they fail. The text is not empty. */
bool kv_json_parse(kv_buffer *document, kv_bytes text, int first_line, kvga_error *error);
/* It gives the tree that Tiled's JSON has for the same content, with strings for numbers. */
bool kv_xml_parse(kv_buffer *document, kv_bytes text, int first_line, kvga_error *error);
