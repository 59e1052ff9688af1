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

static Status descend(Pool *pool, const char *origin, const char *name, Node **node, Error *error)
{
    Node *map = (*node)->kind == NODE_LIST ? named_item(*node, name) : *node;
    if (!map || map->kind == NODE_TEXT || !*name)
        return FAIL_AT(error, origin, 0, "%s has no '%s' to set there", (*node)->file, name);
    map->kind = NODE_MAP;
    for (*node = map->first; *node; *node = (*node)->next)
        if (strcmp((*node)->key, name) == 0)
            return STATUS_OK;
    *node = POOL_NEW(pool, Node, 1);
    if (!*node)
        return OUT_OF_MEMORY(error);
    **node = (Node){.file = origin, .key = name};
    node_append(map, *node);
    return STATUS_OK;
}

static void forget_lines(Node *node)
{
    node->line = 0;
    for (Node *child = node->first; child; child = child->next)
        forget_lines(child);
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
    Node *value, *node = root;
    TRY(document_parse(pool, origin, text, strlen(text), &value, error));
    forget_lines(value);
    for (int depth = 0; path; depth++) {
        if (depth == MAX_DOCUMENT_DEPTH)
            return FAIL_AT(error, origin, 0, "the key has more than %d parts", MAX_DOCUMENT_DEPTH);
        TRY(descend(pool, origin, strsep(&path, "."), &node, error));
    }
    value->key = node->key;
    value->next = node->next;
    *node = *value;
    return STATUS_OK;
}
