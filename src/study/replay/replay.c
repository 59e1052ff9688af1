#include "study/replay/replay.h"

#include "experiment/definition.h"
#include "experiment/start/particle_list.h"
#include "formats/input/particle_file.h"
#include "reference/reference.h"
#include "util/destination.h"
#include "util/files.h"

#include <ctype.h>
#include <string.h>

// More particles than this go in a CSV file beside the experiment.
enum { MOST_PARTICLES_LISTED = 1000 };

// An experiment file has room for about twice as many. A larger body is replayed from its scene or its mesh.
enum { MOST_CONSTRAINTS_LISTED = 50000 };

// If a case with more particles needs them all, its replay makes them as the experiment does.
enum { MOST_PARTICLES_COPIED = 100000 };

// Safe in a path and in a shell. Names that lose characters get a hash, so that they stay distinct.
static const char *file_stem(Pool *pool, const Result *result)
{
    char name[MAX_NAME];
    uint32_t hash = 0;
    FORMAT(name, "%s", result->experiment);
    for (char *c = name; *c; c++) {
        hash = 31 * hash + (unsigned char)*c;
        if (!isalnum((unsigned char)*c) && (*c != '-' || c == name))
            *c = '_';
    }
    const bool intact = strcmp(name, result->experiment) == 0;
    return pool_printf(pool, intact ? "%s-%s-%s" : "%s-%s-%s-%08x", name, result->check, result->backend,
                       hash);
}

// Gives the columns that the model does not read their defaults. Returns whether that changed anything.
static bool clear_unused_columns(Particles *p, ModelColumns uses)
{
    bool changed = false;
    for (size_t i = 0; i < p->count; i++) {
        changed |= (!uses.velocity && !vec_is_zero(p->v[i])) || (!uses.force && !vec_is_zero(p->force[i])) ||
                   (!uses.radius && !isnan(p->radius[i])) || (!uses.mass && p->mass[i] != 1) ||
                   (!uses.fixed && p->fixed[i]);
        p->v[i] = uses.velocity ? p->v[i] : vec(0, 0, 0);
        p->force[i] = uses.force ? p->force[i] : vec(0, 0, 0);
        p->radius[i] = uses.radius ? p->radius[i] : (double)NAN;
        p->mass[i] = uses.mass ? p->mass[i] : 1;
        p->fixed[i] = uses.fixed && p->fixed[i];
    }
    return changed;
}

static bool still_fails(const Case *setup, PlannedCheck check, Solver *solver)
{
    Solver reference = reference_solver();
    Recording recording = {0};
    Counterexample counterexample = {0};
    Result result;
    judge_check(setup, &check, solver, &reference, &recording, &counterexample, &result);
    trajectory_free(&recording.trajectory);
    frame_free(&counterexample.state);
    result_free(&result);
    return result.verdict == VERDICT_FAIL;
}

// The columns stay if the failure needs them: a solver's bug may be that it reads one.
static Status drop_unused_columns(Reduction *reduction, Solver *solver, Error *error)
{
    Case cleared;
    TRY(case_copy(&cleared, &reduction->setup, error));
    if (clear_unused_columns(&cleared.particles, cleared.model->uses) &&
        (solver_can(solver, DEFINES_THE_STEP) || still_fails(&cleared, reduction->check, solver))) {
        case_free(&reduction->setup);
        reduction->setup = cleared;
    } else {
        case_free(&cleared);
    }
    return STATUS_OK;
}

static Status write_experiment(const Reduction *reduction, const char *path, const char *csv_path,
                               Error *error)
{
    const Case *setup = &reduction->setup;
    const int dimension = setup->box.dimension;
    const bool listed = setup->particles.count <= MOST_PARTICLES_LISTED;
    TRY(make_parent_folders(path, error));
    if (!listed)
        TRY(particle_file_write_csv(csv_path, &setup->particles, dimension, error));
    json_t *particles = setup->model->on_grid ? NULL
                        : listed
                            ? json_pack("{s:o}", "list", particle_list_to_json(&setup->particles, dimension))
                            : json_pack("{s:s}", "file", path_basename(csv_path));
    json_t *checks =
        json_pack("[o]", check_to_json(reduction->check.check, reduction->check.options, dimension));
    json_t *definition = definition_of(setup, particles, checks);
    const Status status = definition ? definition_write(definition, path, error) : OUT_OF_MEMORY(error);
    json_decref(definition);
    return status;
}

static Status write_whole_study(const Study *study, const PlannedCheck *planned, const char *path,
                                Error *error)
{
    TRY(make_parent_folders(path, error));
    json_t *definition = study_definition(study);
    json_t *check = check_to_json(planned->check, planned->options, study->experiment.setup.box.dimension);
    const Status status = json_object_set_new(definition, "checks", json_pack("[o]", check)) == 0
                              ? definition_write(definition, path, error)
                              : OUT_OF_MEMORY(error);
    json_decref(definition);
    return status;
}

// A replay that the user has edited, or that this run reads, stays, and the new one gets a number.
static const char *free_stem(Pool *pool, const char *folder, const Result *result)
{
    const char *name = file_stem(pool, result);
    const char *first = name ? pool_printf(pool, "%s/replay/%s", folder, name) : NULL, *stem = first;
    Error in_the_way;
    for (size_t copy = 2; stem; stem = pool_printf(pool, "%s.%zu", first, copy++)) {
        const char *path = pool_printf(pool, "%s.yaml", stem), *csv_path = pool_printf(pool, "%s.csv", stem);
        if (path && csv_path && output_check(path, &in_the_way) == STATUS_OK &&
            output_check(csv_path, &in_the_way) == STATUS_OK)
            return stem;
    }
    return "";
}

Status replay_write(Reduction *reduction, const Study *study, const PlannedCheck *planned, const char *folder,
                    const char *program, const BackendChoice *choice, Solver *solver, Result *result,
                    Error *error)
{
    const bool is_whole = (reduction->setup.constraints.count > MOST_CONSTRAINTS_LISTED &&
                           study->experiment.setup.mesh_constraints > 0) ||
                          (reduction->setup.particles.count > MOST_PARTICLES_COPIED &&
                           reduction->setup.particles.count == study->experiment.setup.particles.count);
    const Case *setup = is_whole ? &study->experiment.setup : &reduction->setup;
    if (!is_whole)
        TRY(drop_unused_columns(reduction, solver, error));
    Pool pool = {0};
    const char *stem = free_stem(&pool, folder, result);
    const char *path = pool_printf(&pool, "%s.yaml", stem), *csv_path = pool_printf(&pool, "%s.csv", stem);
    const char *out = pool_printf(&pool, "%s/replayed", folder);
    const Status status = pool.failed ? OUT_OF_MEMORY(error)
                          : is_whole  ? write_whole_study(study, planned, path, error)
                                      : write_experiment(reduction, path, csv_path, error);
    if (status == STATUS_OK) {
        Text command = {0};
        text_append_shell_word(&command, program);
        text_printf(&command, " verify ");
        text_append_shell_word(&command, path);
        backend_append_options(&command, choice, solver);
        text_printf(&command, " --out ");
        text_append_shell_word(&command, out);
        // A command cannot call a user's functions, so the C API gives only the experiment's path.
        FORMAT(result->replay, "%s", choice->callbacks ? path : text_string(&command));
        text_free(&command);
    }
    const size_t count = setup->particles.count;
    if (status == STATUS_OK && count > 0) {
        result_set_metric(result, "replay_particles", (double)count);
        result_set_metric(result, "replay_steps", (double)setup->steps);
        result_add_reason(result, ". The replay has %zu particle%s and %ld step%s", count,
                          count == 1 ? "" : "s", setup->steps, setup->steps == 1 ? "" : "s");
    }
    pool_free(&pool);
    return status;
}
