#include "runtime/tiled/document.h"

#include <math.h>

static const kv_node *follow(const kv_node *node, ptrdiff_t link)
{
    return (const void *)((const char *)node + link);
}

const kv_node *kv_first(const kv_node *parent)
{
    if (!parent || !parent->last)
        return NULL;
    const kv_node *last = follow(parent, parent->last);
    return follow(last, last->next);
}

const kv_node *kv_next(const kv_node *child)
{
    return child && child->next > 0 ? follow(child, child->next) : NULL;
}

int kv_child_count(const kv_node *parent)
{
    int count = 0;
    for (const kv_node *child = kv_first(parent); child; child = kv_next(child))
        count++;
    return count;
}

const kv_node *kv_field(const kv_node *object, const char *key)
{
    if (!kv_node_is(object, KV_NODE_OBJECT))
        return NULL;
    for (const kv_node *child = kv_first(object); child; child = kv_next(child))
        if (child->key[0] == key[0] && strcmp(child->key, key) == 0)
            return child;
    return NULL;
}

const char *kv_node_text(const kv_node *node)
{
    return node ? node->key + strlen(node->key) + 1 : "";
}

static bool take_minus(const char **text)
{
    bool negative = **text == '-';
    *text += negative || **text == '+';
    return negative;
}

/* Appends digits to a number while they matter. Returns how many there were, and counts the rest.
 */
static int take_digits(const char **text, double *number, int *dropped)
{
    int count = 0;
    for (; **text >= '0' && **text <= '9'; ++*text, count++) {
        if (*number < 1e17)
            *number = *number * 10 + (**text - '0');
        else
            ++*dropped;
    }
    return count;
}

bool kv_take_decimal(const char **text, double *value)
{
    double digits = 0, exponent = 0;
    int dropped = 0, decimals = 0, ignored = 0;
    bool negative = take_minus(text);
    int wholes = take_digits(text, &digits, &dropped);
    if (**text == '.') {
        ++*text;
        decimals = take_digits(text, &digits, &dropped);
    }
    if (wholes + decimals == 0)
        return false;
    if (**text == 'e' || **text == 'E') {
        ++*text;
        bool small = take_minus(text);
        if (take_digits(text, &exponent, &ignored) == 0)
            return false;
        exponent = small ? -exponent : exponent;
    }
    exponent += dropped - decimals;
    if (exponent != 0 && digits != 0)
        digits = exponent < 0 ? digits / pow(10, -exponent) : digits * pow(10, exponent);
    *value = negative ? -digits : digits;
    return true;
}

static void append(kv_buffer *document, kv_place parent, kv_place child)
{
    kv_node *container = kv_node_at(document, parent);
    if (container->last) {
        kv_place previous = parent + container->last;
        int32_t distance = (int32_t)(child - previous);
        kv_node_at(document, child)->next = kv_node_at(document, previous)->next - distance;
        kv_node_at(document, previous)->next = distance;
    }
    container->last = child - parent;
}

kv_place kv_document_add(kv_buffer *document, kv_place parent, kv_node_kind kind, const char *key,
                         kv_bytes text)
{
    enum { ALIGNMENT = _Alignof(kv_node) };
    kv_place place = (kv_place)document->size;
    size_t key_size = strlen(key) + 1, size = sizeof(kv_node) + key_size + text.size + 1;
    kv_buffer_add_zeros(document, (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT);
    if (document->failed)
        return KV_ROOT;
    kv_node *node = kv_node_at(document, place);
    node->kind = kind;
    memcpy(mempcpy(node->key, key, key_size), text.data, text.size);
    if (place != KV_ROOT)
        append(document, parent, place);
    return place;
}
