#include "experiment/start/start_file.h"

#include "experiment/columns.h"
#include "experiment/settings.h"
#include "experiment/start/start_box.h"
#include "util/files.h"
#include "util/number.h"

#include <stdlib.h>

typedef struct {
    const char *path;
    const Node *frame, *forces, *start; // NULL if they are not given
    int is_last;
    bool keeps_forces;
    double time; // `start`, or 0
} Request;

Status node_read_path(Experiment *experiment, const Node *node, const char **path, Error *error)
{
    if (node->kind != NODE_TEXT)
        return FAIL_NODE(error, node, "%s must be a path", node->key);
    // A path from the command line is relative to the current folder.
    *path = node->line == 0 ? node->text : path_beside(&experiment->pool, experiment->path, node->text);
    return *path ? STATUS_OK : OUT_OF_MEMORY(error);
}

json_t *absolute_path_to_json(const char *path)
{
    char *absolute = realpath(path, NULL);
    json_t *text = text_to_json(absolute ? absolute : path);
    free(absolute);
    return text;
}

static Status read_request(Experiment *experiment, const Node *map, Request *request, Error *error)
{
    static const char *const FRAMES[] = {"first", "last", NULL};
    const Node *file = node_get(map, "file");
    *request = (Request){.frame = node_get(map, "frame"),
                         .forces = node_get(map, "forces"),
                         .start = node_get(node_get(experiment->root, "time"), "start")};
    TRY(node_read_path(experiment, file, &request->path, error));
    TRY(node_refuse_blank(map, "frame", error));
    TRY(node_refuse_blank(map, "forces", error));
    if (request->frame)
        TRY(node_read_choice(request->frame, "frame", FRAMES, &request->is_last, error));
    if (request->forces)
        TRY(node_read_flag(request->forces, &request->keeps_forces, error));
    if (request->start)
        TRY(node_read_number(request->start, NOT_NEGATIVE, &request->time, error));
    return STATUS_OK;
}

static Status set_clock(Experiment *experiment, const Request *request, const Snapshot *snapshot,
                        Error *error)
{
    if (request->frame && !request->start && snapshot->has_time) {
        if (snapshot->time < 0)
            return FAIL_AT(error, request->path, snapshot->line,
                           "a run cannot start at a negative time; give 'time' a 'start'");
        experiment->setup.start = snapshot->time;
        return STATUS_OK;
    }
    const bool on_time = snapshot_is_at(snapshot, request->time);
    if (snapshot->next_line && !request->frame && !(request->start && on_time))
        warn_at(&experiment->warnings, request->path, snapshot->next_line,
                "the run starts from the first frame, and those from here on are not read. To go on from "
                "the last, put 'frame: last' beside 'file'");
    if (snapshot->has_time && !on_time && !request->frame)
        warn_at(&experiment->warnings, request->path, snapshot->line,
                "this frame's time, %s, is not used: the run starts at %s, unless 'time' has another 'start'",
                number_exact(snapshot->time).text, number_exact(request->time).text);
    return STATUS_OK;
}

static void choose_forces(Experiment *experiment, const Request *request, const Snapshot *snapshot)
{
    if (request->forces ? request->keeps_forces : !snapshot->forces_are_results)
        return;
    const Particles *particles = &experiment->setup.particles;
    bool had_any = false;
    for (size_t i = 0; i < particles->count; i++) {
        had_any |= !vec_is_zero(particles->force[i]);
        particles->force[i] = vec(0, 0, 0);
    }
    if (had_any && !request->forces)
        warn_at(&experiment->warnings, request->path, snapshot->line,
                "the forces are not used, since such a file holds those of one instant. Beside 'file', "
                "'forces: true' has them drive the particles, and 'forces: false' ends this warning");
}

// A constraint without a value takes that of the starting frame. In a later frame it may be stretched.
static void note_remeasured(Experiment *experiment, const Snapshot *snapshot, const char *list,
                            const char *noun, const char *key)
{
    const Node *items = node_get(node_get(experiment->root, "parameters"), list);
    if (!items || !snapshot->is_run_output || snapshot->step == 0)
        return;
    FOR_EACH_CHILD (item, items) {
        if (item->kind != NODE_MAP || node_get(item, key))
            continue;
        warn_at(&experiment->warnings, item->file, item->line,
                "this %s's %s is measured anew at step %ld of the earlier run; give each %s its "
                "'%s' to go on unchanged",
                noun, key, snapshot->step, noun, key);
        return;
    }
}

Status start_file_read(Experiment *experiment, const Node *map, Snapshot *snapshot, Error *error)
{
    Request request;
    TRY(read_request(experiment, map, &request, error));
    const double time = request.is_last                   ? (double)INFINITY
                        : request.start && !request.frame ? request.time
                                                          : (double)NAN;
    const char *const *wanted;
    TRY(columns_wanted(experiment, &wanted, error));
    const Status status = particle_file_read_columns(request.path, time, wanted, snapshot, error);
    TRY(file_exists(request.path) ? status : node_locate(node_get(map, "file"), status, error));
    Case *setup = &experiment->setup;
    setup->particles = snapshot->particles;
    experiment->lattice_spacing = snapshot->lattice_spacing;
    snapshot->particles = (Particles){0};
    experiment->warnings = snapshot->warnings;
    const bool lacks_radius =
        setup->model->uses.radius && !setup->model->takes_points && snapshot->zero_radius_line;
    if (lacks_radius || (setup->model->uses.mass && snapshot->zero_mass_line))
        return FAIL_AT(error, request.path,
                       lacks_radius ? snapshot->zero_radius_line : snapshot->zero_mass_line,
                       "%s is 0, but must be positive in the model %s", lacks_radius ? "radius" : "mass",
                       setup->model->name);
    TRY(start_box_take(experiment, map, snapshot, error));
    TRY(set_clock(experiment, &request, snapshot, error));
    choose_forces(experiment, &request, snapshot);
    note_remeasured(experiment, snapshot, "links", "link", "length");
    note_remeasured(experiment, snapshot, "constraints", "constraint", "rest");
    experiment->input_paths[0] = request.path;
    experiment->particles =
        json_pack("{s:o, s:s*, s:o*, s:s*}", "file", absolute_path_to_json(request.path), "frame",
                  !request.frame    ? NULL
                  : request.is_last ? "last"
                                    : "first",
                  "forces", request.forces ? json_boolean(request.keeps_forces) : NULL, "axes",
                  experiment->cell.is_turned ? "cell" : NULL);
    return STATUS_OK;
}
