#include "study/replay/replay.h"

#include "checks/laws/twins/twin.h"
#include "experiment/case_writer.h"
#include "experiment/definition.h"
#include "models/own.h"
#include "reference/reference.h"
#include "util/destination.h"
#include "util/files.h"
#include "util/number.h"

#include <ctype.h>
#include <string.h>

// A replay that has more particles, and most of its experiment's, makes them all as the experiment does. So
// does a body with more than MOST_CONSTRAINTS_LISTED.
enum { MOST_PARTICLES_COPIED = 100000 };

// A longer replay is not searched for a wrong step. In particle steps.
#define MOST_STATES_SEARCHED 2e4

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

// Gives the result without its tables.
static Result judged(const Case *setup, PlannedCheck check, Solver *solver)
{
    Solver reference = reference_solver();
    Recording recording = {0};
    Counterexample counterexample = {0};
    Result result;
    judge_check(setup, &check, solver, &reference, &recording, &counterexample, &result);
    trajectory_free(&recording.trajectory);
    frame_free(&counterexample.state);
    result_free(&result);
    return result;
}

// The columns stay if the failure needs them: a solver's bug may be that it reads one.
static Status drop_unused_columns(Reduction *reduction, Solver *solver, Error *error)
{
    Case cleared;
    TRY(case_copy(&cleared, &reduction->setup, error));
    if (clear_unused_columns(&cleared.particles, cleared.model->uses) &&
        (solver_can(solver, DEFINES_THE_STEP) ||
         judged(&cleared, reduction->check, solver).verdict == VERDICT_FAIL)) {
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
    json_t *check = check_to_json(reduction->check.check, reduction->check.options, setup->box.dimension);
    json_t *checks = json_pack("[o]", check);
    const Status status = checks ? case_write(setup, checks, path, csv_path, error) : OUT_OF_MEMORY(error);
    json_decref(checks);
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

// Where the window opens a replay.
typedef struct {
    long step;
    double id;
    bool slides_seam;
    Vec origin;
} Place;

// Whether the solver takes a wrong step once the box has this origin, and where.
static bool find_wrong_step(const Case *setup, Vec origin, Solver *solver, Place *place)
{
    Pool pool = {0};
    Case moved = *setup;
    Particles *p = &moved.particles;
    moved.box.origin = origin;
    p->x = pool_copy(&pool, p->x, p->count, sizeof(Vec));
    p->v = pool_copy(&pool, p->v, p->count, sizeof(Vec));
    void *options = pool_alloc(&pool, 1, agreement_check.options_size);
    bool is_found = false;
    if (!pool.failed) {
        for (size_t i = 0; i < p->count; i++)
            box_wrap_particle(&moved.box, &p->x[i], &p->v[i], NULL);
        parameters_set_defaults(agreement_check.options, options, setup->box.dimension);
        const Result result =
            judged(&moved, (PlannedCheck){&agreement_check, options, .is_rerun = true}, solver);
        is_found = result.verdict == VERDICT_FAIL;
        if (is_found)
            *place = (Place){result.failed_step, result_metric(&result, "particle"), .origin = origin};
    }
    pool_free(&pool);
    return is_found;
}

// The window shows one-step errors, and a law may break later than a step goes wrong, or only in a twin. The
// twin of `translation` is the same run with its seams elsewhere.
static Place place_of_failure(const Reduction *reduction, Solver *solver, bool compares)
{
    const Case *setup = &reduction->setup;
    const Check *check = reduction->check.check;
    Place place = {reduction->failed_step, .id = reduction->failed_id};
    if (!compares || check == &agreement_check || check->focus ||
        (double)setup->particles.count * (double)setup->steps > MOST_STATES_SEARCHED ||
        find_wrong_step(setup, setup->box.origin, solver, &place) || check != &translation_check)
        return place;
    Vec origin = setup->box.origin;
    for (int axis = 0; axis < 3; axis++)
        if (setup->box.periodic[axis] && (axis != 1 || setup->box.shear == 0))
            origin.e[axis] -= translation_shift(&setup->box).e[axis];
    place.slides_seam = find_wrong_step(setup, origin, solver, &place);
    return place;
}

static void write_view_command(const Reduction *reduction, const char *path, const char *program,
                               const BackendChoice *choice, Solver *solver, Result *result)
{
    const Case *setup = &reduction->setup;
    const bool compares = !solver_can(solver, DEFINES_THE_STEP) && !own_claim(setup);
    const Place place = place_of_failure(reduction, solver, compares && result->verdict == VERDICT_FAIL);
    Text command = {0};
    text_append_shell_word(&command, program);
    text_printf(&command, " view ");
    text_append_shell_word(&command, path);
    backend_append_options(&command, choice, solver);
    for (int axis = 0; axis < setup->box.dimension && place.slides_seam; axis++)
        text_printf(&command, "%s%s%s", axis == 0 ? " --set 'box.origin=[" : ", ",
                    number_exact(place.origin.e[axis]).text, axis + 1 == setup->box.dimension ? "]'" : "");
    if (compares)
        text_printf(&command, " --compare step");
    if (place.step > 0)
        text_printf(&command, " --step %ld", place.step);
    if (place.id >= 0 && particles_find(&setup->particles, (int64_t)place.id) < setup->particles.count)
        text_printf(&command, " --mark %.0f", place.id);
    FORMAT(result->view, "%s", text_string(&command));
    text_free(&command);
}

Status replay_write(Reduction *reduction, const Study *study, const PlannedCheck *planned, const char *folder,
                    const char *program, const BackendChoice *choice, Solver *solver, Result *result,
                    Error *error)
{
    const bool is_whole = (reduction->setup.constraints.count > MOST_CONSTRAINTS_LISTED &&
                           study->experiment.setup.mesh_constraints > 0) ||
                          (reduction->setup.particles.count > MOST_PARTICLES_COPIED &&
                           2 * reduction->setup.particles.count > study->experiment.setup.particles.count);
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
    if (status == STATUS_OK && !choice->callbacks) {
        const Reduction whole = {*setup, *planned, .failed_step = result->failed_step,
                                 .failed_id = result_metric(result, "particle")};
        write_view_command(is_whole ? &whole : reduction, path, program, choice, solver, result);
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
