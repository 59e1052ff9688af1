#include "study/figure_choice.h"

#include "util/number.h"

#include <string.h>

// The keys of `vary`, `backend`, and an end mark.
typedef struct {
    const char *names[MAX_KEYS + 2];
    size_t count;
} Keys;

static void add_keys(Keys *keys, const Node *map)
{
    FOR_EACH_CHILD (child, map) {
        if (map->kind == NODE_LIST)
            add_keys(keys, child);
        else if (keys->count <= MAX_KEYS && word_index(child->key, keys->names) < 0)
            keys->names[keys->count++] = child->key;
    }
}

static bool is_set(const Node *node, const char *path)
{
    for (char key[128]; node && *path; path += *path == '.') {
        const size_t length = strcspn(path, ".");
        FORMAT(key, "%.*s", (int)length, path);
        node = node->kind == NODE_MAP ? node_get(node, key) : NULL;
        path += length;
    }
    return node && node->kind == NODE_TEXT;
}

// A key that --set has fixed no longer varies, and the file that repeats such a run must still load.
static Status require_key(const Node *root, const Node *at, const char *key, Error *error)
{
    Keys keys = {{"backend"}, 1};
    add_keys(&keys, node_get(root, "vary"));
    if (word_index(key, keys.names) >= 0 || is_set(root, key))
        return STATUS_OK;
    describe_unknown(error, "varied key", key, keys.names);
    return node_locate(at, STATUS_BAD_INPUT, error);
}

static bool names_key(const Node *role, const char *key)
{
    bool names = role && role->kind == NODE_TEXT && strcmp(role->text, key) == 0;
    for (const Node *item = role ? role->first : NULL; item; item = item->next)
        names = names || names_key(item, key);
    return names;
}

// `taken` names the keys that have the other role.
static Status read_role(const Node *root, const Node *role, const Node *taken, Error *error)
{
    if (!role || (role->kind == NODE_TEXT && strcmp(role->text, "none") == 0))
        return STATUS_OK;
    const bool is_list = role->kind == NODE_LIST;
    for (const Node *key = is_list ? role->first : role; key; key = is_list ? key->next : NULL) {
        if (key->kind != NODE_TEXT)
            return FAIL_NODE(error, key, "'%s' takes a varied key, or a list of them", role->key);
        if (names_key(taken, key->text))
            return FAIL_NODE(error, key, "'%.80s' cannot give both curves and panels", key->text);
        TRY(require_key(root, key, key->text, error));
    }
    return STATUS_OK;
}

static bool is_same_value(const Node *one, const Node *other)
{
    double a, b;
    if (!one || one->kind != NODE_TEXT)
        return false;
    return strcmp(one->text, other->text) == 0 ||
           (number_parse(one->text, &a) && number_parse(other->text, &b) && a == b);
}

// Any name may be a solver's, and a listed point that leaves a key alone has its default.
static Status require_value(const Node *vary, const char *key, const Node *value, Error *error)
{
    if (value->kind != NODE_TEXT)
        return FAIL_NODE(error, value, "'only' takes a value for each key, or a list of them");
    const Node *values = vary->kind == NODE_MAP ? node_get(vary, key) : NULL;
    bool occurs = !values;
    for (const Node *item = values ? values->first : NULL; item; item = item->next)
        occurs = occurs || is_same_value(item, value);
    return occurs ? STATUS_OK
                  : FAIL_NODE(error, value, "'vary' does not give %.80s the value '%.80s'", key, value->text);
}

static Status read_only(const Node *root, const Node *only, Error *error)
{
    if (only->kind != NODE_MAP)
        return FAIL_NODE(error, only, "'only' takes keys with values, as in {backend: reference}");
    FOR_EACH_CHILD (entry, only) {
        TRY(require_key(root, entry, entry->key, error));
        const bool is_list = entry->kind == NODE_LIST;
        for (const Node *value = is_list ? entry->first : entry; value; value = is_list ? value->next : NULL)
            TRY(require_value(node_get(root, "vary"), entry->key, value, error));
    }
    return STATUS_OK;
}

static Status read_labels(const Node *labels, Error *error)
{
    static const char USAGE[] = "'labels' gives a text for each key or value, as in {jacobi: Jacobi sweep}";
    if (labels->kind != NODE_MAP)
        return FAIL_NODE(error, labels, USAGE);
    FOR_EACH_CHILD (label, labels)
        if (label->kind != NODE_TEXT)
            return FAIL_NODE(error, label, USAGE);
    return STATUS_OK;
}

// As by --set vary=null, to run one point.
static bool vary_is_cleared(const Node *root)
{
    FOR_EACH_CHILD (child, root)
        if (strcmp(child->key, "vary") == 0)
            return true;
    return false;
}

Status figure_choice_validate(const Node *root, Error *error)
{
    const Node *figure = node_get(root, "figure"), *node;
    if (!figure)
        return STATUS_OK;
    TRY(node_require_keys(figure, "key of 'figure'",
                          (const char *[]){"curves", "panels", "only", "labels", "title", NULL}, error));
    if (!node_get(root, "vary"))
        return vary_is_cleared(root) ? STATUS_OK
                                     : FAIL_NODE(error, figure,
                                                 "'figure' is for a sweep, so it needs 'vary'; "
                                                 "`pbdcheck overlay` labels other results");
    TRY(read_role(root, node_get(figure, "curves"), NULL, error));
    TRY(read_role(root, node_get(figure, "panels"), node_get(figure, "curves"), error));
    if ((node = node_get(figure, "title")) && node->kind != NODE_TEXT)
        return FAIL_NODE(error, node, "'title' must be text");
    if ((node = node_get(figure, "only")))
        TRY(read_only(root, node, error));
    return (node = node_get(figure, "labels")) ? read_labels(node, error) : STATUS_OK;
}
