#include "experiment/override.h"

#include <string.h>

// The list item that is `name`, or a map with that one key. The bare name is turned into such a map.
static Node *named_item(Node *list, const char *name)
{
    for (Node *item = list->first; item; item = item->next) {
        if (item->kind == NODE_TEXT && strcmp(item->text, name) == 0) {
            item->kind = NODE_MAP;
            return item;
        }
        if (item->kind == NODE_MAP && item->count == 1 && strcmp(item->first->key, name) == 0)
            return item;
    }
    return NULL;
}

static Status descend(Pool *pool, const Node *origin, const char *name, Node **node, Error *error)
{
    Node *map = (*node)->kind == NODE_LIST ? named_item(*node, name) : *node;
    if (!map || map->kind == NODE_TEXT || !*name)
        return FAIL_NODE(error, origin, "%s has no '%s' to set there", (*node)->file, name);
    map->kind = NODE_MAP;
    for (*node = map->first; *node; *node = (*node)->next)
        if (strcmp((*node)->key, name) == 0)
            return STATUS_OK;
    *node = POOL_NEW(pool, Node, 1);
    if (!*node)
        return OUT_OF_MEMORY(error);
    **node = (Node){.file = origin->file, .line = origin->line, .key = name};
    node_append(map, *node);
    return STATUS_OK;
}

static void forget_lines(Node *node)
{
    node->line = 0;
    for (Node *child = node->first; child; child = child->next)
        forget_lines(child);
}

Status override_parse(Pool *pool, const char *origin, const char *text, Node **value, Error *error)
{
    TRY(document_parse(pool, origin, text, strlen(text), value, error));
    forget_lines(*value);
    return STATUS_OK;
}

// Cuts `path` into its parts.
static Status place(Pool *pool, Node *root, char *path, Node *value, Error *error)
{
    Node *node = root;
    for (int depth = 0; path; depth++) {
        if (depth == MAX_DOCUMENT_DEPTH)
            return FAIL_NODE(error, value, "the key has more than %d parts", MAX_DOCUMENT_DEPTH);
        TRY(descend(pool, value, strsep(&path, "."), &node, error));
    }
    value->key = node->key;
    value->next = node->next;
    value->overridden = true;
    *node = *value;
    return STATUS_OK;
}

Status override_apply(Pool *pool, Node *root, const char *assignment, Error *error)
{
    const char *origin = pool_printf(pool, "--set %s", assignment);
    char *path = pool_printf(pool, "%s", assignment);
    if (pool->failed)
        return OUT_OF_MEMORY(error);
    char *text = strchr(path, '=');
    if (!text || !text[1])
        return FAIL_AT(error, origin, 0, "expected KEY=VALUE, such as time.step=2^-12");
    *text++ = '\0';
    Node *value;
    TRY(override_parse(pool, origin, text, &value, error));
    return place(pool, root, path, value, error);
}

Status override_with_node(Pool *pool, Node *root, const Node *change, Error *error)
{
    char *path = pool_printf(pool, "%s", change->key);
    Node *value = node_clone(pool, change);
    return path && value ? place(pool, root, path, value, error) : OUT_OF_MEMORY(error);
}

Node *node_clone(Pool *pool, const Node *source)
{
    Node *copy = POOL_NEW(pool, Node, 1);
    if (!copy)
        return NULL;
    *copy = (Node){source->kind, source->file,         source->line,
                   source->key,  .text = source->text, .overridden = source->overridden};
    FOR_EACH_CHILD (child, source) {
        Node *child_copy = node_clone(pool, child);
        if (!child_copy)
            return NULL;
        node_append(copy, child_copy);
    }
    return copy;
}
