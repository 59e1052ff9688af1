#include "experiment/start/initial_state.h"

#include "experiment/settings.h"
#include "experiment/start/body.h"
#include "experiment/start/particle_list.h"
#include "experiment/start/relaxation.h"
#include "experiment/start/start_box.h"
#include "experiment/start/start_file.h"
#include "experiment/start/start_mesh.h"
#include "models/boundaries.h"
#include "models/mac.h"
#include "models/own.h"
#include "models/pbd.h"
#include "scenes/scene.h"
#include "util/text.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

Status flatten_to_2d(Box *box, const Particles *particles, Error *error)
{
    for (size_t i = 0; i < particles->count; i++)
        if (particles->x[i].e[2] != 0 || particles->v[i].e[2] != 0 || particles->force[i].e[2] != 0)
            return FAIL(error, STATUS_BAD_INPUT,
                        "the space is 2D, but particle %" PRId64 " has a z component", particles->id[i]);
    box->dimension = 2;
    box_flatten(box);
    box->periodic[2] = false;
    return STATUS_OK;
}

static Status find_scene(const Node *name, const Scene **scene, Error *error)
{
    const char *names[64] = {0};
    for (size_t k = 0; SCENES[k]; k++)
        names[k] = SCENES[k]->name;
    int index;
    TRY(node_read_choice(name, "scene", names, &index, error));
    *scene = SCENES[index];
    return STATUS_OK;
}

// The model's traits have them too, but only once the particles are made.
static const Obstacles *obstacles_of(const Case *setup)
{
    if (own_claim(setup))
        return own_claim(setup)->world.obstacles[setup->box.dimension];
    for (const Parameter *parameter = setup->model->parameters; parameter->name; parameter++)
        if (strcmp(parameter->name, "planes") == 0)
            return parameter_address(parameter, setup->parameters);
    return NULL;
}
static_assert(offsetof(Obstacles, planes) == 0, "the parameter `planes` gives the place of all obstacles");

// A plane with no normal is refused later, with that cause.
static bool is_clear(const void *boundaries, Vec x, double margin)
{
    const Boundaries *all = boundaries;
    for (size_t k = 0; k < all->count; k++) {
        if (k < all->wall_count && vec_is_zero(all->items[k].displacement))
            continue;
        const Gap gap = boundary_gap(all, k, x);
        if (gap.distance < margin && !vec_is_zero(gap.normal))
            return false;
    }
    return true;
}

static Status build_scene(Experiment *experiment, const Node *map, const Overrides *overrides,
                          double *spacing, Error *error)
{
    const Scene *scene;
    TRY(find_scene(node_get(map, "scene"), &scene, error));
    Case *setup = &experiment->setup;
    void *options = pool_alloc(&experiment->pool, 1, scene->options_size);
    if (!options)
        return OUT_OF_MEMORY(error);
    const SettingsForm form = {scene->options, setup->box.dimension, "scene option", "scene"};
    BodyOptions body;
    TRY(scene->is_body ? body_read_options(experiment, &form, overrides, options, &body, error)
                       : settings_read(&form, map, options, error));
    for (const Parameter *option = scene->options; option->name && overrides->has_seed; option++)
        if (strcmp(option->name, "seed") == 0)
            *(long *)parameter_address(option, options) = overrides->seed;
    Boundaries all;
    boundaries_list(&all, &setup->box, obstacles_of(setup));
    SceneRequest request = {&setup->box,          &setup->particles, &setup->mesh, .spacing = (double)NAN,
                            .is_clear = is_clear, .boundaries = &all};
    TRY(node_locate(map, scene->build(options, &request, error), error));
    const Relaxation relaxation = {
        .boundaries = &all, .particles = &setup->particles, .radius = setup->particles.radius};
    if (request.packing.is_wanted)
        TRY(node_locate(map, pack(&relaxation, &request.packing, error), error));
    *spacing = request.spacing;
    experiment->particles = json_pack("{s:s}", "scene", scene->name);
    json_object_update_new(experiment->particles,
                           settings_to_json(scene->options, options, setup->box.dimension));
    if (scene->is_body)
        TRY(body_complete(experiment, &body, error));
    if (request.end_mass > 0)
        setup->particles.mass[setup->particles.count - 1] = request.end_mass;
    return STATUS_OK;
}

// A model on a grid has only a box. Its fields follow from its parameters.
static Status read_grid_space(const Node *root, Box *box, Error *error)
{
    const Node *node = node_get(root, "box");
    const Node *particles = node_get(root, node_get(root, "nudge")   ? "nudge"
                                           : node_get(root, "relax") ? "relax"
                                                                     : "particles");
    if (particles)
        return FAIL_NODE(error, particles,
                         "this model has no particles: 'flow' and 'dye' under 'parameters' start it");
    box->dimension = 2;
    TRY(node_read_dimension(root, &box->dimension, error));
    TRY(node_read_box(node, box, error));
    if (!box_is_upright(box) || box_has_open_axis(box))
        return FAIL_NODE(error, node, "a grid needs a box without tilt, shear or open axes");
    return box->bounded ? STATUS_OK
                        : FAIL_NODE(error, node ? node : root, "a grid needs a 'box' with a size");
}

// Warns of values that the model ignores. The output of `run` always has velocities, so those do not count.
static void note_unused_columns(Experiment *experiment, const Node *source, bool is_run_output)
{
    const Particles *p = &experiment->setup.particles;
    const Model *model = experiment->setup.model;
    bool velocity = false, force = false, radius = false, mass = false, fixed = false;
    for (size_t i = 0; i < p->count; i++) {
        velocity |= !vec_is_zero(p->v[i]) && !is_run_output;
        force |= !vec_is_zero(p->force[i]);
        radius |= !isnan(p->radius[i]);
        mass |= p->mass[i] != 1;
        fixed |= p->fixed[i];
    }
    const struct {
        bool unused;
        const char *names;
    } columns[] = {{velocity && !model->uses.velocity, "velocity (vx, vy, vz)"},
                   {force && !model->uses.force, "force (fx, fy, fz)"},
                   {radius && !model->uses.radius, "radius"},
                   {mass && !model->uses.mass, "mass"},
                   {fixed && !model->uses.fixed, "fixed"}};
    char names[100] = "";
    for (size_t k = 0; k < COUNT_OF(columns); k++)
        if (columns[k].unused)
            format_into(strchr(names, '\0'), sizeof names - strlen(names), "%s%s", *names ? ", " : "",
                        columns[k].names);
    if (*names)
        warn_at(&experiment->warnings, source->file, source->line,
                "the model %s has no use for these columns of the particles: %s", model->name, names);
}

static bool has_vector_of_three(const Node *parameters)
{
    if (parameters)
        FOR_EACH_CHILD (value, parameters)
            if (value->kind == NODE_LIST && value->count == 3 && value->first->kind == NODE_TEXT)
                return true;
    return false;
}

Status initial_state_read(Experiment *experiment, Error *error)
{
    static const char *const SOURCES[] = {"file", "scene", "list", "mesh", "frame", "forces", "axes", NULL};
    Case *setup = &experiment->setup;
    const Node *root = experiment->root, *map = node_get(root, "particles");
    if (setup->model->on_grid)
        return read_grid_space(root, &setup->box, error);
    const Node *file = node_get(map, "file"), *scene = node_get(map, "scene"), *list = node_get(map, "list");
    const Node *mesh = node_get(map, "mesh");
    if (map && !scene && !mesh)
        TRY(node_require_keys(map, "key", SOURCES, error));
    if (!map || (file != NULL) + (scene != NULL) + (list != NULL) + (mesh != NULL) != 1)
        return FAIL_NODE(error, map ? map : root,
                         "'particles' needs exactly one of 'file', 'scene', 'list' and 'mesh'");
    const Node *file_option = node_get(map, node_get(map, "frame")  ? "frame"
                                            : node_get(map, "axes") ? "axes"
                                                                    : "forces");
    if (list && file_option)
        return FAIL_NODE(error, file_option, "'%s' goes with 'file', not with 'list'", file_option->key);
    setup->box.dimension = 2;
    Snapshot snapshot = {0};
    if (file)
        TRY(start_file_read(experiment, map, &snapshot, error));
    if (list)
        TRY(particle_list_read(experiment, list, error));
    if (mesh) {
        TRY(start_mesh_read(experiment, map, error));
        snapshot.flat_by_values = particles_are_flat(&setup->particles);
        setup->box.dimension = snapshot.flat_by_values ? 2 : 3;
    }
    if (file || list)
        note_unused_columns(experiment, file ? file : list, snapshot.is_run_output);
    int dimension = snapshot.flat_by_values && has_vector_of_three(node_get(root, "parameters"))
                        ? 3
                        : setup->box.dimension;
    const Claim *claim = own_claim(setup);
    const Scene *built_in = NULL;
    if (scene)
        TRY(find_scene(scene, &built_in, error));
    if ((claim && !claim->takes_dimension[2]) || (built_in && built_in->needs_3d))
        dimension = 3;
    TRY(node_read_dimension(root, &dimension, error));
    const Node *box = node_get(root, "box");
    const bool keeps_box = setup->box.bounded && !node_get(box, "size") && !(box && box->kind == NODE_TEXT);
    if (dimension > setup->box.dimension && keeps_box)
        return FAIL_NODE(error, map,
                         "the space is 3D, but the file's box is 2D: give 'box' a size, or 'none'");
    if (dimension == 2)
        TRY(node_locate(map, flatten_to_2d(&setup->box, &setup->particles, error), error));
    else if (setup->box.dimension == 2)
        setup->box = (Box){.dimension = 3};
    if (claim && !setup->box.bounded && claim->takes_dimension[dimension])
        setup->box = world_box(&claim->world, dimension);
    TRY(node_read_box(box, &setup->box, error));
    return start_box_complete(experiment, &snapshot, error);
}

// Particles outside the walls are allowed, but usually mean that the box is in the wrong place. A random
// scene puts some in any obstacle, so only most of them mean that of an obstacle.
static void note_particles_beyond_boundaries(Experiment *experiment, const Node *map)
{
    const Particles *particles = &experiment->setup.particles;
    Boundaries all;
    boundaries_list(&all, &experiment->setup.box, obstacles_of(&experiment->setup));
    size_t outside = 0, first = 0, buried = 0, nearest;
    for (size_t i = 0; i < particles->count; i++) {
        bool beyond = false;
        for (int axis = 0; axis < 3; axis++)
            beyond |=
                particles->x[i].e[axis] < all.lower.e[axis] || particles->x[i].e[axis] > all.upper.e[axis];
        first = beyond && outside == 0 ? i : first;
        outside += beyond;
        buried += !beyond && all.count > all.wall_count &&
                  boundaries_clearance(&all, particles->x[i], &nearest) < 0;
    }
    if (outside > 0)
        warn_at(&experiment->warnings, map->file, map->line,
                "%zu of %zu particles start outside the walls, first particle %" PRId64
                "; are the box's 'size' and 'origin' right?",
                outside, particles->count, particles->id[first]);
    if (4 * buried > 3 * particles->count && !experiment->is_replay)
        warn_at(&experiment->warnings, map->file, map->line,
                "%zu of %zu particles start on the solid side of a plane or a sphere; are 'normal' and "
                "'hollow' right?",
                buried, particles->count);
}

Status initial_state_complete(Experiment *experiment, const Overrides *overrides, double *lattice_spacing,
                              Error *error)
{
    Case *setup = &experiment->setup;
    const Node *map = node_get(experiment->root, "particles");
    if (setup->model->on_grid)
        return STATUS_OK;
    if (node_get(map, "scene"))
        TRY(build_scene(experiment, map, overrides, &experiment->lattice_spacing, error));
    if (node_get(map, "mesh"))
        TRY(start_mesh_complete(experiment, map, overrides, error));
    *lattice_spacing = experiment->lattice_spacing > 0 ? experiment->lattice_spacing : (double)NAN;
    for (size_t i = 0; i < setup->particles.count; i++) {
        if (!vec_is_finite(setup->particles.x[i]) || !vec_is_finite(setup->particles.v[i]) ||
            !vec_is_finite(setup->particles.force[i]))
            return FAIL_NODE(error, map, "particle %zu is beyond the range of a double", i);
        box_wrap_particle(&setup->box, &setup->particles.x[i], &setup->particles.v[i], NULL);
    }
    note_particles_beyond_boundaries(experiment, map);
    if (node_get(map, "list"))
        experiment->particles =
            json_pack("{s:o}", "list", particle_list_to_json(&setup->particles, setup->box.dimension));
    return experiment->particles ? STATUS_OK : OUT_OF_MEMORY(error);
}

TrajectoryNeeds initial_state_needs(const Experiment *experiment)
{
    const Case *setup = &experiment->setup;
    TrajectoryNeeds needs = {.box = !node_get(node_get(experiment->root, "box"), "size"),
                             .cell = experiment->cell};
    double usual = (double)NAN;
    for (const Parameter *parameter = setup->model->parameters; parameter->name; parameter++) {
        if (strcmp(parameter->name, "radius") == 0)
            usual = *(const double *)parameter_address(parameter, setup->parameters);
        // A fluid's volume follows from the spacing, unless it is given.
        if (strcmp(parameter->name, "volume") == 0 &&
            !node_get(node_get(experiment->root, "parameters"), "volume"))
            needs.lattice_spacing = experiment->lattice_spacing;
    }
    for (size_t i = 0; i < setup->particles.count; i++)
        needs.radius |= setup->particles.radius[i] != usual || case_growth(setup);
    return needs;
}
