#include "study/members.h"

#include "experiment/settings.h"
#include "report/result_json.h"
#include "study/cache/fingerprint.h"
#include "study/figure_choice.h"
#include "study/summary/metric_names.h"
#include "study/unused_keys.h"
#include "util/memory.h"
#include "util/text.h"

#include <string.h>

// Leaves room for any seed.
enum { LONGEST_POINT_NAME = MAX_NAME - sizeof "[,seed=4294967295]" };

// A point is abbreviated if its name and its label are both longer than these, in bytes.
enum { LONGEST_SHORT_NAME = 60, LONGEST_SHORT_LABEL = 24, LONGEST_SHORT_VALUE = 16 };
enum { BYTES_PER_PARTICLE = 3 * sizeof(Vec) + 32 };

typedef struct {
    char text[MAX_NAME];
} Name;

// "#N:" and the point's changes, without the values that are long. With `terse`, a short value stands without
// its key.
static Name abbreviated_label(const Point *point, ptrdiff_t number, bool terse)
{
    Text text = {0};
    FOR_EACH_CHILD (change, point->changes) {
        const char *key = strrchr(change->key, '.') ? strrchr(change->key, '.') + 1 : change->key;
        const bool is_short = change->kind == NODE_TEXT && strlen(change->text) <= LONGEST_SHORT_VALUE;
        text_printf(&text, "%c%s%s%s", text.length ? ',' : ':', is_short && terse ? "" : key,
                    is_short && !terse ? "=" : "", is_short ? change->text : "");
    }
    Name label;
    FORMAT(label.text, "#%td%s", number, text_string(&text));
    text_free(&text);
    return label;
}

// The point's own label if it fits. Else, unless `in_full`, an abbreviation that does. Else its number.
static Name label_of(const Study *study, const Point *point, bool in_full)
{
    const ptrdiff_t number = point - study->experiment.variation.points + 1;
    Name labels[] = {{""}, abbreviated_label(point, number, false), abbreviated_label(point, number, true)};
    FORMAT(labels[0].text, "%s", point->label);
    for (size_t k = 0; k < (in_full ? 1 : COUNT_OF(labels)); k++) {
        const size_t length = strlen(labels[k].text), whole = strlen(study->name) + length;
        if (whole <= LONGEST_POINT_NAME &&
            (in_full || whole + 2 <= LONGEST_SHORT_NAME || length <= LONGEST_SHORT_LABEL))
            return labels[k];
    }
    FORMAT(labels[0].text, "#%td", number);
    return labels[0];
}

static Name name_of(const Study *study, size_t index, bool with_seed)
{
    const Variation *variation = &study->experiment.variation;
    Name point = {""}, seed = {""}, name;
    if (variation->point_count > 0)
        point = label_of(study, variation_point(variation, index), false);
    if (with_seed && variation->seed_count > 0)
        FORMAT(seed.text, "%s%s=%ld", *point.text ? "," : "", variation->file_count > 0 ? "file" : "seed",
               variation_seed(variation, index));
    FORMAT(name.text, "%s[%s%s]", study->name, point.text, seed.text);
    return name;
}

void members_name(Study *study)
{
    for (size_t k = 0; k < study->member_count; k++)
        FORMAT(study->members[k].name, "%s", name_of(study, k, true).text);
}

// Identical members would report a spread of zero, and so a false certainty.
static Status require_seeds_to_matter(const Study *study, Error *error)
{
    const size_t seeds = study->experiment.variation.seed_count;
    for (size_t k = 0; seeds > 1 && k < study->member_count; k += seeds) {
        Digest first = {0}, second = {0};
        fingerprint_particles(&first, &study->members[k].experiment.setup.particles);
        fingerprint_particles(&second, &study->members[k + 1].experiment.setup.particles);
        if (digest_equal(first, second) && !case_is_random(&study->members[k].experiment.setup))
            return FAIL_NODE(error, node_get(study->experiment.source, "seeds"),
                             "the seed changes nothing in %s: give the scene a jitter, or add "
                             "'relax: {repack: true}' or 'nudge: {by: DISTANCE}'",
                             name_of(study, k, true).text);
    }
    return STATUS_OK;
}

// `seen` maps the digest of each earlier file's particles to its name. The digest is taken before the nudge,
// which would make copies differ.
static Status require_new_file(const Study *study, size_t index, json_t *seen, Error *error)
{
    const Experiment *member = &study->members[index].experiment;
    const Particles *particles = &member->setup.particles;
    Digest digest = member->packing;
    if (member->nudge)
        digest_add(&digest, particles->v, particles->count * sizeof *particles->v);
    else
        fingerprint_particles(&digest, particles);
    const Node *file = node_get(node_get(member->root, "particles"), "file");
    const char *earlier = json_string_value(json_object_get(seen, digest_text(digest).text));
    if (earlier)
        return FAIL_NODE(error, file, "%s has the same particles as %s, and would count as another sample",
                         file->text, earlier);
    return json_object_set_new(seen, digest_text(digest).text, text_to_json(file->text)) == 0
               ? STATUS_OK
               : OUT_OF_MEMORY(error);
}

static Status require_files_to_differ(const Study *study, Error *error)
{
    json_t *seen = json_object();
    Status status = STATUS_OK;
    for (size_t k = 0; k < study->member_count && status == STATUS_OK; k++) {
        if (k % at_least_one(study->experiment.variation.seed_count) == 0)
            json_object_clear(seen);
        status = require_new_file(study, k, seen, error);
    }
    json_decref(seen);
    return status;
}

// A point without checks would leave no result to show that it was not judged.
static Status require_checks_everywhere(const Study *study, Error *error)
{
    for (size_t k = 0; k < study->member_count; k++) {
        const size_t idle = study->check_count == 0 ? 0 : k;
        if ((study->members[k].check_count == 0) != (study->check_count == 0))
            return FAIL_NODE(error, study->members[idle].experiment.checks, "%s has no checks",
                             name_of(study, idle, false).text);
    }
    return STATUS_OK;
}

static Status load_members(Study *study, const Overrides *overrides, Error *error)
{
    const Variation *variation = &study->experiment.variation;
    if (variation->point_count == 0 && variation->seed_count == 0)
        return STATUS_OK;
    const size_t count = at_least_one(variation->point_count) * at_least_one(variation->seed_count);
    const size_t particles = study->experiment.setup.particles.count;
    const size_t bytes =
        particles * BYTES_PER_PARTICLE + study->experiment.setup.constraints.count * sizeof(Constraint);
    if ((double)count * (double)bytes > memory_limit())
        return FAIL_NODE(error,
                         node_get(study->experiment.source, variation->point_count  ? "vary"
                                                            : variation->file_count ? "particles"
                                                                                    : "seeds"),
                         "%zu members of %zu particles do not fit in memory", count, particles);
    if (!(study->members = POOL_NEW(&study->experiment.pool, Study, count)))
        return OUT_OF_MEMORY(error);
    study->member_count = count;
    // Load one seed of every point first, so that a bad point is reported early.
    for (size_t turn = 0, points = at_least_one(variation->point_count); turn < count; turn++) {
        const size_t k = turn % points * (count / points) + turn / points;
        Study *member = &study->members[k];
        member->built_in = study->built_in;
        Status status = experiment_load_member(&member->experiment, &study->experiment, k, overrides, error);
        if (status == STATUS_OK)
            status = study_plan_checks(member, error);
        if (status != STATUS_OK)
            return FAIL(error, status, "%s (in %s)", error->message, name_of(study, k, true).text);
        for (size_t c = 0; c < member->check_count; c++)
            member->checks[c].in_ensemble = variation->seed_count > 1;
    }
    TRY(require_checks_everywhere(study, error));
    return variation->file_count > 0 ? require_files_to_differ(study, error)
                                     : require_seeds_to_matter(study, error);
}

Status members_load(Study *study, const Overrides *overrides, Error *error)
{
    const Node *measure = node_get(study->experiment.source, "measure");
    if (measure)
        TRY(node_locate(measure, require_metric_name(measure->text, error), error));
    TRY(figure_choice_validate(study->experiment.source, error));
    TRY(load_members(study, overrides, error));
    note_unused_keys(study);
    // Some built-ins give unused columns on purpose, to see that a solver ignores them.
    if (study->built_in && overrides->assignment_count == 0) {
        study->experiment.warnings = (Warnings){0};
        for (size_t k = 0; k < study->member_count; k++)
            study->members[k].experiment.warnings = (Warnings){0};
    }
    return STATUS_OK;
}

static json_t *node_to_json(const Node *node)
{
    if (node->kind == NODE_TEXT || node->kind == NODE_NULL)
        return node->kind == NODE_TEXT ? text_to_json(node->text) : json_null();
    json_t *json = node->kind == NODE_MAP ? json_object() : json_array();
    FOR_EACH_CHILD (child, node) {
        if (node->kind == NODE_MAP)
            json_object_set_new(json, child->key, node_to_json(child));
        else
            json_array_append_new(json, node_to_json(child));
    }
    return json;
}

// The absolute path of the particle file, or the list of them, of the point whose first member this is.
static json_t *absolute_files(const Study *study, size_t first)
{
    const Variation *variation = &study->experiment.variation;
    if (variation->file_count == 0 || variation->seed_count == 0)
        return json_incref(json_object_get(study->members[first].experiment.particles, "file"));
    json_t *files = json_array();
    for (size_t k = first; k < first + variation->seed_count; k++)
        json_array_append(files, json_object_get(study->members[k].experiment.particles, "file"));
    return files;
}

// `tree` is a definition, or a point's changes.
static json_t *with_absolute_files(json_t *tree, const Study *study, size_t first)
{
    json_t *files = absolute_files(study, first), *particles = json_object_get(tree, "particles");
    if (files && json_object_get(tree, "particles.file"))
        json_object_set(tree, "particles.file", files);
    if (files && json_object_get(particles, "file"))
        json_object_set(particles, "file", files);
    json_decref(files);
    static const char *const PATHS[] = {"particles.mesh", "particles.state"};
    for (size_t k = 0; k < COUNT_OF(PATHS); k++) {
        const char *key = strchr(PATHS[k], '.') + 1;
        json_t *file = json_object_get(study->members[first].experiment.particles, key);
        if (file && json_object_get(tree, PATHS[k]))
            json_object_set(tree, PATHS[k], file);
        if (file && json_object_get(particles, key))
            json_object_set(particles, key, file);
    }
    return tree;
}

// The sweep as the user wrote it. Defaults may depend on the varied keys, so only each point's record has
// them.
static json_t *sweep_definition(const Study *study)
{
    const Experiment *experiment = &study->experiment;
    json_t *definition = with_absolute_files(node_to_json(experiment->source), study, 0),
           *points = json_array();
    for (size_t k = 0; k < study->member_count; k += at_least_one(experiment->variation.seed_count)) {
        json_t *changes = node_to_json(variation_point(&experiment->variation, k)->changes);
        json_array_append_new(points, with_absolute_files(changes, study, k));
    }
    json_object_set_new(definition, "vary", points);
    if (experiment->variation.given_seed >= 0)
        json_object_set_new(definition, "seeds",
                            json_pack("[I]", (json_int_t)experiment->variation.given_seed));
    return definition;
}

// For each point, whether its seeds only nudge the same positions.
static json_t *one_packing_flags(const Study *study)
{
    const size_t seeds = study->experiment.variation.seed_count;
    json_t *flags = json_array();
    for (size_t first = 0; study->members && seeds > 0 && first < study->member_count; first += seeds) {
        const Experiment *one = &study->members[first].experiment;
        bool same = one->nudge && !experiment_repacks(one) && seeds > 1;
        for (size_t k = first + 1; k < first + seeds && same; k++)
            same = digest_equal(one->packing, study->members[k].experiment.packing);
        json_array_append_new(flags, json_boolean(same));
    }
    return flags;
}

json_t *members_outline(const Study *study)
{
    const Variation *variation = &study->experiment.variation;
    json_t *seeds = json_array(), *points = json_array();
    for (size_t k = 0; study->members && k < variation->seed_count; k++)
        json_array_append_new(seeds, json_integer(variation->seeds[k]));
    for (size_t k = 0; study->members && k < variation->point_count; k++) {
        const Point *point = &variation->points[k];
        const Name name = name_of(study, k * at_least_one(variation->seed_count), false);
        Name full;
        FORMAT(full.text, "%s[%s]", study->name, label_of(study, point, true).text);
        json_array_append_new(points, json_pack("{s:o, s:o, s:o?}", "name", json_text(name.text), "full_name",
                                                json_text(full.text), "number", json_real(point->number)));
    }
    json_t *definition = !study->members              ? NULL
                         : variation->point_count > 0 ? sweep_definition(study)
                         : variation->file_count > 0
                             ? with_absolute_files(node_to_json(study->experiment.source), study, 0)
                             : NULL;
    return json_pack("{s:o, s:I, s:o, s:o, s:o, s:o?, s:b, s:o, s:b}", "name", text_to_json(study->name),
                     "members", (json_int_t)member_count(study), "seeds", seeds, "measure",
                     text_to_json(variation->measure ? variation->measure : ""), "points", points,
                     "definition", definition, "of_files", variation->file_count > 0, "one_packing",
                     one_packing_flags(study), "may_skip", study->experiment.may_skip);
}
