#include "experiment/initial_state.h"

#include "base/files.h"
#include "experiment/box_settings.h"
#include "experiment/particle_list.h"
#include "experiment/settings.h"
#include "formats/particle_file.h"
#include "models/mac.h"
#include "scenes/scene.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

Status flatten_to_2d(Box *box, const Particles *particles, Error *error)
{
    for (size_t i = 0; i < particles->count; i++)
        if (particles->x[i].e[2] != 0 || particles->v[i].e[2] != 0 || particles->force[i].e[2] != 0)
            return FAIL(error, STATUS_BAD_INPUT,
                        "the space is 2D, but particle %" PRId64 " has a z component", particles->id[i]);
    box->dimension = 2;
    box->origin.e[2] = box->size.e[2] = 0;
    box->periodic[2] = false;
    return STATUS_OK;
}

static Status read_file(Experiment *experiment, const Node *file, Error *error)
{
    if (file->kind != NODE_TEXT)
        return FAIL_NODE(error, file, "file must be a path");
    // A path from the command line is relative to the current folder, as any other there.
    const char *path =
        file->line == 0 ? file->text : path_beside(&experiment->pool, experiment->path, file->text);
    if (!path)
        return OUT_OF_MEMORY(error);
    Snapshot snapshot = {0};
    const Status status = particle_file_read(path, &snapshot, error);
    TRY(file_exists(path) ? status : node_locate(file, status, error));
    experiment->setup.particles = snapshot.particles;
    experiment->setup.box = snapshot.box;
    experiment->cautions = snapshot.cautions;
    // The stored definition must find the file from any folder.
    char *absolute = realpath(path, NULL);
    experiment->particles = json_pack("{s:o}", "file", text_to_json(absolute ? absolute : path));
    free(absolute);
    return STATUS_OK;
}

static Status build_scene(Experiment *experiment, const Node *map, const Overrides *overrides,
                          double *spacing, Error *error)
{
    const char *names[64] = {0};
    for (size_t k = 0; SCENES[k]; k++)
        names[k] = SCENES[k]->name;
    int index;
    TRY(node_read_choice(node_get(map, "scene"), "scene", names, &index, error));
    const Scene *scene = SCENES[index];
    Case *setup = &experiment->setup;
    void *options = pool_alloc(&experiment->pool, 1, scene->options_size);
    if (!options)
        return OUT_OF_MEMORY(error);
    TRY(settings_read(&(SettingsForm){scene->options, setup->box.dimension, "scene option", "scene"}, map,
                      options, error));
    for (const Parameter *option = scene->options; option->name && overrides->has_seed; option++)
        if (strcmp(option->name, "seed") == 0)
            *(long *)parameter_address(option, options) = overrides->seed;
    Stage stage = {&setup->box, &setup->particles, (double)NAN};
    TRY(node_locate(map, scene->build(options, &stage, error), error));
    *spacing = stage.spacing;
    experiment->particles = json_pack("{s:s}", "scene", scene->name);
    json_object_update_new(experiment->particles,
                           settings_to_json(scene->options, options, setup->box.dimension));
    return STATUS_OK;
}

// A model on a grid has only a box. Its fields follow from its parameters.
static Status read_grid_space(const Node *root, Box *box, Error *error)
{
    const Node *node = node_get(root, "box");
    const Node *particles = node_get(root, node_get(root, "nudge") ? "nudge" : "particles");
    if (particles)
        return FAIL_NODE(error, particles,
                         "this model has no particles: 'flow' and 'dye' under 'parameters' start it");
    box->dimension = 2;
    TRY(node_read_dimension(root, &box->dimension, error));
    TRY(node_read_box(node, box, error));
    return box->bounded ? STATUS_OK
                        : FAIL_NODE(error, node ? node : root, "a grid needs a 'box' with a size");
}

Status initial_state_read(Experiment *experiment, Error *error)
{
    static const char *const SOURCES[] = {"file", "scene", "list", NULL};
    Case *setup = &experiment->setup;
    const Node *root = experiment->root, *map = node_get(root, "particles");
    if (setup->model->on_grid)
        return read_grid_space(root, &setup->box, error);
    const Node *file = node_get(map, "file"), *scene = node_get(map, "scene"), *list = node_get(map, "list");
    if (map && !scene)
        TRY(node_require_keys(map, "key", SOURCES, error));
    if (!map || (file != NULL) + (scene != NULL) + (list != NULL) != 1)
        return FAIL_NODE(error, map ? map : root,
                         "'particles' needs exactly one of 'file', 'scene' and 'list'");
    setup->box.dimension = 2;
    if (file)
        TRY(read_file(experiment, file, error));
    if (list)
        TRY(particle_list_read(list, &setup->particles, &setup->box.dimension, error));
    int dimension = setup->box.dimension;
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
    return node_read_box(box, &setup->box, error);
}

// The models define what becomes of such particles, but the usual cause is a box in the wrong place.
static void note_particles_beyond_walls(Experiment *experiment, const Node *map)
{
    const Box *box = &experiment->setup.box;
    const Particles *particles = &experiment->setup.particles;
    size_t outside = 0, first = 0;
    for (size_t i = 0; i < particles->count; i++) {
        bool beyond = false;
        for (int axis = 0; axis < box->dimension; axis++)
            beyond |= box_has_walls(box, axis) && (particles->x[i].e[axis] < box->origin.e[axis] ||
                                                   particles->x[i].e[axis] > box_upper(box, axis));
        first = beyond && outside == 0 ? i : first;
        outside += beyond;
    }
    if (outside > 0)
        caution_at(&experiment->cautions, map->file, map->line,
                   "%zu of %zu particles start outside the walls, first particle %" PRId64
                   "; are the box's 'size' and 'origin' right?",
                   outside, particles->count, particles->id[first]);
}

Status initial_state_complete(Experiment *experiment, const Overrides *overrides, double *lattice_spacing,
                              Error *error)
{
    Case *setup = &experiment->setup;
    const Node *map = node_get(experiment->root, "particles");
    if (setup->model->on_grid)
        return STATUS_OK;
    if (node_get(map, "scene"))
        TRY(build_scene(experiment, map, overrides, lattice_spacing, error));
    for (size_t i = 0; i < setup->particles.count; i++) {
        if (!vec_is_finite(setup->particles.x[i]) || !vec_is_finite(setup->particles.v[i]) ||
            !vec_is_finite(setup->particles.force[i]))
            return FAIL_NODE(error, map, "particle %zu is beyond the range of a double", i);
        setup->particles.x[i] = box_wrap(&setup->box, setup->particles.x[i], NULL);
    }
    note_particles_beyond_walls(experiment, map);
    if (node_get(map, "list"))
        experiment->particles =
            json_pack("{s:o}", "list", particle_list_to_json(&setup->particles, setup->box.dimension));
    return experiment->particles ? STATUS_OK : OUT_OF_MEMORY(error);
}

void initial_flow_take_seed(Case *setup, const Overrides *overrides)
{
    if (overrides->has_seed && mac_is_random(setup))
        ((MacParameters *)setup->parameters)->seed = overrides->seed;
}
