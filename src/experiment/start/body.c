#include "experiment/start/body.h"

#include "core/random.h"
#include "experiment/start/initial_state.h"
#include "experiment/start/start_file.h"
#include "models/models.h"
#include "util/files.h"

#include <inttypes.h>

#define ROW(member, kind) PARAMETER(BodyOptions, member, kind)
const Parameter BODY_OPTIONS[] = {
    {ROW(compliance, NUMBER), "0", "of the distance constraint on each edge", NOT_NEGATIVE},
    {ROW(damping, NUMBER), "0", "of the same", NOT_NEGATIVE},
    {ROW(bend_compliance, NUMBER), NULL, "of the bend at each joint or hinge (no bends if unset)",
     NOT_NEGATIVE},
    {ROW(bend_damping, NUMBER), "0", "of the same", NOT_NEGATIVE},
    {ROW(volume, FLAG), "true", "each tetrahedron, or triangle in 2D, gets a volume constraint"},
    {ROW(volume_compliance, NUMBER), "0", "of that constraint", NOT_NEGATIVE},
    {ROW(volume_damping, NUMBER), "0", "of the same", NOT_NEGATIVE},
    {ROW(stretch, NUMBER), "1", "the body starts this many times as large as it is at rest", POSITIVE},
    {ROW(mass, NUMBER), "1", "of each particle", POSITIVE},
    {ROW(density, NUMBER), NULL, "replaces `mass`: each element's mass is shared among its corners",
     POSITIVE},
    {ROW(velocity, VECTOR), "0", "of each particle that is not pinned"},
    {ROW(spin, NUMBER), "0", "adds a rotation about z through the mean position, in radians per time"},
    {ROW(speed, NUMBER), "0", "adds this speed in a random direction for each particle", NOT_NEGATIVE},
    {ROW(seed, INTEGER), "1", "picks those directions", NOT_NEGATIVE},
    {0},
};

Status body_read_options(const Experiment *experiment, const SettingsForm *form, const Overrides *overrides,
                         void *own_options, BodyOptions *options, Error *error)
{
    const Node *map = node_get(experiment->root, "particles");
    if (experiment->setup.model != &xpbd_model)
        return FAIL_NODE(error, node_get(map, form->extra_key),
                         "this %s is held together by constraints, so it needs the model xpbd, not %s",
                         form->extra_key, experiment->setup.model->name);
    const char *keys[MAX_KEYS] = {form->extra_key, "pinned", "state"};
    size_t count = 3;
    for (const Parameter *option = form->table; option->name; option++)
        keys[count++] = option->name;
    for (const Parameter *option = BODY_OPTIONS; option->name; option++)
        keys[count++] = option->name;
    TRY(node_require_keys(map, form->what, keys, error));
    TRY(node_refuse_blank(map, "pinned", error));
    TRY(node_refuse_blank(map, "state", error));
    TRY(settings_read_own_keys(form, map, own_options, error));
    TRY(settings_read_own_keys(&(SettingsForm){BODY_OPTIONS, form->dimension, form->what, NULL}, map, options,
                               error));
    if (overrides->has_seed)
        options->seed = overrides->seed;
    return STATUS_OK;
}

static Status set_masses(const Case *setup, const BodyOptions *options, Error *error)
{
    const Particles *p = &setup->particles;
    const bool is_lumped = !isnan(options->density);
    for (size_t i = 0; i < p->count; i++)
        p->mass[i] = is_lumped ? 0 : options->mass;
    for (size_t k = 0; k < setup->mesh.count && is_lumped; k++) {
        const Element *element = &setup->mesh.items[k];
        const double mass = options->density * fabs(element_measure(element, &setup->box, p->x));
        for (int m = 0; m < element->size; m++)
            p->mass[element->vertex[m]] += mass / element->size;
    }
    for (size_t i = 0; i < p->count && is_lumped; i++)
        if (!isnormal(p->mass[i]))
            return FAIL(error, STATUS_BAD_INPUT,
                        "'density' and its elements give particle %" PRId64
                        " the mass %g; use 'mass' instead",
                        p->id[i], p->mass[i]);
    return STATUS_OK;
}

static void set_velocities(const Case *setup, const BodyOptions *options)
{
    const Particles *p = &setup->particles;
    Vec middle = vec(0, 0, 0);
    for (size_t i = 0; i < p->count; i++)
        middle = vec_step(middle, 1 / (double)p->count, p->x[i]);
    Random random = {.seed = (uint64_t)options->seed};
    for (size_t i = 0; i < p->count; i++) {
        Vec v = vec_add(options->velocity, vec_cross(vec(0, 0, options->spin), vec_sub(p->x[i], middle)));
        if (options->speed > 0)
            v = vec_step(v, options->speed, random_direction(&random, setup->box.dimension));
        p->v[i] = p->fixed[i] ? vec(0, 0, 0) : v;
    }
}

static Status take_state(Case *setup, const Snapshot *state, Error *error)
{
    const Particles *from = &state->particles, *p = &setup->particles;
    if (from->count != p->count)
        return FAIL(error, STATUS_BAD_INPUT, "the body has %zu particles, but its state has %zu", p->count,
                    from->count);
    if (setup->box.dimension == 2)
        TRY(flatten_to_2d(&(Box){0}, from, error));
    for (size_t i = 0; i < p->count; i++) {
        const size_t j = particles_find(from, p->id[i]);
        if (j == from->count)
            return FAIL(error, STATUS_BAD_INPUT, "the state lacks the body's particle %" PRId64, p->id[i]);
        p->x[i] = from->x[j];
        if (state->has_velocity && !p->fixed[i])
            p->v[i] = from->v[j];
    }
    return STATUS_OK;
}

static Status read_state(Experiment *experiment, const Node *name, Error *error)
{
    const char *path;
    TRY(node_read_path(experiment, name, &path, error));
    Snapshot state = {0};
    Status status = particle_file_read_at(path, (double)INFINITY, &state, error);
    TRY(file_exists(path) ? status : node_locate(name, status, error));
    status = node_locate(name, take_state(&experiment->setup, &state, error), error);
    particles_free(&state.particles);
    TRY(status);
    experiment->input_paths[2] = path;
    return json_object_set_new(experiment->particles, "state", absolute_path_to_json(path)) == 0
               ? STATUS_OK
               : OUT_OF_MEMORY(error);
}

static void note_unused(Experiment *experiment, const Node *map, const char *key, bool is_unused,
                        const char *reason)
{
    const Node *node = node_get(map, key);
    if (node && is_unused)
        warn_at(&experiment->warnings, node->file, node->line, "'%s' is not used: %s", key, reason);
}

static void note_unused_options(Experiment *experiment, const Node *map, const BodyOptions *o)
{
    const Case *setup = &experiment->setup;
    const bool is_flat = setup->box.dimension == 2,
               bends = constraints_include(&setup->constraints, CONSTRAINT_BEND),
               volumes = constraints_include(&setup->constraints, CONSTRAINT_VOLUME);
    const char *no_volumes = "the body has no volume constraints";
    note_unused(experiment, map, "bend_compliance", !bends,
                is_flat ? "in 2D a bend needs two segments that meet"
                        : "in 3D a bend needs two triangles that share an edge");
    note_unused(experiment, map, "bend_damping", !bends && o->bend_damping > 0, "the body has no bends");
    note_unused(experiment, map, "volume_compliance", !volumes && o->volume_compliance > 0, no_volumes);
    note_unused(experiment, map, "volume_damping", !volumes && o->volume_damping > 0, no_volumes);
    note_unused(experiment, map, "mass", !isnan(o->density) && o->mass != 1, "'density' replaces it");
}

Status body_complete(Experiment *experiment, const BodyOptions *options, Error *error)
{
    Case *setup = &experiment->setup;
    const Node *map = node_get(experiment->root, "particles"), *pins = node_get(map, "pinned");
    const int dimension = setup->box.dimension;
    json_t *written = experiment->particles;
    if (json_object_update_new(written, settings_to_json(BODY_OPTIONS, options, dimension)) != 0 ||
        json_object_set_new(written, "pinned", pins ? json_array() : json_null()) != 0)
        return OUT_OF_MEMORY(error);
    if (pins)
        TRY(pins_read(pins, &setup->particles, dimension, json_object_get(written, "pinned"), error));
    TRY(node_locate(map, set_masses(setup, options, error), error));
    set_velocities(setup, options);
    TRY(node_locate(map, body_add_constraints(setup, options, error), error));
    setup->mesh_constraints = setup->constraints.count;
    note_unused_options(experiment, map, options);
    return node_get(map, "state") ? read_state(experiment, node_get(map, "state"), error) : STATUS_OK;
}
