#include "experiment/variation.h"

#include "experiment/settings.h"
#include "models/mac.h"
#include "util/number.h"
#include "util/text.h"

#include <jansson.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    Variation *variation;
    Pool *pool;
    const Overrides *overrides;
} Reader;

static Status too_many(const Node *node, Error *error)
{
    return FAIL_NODE(error, node, "points times seeds are more than the limit of %d", MAX_MEMBERS);
}

static Status read_listed_seeds(Variation *variation, const Node *list, Error *error)
{
    size_t count = 0;
    FOR_EACH_CHILD (item, list) {
        long *seed = &variation->seeds[count++];
        TRY(node_read_integer(item, NOT_NEGATIVE, UINT32_MAX, seed, error));
        for (const long *earlier = variation->seeds; earlier < seed; earlier++)
            if (*earlier == *seed)
                return FAIL_NODE(error, item, "the seed %ld is listed twice", *seed);
    }
    return STATUS_OK;
}

static Status count_seeds(const Reader *reader, const Node *node, size_t count, Error *error)
{
    Variation *variation = reader->variation;
    if (count * at_least_one(variation->point_count) > MAX_MEMBERS)
        return too_many(node, error);
    if (!(variation->seeds = POOL_NEW(reader->pool, long, count)))
        return OUT_OF_MEMORY(error);
    for (size_t k = 0; k < count; k++)
        variation->seeds[k] = (long)k + 1;
    variation->seed_count = reader->overrides->has_seed ? 0 : count;
    return STATUS_OK;
}

static Status read_seeds(const Reader *reader, const Node *node, Error *error)
{
    Variation *variation = reader->variation;
    long count = (long)node->count;
    if (node->kind == NODE_MAP || (node->kind == NODE_LIST && count == 0))
        return FAIL_NODE(error, node, "seeds takes a count, such as 16, or a list, such as [3, 5, 8]");
    if (node->kind == NODE_TEXT)
        TRY(node_read_integer(node, POSITIVE, UINT32_MAX, &count, error));
    TRY(count_seeds(reader, node, (size_t)count, error));
    return read_listed_seeds(variation, node, error);
}

// Whether the path is the first `length` characters of `outer`, or lies within them.
static bool is_within(const char *path, const char *outer, size_t length)
{
    return strncmp(path, outer, length) == 0 && (path[length] == '\0' || path[length] == '.');
}

bool sets_variation(const char *assignment)
{
    const size_t length = strcspn(assignment, ".=");
    return is_within("vary", assignment, length) || is_within("seeds", assignment, length);
}

static bool is_a_seed(const char *path)
{
    return word_index(path, (const char *[]){"particles.seed", "nudge.seed", "relax.seed", NULL}) >= 0;
}

static bool is_overridden(const Overrides *overrides, const char *path)
{
    for (size_t k = 0; k < overrides->assignment_count; k++)
        if (is_within(path, overrides->assignments[k], strcspn(overrides->assignments[k], "=")))
            return true;
    return overrides->has_seed && is_a_seed(path);
}

static Status require_variable(const Variation *variation, const Node *change, Error *error)
{
    static const char *const CONSTANTS[] = {"format", "name",  "summary", "quick",
                                            "vary",   "seeds", "measure", "figure"};
    for (size_t k = 0; k < COUNT_OF(CONSTANTS); k++)
        if (is_within(change->key, CONSTANTS[k], strlen(CONSTANTS[k])))
            return FAIL_NODE(error, change, "'%s' cannot vary", CONSTANTS[k]);
    if (variation->seed_count > 0 && is_a_seed(change->key))
        return FAIL_NODE(error, change, "'seeds' already varies %s", change->key);
    return STATUS_OK;
}

static void append_value(Text *text, const Node *value)
{
    if (value->kind == NODE_TEXT || value->kind == NODE_NULL) {
        text_printf(text, "%s", value->kind == NODE_TEXT ? value->text : "unset");
        return;
    }
    text_printf(text, "(");
    FOR_EACH_CHILD (child, value) {
        text_printf(text, "%s", child == value->first ? "" : " ");
        if (value->kind == NODE_MAP)
            text_printf(text, "%s=", child->key);
        append_value(text, child);
    }
    text_printf(text, ")");
}

// The last part of the path, or the whole path if another key of the point has the same last part.
static const char *short_key(const Node *changes, const Node *change)
{
    const char *last = strrchr(change->key, '.');
    FOR_EACH_CHILD (other, changes)
        if (last && other != change && ends_with(other->key, last))
            return change->key;
    return last ? last + 1 : change->key;
}

static Status describe_point(Pool *pool, Point *point, Error *error)
{
    Text label = {0};
    const Node *first = point->changes->first;
    FOR_EACH_CHILD (change, point->changes) {
        text_printf(&label, "%s%s=", change == first ? "" : ",", short_key(point->changes, change));
        append_value(&label, change);
    }
    point->label = label.failed ? NULL : pool_printf(pool, "%s", text_string(&label));
    text_free(&label);
    if (point->changes->count != 1 || first->kind != NODE_TEXT || !number_parse(first->text, &point->number))
        point->number = (double)NAN;
    return point->label ? STATUS_OK : OUT_OF_MEMORY(error);
}

static Status make_points(const Reader *reader, const Node *node, size_t count, Error *error)
{
    Variation *variation = reader->variation;
    if (count * at_least_one(variation->seed_count) > MAX_MEMBERS)
        return too_many(node, error);
    variation->points = POOL_NEW(reader->pool, Point, count);
    Node *maps = POOL_NEW(reader->pool, Node, count);
    if (!variation->points || !maps)
        return OUT_OF_MEMORY(error);
    for (size_t k = 0; k < count; k++) {
        maps[k] = (Node){NODE_MAP, node->file, .line = node->line};
        variation->points[k].changes = &maps[k];
    }
    variation->point_count = count;
    return STATUS_OK;
}

static Status add_change(const Reader *reader, size_t point, const char *path, const Node *value,
                         Error *error)
{
    Node *change = pool_copy(reader->pool, value, 1, sizeof *value);
    if (!change)
        return OUT_OF_MEMORY(error);
    change->key = path;
    FOR_EACH_CHILD (earlier, reader->variation->points[point].changes)
        if (is_within(earlier->key, path, strlen(path)))
            return FAIL_NODE(error, change, "'%.80s' replaces '%.80s' whole; put it first", path,
                             earlier->key);
    node_append(reader->variation->points[point].changes, change);
    return require_variable(reader->variation, change, error);
}

// Every combination, with the last key running fastest.
static Status read_grid(const Reader *reader, const Node *grid, Error *error)
{
    size_t count = 1;
    FOR_EACH_CHILD (axis, grid) {
        if (axis->kind != NODE_LIST || axis->count == 0)
            return FAIL_NODE(error, axis,
                             "'%.80s' needs a list of values, as in 'parameters.radius: [0.4, 0.5]'",
                             axis->key);
        if (!is_overridden(reader->overrides, axis->key) && (count *= axis->count) > MAX_MEMBERS)
            return too_many(axis, error);
    }
    TRY(make_points(reader, grid, count, error));
    size_t repeats = count;
    FOR_EACH_CHILD (axis, grid) {
        if (is_overridden(reader->overrides, axis->key))
            continue;
        repeats /= axis->count;
        const Node *value = axis->first;
        for (size_t k = 0; k < count; k++) {
            TRY(add_change(reader, k, axis->key, value, error));
            if ((k + 1) % repeats == 0)
                value = value->next ? value->next : axis->first;
        }
    }
    return STATUS_OK;
}

static Status read_listed_points(const Reader *reader, const Node *list, Error *error)
{
    TRY(make_points(reader, list, list->count, error));
    size_t point = 0;
    FOR_EACH_CHILD (item, list) {
        if (item->kind != NODE_MAP || item->count == 0)
            return FAIL_NODE(error, item,
                             "a point is a map, such as {time.step: 2^-8, parameters.sweeps: 4}");
        FOR_EACH_CHILD (change, item)
            if (!is_overridden(reader->overrides, change->key))
                TRY(add_change(reader, point, change->key, change, error));
        point++;
    }
    return STATUS_OK;
}

// `labels` is the set of those given so far.
static Status label_point(Pool *pool, Point *point, json_t *labels, Error *error)
{
    TRY(describe_point(pool, point, error));
    if (json_object_get(labels, point->label))
        return FAIL_NODE(error, point->changes, "the point '%.80s' comes twice", point->label);
    return json_object_set_new_nocheck(labels, point->label, json_true()) == 0 ? STATUS_OK
                                                                               : OUT_OF_MEMORY(error);
}

static Status read_points(const Reader *reader, const Node *node, Error *error)
{
    if (node->kind == NODE_TEXT || node->count == 0)
        return FAIL_NODE(error, node, "vary takes keys with lists, as in {parameters.radius: [0.4, 0.5]}");
    TRY(node->kind == NODE_MAP ? read_grid(reader, node, error) : read_listed_points(reader, node, error));
    Variation *variation = reader->variation;
    Point *const points = variation->points, *const end = points + variation->point_count;
    size_t changes = 0;
    for (const Point *point = points; point < end; point++)
        changes += point->changes->count;
    if (changes == 0)
        variation->point_count = 0;
    json_t *labels = json_object();
    Status status = STATUS_OK;
    for (Point *point = points; point < end && changes > 0 && status == STATUS_OK; point++)
        status = label_point(reader->pool, point, labels, error);
    json_decref(labels);
    return status;
}

// The particle files of the first point: its own, or the experiment's.
static const Node *first_files(const Variation *variation, const Node *root)
{
    const Node *changes = variation->point_count > 0 ? variation->points->changes : NULL;
    const Node *own = node_get(changes, "particles.file"), *particles = node_get(changes, "particles");
    return own ? own : node_get(particles ? particles : node_get(root, "particles"), "file");
}

static Status read_files(const Reader *reader, const Node *root, Error *error)
{
    const Node *files = first_files(reader->variation, root), *seeds = node_get(root, "seeds");
    if (!files || files->kind != NODE_LIST)
        return STATUS_OK;
    if (files->count == 0)
        return FAIL_NODE(error, files, "the list of files is empty");
    if (seeds)
        return FAIL_NODE(error, seeds, "the list of files is the ensemble already; leave 'seeds' out");
    const Overrides *overrides = reader->overrides;
    if (overrides->has_seed && (overrides->seed < 1 || (size_t)overrides->seed > files->count))
        return FAIL_NODE(error, files, "--seed picks one of these files, so it must be from 1 to %zu",
                         files->count);
    reader->variation->file_count = files->count;
    return count_seeds(reader, files, files->count, error);
}

Status variation_read(Variation *variation, Pool *pool, const Node *root, const Overrides *overrides,
                      Error *error)
{
    const Reader reader = {variation, pool, overrides};
    const Node *seeds = node_get(root, "seeds"), *vary = node_get(root, "vary"),
               *measure = node_get(root, "measure");
    *variation = (Variation){.given_seed = overrides->has_seed ? overrides->seed : -1,
                             .measure = measure ? measure->text : NULL};
    if (measure && measure->kind != NODE_TEXT)
        return FAIL_NODE(error, measure, "measure takes the name of one metric, such as finest_error");
    if (seeds)
        TRY(read_seeds(&reader, seeds, error));
    if (vary)
        TRY(read_points(&reader, vary, error));
    return read_files(&reader, root, error);
}

bool case_is_random(const Case *setup)
{
    return setup->model->on_grid ? mac_is_random(setup) : setup->model->traits(setup).has_noise;
}

Status noise_take_seed(Case *setup, const Node *changes, const Overrides *overrides, Error *error)
{
    if (!overrides->has_seed || !case_is_random(setup))
        return STATUS_OK;
    const Node *varied = changes ? node_get(changes, "parameters.seed") : NULL;
    if (varied)
        return FAIL_NODE(error, varied, "the seed of the ensemble, or of --seed, replaces parameters.seed");
    for (const Parameter *row = setup->model->parameters; row->name; row++)
        if (strcmp(row->name, "seed") == 0)
            *(long *)parameter_address(row, setup->parameters) = overrides->seed;
    return STATUS_OK;
}
