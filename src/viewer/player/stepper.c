#include "viewer/player/stepper.h"

#include "core/grid/grid_run.h"
#include "reference/reference.h"
#include "util/number.h"

// A batch starts short, so that a change shows soon, and doubles while it takes under QUICK_BATCH seconds.
enum { FIRST_BATCH = 8, LONGEST_BATCH = 1024, MOST_STATES_IN_BATCH = 1 << 21 };
#define QUICK_BATCH 0.5

// A run's own steps and times count from its start.
static Frame placed(Frame frame, const Case *setup, long step)
{
    frame.step = step;
    frame.time = case_time(setup, step);
    return frame;
}

// Growing radii are bounded only up to the case's end.
static long steps_left(const Case *setup, const Frame *state)
{
    return state->step < setup->steps ? setup->steps - state->step : setup->steps;
}

static Status keep_step(void *next, const Frame *frame, Error *error)
{
    return frame->step == 1 ? frame_copy(next, frame, error) : STATUS_OK;
}

Status reference_step(const Case *setup, const Frame *before, const Frame *state, Frame *next, Error *error)
{
    Solver reference = reference_solver();
    Run run = {case_from_frame(setup, state, 1), 1, {keep_step, next}, NULL};
    run.setup.past = before ? (Past){before->x, before->v} : (Past){0};
    TRY(reference.run(&reference, &run, error));
    *next = placed(*next, setup, state->step + 1);
    return STATUS_OK;
}

typedef struct {
    Variant *variant;
    long from, steps;
    Instant **made;
} GridStep;

static Status keep_fields(void *context, const GridFrame *frame, Error *error)
{
    const GridStep *step = context;
    const Frame clock = placed((Frame){0}, &step->variant->setup, step->from + frame->step);
    return frame->step == step->steps
               ? instant_create(step->made, step->variant, &clock, frame->fields, error)
               : STATUS_OK;
}

static Status run_grid(GridStep step, const Fields *fields, Error *error)
{
    Solver reference = reference_solver();
    const Case view = case_from_frame(&step.variant->setup, &(Frame){.step = step.from}, step.steps);
    return grid_run(&reference, &(GridRun){view, fields, 1, {keep_fields, &step}, NULL}, error);
}

Status grid_start(Variant *variant, const Fields *fields, Instant **first, Error *error)
{
    return run_grid((GridStep){variant, 0, 0, first}, fields, error);
}

static Status run_batch(Stepper *s, Error *error)
{
    const Case *setup = &s->last->variant->setup;
    const Frame *state = &s->last->frame;
    const double most = case_growth(setup) ? (double)steps_left(setup, state) : (double)INFINITY;
    const long steps = (long)fmax(
        1, fmin(fmin((double)s->batch_steps, most), MOST_STATES_IN_BATCH / (double)(state->count + 1)));
    trajectory_free(&s->batch);
    s->next = 1;
    const double started = seconds_now();
    const Run run = {case_from_frame(setup, state, steps), 1, trajectory_sink(&s->batch), NULL};
    s->batch_status = s->solver->run(s->solver, &run, &s->batch_error);
    if (seconds_now() - started < QUICK_BATCH && s->batch_steps < LONGEST_BATCH)
        s->batch_steps *= 2;
    if (s->batch.count > 1)
        return STATUS_OK;
    return s->batch_status != STATUS_OK ? FAIL(error, s->batch_status, "%s", s->batch_error.message)
                                        : FAIL(error, STATUS_CANNOT_RUN, "the solver gave no step");
}

Status stepper_open(Stepper *stepper, Solver *solver, Instant *from, long steps, Error *error)
{
    const Case *setup = &from->variant->setup;
    *stepper =
        (Stepper){solver, instant_hold(from), .batch_steps = steps > FIRST_BATCH ? steps : FIRST_BATCH};
    Status status = STATUS_OK;
    if (solver->from_user) {
        status = run_batch(stepper, error);
    } else if (is_opencl(solver) && from->frame.count > 0) {
        stepper->first = instant_hold(from);
        stepper->view = case_from_frame(setup, &from->frame, steps_left(setup, &from->frame));
        status = live_open(&stepper->live, solver, &stepper->view, error);
    }
    if (status != STATUS_OK)
        stepper_close(stepper);
    return status;
}

void stepper_close(Stepper *stepper)
{
    live_close(stepper->live);
    trajectory_free(&stepper->batch);
    instant_release(stepper->first);
    instant_release(stepper->last);
    *stepper = (Stepper){0};
}

static void hand_out(Stepper *s, Instant *next, bool knew_past)
{
    next->knew_past = knew_past;
    instant_release(s->last);
    s->last = instant_hold(next);
    s->ahead = 0;
}

static Status copy_out(Stepper *s, const Frame *frame, long steps, bool knew_past, Instant **next,
                       Error *error)
{
    Variant *variant = s->last->variant;
    const Frame own = placed(*frame, &variant->setup, s->last->frame.step + steps);
    TRY(instant_create(next, variant, &own, NULL, error));
    hand_out(s, *next, knew_past);
    return STATUS_OK;
}

Status stepper_go_ahead(Stepper *stepper, Error *error)
{
    TRY(live_advance(stepper->live, 1, error));
    stepper->ahead++;
    return STATUS_OK;
}

Status stepper_fetch(Stepper *stepper, Instant **now, Error *error)
{
    const Frame *frame;
    TRY(live_frame(stepper->live, &frame, error));
    return copy_out(stepper, frame, stepper->ahead,
                    stepper->last->step + stepper->ahead > stepper->first->step + 1, now, error);
}

static Status next_of_batch(Stepper *s, Instant **next, Error *error)
{
    if (s->next == s->batch.count && s->batch_status != STATUS_OK)
        return FAIL(error, s->batch_status, "%s", s->batch_error.message);
    if (s->next == s->batch.count)
        TRY(run_batch(s, error));
    const size_t k = s->next++;
    return copy_out(s, &s->batch.frames[k], 1, k > 1, next, error);
}

Status stepper_next(Stepper *stepper, const Instant *before, Instant **next, Error *error)
{
    const Instant *last = stepper->last;
    if (stepper->live) {
        TRY(stepper_go_ahead(stepper, error));
        return stepper_fetch(stepper, next, error);
    }
    if (stepper->solver->from_user)
        return next_of_batch(stepper, next, error);
    if (variant_is_grid(last->variant)) {
        TRY(run_grid((GridStep){last->variant, last->frame.step, 1, next}, &last->fields, error));
        hand_out(stepper, *next, false);
        return STATUS_OK;
    }
    Frame frame = {0};
    Status status =
        reference_step(&last->variant->setup, before ? &before->frame : NULL, &last->frame, &frame, error);
    if (status == STATUS_OK)
        status = copy_out(stepper, &frame, 1, before != NULL, next, error);
    frame_free(&frame);
    return status;
}
