#include "viewer/player/opening.h"

#include "util/memory.h"
#include "viewer/player/commands.h"
#include "viewer/player/controls.h"
#include "viewer/player/stepping.h"

#include <inttypes.h>

enum { USUAL_PACE = 60, USUAL_MEMORY = 256 << 20 };

static Status load_experiment(ViewedRun *run, Error *error)
{
    const PlayerRequest *request = run->request;
    Overrides overrides = request->overrides;
    overrides.solver = choice_claim_source(&run->solvers.choice);
    TRY(suite_load(&run->suite, &request->path, 1, &overrides, error));
    if (run->suite.count != 1 || run->suite.studies->generation.family)
        return FAIL_AT(error, request->path, 0, "view takes one experiment, and this stands for many");
    Experiment *experiment = &run->suite.studies->experiment;
    run->name = experiment->name;
    viewed_tell(run, experiment->warnings.lines);
    TRY(variant_of_experiment(&run->original, experiment, error));
    TRY(controls_list(run->original, error));
    TRY(solver_choice_open(&run->solvers, run->original->setup.model, request->fault, error));
    Instant *first = NULL;
    TRY(first_instant(run->original, NULL, &first, error));
    viewed_put(run, 0, first);
    if (variant_is_grid(run->original) && field_largest(&first->fields, FIELD_DYE) > 0)
        run->color = COLOR_DENSITY;
    return STATUS_OK;
}

static Status load_recording(ViewedRun *run, Error *error)
{
    const PlayerRequest *request = run->request;
    if (request->fault || request->backends.backend || choice_implies_other(&request->backends) ||
        request->overrides.assignment_count > 0 || request->overrides.has_seed)
        return FAIL_AT(error, request->path, 0,
                       "this is a recorded run, so it takes no solver, fault, --set or --seed");
    TRY(playback_open(&run->playback, request->path, &request->box, error));
    run->name = run->playback.run.name;
    Instant *first;
    TRY(playback_next(&run->playback, &first, error));
    if (!first)
        return FAIL_AT(error, request->path, 0, "the file has no frame");
    viewed_put(run, 0, first);
    viewed_tell(run, run->playback.warnings.lines);
    return STATUS_OK;
}

static Status load(ViewedRun *run, Error *error)
{
    const PlayerRequest *request = run->request;
    const BoxAmendment *box = &request->box;
    run->is_recording = names_recording(request->path);
    if (!run->is_recording && (box->sized.bounded || box->periodic || box->open || box->tilt_count > 0 ||
                               box->has_origin || box->has_shear))
        return FAIL(error, STATUS_BAD_INPUT,
                    "the options of the box are for a recorded run; for an experiment use --set, as in --set "
                    "box.periodic=x");
    TRY(feed_create(&run->feed, error));
    TRY(run->is_recording ? load_recording(run, error) : load_experiment(run, error));
    const Particles *particles = &viewed_now(run)->variant->setup.particles;
    if (request->has_mark && !run->is_recording &&
        particles_find(particles, request->mark) == particles->count)
        return FAIL(error, STATUS_BAD_INPUT, "--mark: no particle has the id %" PRId64, request->mark);
    run->has_pick = request->has_mark;
    run->picked_id = request->mark;
    TRY(viewed_set_compare(run, request->compare, error));
    run->color = run->compare != COMPARE_OFF ? COLOR_ERROR : run->color;
    return viewed_compare(run, error);
}

void viewed_open(ViewedRun *run)
{
    const PlayerRequest *request = run->request;
    run->pace = USUAL_PACE;
    run->timeline.memory =
        request->memory > 0 ? request->memory : (size_t)fmin(USUAL_MEMORY, memory_limit() / 8);
    solver_choice_start(&run->solvers, &request->backends);
    viewed_announce(run, request->backends.solver_command ? "loading, and waiting for the solver's program"
                                                          : "loading");
    Error error;
    const Status status = load(run, &error);
    viewed_report(run, status, &error);
    run->state = status == STATUS_OK ? PLAYER_LOADING : PLAYER_FAILED;
}

// A user's program takes these steps in one run, as it did for `verify`. Only the last step is judged.
static Status go_to_step(ViewedRun *run, long step, Error *error)
{
    if (is_opencl(viewed_solver(run)) || (step > 0 && !run->is_recording))
        TRY(viewed_open_stepper(run, viewed_now(run), step, error));
    for (long k = 1; k <= step && run->state == PLAYER_LOADING && !run->activity.must_end; k++) {
        if (k + 2 > step)
            TRY(viewed_settle(run, error));
        TRY(viewed_step(run, k + 2 > step ? TO_HOST : AS_PLAYED, error));
        if (run->compare == COMPARE_RUN)
            TRY(viewed_compare(run, error));
        else if (run->stepper.ahead == 0)
            series_note(&run->series, viewed_now(run), COMPARE_OFF);
    }
    return viewed_compare(run, error);
}

void viewed_begin(ViewedRun *run)
{
    if (run->state == PLAYER_FAILED)
        return;
    const PlayerRequest *request = run->request;
    Error error;
    const Status status = go_to_step(run, request->step, &error);
    viewed_report(run, status, &error);
    run->state = status != STATUS_OK || request->paused || request->step > 0 || request->has_mark
                     ? PLAYER_PAUSED
                     : PLAYER_PLAYING;
}

void viewed_close(ViewedRun *run)
{
    stepper_close(&run->stepper);
    sweep_steps_end(&run->sweep);
    timeline_free(&run->timeline);
    playback_close(&run->playback);
    variant_release(run->original);
    suite_free(&run->suite);
    if (run->feed)
        feed_destroy(run->feed);
    solver_choice_close(&run->solvers);
}
