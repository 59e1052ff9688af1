#include "viewer/player/commands.h"

#include "models/own.h"
#include "tools/film/projections.h"
#include "viewer/player/save.h"
#include "viewer/player/stepping.h"

// While a paused run is compared, a new seam takes the last step again, so that the errors on show are its
// own.
static bool step_back(ViewedRun *run)
{
    const bool retakes =
        run->state == PLAYER_PAUSED && run->compare != COMPARE_OFF && timeline_before(&run->timeline, 1);
    run->timeline.at -= retakes;
    return retakes;
}

static Status set_control(ViewedRun *run, const char *key, const char *text, Error *error)
{
    const bool is_seam = starts_with(key, "seam."), retakes = is_seam && step_back(run);
    const Status status = viewed_change(run, key, text, false, error);
    run->timeline.at += retakes && status != STATUS_OK;
    TRY(status);
    const Case *setup = &viewed_now(run)->variant->setup;
    const char *why = is_seam ? setup->model->laws(setup).why_not[LAW_TRANSLATION] : NULL;
    if (why)
        error_set(&run->message, "here the seam's place may matter: %s", why);
    return retakes ? viewed_step(run, TO_HOST, error) : STATUS_OK;
}

// The last step is taken again. Earlier ones are dropped, since they would pass for steps of the new kernels.
static Status replace_kernels(ViewedRun *run, const Fault *fault, Error *error)
{
    Solver *built;
    viewed_announce(run, COMPILING);
    TRY(solver_choice_build(&run->solvers, fault, &viewed_now(run)->variant->setup, &built, error));
    stepper_close(&run->stepper);
    solver_choice_adopt(&run->solvers, fault, built);
    sweep_steps_end(&run->sweep);
    const Instant *before = timeline_before(&run->timeline, 1), *from = before ? before : viewed_now(run);
    const bool retakes = before != NULL;
    Instant *first;
    TRY(instant_create(&first, from->variant, &from->frame, NULL, error));
    first->work = from->work;
    viewed_put(run, 0, first);
    series_note(&run->series, first, run->compare);
    return retakes ? viewed_step(run, TO_HOST, error) : STATUS_OK;
}

static Status plant_fault(ViewedRun *run, const char *name, Error *error)
{
    const Fault *fault;
    TRY(solver_choice_find_fault(&run->solvers, name, &fault, error));
    viewed_tell(run, fault ? fault->summary : "");
    return replace_kernels(run, fault, error);
}

static Status reset(ViewedRun *run, Error *error)
{
    if (!run->is_recording)
        return viewed_change(run, NULL, NULL, true, error);
    Instant *first;
    TRY(playback_rewind(&run->playback, error));
    TRY(playback_next(&run->playback, &first, error));
    if (!first)
        return FAIL_AT(error, run->request->path, 0, "the file has no frame");
    viewed_put(run, 0, first);
    return STATUS_OK;
}

static Status project(ViewedRun *run, Error *error)
{
    if (!sweep_steps_suit(viewed_now(run)->variant))
        return FAIL(error, STATUS_BAD_INPUT, "single projections are shown for pbd, with up to %d particles",
                    MOST_PARTICLES_STEPPED);
    viewed_announce(run, "projecting");
    TRY(sweep_steps_next(&run->sweep, viewed_now(run), error));
    return run->sweep.instant ? STATUS_OK : viewed_step(run, TO_HOST, error);
}

Status viewed_set_compare(ViewedRun *run, long mode, Error *error)
{
    if (mode < COMPARE_OFF || mode > COMPARE_RUN)
        return FAIL(error, STATUS_BAD_INPUT, "there is no way of comparing numbered %ld", mode);
    if (mode != COMPARE_OFF && !viewed_can_compare(run))
        return FAIL(error, STATUS_BAD_INPUT, "there is nothing to compare: %s",
                    run->is_recording                  ? "a recording does not say what its steps should be"
                    : own_claim(&run->original->setup) ? "a solver's own physics has no reference"
                                                       : "the reference itself is running");
    run->compare = (CompareMode)mode;
    run->color = mode == COMPARE_OFF && run->color == COLOR_ERROR ? COLOR_SPEED : run->color;
    return STATUS_OK;
}

static Status set_color(ViewedRun *run, long color, Error *error)
{
    if (color < COLOR_SPEED || color > COLOR_ERROR)
        return FAIL(error, STATUS_BAD_INPUT, "there is no color numbered %ld", color);
    if (color == COLOR_ID && variant_is_grid(viewed_now(run)->variant))
        return FAIL(error, STATUS_BAD_INPUT,
                    "a grid has no ids; its colors are the speed, and as `density` the dye");
    if (color == COLOR_ERROR && run->compare == COMPARE_OFF)
        TRY(viewed_set_compare(run, COMPARE_STEP, error));
    run->color = (ColorBy)color;
    return STATUS_OK;
}

// The file is read again, so that its user learns now what `verify` will say of its start.
static Status save(ViewedRun *run, const char *wanted, Error *error)
{
    viewed_announce(run, "saving");
    TRY(instant_save(viewed_now(run), &run->suite.studies->experiment, wanted, &run->saved, error));
    Experiment again;
    const Overrides overrides = {.solver = choice_claim_source(&run->solvers.choice)};
    const Status status = experiment_load(&again, run->saved.text, NULL, &overrides, error);
    if (status == STATUS_OK)
        error_set(&run->message, "saved %s%s%s%s", run->saved.text,
                  variant_is_grid(run->original) ? " with the settings only: an experiment cannot hold a "
                                                   "grid's fields, so it starts from 'flow'"
                                                 : "",
                  *again.warnings.lines ? "\n" : "", again.warnings.lines);
    else
        error_prefix(error, "saved, but no run can start from it");
    experiment_free(&again);
    return status;
}

static Status obey(ViewedRun *run, const PlayerCommand *command, Error *error)
{
    const Particles *particles = &viewed_now(run)->variant->setup.particles;
    if (run->is_recording && (command->action == PLAYER_SET || command->action == PLAYER_SAVE))
        return FAIL(error, STATUS_BAD_INPUT, "a recording has no settings to change or save");
    switch (command->action) {
    case PLAYER_PLAY:
        run->state = PLAYER_PLAYING;
        break;
    case PLAYER_PAUSE:
        break;
    case PLAYER_STEP:
        return viewed_step(run, TO_HOST, error);
    case PLAYER_ADVANCE:
        return viewed_step(run, AS_PLAYED_AND_SHOWN, error);
    case PLAYER_PROJECT:
        return project(run, error);
    case PLAYER_RESET:
        return reset(run, error);
    case PLAYER_SEEK:
        timeline_seek(&run->timeline, command->number);
        break;
    case PLAYER_BACK:
        run->timeline.at -= run->timeline.at > 0;
        break;
    case PLAYER_PACE:
        run->pace = command->number > 0 ? command->number : 0;
        break;
    case PLAYER_SET:
        return set_control(run, command->key, command->text, error);
    case PLAYER_COMPARE:
        return viewed_set_compare(run, command->number, error);
    case PLAYER_COLOR:
        return set_color(run, command->number, error);
    case PLAYER_PICK:
        run->has_pick = command->number >= 0 && (size_t)command->number < particles->count;
        run->picked_id = run->has_pick ? particles->id[command->number] : 0;
        break;
    case PLAYER_FAULT:
        return plant_fault(run, command->text, error);
    case PLAYER_PAUSE_WHEN_WRONG:
        run->pauses_when_wrong = command->number != 0;
        break;
    case PLAYER_SAVE:
        return save(run, command->text, error);
    }
    return STATUS_OK;
}

#define ACTION(name) (1U << PLAYER_##name)
enum {
    PAUSING = ACTION(PAUSE) | ACTION(STEP) | ACTION(ADVANCE) | ACTION(PROJECT) | ACTION(SEEK) | ACTION(BACK),
    LEAVING_ON_DEVICE = ACTION(PLAY) | ACTION(ADVANCE) | ACTION(PACE),
    ONLY_LOOKING = ACTION(PAUSE) | ACTION(PACE) | ACTION(COMPARE) | ACTION(COLOR) | ACTION(PAUSE_WHEN_WRONG) |
                   ACTION(PICK), // messages stay
    STAYING_IN_SWEEP = ONLY_LOOKING | ACTION(PROJECT) | ACTION(SAVE),
};

void viewed_obey(ViewedRun *run, const PlayerCommand *command)
{
    if (run->state == PLAYER_FAILED)
        return;
    const unsigned action = 1U << command->action;
    if (action & PAUSING)
        run->state = PLAYER_PAUSED;
    if (!(action & ONLY_LOOKING))
        viewed_tell(run, "");
    if (!(action & STAYING_IN_SWEEP))
        sweep_steps_end(&run->sweep);
    Error error;
    if (!(action & LEAVING_ON_DEVICE))
        viewed_report(run, viewed_settle(run, &error), &error);
    viewed_report(run, obey(run, command, &error), &error);
    if (run->stepper.ahead == 0)
        viewed_report(run, viewed_compare(run, &error), &error);
}

bool viewed_watch(ViewedRun *run)
{
    if (run->state == PLAYER_FAILED || !kernels_were_edited(&run->solvers))
        return false;
    Error error;
    viewed_tell(run, "the kernels were reloaded");
    run->solvers.lacks_edit = true; // until new ones are adopted
    viewed_report(run, viewed_settle(run, &error), &error);
    viewed_report(run, replace_kernels(run, run->solvers.fault, &error), &error);
    viewed_report(run, viewed_compare(run, &error), &error);
    return true;
}
