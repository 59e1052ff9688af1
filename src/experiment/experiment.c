#include "experiment/experiment.h"

#include "experiment/columns.h"
#include "experiment/override.h"
#include "experiment/own_settings.h"
#include "experiment/settings.h"
#include "experiment/start/initial_state.h"
#include "experiment/start/start_box.h"
#include "experiment/start/start_violations.h"
#include "models/own.h"
#include "util/files.h"
#include "util/manifest.h"
#include "util/number.h"

#include <stdlib.h>
#include <string.h>

static Status require(const Node *root, const char *key, const Node **node, Error *error)
{
    *node = node_get(root, key);
    return *node ? STATUS_OK : FAIL_NODE(error, root, "'%s' is missing", key);
}

static Status read_text(const Node *root, const char *key, const char **text, Error *error)
{
    const Node *node = node_get(root, key);
    if (node && node->kind != NODE_TEXT)
        return FAIL_NODE(error, node, "%s must be text", key);
    if (node && *node->text)
        *text = node->text;
    return STATUS_OK;
}

static Status read_heading(Experiment *experiment, Error *error)
{
    static const char *const KEYS[] = {
        "format",    "name",       "summary", "quick",   "model",         "dimension", "box",
        "particles", "parameters", "time",    "checks",  "skip_unsuited", "nudge",     "vary",
        "seeds",     "measure",    "figure",  "columns", "relax",         "large",     NULL};
    const Node *root = experiment->root, *node;
    TRY(node_require_format(root, EXPERIMENT_FORMAT, error));
    TRY(node_require_keys(root, "key", KEYS, error));
    TRY(read_text(root, "name", &experiment->name, error));
    TRY(read_text(root, "summary", &experiment->summary, error));
    if ((node = node_get(root, "quick")))
        TRY(node_read_flag(node, &experiment->quick, error));
    int model;
    TRY(require(root, "model", &node, error));
    TRY(node_read_choice(node, "model", MODEL_NAMES, &model, error));
    experiment->setup.model = MODELS[model];
    experiment->checks = node_get(root, "checks");
    if ((node = node_get(root, "skip_unsuited")))
        TRY(node_read_flag(node, &experiment->may_skip, error));
    experiment->skip_unsuited = experiment->may_skip || !experiment->checks;
    return STATUS_OK;
}

typedef struct {
    double start, end, step;
} Times;

static Status read_time(const Node *root, Case *setup, Error *error)
{
    static const Parameter TIMES[] = {
        {PARAMETER(Times, start, NUMBER), "0", "the clock at step 0", NOT_NEGATIVE},
        {PARAMETER(Times, end, NUMBER), NULL, "when the run ends", POSITIVE, .required = true},
        {PARAMETER(Times, step, NUMBER), NULL, "the time step h", POSITIVE, .required = true},
        {0},
    };
    const Node *node;
    Times times;
    TRY(require(root, "time", &node, error));
    TRY(settings_read(&(SettingsForm){TIMES, 0, "key", NULL}, node, &times, error));
    if (!node_get(node, "start"))
        times.start = setup->start; // that of the frame that the run starts from
    if (times.end <= times.start)
        return FAIL_NODE(error, node_get(node, "end"), "the end, %g, must come after the start, %g",
                         times.end, times.start);
    const double steps = round((times.end - times.start) / times.step);
    node = node_get(node, "step");
    if (steps > MAX_STEPS)
        return FAIL_NODE(error, node, "%.4g steps are more than the limit of %d", steps, MAX_STEPS);
    // The end, the start and the step were each rounded when they were read.
    if (steps < 1 || fabs(times.start + steps * times.step - times.end) > 8 * ROUNDOFF_DOUBLE * times.end)
        return FAIL_NODE(error, node, "the run must be a whole number of steps, but %g / %g is %.10g",
                         times.end - times.start, times.step, (times.end - times.start) / times.step);
    case_set_start(setup, times.start);
    setup->step = times.step;
    setup->steps = (long)steps;
    return STATUS_OK;
}

// A default that follows from extreme values can underflow or overflow.
static Status check_derived(const Case *setup, Error *error)
{
    for (const Parameter *parameter = setup->model->parameters; parameter->name; parameter++) {
        if (parameter->type != PARAMETER_NUMBER)
            continue;
        const double value = *(const double *)parameter_address(parameter, setup->parameters);
        if (isinf(value) || (parameter->range == POSITIVE && value <= 0))
            return FAIL(error, STATUS_BAD_INPUT, "the other values make %s %g: are their units right?",
                        parameter->name, value);
    }
    return STATUS_OK;
}

Status case_complete(Case *setup, Completion *completion, Error *error)
{
    setup->given_step = setup->step;
    setup->given_duration = case_duration(setup);
    if (setup->model->complete)
        TRY(setup->model->complete(setup, completion, error));
    return check_derived(setup, error);
}

static Status read_parameters(Experiment *experiment, Error *error)
{
    Case *setup = &experiment->setup;
    const Node *map = node_get(experiment->root, "parameters");
    const Node absent = {.file = experiment->root->file, .line = node_get(experiment->root, "model")->line};
    setup->parameters = calloc(1, setup->model->parameters_size);
    if (!setup->parameters)
        return OUT_OF_MEMORY(error);
    const SettingsForm form = {setup->model->parameters, setup->box.dimension, "parameter", NULL};
    TRY(settings_read_for(setup, &form, map ? map : &absent, setup->parameters, error));
    TRY(start_box_turn_parameters(experiment, error));
    return settings_read_constraints(&form, map, &experiment->pool, &experiment->written_constraints, error);
}

static Status complete_parameters(Experiment *experiment, double lattice_spacing, Error *error)
{
    Case *setup = &experiment->setup;
    const Node *map = node_get(experiment->root, "parameters");
    Completion completion = {lattice_spacing, "", .constraints = experiment->written_constraints};
    const Status status = case_complete(setup, &completion, error);
    const Node *bad_parameter = node_get(map, completion.bad_parameter);
    if (completion.bad_constraint > 0 && bad_parameter) {
        size_t place = 0;
        FOR_EACH_CHILD (item, bad_parameter)
            if (++place == completion.bad_constraint)
                return node_locate(item, status, error);
    }
    bad_parameter = bad_parameter ? bad_parameter : node_get(experiment->root, completion.bad_parameter);
    if (!bad_parameter)
        bad_parameter = node_get(node_get(experiment->root, "box"), completion.bad_parameter);
    return node_locate(bad_parameter ? bad_parameter
                       : map         ? map
                                     : node_get(experiment->root, "model"),
                       status, error);
}

static Status read_source(Experiment *experiment, const char *text, const Overrides *overrides, Error *error)
{
    Node *root;
    TRY(document_load(&experiment->pool, experiment->path, text, &root, error));
    if (root->kind != NODE_MAP)
        return FAIL_NODE(error, root,
                         "an experiment is a map with keys such as 'model', 'particles' and 'time'");
    experiment->source = root;
    for (size_t k = 0; k < overrides->assignment_count; k++)
        TRY(override_apply(&experiment->pool, root, overrides->assignments[k], error));
    return STATUS_OK;
}

// Each member of a sweep or ensemble gets a copy, so this leaves out the lists of all members.
static Node *clone_for_member(Pool *pool, const Node *source)
{
    Node *root = POOL_NEW(pool, Node, 1);
    if (!root)
        return NULL;
    *root = (Node){NODE_MAP, source->file, .line = source->line};
    FOR_EACH_CHILD (child, source) {
        if (sets_variation(child->key))
            continue;
        Node *copy = node_clone(pool, child);
        if (!copy)
            return NULL;
        node_append(root, copy);
    }
    return root;
}

// --set is applied last, so it also changes a value that the point has replaced.
static Status move_to_point(Experiment *experiment, const Point *point, const Overrides *overrides,
                            Error *error)
{
    Node *root = clone_for_member(&experiment->pool, experiment->root);
    if (!root)
        return OUT_OF_MEMORY(error);
    experiment->root = root;
    FOR_EACH_CHILD (change, point->changes)
        TRY(override_with_node(&experiment->pool, root, change, error));
    for (size_t k = 0; k < overrides->assignment_count; k++)
        if (!sets_variation(overrides->assignments[k]))
            TRY(override_apply(&experiment->pool, root, overrides->assignments[k], error));
    return STATUS_OK;
}

// A shallow copy of the map, in which `value` replaces the entry with the same key.
static Node *with_value(Pool *pool, const Node *map, const Node *value)
{
    Node *copy = pool_copy(pool, &(Node){NODE_MAP, map->file, map->line, .key = map->key}, 1, sizeof(Node));
    FOR_EACH_CHILD (child, map) {
        Node *entry = pool_copy(pool, strcmp(child->key, value->key) == 0 ? value : child, 1, sizeof(Node));
        if (!copy || !entry)
            return NULL;
        node_append(copy, entry);
    }
    return copy;
}

// With a list of particle files, the seed says which one the member reads.
static Status pick_file(Experiment *member, const Variation *variation, size_t index, Error *error)
{
    const Node *particles = node_get(member->root, "particles"), *files = node_get(particles, "file");
    const size_t count = files && files->kind == NODE_LIST ? files->count : 0;
    if (count != variation->file_count)
        return FAIL_NODE(error, files ? files : member->root,
                         "if one point has a list of files, all need one of the same length");
    if (count == 0)
        return STATUS_OK;
    const Node *file = files->first;
    for (long k = variation->seed_count > 0 ? variation_seed(variation, index) : variation->given_seed; k > 1;
         k--)
        file = file->next;
    Node picked = *file;
    picked.key = files->key;
    particles = with_value(&member->pool, particles, &picked);
    member->root = particles ? with_value(&member->pool, member->root, particles) : NULL;
    return member->root ? STATUS_OK : OUT_OF_MEMORY(error);
}

static Status open_member(Experiment *member, const Experiment *whole, size_t index,
                          const Overrides *overrides, Error *error)
{
    member->root = whole->source;
    if (whole->variation.point_count > 0)
        TRY(move_to_point(member, variation_point(&whole->variation, index), overrides, error));
    TRY(pick_file(member, &whole->variation, index, error));
    TRY(read_heading(member, error));
    const bool is_own = member->setup.model == &own_model;
    if (is_own)
        TRY(own_read_parameters(member, overrides, error));
    TRY(initial_state_read(member, error));
    TRY(columns_declare(member, error));
    TRY(read_time(member->root, &member->setup, error));
    return is_own ? STATUS_OK : columns_mention_unread(member, read_parameters(member, error), error);
}

static Status complete_member(Experiment *member, const Experiment *whole, size_t index, Overrides overrides,
                              Error *error)
{
    if (whole->variation.seed_count > 0) {
        overrides.has_seed = true;
        overrides.seed = variation_seed(&whole->variation, index);
    }
    double lattice_spacing = (double)NAN;
    TRY(initial_state_complete(member, &overrides, &lattice_spacing, error));
    TRY(columns_fill(member, error));
    TRY(nudge_apply(member, &overrides, error));
    TRY(complete_parameters(member, lattice_spacing, error));
    TRY(relax_apply(member, &overrides, error));
    const Node *changes =
        whole->variation.point_count > 0 ? variation_point(&whole->variation, index)->changes : NULL;
    TRY(noise_take_seed(&member->setup, changes, &overrides, error));
    return member->setup.model->on_grid || member->is_replay ? STATUS_OK
                                                             : note_start_violations(member, error);
}

static bool is_unedited_replay(Pool *pool, const char *path)
{
    const char *folder = path_beside(pool, path, ".."),
               *name = pool_printf(pool, "replay/%s", path_basename(path));
    if (!folder || !name)
        return false;
    Manifest manifest;
    Digest digest = {0};
    Error ignored;
    const bool is_ours = manifest_read(&manifest, folder, &ignored) == STATUS_OK &&
                         json_object_size(manifest.entries) > 0 && digest_add_file(&digest, path) &&
                         manifest_owner(&manifest, name, digest) == OWNER_US;
    manifest_close(&manifest);
    return is_ours;
}

Status experiment_open(Experiment *experiment, const char *path, const char *text, const Overrides *overrides,
                       Error *error)
{
    *experiment = (Experiment){.summary = ""};
    const char *base = path_basename(path), *dot = strrchr(base, '.');
    experiment->path = pool_printf(&experiment->pool, "%s", path);
    experiment->name = pool_printf(&experiment->pool, "%.*s",
                                   (int)(dot && dot > base ? (size_t)(dot - base) : strlen(base)), base);
    if (experiment->pool.failed)
        return OUT_OF_MEMORY(error);
    TRY(read_source(experiment, text, overrides, error));
    experiment->is_replay =
        !text && overrides->assignment_count == 0 && is_unedited_replay(&experiment->pool, path);
    TRY(variation_read(&experiment->variation, &experiment->pool, experiment->source, overrides, error));
    return open_member(experiment, experiment, 0, overrides, error);
}

Status experiment_complete(Experiment *experiment, const Overrides *overrides, Error *error)
{
    return complete_member(experiment, experiment, 0, *overrides, error);
}

Status experiment_load(Experiment *experiment, const char *path, const char *text, const Overrides *overrides,
                       Error *error)
{
    TRY(experiment_open(experiment, path, text, overrides, error));
    return experiment_complete(experiment, overrides, error);
}

Status experiment_load_member(Experiment *member, const Experiment *whole, size_t index,
                              const Overrides *overrides, Error *error)
{
    *member =
        (Experiment){whole->path, whole->name, .summary = whole->summary, .is_replay = whole->is_replay};
    TRY(open_member(member, whole, index, overrides, error));
    return complete_member(member, whole, index, *overrides, error);
}

Status experiment_is_quick(const char *path, const char *text, bool *quick, Error *error)
{
    Pool pool = {0};
    Node *root;
    *quick = false;
    Status status = document_load(&pool, path, text, &root, error);
    if (status == STATUS_OK && node_get(root, "quick"))
        status = node_read_flag(node_get(root, "quick"), quick, error);
    pool_free(&pool);
    return status;
}

ConstraintSource constraint_source(const Experiment *experiment, size_t index)
{
    const Case *setup = &experiment->setup;
    if (index < setup->mesh_constraints) {
        const Node *body = node_get(experiment->root, "particles");
        const ConstraintKind kind = setup->constraints.items[index].kind;
        return kind == CONSTRAINT_BEND     ? (ConstraintSource){body, "bend_compliance", "bend_damping"}
               : kind == CONSTRAINT_VOLUME ? (ConstraintSource){body, "volume_compliance", "volume_damping"}
                                           : (ConstraintSource){body, "compliance", "damping"};
    }
    const Node *item = node_get(node_get(experiment->root, "parameters"), "constraints")->first;
    for (size_t k = setup->mesh_constraints; k < index; k++)
        item = item->next;
    return (ConstraintSource){item, "compliance", "damping"};
}

void experiment_free(Experiment *experiment)
{
    case_free(&experiment->setup);
    json_decref(experiment->particles);
    json_decref(experiment->nudge);
    json_decref(experiment->relax);
    pool_free(&experiment->pool);
    *experiment = (Experiment){0};
}
